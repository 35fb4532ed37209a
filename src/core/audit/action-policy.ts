import type { Site } from '../model/site.ts';
import { getSitemapUrls } from '../model/sitemap-membership.ts';
import { isSameUrl } from '../url/url-identity.ts';
import { hasToken } from '../url/url-tokens.ts';

/**
 * Returns true if `url` must not be requested because it looks like an action URL or contains a token. This heuristic
 * is overridden by `settings.fetchAnyway`, by a sitemap entry, and by a list row or baseline page without a token.
 */
export function isSkippedAction(site: Site, url: string): boolean {
  if (!site.isActionUrl(url)) return false;
  const { fetchAnyway, mode, startUrl } = site.settings;
  if (fetchAnyway && (mode === 'list' || isSameUrl(url, startUrl))) return false;
  if (getSitemapUrls(site).has(url)) return false;
  return !site.seedIds.has(site.getUrlId(url) ?? -1) || hasToken(url);
}
