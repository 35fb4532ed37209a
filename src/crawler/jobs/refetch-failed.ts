import { getRefetchIds } from '../../core/model/failed-pages.ts';
import { RATE_LIMITS_BY_PRESET } from '../throttle/rate-limiter.ts';
import type { CrawlSession } from './crawl-session.ts';
import { processItemsConcurrently } from './list-crawler.ts';

/**
 * Refetches the failed pages of a crawl if the user requested it. Each new record replaces the old one, so a refetch
 * uses no page budget and an interruption loses no data.
 */
export async function refetchFailedPages(session: CrawlSession): Promise<void> {
  const { run, site, view, batchWriter } = session;
  const ids = getRefetchIds(run, site).filter((id) => view.canFetch(site.urls[id]!));
  if (ids.length === 0) return;
  let remainingCount = ids.length;
  session.getQueuedCount = () => remainingCount;
  await processItemsConcurrently(session, ids, RATE_LIMITS_BY_PRESET[site.settings.pace].maxConcurrency, async (id) => {
    batchWriter.addPage(await session.fetchPage(site.urls[id]!));
    remainingCount--;
    await batchWriter.commit();
  });
  session.signal.throwIfAborted();
}
