import { open } from 'node:fs/promises';
import { CrawlsightError } from '../core/model/crawlsight-error.ts';

const READ_ERROR_MESSAGES: Record<string, string> = {
  ENOENT: 'there is no such file',
  EISDIR: 'it is a directory',
  EACCES: 'permission was denied',
};

/** Reads at most `maxBytes` + 1 bytes from `path`, so that the caller can detect an oversized file. */
export async function readInputFile(path: string, maxBytes: number): Promise<Uint8Array<ArrayBuffer>> {
  if (/^https?:\/\//i.test(path)) {
    throw new CrawlsightError(`This command reads a file, not a URL. Save ${path} first, or use "crawlsight check".`);
  }
  try {
    await using file = await open(path);
    const stats = await file.stat();
    // Read into one buffer, because concatenating stream chunks would hold three copies of a 50 MB sitemap. A pipe has
    // no size.
    const bytes = new Uint8Array(Math.min(stats.isFile() ? stats.size : maxBytes, maxBytes) + 1);
    for (let length = 0; ;) {
      const { bytesRead } = await file.read(bytes.subarray(length));
      length += bytesRead;
      if (bytesRead === 0 || length === bytes.length) return bytes.subarray(0, length);
    }
  } catch (error) {
    const { code = '', message } = error as NodeJS.ErrnoException;
    throw new CrawlsightError(`${path} could not be read: ${READ_ERROR_MESSAGES[code] ?? message}.`);
  }
}
