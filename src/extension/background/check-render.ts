import { getOrigin, normalizeUrl } from '../../core/url/http-url.ts';
import type { PageChecker } from '../../crawler/jobs/page-checker.ts';
import { isTrackerUrl } from '../../crawler/render/tracker-hosts.ts';
import type { RenderFallback, RenderRequest } from '../messages/protocol.ts';
import { loadCrawlDefaults } from '../storage/crawl-defaults.ts';

/** The maximum number of robots.txt files that are fetched for a tab's resources. */
const MAX_RESOURCE_ORIGINS = 10;

export const isRenderingEnabled = async (): Promise<boolean> => (await loadCrawlDefaults()).render !== 'never';

/** Returns the `resourceUrls` that a render of `pageUrl` would request, which excludes advertising and analytics. */
export const filterContentUrls = (resourceUrls: string[], pageUrl: string): string[] =>
  resourceUrls.flatMap((url) => normalizeUrl(url) ?? []).filter((url) => !isTrackerUrl(url, pageUrl));

/**
 * Renders the page of `pageCheck` and returns null. If rendering is disabled or unavailable, fetches the robots.txt
 * files for the tab's resources instead, so that the tab can serve as evidence.
 */
export async function renderCheckedPage(
  pageCheck: PageChecker,
  { botId, tabResourceUrls }: RenderRequest,
): Promise<RenderFallback | null> {
  const isEnabled = await isRenderingEnabled();
  if (isEnabled) await pageCheck.renderStartPage(botId);
  if (isEnabled && pageCheck.isRendererAvailable) return null;
  const resourceUrls = filterContentUrls(tabResourceUrls, pageCheck.site.settings.startUrl);
  const origins = [...new Set(resourceUrls.map(getOrigin))].slice(0, MAX_RESOURCE_ORIGINS);
  await Promise.all(origins.map((origin) => pageCheck.loadRobots(`${origin}/`)));
  return { cause: isEnabled ? 'unavailable' : 'disabled', resourceUrls };
}
