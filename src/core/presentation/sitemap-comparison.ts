import type { Audit } from '../audit/audit.ts';
import { evaluateListedUrl, findEligiblePages } from '../audit/sitemap-eligibility.ts';
import { findUnlinkedPages } from '../audit/unlinked-pages.ts';
import { isLinkGraphComplete } from '../audit/unseen-links.ts';
import { getSitemapUrls } from '../model/sitemap-membership.ts';
import { getPageLabel } from './labels.ts';

/** Maps a verdict label to the URLs that have that verdict. */
export type UrlsByState = Map<string, string[]>;

/** Compares the sitemaps with the crawl. Each sitemap URL is in exactly one of the first six fields. */
export interface SitemapComparison {
  indexable: string[];
  /** Indexable URLs with the same text as a URL in `indexable`. */
  duplicates: string[];
  nonIndexable: UrlsByState;
  /** Fetched URLs whose indexability is unknown. */
  unknown: UrlsByState;
  notFetched: UrlsByState;
  outOfScope: string[];
  /** Indexable sitemap URLs without a link path from the start URL. Null unless the link graph is complete. */
  orphanUrls: string[] | null;
  /** Indexable sitemap URLs without a known link path, if the link graph is incomplete. */
  possibleOrphanUrls: string[];
  /** Sitemap-eligible URLs that are in no sitemap. */
  missingUrls: string[];
  /** Sitemap-eligible URLs that were not found, but may be in a sitemap that was not fully read. */
  possiblyMissingUrls: string[];
}

export function compareSitemaps(audit: Audit): SitemapComparison {
  const { site, view } = audit;
  const indexable: string[] = [];
  const duplicates: string[] = [];
  const outOfScope: string[] = [];
  const nonIndexable: UrlsByState = new Map();
  const unknown: UrlsByState = new Map();
  const notFetched: UrlsByState = new Map();
  for (const url of getSitemapUrls(site).keys()) {
    const page = audit.findPageByUrl(url);
    if (!page && !view.isInScope(url)) {
      outOfScope.push(url);
      continue;
    }
    const { verdict, eligibility } = evaluateListedUrl(audit, url);
    const { index, reason, record } = verdict;
    if (eligibility === 'eligible' || eligibility === 'duplicate') {
      (eligibility === 'eligible' ? indexable : duplicates).push(url);
      continue;
    }
    const urlsByState = eligibility === 'non-indexable' ? nonIndexable : record ? unknown : notFetched;
    urlsByState
      .getOrInsertComputed(getPageLabel({ reason, index, skipReason: page?.skipReason ?? null }), () => [])
      .push(url);
  }
  const getEligibleUrlsByMembership = (membership: false | null): string[] =>
    findEligiblePages(audit)
      .filter(({ inSitemap }) => inSitemap === membership)
      .map(({ url }) => url);
  const unlinkedUrls = findUnlinkedPages(audit).map(({ url }) => url);
  const hasCompleteLinkGraph = isLinkGraphComplete(audit);
  return {
    indexable,
    duplicates,
    nonIndexable,
    unknown,
    notFetched,
    outOfScope,
    orphanUrls: hasCompleteLinkGraph ? unlinkedUrls : null,
    possibleOrphanUrls: hasCompleteLinkGraph ? [] : unlinkedUrls,
    missingUrls: getEligibleUrlsByMembership(false),
    possiblyMissingUrls: getEligibleUrlsByMembership(null),
  };
}
