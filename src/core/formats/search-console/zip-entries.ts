import { Unzip, UnzipInflate } from 'fflate';
import { CrawlsightError } from '../../model/crawlsight-error.ts';

export interface ZipEntry {
  /** The entry's path. Its encoding is unknown, so only the ASCII characters are reliable. */
  path: string;
  bytes: Uint8Array<ArrayBuffer>;
}

export const MAX_EXPORT_BYTES = 20_000_000;
export const WORKBOOK_MESSAGE = 'It is a workbook, such as .xlsx. In Search Console, choose Export, then Download CSV.';

const MAX_ENTRY_COUNT = 1000;
/** Deflate expands data about 1000 times at most, so one slice of this size cannot exceed the limit by much. */
const SLICE_BYTES = 8192;
const TABLE_PATH_PATTERN = /\.(?:csv|tsv|txt)$/i;
/** Matches the AppleDouble file that macOS adds for each entry. */
const APPLE_DOUBLE_PATTERN = /(?:^|[/\\])\._/;
const WORKBOOK_PATH_PATTERN = /^(?:\[Content_Types\]\.xml|mimetype)$/;
const CORRUPT_MESSAGE = 'The zip file is truncated, corrupt or encrypted. Export it again.';

/** Returns true if `bytes` ends with an end-of-central-directory record, whose comment has 65,535 bytes at most. */
const hasEndRecord = (bytes: Uint8Array): boolean => bytes.subarray(-65_557).toHex().includes('504b0506');

/** Returns the text tables in the zip file `bytes`. The size limit applies to the bytes that are actually inflated. */
export function readZipTables(bytes: Uint8Array): ZipEntry[] {
  if (!hasEndRecord(bytes)) throw new CrawlsightError(CORRUPT_MESSAGE);
  const chunksByEntry: { path: string; chunks: Uint8Array[] }[] = [];
  const paths: string[] = [];
  let inflatedByteCount = 0;
  let isCorrupt = false;
  const unzip = new Unzip((file) => {
    paths.push(file.name);
    if (!TABLE_PATH_PATTERN.test(file.name) || APPLE_DOUBLE_PATTERN.test(file.name)) return;
    const chunks: Uint8Array[] = [];
    chunksByEntry.push({ path: file.name, chunks });
    file.ondata = (error, chunk) => {
      if (error) isCorrupt = true;
      else inflatedByteCount += chunks[chunks.push(chunk) - 1]!.length;
    };
    file.start();
  });
  unzip.register(UnzipInflate);
  for (let offset = 0; offset < bytes.length; offset += SLICE_BYTES) {
    try {
      unzip.push(bytes.subarray(offset, offset + SLICE_BYTES), offset + SLICE_BYTES >= bytes.length);
    } catch {
      isCorrupt = true;
    }
    if (isCorrupt) throw new CrawlsightError(CORRUPT_MESSAGE);
    if (inflatedByteCount > MAX_EXPORT_BYTES || paths.length > MAX_ENTRY_COUNT)
      throw new CrawlsightError(`The zip file holds over 20 MB of tables, or over ${MAX_ENTRY_COUNT} files.`);
  }
  if (paths.some((path) => WORKBOOK_PATH_PATTERN.test(path))) throw new CrawlsightError(WORKBOOK_MESSAGE);
  if (chunksByEntry.length === 0)
    throw new CrawlsightError('The zip file holds no CSV file. If it holds other zip files, import each of those.');
  return chunksByEntry.map(({ path, chunks }) => ({ path, bytes: concatenateChunks(chunks) }));
}

function concatenateChunks(chunks: Uint8Array[]): Uint8Array<ArrayBuffer> {
  const bytes = new Uint8Array(chunks.reduce((sum, { length }) => sum + length, 0));
  let offset = 0;
  for (const chunk of chunks) {
    bytes.set(chunk, offset);
    offset += chunk.length;
  }
  return bytes;
}
