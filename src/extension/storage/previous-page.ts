import type { PreviousPageRecords } from '../../core/compare/runs/change-since-crawl.ts';
import { getOrigin } from '../../core/url/http-url.ts';
import { isSameUrl } from '../../core/url/url-identity.ts';
import { getRunKeyRange, openDatabase } from './database.ts';

const BATCHES_PER_READ = 100;

/**
 * Returns the page and robots.txt records for `url` in run `runId`. Reads `BATCHES_PER_READ` batches at a time, without
 * links or texts, until the page is found.
 */
export async function readPreviousPage(runId: string, url: string): Promise<PreviousPageRecords> {
  const previousPage: PreviousPageRecords = { robots: null, record: null };
  for (let firstSequence = 0; !previousPage.record; firstSequence += BATCHES_PER_READ) {
    const batches = await (
      await openDatabase()
    ).getAll('facts', getRunKeyRange(runId, firstSequence), BATCHES_PER_READ);
    for (const { robots, pages } of batches) {
      previousPage.robots = robots.findLast(({ origin }) => origin === getOrigin(url)) ?? previousPage.robots;
      previousPage.record = pages.find((page) => isSameUrl(page.url, url)) ?? previousPage.record;
    }
    if (batches.length < BATCHES_PER_READ) break;
  }
  return previousPage;
}
