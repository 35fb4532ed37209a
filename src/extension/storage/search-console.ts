import { createSearchConsoleBatch, type SearchConsoleImport } from '../../core/model/search-console.ts';
import { getRunKeyRange, openDatabase } from './database.ts';
import { createRunStore, type StoredRun } from './runs.ts';

/**
 * Replaces the Search Console imports of a run that is not being crawled. It appends a batch, which open reports read
 * incrementally, and then deletes the imports from earlier batches, so that a removed import is in no run file.
 */
export async function replaceStoredImports(
  { run, site, batchCount }: StoredRun,
  imports: SearchConsoleImport[],
): Promise<void> {
  await createRunStore(batchCount).commit(run, createSearchConsoleBatch(site, imports));
  const transaction = (await openDatabase()).transaction('facts', 'readwrite');
  for await (const cursor of transaction.store.iterate(getRunKeyRange(run.id))) {
    const { searchConsole, ...otherRecords } = cursor.value;
    if (searchConsole && cursor.key[1] < batchCount) await cursor.update(otherRecords);
  }
  await transaction.done;
}
