import initializeWasm, { type BrotliStreamResult, BrotliStreamResultCode, DecompressStream } from 'brotli-dec-wasm/web';
import { EncodingError, OUTPUT_CHUNK_BYTES, UNEXPECTED_END_MESSAGE } from '../../core/http/decoder.ts';

let wasmInitialization: Promise<unknown> | undefined;

function decodeChunk(stream: DecompressStream, input: Uint8Array): BrotliStreamResult {
  try {
    return stream.decompress(input, OUTPUT_CHUNK_BYTES);
  } catch {
    throw new EncodingError('invalid Brotli data');
  }
}

/** Chromium's `DecompressionStream` has no Brotli format. The WebAssembly module is fetched on first use. */
export async function* decodeBrotli(source: AsyncIterable<Uint8Array>): AsyncGenerator<Uint8Array> {
  await (wasmInitialization ??= initializeWasm());
  using stream = new DecompressStream();
  let status: BrotliStreamResultCode | undefined;
  for await (let input of source) {
    while (status !== BrotliStreamResultCode.ResultSuccess) {
      using result = decodeChunk(stream, input);
      status = result.code;
      input = input.subarray(result.input_offset);
      const output = result.buf;
      if (output.length > 0) yield output;
      if (status === BrotliStreamResultCode.NeedsMoreInput) break;
    }
  }
  if (status === BrotliStreamResultCode.NeedsMoreInput) throw new EncodingError(UNEXPECTED_END_MESSAGE);
}
