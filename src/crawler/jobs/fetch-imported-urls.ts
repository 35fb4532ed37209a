import { getImportRequestLimit } from '../../core/audit/search-console/page-budget.ts';
import { getSearchConsoleEntries } from '../../core/model/search-console.ts';
import { followRedirects } from '../fetch/follow-redirects.ts';
import { RATE_LIMITS_BY_PRESET } from '../throttle/rate-limiter.ts';
import type { CrawlSession } from './crawl-session.ts';
import { processItemsConcurrently } from './list-crawler.ts';

/** Returns the ids of the in-scope URLs of the Search Console imports, most clicks first. */
export const getImportedUrlIds = ({ site, view }: CrawlSession): number[] =>
  [...getSearchConsoleEntries(site).keys()].filter((url) => view.isInScope(url)).map((url) => site.internUrl(url));

/**
 * Fetches the imported URLs and their in-scope redirects within their part of the page budget. Every fetch restriction
 * of a discovered link applies to them.
 */
export async function fetchImportedUrls(session: CrawlSession): Promise<void> {
  const { site, view, batchWriter } = session;
  const ids = getImportedUrlIds(session);
  if (ids.length === 0) return;
  let remainingBudget = getImportRequestLimit(site) - site.pageRequestCount;
  let remainingCount = ids.length;
  const requestsById = new Map<number, Promise<void>>();
  session.getQueuedCount = () => Math.max(0, Math.min(remainingCount, remainingBudget));

  async function fetchUrl(url: string): Promise<void> {
    await session.fetcher.loadRobots(url);
    if (remainingBudget <= 0 || !view.canFetch(url)) return;
    remainingBudget--;
    batchWriter.addPage(await session.fetchOrRevalidatePage(url));
    await batchWriter.commit();
  }

  async function fetchRedirectChain(firstId: number): Promise<void> {
    await followRedirects(site.urls[firstId]!, async (url) => {
      if (remainingBudget <= 0 || !view.isInScope(url)) return null;
      const id = site.internUrl(url);
      if (!site.pages.has(id)) await requestsById.getOrInsertComputed(id, () => fetchUrl(site.urls[id]!));
      return view.getRedirectTarget(id);
    });
    remainingCount--;
  }

  const { maxConcurrency } = RATE_LIMITS_BY_PRESET[site.settings.pace];
  await processItemsConcurrently(session, ids, maxConcurrency, fetchRedirectChain);
  session.signal.throwIfAborted();
}
