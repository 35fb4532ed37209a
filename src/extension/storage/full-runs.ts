import type { RunArchive } from '../../core/formats/run-file/run-file.ts';
import { getRunKeyRange, openDatabase, STORE_NAMES } from './database.ts';
import { estimateBatchBytes } from './runs.ts';

/** Reads all data of run `runId` in one transaction, so that the snapshot of a running crawl is consistent. */
export async function readFullRun(runId: string): Promise<RunArchive | null> {
  const transaction = (await openDatabase()).transaction(STORE_NAMES);
  const keyRange = getRunKeyRange(runId);
  const [run, batchRecords, links, textKeys, texts] = await Promise.all([
    transaction.objectStore('runs').get(runId),
    transaction.objectStore('facts').getAll(keyRange),
    transaction.objectStore('links').getAll(keyRange),
    transaction.objectStore('texts').getAllKeys(keyRange),
    transaction.objectStore('texts').getAll(keyRange),
  ]);
  if (!run) return null;
  return {
    run,
    batches: batchRecords.map((batch, index) => ({ ...batch, links: links[index]! })),
    texts: new Map(textKeys.map(([, pageId], index) => [pageId, texts[index]!])),
  };
}

/** Stores a run with its batches and texts atomically. Rejects if the run id already exists. */
export async function addFullRun({ run, batches, texts }: RunArchive): Promise<void> {
  const textBytes = texts.values().reduce((sum, text) => sum + text.byteLength, 0);
  const totalBytes = batches.reduce((sum, batch) => sum + estimateBatchBytes({ ...batch, texts: [] }), textBytes);
  const transaction = (await openDatabase()).transaction(STORE_NAMES, 'readwrite');
  await Promise.all([
    transaction.done,
    transaction.objectStore('runs').add({ ...run, storedBytes: totalBytes }),
    ...batches.flatMap(({ links, ...batchRecords }, sequence) => [
      transaction.objectStore('facts').add(batchRecords, [run.id, sequence]),
      transaction.objectStore('links').add(links, [run.id, sequence]),
    ]),
    ...texts.entries().map(([pageId, text]) => transaction.objectStore('texts').add(text, [run.id, pageId])),
  ]);
}
