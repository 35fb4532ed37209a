import { Decompress, ZstdErrorCode } from 'fzstd';
import { EncodingError, UNEXPECTED_END_MESSAGE } from './decoder.ts';

/** The maximum zstd window size in HTTP (RFC 9659, section 3). */
const MAX_WINDOW_BYTES = 8 * 1024 * 1024;

/** Four bytes of input can expand to 128 KiB, so one slice yields at most 16 MiB. */
const INPUT_SLICE_BYTES = 512;

/**
 * The maximum block count of a body, to which one block per KiB of output is added. It is limited because fzstd copies
 * its entire window for each block.
 */
const BASE_BLOCK_LIMIT = 4096;

/** Decompresses every zstd frame of `source`. */
export async function* decodeZstd(source: AsyncIterable<Uint8Array>): AsyncGenerator<Uint8Array> {
  const blocks: Uint8Array[] = [];
  let remainingBlockCount = BASE_BLOCK_LIMIT;
  const decompressor = new Decompress((block) => {
    // fzstd has no option for the window limit. `s` is its state of the current frame, and `e` the window size.
    const windowBytes = (decompressor as unknown as { s?: { e?: number } }).s?.e ?? 0;
    if (windowBytes > MAX_WINDOW_BYTES) throw new Error(`the zstd window is over ${MAX_WINDOW_BYTES} bytes`);
    remainingBlockCount += block.length / 1024 - 1;
    if (remainingBlockCount < 0) throw new Error('too many zstd blocks');
    blocks.push(block);
  });

  function decodeSlice(slice: Uint8Array, isFinal: boolean): Uint8Array[] {
    try {
      decompressor.push(slice, isFinal);
    } catch (error) {
      const { code, message } = error as Error & { code?: number };
      throw new EncodingError(code === ZstdErrorCode.UnexpectedEOF ? UNEXPECTED_END_MESSAGE : message);
    }
    return blocks.splice(0);
  }

  for await (const chunk of source) {
    for (let offset = 0; offset < chunk.length; offset += INPUT_SLICE_BYTES) {
      for (const block of decodeSlice(chunk.subarray(offset, offset + INPUT_SLICE_BYTES), false)) yield block;
    }
  }
  yield* decodeSlice(new Uint8Array(), true);
}
