import { type Decoder, EncodingError } from './decoder.ts';
import { getHeaderValues, type HeaderLines } from './headers.ts';
import { decodeDeflate, decodeGzip } from './zlib-decoder.ts';
import { decodeZstd } from './zstd-decoder.ts';

export const ACCEPT_ENCODING = 'gzip, deflate, br, zstd';

/** The maximum number of stacked content codings. Each allocates a decoder, and legitimate servers do not use more. */
const MAX_ENCODING_LAYERS = 4;

/** The maximum number of bytes by which a layer's input may exceed twice its output. */
const MAX_OVERHEAD_BYTES = 4 * 1024 * 1024;

/**
 * Decodes one content coding, and throws an `EncodingError` if the input far exceeds the output. Decoders run on the
 * calling thread, so input that yields no output would otherwise delay the timeout indefinitely.
 */
async function* decodeLayer(source: AsyncIterable<Uint8Array>, decode: Decoder): AsyncGenerator<Uint8Array> {
  let inputBytes = 0;
  let outputBytes = 0;
  async function* readInput(): AsyncGenerator<Uint8Array> {
    for await (const chunk of source) {
      if (inputBytes > 2 * outputBytes + MAX_OVERHEAD_BYTES) {
        throw new EncodingError(`${inputBytes} bytes decode to only ${outputBytes}`);
      }
      inputBytes += chunk.length;
      yield chunk;
    }
  }
  for await (const chunk of decode(readInput())) {
    outputBytes += chunk.length;
    yield chunk;
  }
}

/**
 * Lazily decodes the Content-Encoding of `body`. An incomplete stream throws an `EncodingError`, because the missing
 * data may contain a directive. Each runtime supplies `decodeBrotli`.
 */
export function decodeContent(
  body: AsyncIterable<Uint8Array>,
  headers: HeaderLines,
  decodeBrotli: Decoder,
): AsyncIterable<Uint8Array> {
  const decoderByName = new Map<string, Decoder>([
    ['gzip', decodeGzip],
    ['x-gzip', decodeGzip],
    ['deflate', decodeDeflate],
    ['br', decodeBrotli],
    ['zstd', decodeZstd],
  ]);
  const encodingNames = getHeaderValues(headers, 'content-encoding').flatMap((value) => value.toLowerCase().split(','));
  const decoders = encodingNames.map((name) => decoderByName.get(name.trim()));
  // Like a browser, return the body unchanged if a coding is unknown, such as `none` or `utf-8`.
  if (!decoders.every((decoder) => decoder !== undefined)) return body;
  if (decoders.length > MAX_ENCODING_LAYERS) throw new EncodingError(`${decoders.length} layers`);
  return decoders.reduceRight(decodeLayer, body);
}
