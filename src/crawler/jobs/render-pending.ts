import { isFailedPage } from '../../core/model/failed-pages.ts';
import { RATE_LIMITS_BY_PRESET } from '../throttle/rate-limiter.ts';
import type { CrawlSession } from './crawl-session.ts';
import { processItemsConcurrently } from './list-crawler.ts';

/**
 * Fetches again and renders the stored pages that the render mode now selects: after the mode was changed, or after
 * rendering has changed another page of their template. Returns their ids. Each is attempted once per session.
 */
export async function renderPendingPages(session: CrawlSession): Promise<number[]> {
  const { site, view, batchWriter, renderAttemptIds } = session;
  const isPending = (id: number): boolean =>
    !renderAttemptIds.has(id) && session.isRenderRequired(site.pages.get(id)!) && view.canFetch(site.urls[id]!);
  const ids = site.pages.keys().filter(isPending).toArray();
  if (ids.length === 0) return ids;
  const { getQueuedCount } = session;
  let remainingCount = ids.length;
  session.getQueuedCount = () => remainingCount;
  await processItemsConcurrently(session, ids, RATE_LIMITS_BY_PRESET[site.settings.pace].maxConcurrency, async (id) => {
    remainingCount--;
    if (!isPending(id)) return;
    renderAttemptIds.add(id);
    const url = site.urls[id]!;
    const isListRow = site.settings.mode === 'list' && site.seedIds.has(id);
    const page = await session.fetchPage(url, isListRow ? session.getFetcher(url) : session.fetcher);
    // A failed request must not replace the page that was observed.
    if (!isFailedPage(page.record)) batchWriter.addPage(page);
    await batchWriter.commit();
  });
  session.getQueuedCount = getQueuedCount;
  session.signal.throwIfAborted();
  return ids;
}
