import type { DocumentSource, TextBlock } from '../parsers/html/html-record.ts';

/** A page's text and headings as deflated JSON, with one `[level, text, offset?, source?, tagBoundaries?]` row per block. */
export type StoredText = Uint8Array<ArrayBuffer>;

/**
 * Writes `input` to a compression or decompression stream and returns the output. Using a `Response` takes twice as
 * long for page-sized input.
 */
async function transformBytes({ writable, readable }: CompressionStream, input: StoredText): Promise<StoredText> {
  const writer = writable.getWriter();
  const [chunks] = await Promise.all([Array.fromAsync(readable), writer.write(input), writer.close()]);
  const output = new Uint8Array(chunks.reduce((sum, { length }) => sum + length, 0));
  let offset = 0;
  for (const chunk of chunks) {
    output.set(chunk, offset);
    offset += chunk.length;
  }
  return output;
}

export function compressTextBlocks(blocks: TextBlock[]): Promise<StoredText> {
  const rows = blocks.map(({ level, text, offset, source, tagBoundaries }) => {
    const row = [level, text, offset, source, tagBoundaries];
    return row.slice(0, row.findLastIndex((value) => value !== undefined) + 1);
  });
  return transformBytes(new CompressionStream('deflate'), new TextEncoder().encode(JSON.stringify(rows)));
}

export async function decompressTextBlocks(storedText: StoredText): Promise<TextBlock[]> {
  const json = new TextDecoder().decode(await transformBytes(new DecompressionStream('deflate'), storedText));
  const rows = JSON.parse(json) as [number, string, (number | null)?, (DocumentSource | null)?, number[]?][];
  return rows.map(([level, text, offset, source, tagBoundaries]) => ({
    level,
    text,
    ...(typeof offset === 'number' && { offset }),
    ...(source && { source }),
    ...(tagBoundaries && { tagBoundaries }),
  }));
}
