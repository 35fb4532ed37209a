import { getAnchorTexts } from '../audit/anchor-texts.ts';
import type { Audit } from '../audit/audit.ts';
import { getLinkGraph } from '../audit/link-graph.ts';
import type { Finding } from './finding.ts';

/** The findings whose URLs are link targets, and that can be fixed by editing the links. */
export const LINK_FINDING_IDS: ReadonlySet<string> = new Set([
  'broken-link',
  'link-to-redirect',
  'no-response',
  'redirect-broken',
  'redirect-chain',
  'redirect-loop',
  'redirect-to-home',
  'server-error',
  'soft-404',
]);

/** The number of linking pages that is listed for each URL, regardless of the budget. */
const MIN_LINKING_PAGE_COUNT = 3;

export const LINKS_EXPORT_HINT = 'The links CSV export (--save-links) lists every linking page.';

export interface LinkingPage {
  url: string;
  /** Null if the run did not record anchor text. */
  anchorTexts: string[] | null;
}

export interface LinkingPageList {
  /** The linking pages that are nearest the start URL. */
  pages: LinkingPage[];
  omittedCount: number;
}

/** Returns true if `finding` is reported with its linking pages. Only a crawl knows them. */
export const hasLinkingPages = ({ site }: Audit, { id }: Pick<Finding, 'id'>): boolean =>
  site.settings.mode === 'crawl' && LINK_FINDING_IDS.has(id);

/** Returns the largest limit per URL for which the sum of the limited `counts` is at most `budget`. */
function getLimitPerUrl(counts: number[], budget: number): number {
  let remainingBudget = budget;
  for (const [index, count] of counts.toSorted((a, b) => a - b).entries()) {
    const equalShare = Math.floor(remainingBudget / (counts.length - index));
    if (count > equalShare) return Math.max(equalShare, MIN_LINKING_PAGE_COUNT);
    remainingBudget -= count;
  }
  return Infinity;
}

/**
 * Returns the linking pages of each of `urls`. If there are more than `budget` in total, the longest lists are
 * truncated, so that one site-wide link cannot displace the others.
 */
export function listLinkingPages(audit: Audit, urls: string[], budget: number): Map<string, LinkingPageList> {
  const graph = getLinkGraph(audit);
  const idsByUrl = new Map(urls.map((url) => [url, audit.site.getUrlId(url) ?? audit.site.urls.length]));
  const limit = getLimitPerUrl(
    Array.from(idsByUrl.values(), (id) => graph.countInlinks(id)),
    budget,
  );
  return new Map(
    idsByUrl.entries().map(([url, id]) => {
      const pages = graph
        .getInlinks(id, limit)
        .map(({ sourcePage }) => ({ url: sourcePage.url, anchorTexts: getAnchorTexts(audit, sourcePage, url) }));
      return [url, { pages, omittedCount: graph.countInlinks(id) - pages.length }];
    }),
  );
}
