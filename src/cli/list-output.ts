import { formatListProblem, getColumnLines } from '../api/list-report.ts';
import type { Audit } from '../core/audit/audit.ts';
import type { Gate } from '../core/formats/gate/gate.ts';
import { getRowResult, type ListResult } from '../core/formats/url-list/list-results.ts';
import type { UrlList } from '../core/formats/url-list/read-url-list.ts';
import { explainVerdict } from '../core/presentation/explain-verdict.ts';
import { describeRenderCoverage } from '../core/presentation/render-coverage.ts';
import { formatSection, indentLines } from '../core/text/text-blocks.ts';
import { formatCount } from '../core/text/text-format.ts';

type GateResult = Gate['result'];

/** Returns the overall result of a list. An unreadable row was not checked, so it prevents the result `passed`. */
export function getListGateResult(results: ListResult[], { problems }: UrlList): GateResult {
  const rowResults = new Set(results.map(getRowResult));
  return rowResults.has('failed') ? 'failed' : rowResults.has('unknown') || problems.length > 0 ? 'unknown' : 'passed';
}

function formatRowLines(
  audit: Audit,
  { row, redirectChain, finalPage, indexable, isAtExpectedUrl, summary, hint }: ListResult,
  rowNumber: number,
): string[] {
  const details = [
    ...(redirectChain.pages.length > 1
      ? redirectChain.pages.map(({ url, record }) => `${record?.status ?? '---'} ${url}`)
      : []),
    ...(row.expectedUrl !== null && !isAtExpectedUrl ? [`Expected: ${row.expectedUrl}`] : []),
    ...(indexable !== 'yes' && redirectChain.end === 'resolved' ? [explainVerdict(audit, finalPage).headline] : []),
    ...(hint ? [hint] : []),
  ];
  return [...indentLines([`Row ${rowNumber}: ${row.url} - ${summary}`]), ...indentLines(details, 4)];
}

export function formatListReport(audit: Audit, results: ListResult[], list: UrlList, stopMessage: string): string {
  const { rows, unreadableRows, problems } = list;
  const {
    failed = [],
    unknown = [],
    passed = [],
  } = Object.groupBy(results.keys(), (index) => getRowResult(results[index]!));
  const formatRows = (indexes: number[]): string[] =>
    indexes.flatMap((index) => formatRowLines(audit, results[index]!, rows[index]!.number));
  return [
    `${formatCount(results.length, 'URL')}, for ${audit.bot.name}`,
    `${passed.length} passed, ${failed.length} failed, ${unknown.length} unknown${unreadableRows.length > 0 ? `, ${unreadableRows.length} not read` : ''}.`,
    ...getColumnLines(list),
    stopMessage,
    describeRenderCoverage(audit),
    ...formatSection('Failed', formatRows(failed)),
    ...formatSection('Unknown', formatRows(unknown)),
    ...formatSection('Passed', formatRows(passed)),
    ...formatSection('Not read', indentLines(problems.map(formatListProblem))),
  ].join('\n');
}
