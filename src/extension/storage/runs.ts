import type { Run } from '../../core/model/run.ts';
import { type RecordBatch, Site } from '../../core/model/site.ts';
import type { Store } from '../../crawler/ports.ts';
import { getRunKeyRange, openDatabase, STORE_NAMES } from './database.ts';

/** Returns all runs, newest first. */
export async function listRuns(): Promise<Run[]> {
  return (await (await openDatabase()).getAll('runs')).sort((a, b) => b.startedAt - a.startedAt);
}

export const getRun = async (runId: string): Promise<Run | undefined> => (await openDatabase()).get('runs', runId);

export interface StoredRun {
  run: Run;
  site: Site;
  /** The number of batches applied to `site`. */
  batchCount: number;
}

/**
 * Loads run `runId` with its records. If `previous` is given and reusable, applies only the newer batches to its site.
 */
export async function readRun(runId: string, previous?: StoredRun | null): Promise<StoredRun | null> {
  const transaction = (await openDatabase()).transaction(['runs', 'facts', 'links']);
  const run = await transaction.objectStore('runs').get(runId);
  if (!run) return null;
  const isReusable =
    previous?.run.id === runId && JSON.stringify(previous.run.settings) === JSON.stringify(run.settings);
  const { site, batchCount } = isReusable ? previous : { site: new Site(run.settings), batchCount: 0 };
  const [batchRecords, links] = await Promise.all([
    transaction.objectStore('facts').getAll(getRunKeyRange(runId, batchCount)),
    transaction.objectStore('links').getAll(getRunKeyRange(runId, batchCount)),
  ]);
  batchRecords.forEach((batch, index) => site.applyBatch({ ...batch, links: links[index]!, texts: [] }));
  return { run, site, batchCount: batchCount + batchRecords.length };
}

/** Returns the approximate size of a batch in bytes. The browser serializes and compresses stored data. */
export const estimateBatchBytes = ({ links, anchorIds = [], texts, ...batchRecords }: RecordBatch): number =>
  [...links, ...anchorIds, ...texts.map(([, text]) => text)].reduce(
    (sum, part) => sum + (part?.byteLength ?? 0),
    JSON.stringify(batchRecords).length,
  );

/** Creates a store that appends to a run with `batchCount` existing batches. Commits must not overlap. */
export function createRunStore(batchCount: number): Store {
  let storedBytes: number | undefined;
  return {
    storesText: true,
    async commit(run: Run, batch: RecordBatch | null): Promise<void> {
      // Clone `run`, because the crawl keeps modifying it while the stored byte count is read.
      const runSnapshot = structuredClone(run);
      const totalBytes =
        (storedBytes ?? (await getRun(run.id))?.storedBytes ?? 0) + (batch ? estimateBatchBytes(batch) : 0);
      const transaction = (await openDatabase()).transaction(STORE_NAMES, 'readwrite');
      const writes: Promise<unknown>[] = [
        transaction.objectStore('runs').put({ ...runSnapshot, storedBytes: totalBytes }),
        transaction.done,
      ];
      if (batch) {
        const { links, texts, ...batchRecords } = batch;
        for (const [id, text] of texts) writes.push(transaction.objectStore('texts').put(text, [run.id, id]));
        writes.push(transaction.objectStore('facts').add(batchRecords, [run.id, batchCount]));
        writes.push(transaction.objectStore('links').add(links, [run.id, batchCount]));
      }
      transaction.commit();
      await Promise.all(writes);
      storedBytes = totalBytes;
      if (batch) batchCount++;
    },
  };
}

export async function deleteRun(runId: string): Promise<void> {
  const transaction = (await openDatabase()).transaction(STORE_NAMES, 'readwrite');
  await Promise.all([
    transaction.objectStore('runs').delete(runId),
    transaction.objectStore('facts').delete(getRunKeyRange(runId)),
    transaction.objectStore('links').delete(getRunKeyRange(runId)),
    transaction.objectStore('texts').delete(getRunKeyRange(runId)),
    transaction.done,
  ]);
}
