import { isErrorStatus } from '../../core/http/status-codes.ts';
import type { StopReason } from '../../core/model/run.ts';
import { getRegistrableDomain } from '../../core/url/domain.ts';
import { followRedirects } from '../fetch/follow-redirects.ts';
import type { CrawlSession } from './crawl-session.ts';

/**
 * Follows the start URL's redirects within its registrable domain, and stores the final URL as the resolved start.
 * Returns a `left-site` stop reason, and stores no resolved start, if a redirect leaves the domain.
 */
export async function resolveStartUrl(session: CrawlSession): Promise<StopReason | null> {
  const { site, view, fetcher, batchWriter } = session;
  const domain = getRegistrableDomain(site.settings.startUrl);
  const isInDomain = (url: string): boolean => getRegistrableDomain(url) === domain;
  const { finalUrl } = await followRedirects(site.settings.startUrl, async (url) => {
    if (!isInDomain(url)) return null;
    const hopId = site.internUrl(url);
    await fetcher.loadRobots(url);
    if (!site.pages.has(hopId) && view.canFetch(url) && site.pages.size < site.settings.maxPages) {
      await batchWriter.commit();
      batchWriter.addPage(await session.fetchOrRevalidatePage(site.urls[hopId]!));
    }
    return view.getRedirectTarget(hopId);
  });
  if (!isInDomain(finalUrl)) return { cause: 'left-site', target: finalUrl };
  const id = site.internUrl(finalUrl);
  const startPage = site.pages.get(id);
  if (startPage && (startPage.status === null || isErrorStatus(startPage.status) || startPage.challenge))
    session.run.hasStartFailed = true;
  batchWriter.setResolvedStart({ url: site.urls[id]!, domain });
  await batchWriter.commit();
  return null;
}
