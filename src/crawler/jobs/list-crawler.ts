import { getRefetchIds } from '../../core/model/failed-pages.ts';
import { getHost, getOrigin } from '../../core/url/http-url.ts';
import { UrlSet } from '../../core/url/url-identity.ts';
import { followRedirects } from '../fetch/follow-redirects.ts';
import { RATE_LIMITS_BY_PRESET } from '../throttle/rate-limiter.ts';
import type { CrawlSession } from './crawl-session.ts';

const MAX_CONCURRENT_HOSTS = 4;

/** Calls `processItem` for each of `items` with `concurrency` workers, and resolves when all workers have finished. */
export async function processItemsConcurrently<Item>(
  session: CrawlSession,
  items: Iterable<Item>,
  concurrency: number,
  processItem: (item: Item) => Promise<void>,
): Promise<void> {
  const itemIterator = Array.from(items).values();
  const runWorker = async (): Promise<void> => {
    for (const item of itemIterator) if (!session.signal.aborted) await processItem(item);
  };
  await Promise.all(
    Array.from({ length: concurrency }, () => runWorker().catch((error: unknown) => session.stopWithError(error))),
  );
}

/**
 * Fetches each seed URL regardless of links and the page budget, under the robots.txt and rate limit of its own host.
 * Follows redirects to any host in list mode, and within the site in crawl mode.
 */
export async function crawlSeedUrls(session: CrawlSession): Promise<void> {
  const { site, view, batchWriter } = session;
  const { mode, pace } = site.settings;
  const fetchesById = new Map<number, Promise<void>>();
  const seedUrls = new UrlSet(site.list.map(({ url }) => url));
  const seedUrlByOrigin = new Map(Array.from(seedUrls, (url) => [getOrigin(url), url]));
  const refetchIds = new Set(mode === 'list' ? getRefetchIds(session.run, site) : []);
  let remainingCount = site.list.length;
  session.getQueuedCount = () => remainingCount;

  async function fetchUrl(url: string, seedUrl: string): Promise<void> {
    // Use the origin's own seed URL if it has one, so that a private seed is not blocked when a public seed redirects
    // to it first.
    await session.getFetcher(seedUrlByOrigin.get(getOrigin(url)) ?? seedUrl).loadRobots(url);
    const fetcher = session.getFetcher(seedUrls.has(url) ? url : seedUrl);
    const id = site.internUrl(url);
    if (site.pages.has(id) && !refetchIds.has(id)) return;
    if (!view.canFetch(url) || session.isHostBlocked(url)) return;
    batchWriter.addPage(await session.fetchPage(url, fetcher));
    await batchWriter.commit();
  }

  async function fetchRedirectChain(seedUrl: string): Promise<void> {
    await followRedirects(seedUrl, async (url, hopIndex) => {
      if (hopIndex > 0 && mode !== 'list' && !view.isOnSite(url)) return null;
      const id = site.internUrl(url);
      await fetchesById.getOrInsertComputed(id, () => fetchUrl(site.urls[id]!, seedUrl));
      return view.getRedirectTarget(id);
    });
    remainingCount--;
  }

  const urlsByHost = Map.groupBy(
    site.list.map(({ url }) => url),
    getHost,
  );
  await processItemsConcurrently(session, urlsByHost.values(), MAX_CONCURRENT_HOSTS, (urls) =>
    processItemsConcurrently(session, urls, RATE_LIMITS_BY_PRESET[pace].maxConcurrency, fetchRedirectChain),
  );
}
