import type { Audit, AuditedPage } from '../../audit/audit.ts';
import { type AuditedRedirectChain, getRedirectChain } from '../../audit/redirect-chain.ts';
import { MAX_REDIRECTS } from '../../http/status-codes.ts';
import type { ListRow, UnreadableListRow } from '../../model/settings.ts';
import { toStagingUrl } from '../../model/staging.ts';
import { getPageLabel } from '../../presentation/labels.ts';
import { isSameUrl } from '../../url/url-identity.ts';
import type { Answer } from '../../verdict/bots/bot-profile.ts';
import { getIgnoredSources } from '../../verdict/directives.ts';
import { type CsvCell, formatCsv } from '../exports/csv.ts';
import { describeCellError, describeTargetError } from './list-messages.ts';
import { getUnicodeHint } from './unicode-hint.ts';

export interface ListResult {
  row: ListRow;
  redirectChain: AuditedRedirectChain;
  finalPage: AuditedPage;
  /** Whether the final page of the row's redirect chain is indexable. */
  indexable: Answer;
  /** Null if the row has no expected target, or if the end of its redirect chain is unknown. */
  isAtExpectedUrl: boolean | null;
  summary: string;
  /** A description of a possible mistake in the input row, or null. */
  hint: string | null;
}

/** The result of a checked row, or a row that could not be parsed. */
export type ListOutcome = ListResult | UnreadableListRow;

const REDIRECT_FAILURE_LABELS: Partial<Record<AuditedRedirectChain['end'], string>> = {
  loop: 'Redirect loop',
  'too-long': `More than ${MAX_REDIRECTS} redirects`,
  'no-target': 'Redirect without a usable target',
};

function matchExpectedUrl(expectedUrl: string, { end }: AuditedRedirectChain, finalPage: AuditedPage): boolean | null {
  if (end === 'out-of-audit') return null;
  if (end !== 'resolved') return false;
  const isMatch = isSameUrl(finalPage.url, expectedUrl);
  // The bot stops at a blocked URL. That is a match if it is `expectedUrl`; otherwise the final URL is unknown.
  if (finalPage.reason === 'robots-blocked') return isMatch || null;
  return finalPage.record?.status && finalPage.reason !== 'challenged' ? isMatch : null;
}

function formatSummary(
  redirectChain: AuditedRedirectChain,
  finalPage: AuditedPage,
  isAtExpectedUrl: boolean | null,
): string {
  const redirectCount = redirectChain.pages.length - 1;
  const redirectSuffix =
    redirectCount > 0 ? ` after ${redirectCount} ${redirectCount === 1 ? 'redirect' : 'redirects'}` : '';
  const targetSuffix =
    isAtExpectedUrl === null ? '' : isAtExpectedUrl ? ', at the expected URL' : ', not at the expected URL';
  return REDIRECT_FAILURE_LABELS[redirectChain.end] ?? getPageLabel(finalPage) + redirectSuffix + targetSuffix;
}

/** Returns one result for each readable row of the list, in list order. */
export function getListResults(audit: Audit): ListResult[] {
  const { list, settings } = audit.site;
  return list.map((row) => {
    const redirectChain = getRedirectChain(audit, audit.findPageByUrl(row.url)!);
    const finalPage = redirectChain.pages.at(-1)!;
    const indexable = redirectChain.end === 'out-of-audit' ? 'unknown' : finalPage.index;
    const isAtExpectedUrl =
      row.expectedUrl === null
        ? null
        : matchExpectedUrl(toStagingUrl(settings, row.expectedUrl), redirectChain, finalPage);
    const hint = [row.targetError && describeTargetError(row.targetError), getUnicodeHint(row)]
      .filter(Boolean)
      .join(' ');
    return {
      row,
      redirectChain,
      finalPage,
      indexable,
      isAtExpectedUrl,
      summary: formatSummary(redirectChain, finalPage, isAtExpectedUrl),
      hint: hint || null,
    };
  });
}

/** Returns true if the final page is known to be non-indexable, or known not to be the expected URL. */
export const hasRowFailed = ({ indexable, isAtExpectedUrl }: ListResult): boolean =>
  indexable === 'no' || isAtExpectedUrl === false;

export const isUnreadableRow = (outcome: ListOutcome): outcome is UnreadableListRow => 'error' in outcome;

/**
 * Returns the result of a row. It passes only if its URL and any expected target were parsed, and its final page is
 * indexable and matches that target.
 */
export function getRowResult(outcome: ListOutcome): 'passed' | 'failed' | 'unknown' {
  if (isUnreadableRow(outcome)) return 'unknown';
  if (hasRowFailed(outcome)) return 'failed';
  const { indexable, isAtExpectedUrl, row } = outcome;
  return indexable === 'yes' && !row.targetError && (isAtExpectedUrl || row.expectedUrl === null)
    ? 'passed'
    : 'unknown';
}

const getRowNumber = (outcome: ListOutcome): number | undefined =>
  (isUnreadableRow(outcome) ? outcome : outcome.row).number;

/** Merges `results` and `unreadableRows`, sorted by row number. */
export const mergeUnreadableRows = (results: ListResult[], unreadableRows: UnreadableListRow[]): ListOutcome[] =>
  [...results, ...unreadableRows].sort((first, second) => (getRowNumber(first) ?? 0) - (getRowNumber(second) ?? 0));

const createColumn =
  (readResult: (result: ListResult) => CsvCell, readUnreadable?: (row: UnreadableListRow) => CsvCell) =>
  (outcome: ListOutcome): CsvCell =>
    isUnreadableRow(outcome) ? readUnreadable?.(outcome) : readResult(outcome);

const getIgnoredDirectivesCell = createColumn(({ finalPage }) =>
  getIgnoredSources(finalPage.evidence.signals).join(' | '),
);

export const formatListAsCsv = (outcomes: readonly ListOutcome[]): string =>
  formatCsv<ListOutcome>(
    {
      Address: createColumn(
        ({ row }) => row.url,
        ({ error }) => error.text,
      ),
      'Expected URL': createColumn(
        ({ row }) => row.expectedUrl ?? row.targetError?.text,
        ({ targetText }) => targetText,
      ),
      'Status Code': createColumn(({ redirectChain }) => redirectChain.pages[0]!.record?.status),
      Redirects: createColumn(
        ({ redirectChain }) => redirectChain.pages.filter(({ reason }) => reason === 'redirect').length,
      ),
      'Final Address': createColumn(({ finalPage }) => finalPage.url),
      'Final Status Code': createColumn(({ finalPage }) => finalPage.record?.status),
      Indexable: createColumn(
        ({ indexable }) => indexable,
        () => 'unknown',
      ),
      'As Expected': createColumn(
        ({ row, isAtExpectedUrl }) =>
          (row.expectedUrl ?? row.targetError) &&
          (isAtExpectedUrl === null ? 'unknown' : isAtExpectedUrl ? 'yes' : 'no'),
        ({ targetText }) => targetText && 'unknown',
      ),
      Outcome: createColumn(
        ({ summary }) => summary,
        ({ error }) => `Not read: ${describeCellError(error)}`,
      ),
      Hops: createColumn(({ redirectChain }) =>
        redirectChain.pages.map(({ url, record }) => (record?.status ? `${url} (${record.status})` : url)).join(' > '),
      ),
      Row: getRowNumber,
      Hint: createColumn(({ hint }) => hint),
      ...(outcomes.some(getIgnoredDirectivesCell) && { 'Ignored Directives': getIgnoredDirectivesCell }),
    },
    outcomes,
  );
