import { CorruptFileError, RunFileError } from './run-file.ts';

/** Deflate expands data about 1000 times at most, so one slice of this size cannot exceed a limit by much. */
const SLICE_BYTES = 16_384;
const MAX_LINE_LENGTH = 256_000_000;

/**
 * Returns the maximum decompressed length in characters. Real crawls have a compression ratio of 5 to 50, and a gzip
 * bomb about 1000.
 */
const getMaxDecompressedLength = (fileSize: number): number => Math.min(32_000_000 + fileSize * 300, 2_000_000_000);

function createSliceStream(file: Blob): ReadableStream<BufferSource> {
  return file.stream().pipeThrough(
    new TransformStream<Uint8Array<ArrayBuffer>, BufferSource>({
      transform(chunk, controller) {
        for (let offset = 0; offset < chunk.length; offset += SLICE_BYTES)
          controller.enqueue(chunk.subarray(offset, offset + SLICE_BYTES));
      },
    }),
  );
}

/** Yields the lines of the gzipped `file`. Throws a `RunFileError` if the file is corrupt or exceeds a size limit. */
export async function* readGzipLines(file: Blob): AsyncGenerator<string, void> {
  const textChunks = createSliceStream(file)
    .pipeThrough(new DecompressionStream('gzip'))
    .pipeThrough(new TextDecoderStream());
  let remainingLength = getMaxDecompressedLength(file.size);
  let partialLine = '';
  try {
    for await (const textChunk of textChunks) {
      remainingLength -= textChunk.length;
      if (remainingLength < 0 || partialLine.length > MAX_LINE_LENGTH)
        throw new RunFileError('The file unpacks to far more than a crawl of its size can hold, so it was not read.');
      const lines = textChunk.split('\n');
      lines[0] = partialLine + lines[0];
      partialLine = lines.pop()!;
      yield* lines;
    }
  } catch (error) {
    throw error instanceof RunFileError
      ? error
      : new CorruptFileError('it is cut off, or some of its bytes have changed');
  }
  if (partialLine) yield partialLine;
}
