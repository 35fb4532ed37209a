import { followRedirects } from '../fetch/follow-redirects.ts';
import type { CrawlSession } from './crawl-session.ts';

/**
 * Fetches `skippedUrl`, an action URL that the user explicitly requested, and its in-scope redirects. robots.txt still
 * applies, and a redirect target that is another action URL is skipped.
 */
export async function fetchSkippedUrl(session: CrawlSession, skippedUrl: string): Promise<void> {
  const { site, view, batchWriter } = session;
  const fetcher = site.settings.mode === 'list' ? session.getFetcher(skippedUrl) : session.fetcher;
  await followRedirects(skippedUrl, async (hopUrl, hopIndex) => {
    const id = site.getUrlId(hopUrl);
    if (id === undefined || site.pages.has(id)) return null;
    const url = site.urls[id]!;
    if (hopIndex > 0 && site.settings.mode !== 'list' && !view.isInScope(url)) return null;
    await fetcher.loadRobots(url);
    const isAllowed =
      hopIndex === 0
        ? view.getFetchRestriction(id) === 'action-url' &&
          view.isAllowedForCrawlsight(url) &&
          view.getVerdict(id).crawl === 'yes'
        : view.canFetch(url);
    if (!isAllowed) return null;
    batchWriter.addPage(await session.fetchPage(url, fetcher));
    return view.getRedirectTarget(id);
  });
}
