import { decompressTextBlocks } from '../../model/stored-text.ts';
import { RUN_FILE_FORMAT, RUN_FILE_VERSION, type RunArchive } from './run-file.ts';

/**
 * The number of characters buffered per write to the gzip stream. The overhead of each write equals the cost of a short
 * line.
 */
const CHUNK_LENGTH = 250_000;

async function* generateRecords({ run, batches, texts }: RunArchive): AsyncGenerator<object> {
  yield { format: RUN_FILE_FORMAT, version: RUN_FILE_VERSION };
  yield { run };
  for (const batch of batches) {
    const links = batch.links.map((packed) => Array.from(packed));
    yield { batch: { ...batch, links, anchorIds: batch.anchorIds?.map((ids) => ids && Array.from(ids)) } };
  }
  for (const [page, text] of texts) yield { page, blocks: await decompressTextBlocks(text) };
  yield { end: batches.length + texts.size };
}

/** Returns a stream that serializes `archive` as gzipped JSON Lines. */
export function writeRunFile(archive: RunArchive): ReadableStream<Uint8Array<ArrayBuffer>> {
  const recordIterator = generateRecords(archive);
  const encoder = new TextEncoder();
  return new ReadableStream<BufferSource>({
    async pull(controller) {
      let chunk = '';
      while (chunk.length < CHUNK_LENGTH) {
        const { done, value } = await recordIterator.next();
        if (done) break;
        chunk += `${JSON.stringify(value)}\n`;
      }
      if (chunk) controller.enqueue(encoder.encode(chunk));
      else controller.close();
    },
  }).pipeThrough(new CompressionStream('gzip'));
}
