import { decodeGzip } from '../../http/zlib-decoder.ts';

export const isGzip = (bytes: Uint8Array): boolean => bytes[0] === 0x1f && bytes[1] === 0x8b;

/**
 * Inflates every member of `gzipBytes`. Stops at an error or when the output exceeds `maxBytes`, and returns the output
 * up to that point.
 */
export async function inflateGzip(
  gzipBytes: Uint8Array<ArrayBuffer>,
  maxBytes: number,
): Promise<{ bytes: Uint8Array<ArrayBuffer>; isCorrupt: boolean }> {
  // Over-allocating is cheap, because memory pages are not committed until they are written.
  const bytes = new Uint8Array(Math.min(maxBytes + 1, gzipBytes.length * 1100));
  let outputLength = 0;
  let isCorrupt = false;
  try {
    for await (const chunk of decodeGzip([gzipBytes], { requiresTrailer: true })) {
      const boundedChunk = chunk.subarray(0, bytes.length - outputLength);
      bytes.set(boundedChunk, outputLength);
      outputLength += boundedChunk.length;
      if (outputLength > maxBytes) break;
    }
  } catch {
    isCorrupt = true;
  }
  return { bytes: bytes.subarray(0, outputLength), isCorrupt };
}
