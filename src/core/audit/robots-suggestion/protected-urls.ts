import { getSitemapUrls } from '../../model/sitemap-membership.ts';
import { getOrigin, removeQuery } from '../../url/http-url.ts';
import { getRawParameters, type UrlPattern } from '../../url/url-patterns.ts';
import type { Audit, AuditedPage } from '../audit.ts';
import { getPageResourceUrls } from '../page-resources.ts';
import { getPatternStatistics } from '../pattern-statistics.ts';
import { EDGE_KIND_BITS } from '../reachability.ts';
import { getRedirectChain, isTemporaryRedirect } from '../redirect-chain.ts';
import { getPageClicks } from '../search-console/page-data.ts';
import { visitReachablePages } from '../unlinked-pages.ts';

/** The number of non-indexable samples from which a queued URL of the same pattern is presumed non-indexable. */
const MIN_QUEUED_SAMPLE_COUNT = 10;
/** Matches the name of a parameter that selects a record even on a path that is a page itself, as in `/?p=12`. */
const ID_PARAMETER_PATTERN = /^(?:p|[a-z]?id|\w+_id|slug|sku|title|post|product|article|item)$|[a-z]I[dD]$/;

/**
 * Returns true if `pattern` marks `url` as a view of another page, such as an edit form or a sort order. The pages of a
 * directory, or of an id parameter, are separate records: ten sold-out products are no evidence about the next one.
 */
function isViewPattern(audit: Audit, url: string, { kind, name, text, key }: UrlPattern): boolean {
  if (kind === 'path-prefix') return text.includes(':');
  if (kind !== 'parameter') return true;
  // A parameter may filter one section and select the pages of another.
  if (ID_PARAMETER_PATTERN.test(name) || !getPatternStatistics(audit).hasSampleInSection(key, url)) return false;
  const otherPairs = getRawParameters(url).flatMap((pair) => (pair[0] === name ? [] : pair.join('=')));
  const query = otherPairs.length > 0 ? `?${otherPairs.join('&')}` : '';
  return audit.findPageByUrl(removeQuery(url) + query) !== undefined || (query !== '' && !url.includes(`?${name}=`));
}

/** Returns true if the bot must be able to request the unfetched `url`, unless its pattern is known to be non-indexable. */
function mayBeIndexable(audit: Audit, url: string, page?: AuditedPage): boolean {
  if (page?.skipReason === 'action-url') return false;
  const statistics = getPatternStatistics(audit);
  if (page?.skipReason === 'nofollow' || page?.skipReason === 'trap')
    return statistics.findNonIndexablePattern(url) === null;
  return !statistics
    .getNonIndexablePatterns(url, MIN_QUEUED_SAMPLE_COUNT)
    .some((pattern) => isViewPattern(audit, url, pattern));
}

/** Returns true if the user, an hreflang set or search traffic shows that `page` matters, whatever its verdict. */
const isValuedPage = (audit: Audit, page: AuditedPage): boolean =>
  page === audit.start ||
  audit.site.seedIds.has(page.id) ||
  (audit.reachability.incomingEdgeBits[page.id]! & EDGE_KIND_BITS.hreflang) !== 0 ||
  (getPageClicks(audit, page) ?? 0) > 0;

function isProtectedPage(audit: Audit, page: AuditedPage): boolean {
  const edgeBits = audit.reachability.incomingEdgeBits[page.id]!;
  switch (page.reason) {
    case 'robots-blocked':
    case 'client-error':
    case 'soft-404':
    case 'expired':
      return false;
    case 'noindex':
      return page.index !== 'no';
    case 'redirect':
      // A permanent redirect passes the signals of its URL to the target only if the bot can request it.
      return !isTemporaryRedirect(page) && getRedirectChain(audit, page).pages.at(-1)!.index !== 'no';
    case 'not-fetched':
      return (edgeBits & EDGE_KIND_BITS.canonical) !== 0 || mayBeIndexable(audit, page.url, page);
    default:
      return true;
  }
}

/**
 * Returns the URLs of `origin` that a rule must not block: pages that are or may be indexable, permanent redirects and
 * canonicalised pages, unless they are in `targetUrls`; and always valued pages, sitemap entries and the resources of pages.
 */
export function findProtectedUrls(audit: Audit, origin: string, targetUrls: ReadonlySet<string>): string[] {
  const { site, pages, reachability } = audit;
  const protectedUrls = new Set([`${origin}/`, ...site.sitemaps.keys(), ...getSitemapUrls(site).keys()]);
  for (const page of pages) {
    if (isValuedPage(audit, page)) protectedUrls.add(page.url);
    if (targetUrls.has(page.url)) continue;
    if (isProtectedPage(audit, page)) protectedUrls.add(page.url);
    for (const url of getPageResourceUrls(page)) protectedUrls.add(url);
  }
  // These URLs have no row, because they are outside the scope's path prefix or past the row limit.
  site.urls.forEach((url, id) => {
    if (audit.findPageById(id) || !reachability.incomingEdgeBits[id] || getOrigin(url) !== origin) return;
    if (!targetUrls.has(url) && mayBeIndexable(audit, url)) protectedUrls.add(url);
  });
  return [...protectedUrls].filter((url) => getOrigin(url) === origin);
}

/** Returns for each URL id: 2 if links from the start page reach it, 1 if only a path from a sitemap does, or else 0. */
function computeReachabilityLevels(audit: Audit, isBlocked: (url: string) => boolean): Uint8Array {
  const blockedPages = new Set(audit.pages.filter(({ record, url }) => record && isBlocked(url)));
  const canTraverse = (page: AuditedPage, isFollowed: boolean): boolean => isFollowed && !blockedPages.has(page);
  const visited = new Uint8Array(audit.site.urls.length);
  visitReachablePages(audit, audit.start, visited, canTraverse);
  const isLinked = visited.slice();
  for (const page of audit.pages)
    if (page.inSitemap && !visited[page.id]) visitReachablePages(audit, page, visited, canTraverse);
  return visited.map((isVisited, id) => isVisited + isLinked[id]!);
}

const baselineLevelCache = new WeakMap<Audit, Uint8Array>();

/** Returns true if blocking the URLs for which `isBlocked` returns true removes every path to a page that matters. */
export function isOnlyPathBlocked(audit: Audit, isBlocked: (url: string) => boolean): boolean {
  const baselineLevels = baselineLevelCache.getOrInsertComputed(audit, () =>
    computeReachabilityLevels(audit, () => false),
  );
  const levels = computeReachabilityLevels(audit, isBlocked);
  return audit.pages.some((page) => {
    const { id, url, index, reason } = page;
    if (levels[id]! >= baselineLevels[id]! || isBlocked(url)) return false;
    return reason === 'not-fetched'
      ? mayBeIndexable(audit, url, page)
      : index === 'yes' || reason === 'needs-rendering';
  });
}
