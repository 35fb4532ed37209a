import { Z_BLOCK, Z_BUF_ERROR, Z_OK, Z_STREAM_END, zlibInflate, zlibInflateInit2, ZStream } from 'pako';
import { type Decoder, EncodingError, OUTPUT_CHUNK_BYTES, UNEXPECTED_END_MESSAGE } from './decoder.ts';

/** zlib's `windowBits` for each wrapper of deflate data. */
const WINDOW_BITS = { gzip: 31, zlib: 15, raw: -15 };

/** The bits that zlib sets in `data_type` at the end of the last deflate block. */
const END_OF_LAST_BLOCK = 64 | 128;

const GZIP_FIRST_BYTE = 0x1f;

type InflateState = 'start' | 'data' | 'trailer' | 'boundary' | 'ignoring';

interface InflateOptions {
  /** Returns `windowBits` for a stream that starts with `firstByte`, or null to ignore the remaining input. */
  getWindowBits(firstByte: number, isFirstStream: boolean): number | null;
  /** If true, a missing or wrong checksum after complete deflate data throws an `EncodingError`. */
  requiresTrailer: boolean;
}

/**
 * Inflates the consecutive streams in `source`. `DecompressionStream` is not used because it rejects input after the
 * first stream.
 */
async function* inflateStreams(
  source: AsyncIterable<Uint8Array> | Iterable<Uint8Array>,
  options: InflateOptions,
): AsyncGenerator<Uint8Array> {
  const stream = new ZStream();
  let state = 'start' as InflateState;
  for await (const chunk of source) {
    stream.input = chunk;
    stream.next_in = 0;
    stream.avail_in = chunk.length;
    let hasPendingOutput = false;
    while (state !== 'ignoring' && (stream.avail_in > 0 || hasPendingOutput)) {
      if (state === 'start' || state === 'boundary') {
        const windowBits = options.getWindowBits(chunk[stream.next_in]!, state === 'start');
        state = windowBits === null ? 'ignoring' : 'data';
        if (windowBits === null) break;
        zlibInflateInit2(stream, windowBits);
      }
      if (stream.avail_out === 0) {
        stream.output = new Uint8Array(OUTPUT_CHUNK_BYTES);
        stream.next_out = 0;
        stream.avail_out = OUTPUT_CHUNK_BYTES;
      }
      const outputStart = stream.next_out;
      const status = zlibInflate(stream, Z_BLOCK);
      if (stream.next_out > outputStart) yield stream.output.subarray(outputStart, stream.next_out);

      if (status === Z_STREAM_END) state = 'boundary';
      else if (status !== Z_OK && status !== Z_BUF_ERROR) {
        if (state === 'data' || options.requiresTrailer) throw new EncodingError(stream.msg);
        state = 'ignoring';
      } else if ((stream.data_type & END_OF_LAST_BLOCK) === END_OF_LAST_BLOCK) state = 'trailer';
      hasPendingOutput = state === 'data' && status === Z_OK;
    }
  }
  if (state === 'data' || (state === 'trailer' && options.requiresTrailer))
    throw new EncodingError(UNEXPECTED_END_MESSAGE);
}

/**
 * Decompresses every gzip member of `source` (RFC 1952, section 2.2). Other trailing bytes, such as an appended
 * comment, are ignored.
 */
export const decodeGzip = (
  source: AsyncIterable<Uint8Array> | Iterable<Uint8Array>,
  { requiresTrailer = false } = {},
): AsyncIterable<Uint8Array> =>
  inflateStreams(source, {
    getWindowBits(firstByte, isFirstStream) {
      if (firstByte === GZIP_FIRST_BYTE) return WINDOW_BITS.gzip;
      if (isFirstStream) throw new EncodingError('not gzip');
      return null;
    },
    requiresTrailer,
  });

/**
 * Decompresses deflate data with or without a zlib wrapper, because servers send both forms (RFC 9110, section
 * 8.4.1.2).
 */
export const decodeDeflate: Decoder = (source) =>
  inflateStreams(source, {
    getWindowBits(firstByte, isFirstStream) {
      if (!isFirstStream) return null;
      return (firstByte & 0x0f) === 8 ? WINDOW_BITS.zlib : WINDOW_BITS.raw;
    },
    requiresTrailer: false,
  });
