import { getSearchConsoleEntries } from '../../model/search-console.ts';
import type { Audit, AuditedPage } from '../audit.ts';
import { getRedirectChain, isBrokenRedirectChain } from '../redirect-chain.ts';
import { getExpectedState, isGoogleSearchAudit } from './expected-state.ts';
import type { GoogleState } from './google-states.ts';
import { getImportedState, getPageClicks, type ImportedState } from './page-data.ts';

/**
 * How a verdict differs from Google's data. `now-indexable`: the obstacle that Google saw is absent. `not-selected`:
 * Google chose not to index an indexable page, for a reason that a crawl cannot observe.
 */
export type Disagreement = 'now-non-indexable' | 'now-indexable' | 'not-selected' | 'other-cause';

export interface ComparedPage {
  page: AuditedPage;
  clicks: number | null;
  state: ImportedState | null;
  lastCrawled: string | null;
  disagreement: Disagreement | null;
}

export interface SearchConsoleComparison {
  /** The imported URLs that are in the audit, most clicks first. */
  rows: ComparedPage[];
  disagreements: ComparedPage[];
  /** The rows that no path of links from the start page reaches. */
  unlinkedRows: ComparedPage[];
  /** The rows that the crawl may fetch and has not. */
  pendingRows: ComparedPage[];
  outOfScopeUrls: string[];
}

const INDEXED_STATES: GoogleState[] = ['indexed', 'indexed-though-blocked', 'indexed-without-content'];
const UNOBSERVABLE_STATES: GoogleState[] = [
  'crawled',
  'discovered',
  'soft-404',
  'duplicate-without-canonical',
  'duplicate-other-canonical',
];

/**
 * Returns the page that stops the search traffic of `page`: itself, or the end of its permanent redirects. Returns null
 * if that page is not known to be non-indexable.
 */
export function findTrafficObstacle(audit: Audit, page: AuditedPage): AuditedPage | null {
  if (page.index !== 'no') return null;
  const chain = getRedirectChain(audit, page);
  const isPermanent = page.reason === 'redirect' && page.evidence.redirect!.isPermanent;
  if (!isPermanent || isBrokenRedirectChain(chain)) return page;
  const lastPage = chain.pages.at(-1)!;
  if (chain.end !== 'resolved' || lastPage.index !== 'no') return null;
  // A redirect often adds a parameter, which the target's canonical removes.
  return getExpectedState(audit, lastPage) === 'alternate' ? null : lastPage;
}

function findDisagreement(audit: Audit, page: AuditedPage): Disagreement | null {
  if (!isGoogleSearchAudit(audit) || page.index === 'unknown') return null;
  if (getPageClicks(audit, page) && findTrafficObstacle(audit, page)) return 'now-non-indexable';
  const state = getImportedState(audit, page)?.code;
  if (!state) return null;
  if (state === 'indexed-though-blocked') return page.reason === 'robots-blocked' ? null : 'other-cause';
  if (INDEXED_STATES.includes(state)) return page.index === 'no' ? 'now-non-indexable' : null;
  if (UNOBSERVABLE_STATES.includes(state)) return page.index === 'yes' ? 'not-selected' : null;
  if (page.index === 'yes') return 'now-indexable';
  const expectedState = getExpectedState(audit, page);
  return expectedState === null || expectedState === state ? null : 'other-cause';
}

/** Returns the imported data of `page` beside its verdict, or null if no import lists it. */
export function comparePage(audit: Audit, page: AuditedPage): ComparedPage | null {
  const entry = getSearchConsoleEntries(audit.site).get(page.url);
  if (!entry) return null;
  return {
    page,
    clicks: entry.clicks ?? null,
    state: getImportedState(audit, page),
    lastCrawled: entry.lastCrawled ?? null,
    disagreement: findDisagreement(audit, page),
  };
}

function createComparison(audit: Audit): SearchConsoleComparison {
  const rows: ComparedPage[] = [];
  const outOfScopeUrls: string[] = [];
  for (const url of getSearchConsoleEntries(audit.site).keys()) {
    const page = audit.findPageByUrl(url);
    if (page) rows.push(comparePage(audit, page)!);
    else if (!audit.view.isInScope(url)) outOfScopeUrls.push(url);
  }
  return {
    rows,
    disagreements: rows.filter(({ disagreement }) => disagreement !== null),
    unlinkedRows: rows.filter(({ page }) => page.depth === null),
    pendingRows: rows.filter(({ page }) => page.skipReason === 'pending' || page.skipReason === 'too-deep'),
    outOfScopeUrls,
  };
}

const comparisonCache = new WeakMap<Audit, SearchConsoleComparison>();

export const getSearchConsoleComparison = (audit: Audit): SearchConsoleComparison =>
  comparisonCache.getOrInsertComputed(audit, createComparison);
