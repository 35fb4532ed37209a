import type { Audit, AuditedPage } from '../audit/audit.ts';
import type { SearchMatch } from '../audit/search/page-search.ts';
import type { Answer } from '../verdict/bots/bot-profile.ts';
import { getPageLabel, getStatusLevel, type StatusLevel } from './labels.ts';

export interface SearchResult {
  page: AuditedPage;
  /** Whether the bot's search engine could return the page for the query. */
  isRetrievable: Answer;
  label: string;
  statusLevel: StatusLevel;
}

function createSearchResult({ bot }: Audit, page: AuditedPage, { offset }: SearchMatch): SearchResult {
  // A blocked URL may be indexed without content, so it is never returned for terms that occur only in its content.
  const isRetrievable = page.crawl === 'no' ? 'no' : page.index;
  const [minBytes, maxBytes] = bot.htmlByteLimitRange;
  if (isRetrievable === 'no' || offset <= minBytes)
    return { page, isRetrievable, label: getPageLabel(page), statusLevel: getStatusLevel(page) };
  return offset > maxBytes
    ? { page, isRetrievable: 'no', label: `The words lie past what ${bot.name} reads`, statusLevel: 'warning' }
    : {
        page,
        isRetrievable: 'unknown',
        label: `The words lie where ${bot.name} stops reading`,
        statusLevel: 'unknown',
      };
}

/** Returns the search results sorted by descending match count, and then in report order. */
export const buildSearchResults = (audit: Audit, matches: ReadonlyMap<number, SearchMatch>): SearchResult[] =>
  audit.pages
    .filter(({ id }) => matches.has(id))
    .sort((a, b) => matches.get(b.id)!.matchCount - matches.get(a.id)!.matchCount)
    .map((page) => createSearchResult(audit, page, matches.get(page.id)!));
