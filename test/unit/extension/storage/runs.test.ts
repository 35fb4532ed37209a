import { expect, test } from 'vitest';
import { readPreviousPage } from '../../../../src/extension/storage/previous-page.ts';
import {
  createRunStore,
  deleteRun,
  estimateBatchBytes,
  listRuns,
  readRun,
} from '../../../../src/extension/storage/runs.ts';
import { createPageResponse, renderLinks } from '../../../sites/responses.ts';
import { crawlFakeWeb, createFakeWeb } from '../../crawler/fake-web.ts';
import 'fake-indexeddb/auto';

test('a run can be read in full or incrementally, and can be deleted', async () => {
  const { run, audit, store } = await crawlFakeWeb(
    createFakeWeb({ '/': createPageResponse(renderLinks('/a', '/b')), '*': createPageResponse(renderLinks('/')) }),
  );
  const writer = createRunStore(0);
  let incrementalRun = null;
  for (const batch of store.batches) {
    await writer.commit(run, batch);
    incrementalRun = await readRun(run.id, incrementalRun);
  }
  for (const { site, batchCount } of [incrementalRun, await readRun(run.id)]) {
    expect([site.urls, site.pages, batchCount]).toEqual([audit.site.urls, audit.site.pages, store.batches.length]);
  }
  // A stop reason is committed by another writer, from a run record that does not contain the byte count.
  await createRunStore(0).commit(run, null);
  expect((await listRuns())[0].storedBytes).toBe(
    store.batches.reduce((sum, batch) => sum + estimateBatchBytes(batch), 0),
  );
  expect((await readPreviousPage(run.id, audit.pages[2].url)).record).toEqual(audit.pages[2].record);
  await deleteRun(run.id);
  expect([await listRuns(), await readRun(run.id)]).toEqual([[], null]);
});
