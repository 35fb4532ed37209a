import type { Audit } from '../audit/audit.ts';
import {
  type ComparedPage,
  type Disagreement,
  getSearchConsoleComparison,
} from '../audit/search-console/comparison.ts';
import { isGoogleSearchAudit } from '../audit/search-console/expected-state.ts';
import { getImportState, hasImportedClicks } from '../audit/search-console/page-data.ts';
import { areAllReachableLinksKnown } from '../audit/unlinked-pages.ts';
import type { SearchConsoleImport } from '../model/search-console.ts';
import { addThousandsSeparators, formatCount } from '../text/text-format.ts';

export const DISAGREEMENT_MESSAGES: Record<Disagreement, string> = {
  'now-non-indexable': 'Google indexed it, and it is non-indexable now.',
  'now-indexable': 'The obstacle that Google saw is absent now. Validate the fix in Search Console.',
  'not-selected': 'It is indexable, but Google has not indexed it.',
  'other-cause': 'The page’s state has changed since Google crawled it, or Google gets another response.',
};

/** Describes the content of `source`, such as "Performance, 120 URLs". */
export function describeImport(source: SearchConsoleImport): string {
  const { kind, rows, skippedRowCount } = source;
  const state = getImportState(source);
  const summary = `${kind === 'performance' ? 'Performance' : (state?.name ?? 'Page indexing')}, ${formatCount(rows.length, 'URL')}.`;
  return [
    summary,
    kind !== 'performance' && !state && 'It names no state: import the whole zip file for that.',
    state?.code === null && 'This state name is not recognized, so it is not compared with the verdicts.',
    skippedRowCount > 0 && `Skipped ${formatCount(skippedRowCount, 'row')} without a URL.`,
  ]
    .filter(Boolean)
    .join(' ');
}

/** Describes Google's data for one page, such as "42 clicks · Not found (404) · last crawled 2026-05-01". */
export const describeGoogleData = ({ clicks, state, lastCrawled }: ComparedPage): string =>
  [clicks !== null && formatCount(clicks, 'click'), state?.name, lastCrawled && `last crawled ${lastCrawled}`]
    .filter(Boolean)
    .join(' · ') || 'Listed, without a state';

export const describeUnlinkedRows = (audit: Audit): string =>
  areAllReachableLinksKnown(audit)
    ? 'Google knows these URLs, and no link from the start page reaches them.'
    : 'Google knows these URLs, and no crawled link reaches them. Pages that were not read may link to them.';

export function describeImportedUrls(audit: Audit): string {
  const { rows } = getSearchConsoleComparison(audit);
  const clickCount = rows.reduce((sum, { clicks }) => sum + (clicks ?? 0), 0);
  const clicksClause = hasImportedClicks(audit) ? `, with ${formatCount(clickCount, 'click')}` : '';
  return `Search Console lists ${formatCount(rows.length, 'URL')} in this crawl’s scope${clicksClause}.`;
}

/** Returns the sentences that summarize the imports of `audit`, or an empty array if it has none. */
export function summarizeSearchConsole(audit: Audit): string[] {
  if (audit.site.searchConsole.length === 0) return [];
  const { disagreements, unlinkedRows, pendingRows, outOfScopeUrls } = getSearchConsoleComparison(audit);
  const counts = {
    'Disagreements with the verdict': disagreements.length,
    'Not reached by links': unlinkedRows.length,
    'Not crawled yet': pendingRows.length,
    'Out of scope': outOfScopeUrls.length,
  };
  return [
    describeImportedUrls(audit),
    ...Object.entries(counts).flatMap(([label, count]) => (count ? `${label}: ${addThousandsSeparators(count)}.` : [])),
    ...(isGoogleSearchAudit(audit) ? [] : [`Google’s data is not compared with the verdicts for ${audit.bot.name}.`]),
  ];
}
