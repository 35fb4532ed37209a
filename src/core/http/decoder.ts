/** Thrown when compressed data is invalid or truncated. */
export class EncodingError extends Error {}

export const UNEXPECTED_END_MESSAGE = 'the compressed data ends early';

/** The size of the chunks that a decoder yields. */
export const OUTPUT_CHUNK_BYTES = 64 * 1024;

/**
 * Lazily decompresses `source` and consumes it completely. Throws an `EncodingError` for invalid or incomplete data,
 * and propagates errors from `source`.
 */
export type Decoder = (source: AsyncIterable<Uint8Array>) => AsyncIterable<Uint8Array>;
