import { isTrackingParameter } from '../url/page-variants.ts';
import { getRawParameters, groupUrlsByPattern, type UrlPatternGroup } from '../url/url-patterns.ts';
import type { Audit, AuditedPage } from './audit.ts';
import { isPaginationUrl } from './auxiliary-pages.ts';
import { isFormResultPage } from './form-reachability.ts';
import { getPatternStatistics, isNonIndexableResponse } from './pattern-statistics.ts';

const MIN_WASTED_PAGE_COUNT = 10;
const MIN_WASTED_SHARE = 0.25;

/** External links have these parameters, and only a readable canonical credits those links to the page. */
const isSharedParameter = (name: string): boolean =>
  isTrackingParameter(name) || /^(?:campaign|aff\w*|variant)$/i.test(name);

export interface CrawlWaste {
  fetchedCount: number;
  /** The fetched non-indexable URLs by parameter or path, largest group first. */
  groups: UrlPatternGroup[];
  pages: AuditedPage[];
}

/** Returns true if `url` only adds parameters to `canonicalUrl`, unlike a permalink `?p=7` whose canonical is `?t=2`. */
function isFilteredView(url: string, canonicalUrl: string): boolean {
  const names = new Set(getRawParameters(url).map(([name]) => name));
  return (
    names.size > 0 &&
    !names.values().some(isSharedParameter) &&
    getRawParameters(canonicalUrl).every(([name]) => names.has(name))
  );
}

/** Returns true if a robots.txt rule is a valid remedy for the non-indexable `page`. */
export const isDisallowCandidate = (page: AuditedPage): boolean =>
  isNonIndexableResponse(page) &&
  // An error needs its links fixed, and a crawler stops requesting it by itself.
  page.reason !== 'client-error' &&
  // Plain pagination leads to older pages, which a partial crawl may not have seen.
  !(isPaginationUrl(page.url) && !page.url.includes('&')) &&
  // A canonicalised path or permalink is a URL that people share, unlike a sort order or a filter.
  (page.reason !== 'canonicalised' || isFilteredView(page.url, page.evidence.canonical?.url ?? page.url));

function computeCrawlWaste(audit: Audit): CrawlWaste | null {
  const fetchedPages = audit.pages.filter((page) => page.record && !isFormResultPage(audit, page));
  const isLargeShare = (count: number): boolean =>
    count >= Math.max(MIN_WASTED_PAGE_COUNT, MIN_WASTED_SHARE * fetchedPages.length);
  const wastedUrls = fetchedPages.filter(isNonIndexableResponse).map(({ url }) => url);
  // A site without an indexable page has a different problem, which `site-noindex` reports.
  if (!isLargeShare(wastedUrls.length) || !fetchedPages.some(({ index }) => index === 'yes')) return null;
  const statistics = getPatternStatistics(audit);
  const groups = groupUrlsByPattern(wastedUrls, ({ pattern }) => !statistics.hasIndexablePage(pattern.key));
  const pages = groups.flatMap(({ urls }) => urls.map((url) => audit.findPageByUrl(url)!));
  return isLargeShare(pages.length) ? { fetchedCount: fetchedPages.length, groups, pages } : null;
}

const wasteCache = new WeakMap<Audit, CrawlWaste | null>();

/** Returns the URL patterns without an indexable page, or null unless they took a large share of the fetches. */
export const findCrawlWaste = (audit: Audit): CrawlWaste | null =>
  wasteCache.getOrInsertComputed(audit, computeCrawlWaste);
