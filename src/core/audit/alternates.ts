import { getAlternates } from '../verdict/page-alternates.ts';
import { HTML_LIMITS } from '../parsers/html/html-limits.ts';
import { isSameUrl, UrlMap } from '../url/url-identity.ts';
import type { Verdict } from '../verdict/verdict.ts';
import type { Audit } from './audit.ts';
import { getSiteSitemaps } from './site-origins.ts';

const alternatesCache = new WeakMap<Audit, UrlMap<UrlMap<boolean>>>();

/**
 * Returns the other URLs that each fetched page references by hreflang. A target maps to true if it is referenced only
 * as x-default.
 */
export function getAlternatesByPage(audit: Audit): ReadonlyMap<string, ReadonlyMap<string, boolean>> {
  return alternatesCache.getOrInsertComputed(audit, () => {
    const alternatesByPage = new UrlMap<UrlMap<boolean>>();
    for (const { url: sourceUrl, record } of audit.pages) {
      for (const { url: targetUrl, hreflang } of record
        ? getAlternates(audit.site, record, audit.view.evaluationBot)
        : []) {
        if (!targetUrl || isSameUrl(targetUrl, sourceUrl)) continue;
        const targets = alternatesByPage.getOrInsertComputed(sourceUrl, () => new UrlMap());
        targets.set(targetUrl, targets.get(targetUrl) !== false && hreflang.toLowerCase() === 'x-default');
      }
    }
    return alternatesByPage;
  });
}

/**
 * Returns true if either URL references the other by hreflang. Such regional versions may have identical text, because
 * hreflang determines which one search engines show.
 */
export function areAlternates(audit: Audit, firstUrl: string, secondUrl: string): boolean {
  const alternatesByPage = getAlternatesByPage(audit);
  return Boolean(alternatesByPage.get(firstUrl)?.has(secondUrl) || alternatesByPage.get(secondUrl)?.has(firstUrl));
}

/** Returns true if a sitemap, or a part of one, was not read, so that an apparently missing annotation may exist. */
export const hasUnreadSitemap = (audit: Audit): boolean =>
  audit.incompleteReasons.includes('sitemaps') ||
  getSiteSitemaps(audit).some(
    ({ record }) =>
      !record || (record.contents ? record.contents.format && !record.contents.isComplete : !record.isSiteError),
  );

/**
 * Returns true if the page is indexable and none of its hreflang tags was dropped at `HTML_LIMITS.maxAlternateCount`.
 */
export const hasCompleteAlternates = (page: Verdict | undefined): boolean =>
  page?.reason === 'indexable' && (page.record?.html?.alternates.length ?? 0) < HTML_LIMITS.maxAlternateCount;
