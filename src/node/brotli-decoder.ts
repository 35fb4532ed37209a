import { pipeline } from 'node:stream';
import zlib from 'node:zlib';
import { EncodingError, OUTPUT_CHUNK_BYTES, UNEXPECTED_END_MESSAGE } from '../core/http/decoder.ts';

export async function* decodeBrotliWithZlib(source: AsyncIterable<Uint8Array>): AsyncGenerator<Uint8Array> {
  const chunks = source[Symbol.asyncIterator]();
  let sourceError: unknown;
  async function readChunk(): Promise<Uint8Array | undefined> {
    try {
      return (await chunks.next()).value;
    } catch (error) {
      throw (sourceError = error);
    }
  }

  const firstChunk = await readChunk();
  if (!firstChunk) return;
  async function* readInput(): AsyncGenerator<Uint8Array> {
    for (let chunk = firstChunk; chunk; chunk = await readChunk()) yield chunk;
  }
  try {
    // Iterating the decoder throws the error that the pipeline's callback receives.
    yield* pipeline(readInput(), zlib.createBrotliDecompress({ chunkSize: OUTPUT_CHUNK_BYTES }), () => {});
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    throw sourceError ?? new EncodingError(code === 'Z_BUF_ERROR' ? UNEXPECTED_END_MESSAGE : 'invalid Brotli data');
  }
  // A connection is reusable only after its response was read to the end.
  while (await readChunk());
}
