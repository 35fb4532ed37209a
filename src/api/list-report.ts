import type { Audit } from '../core/audit/audit.ts';
import { getFindings } from '../core/findings/catalogue.ts';
import { maskTokensInJson } from '../core/formats/exports/token-mask.ts';
import type { Gate } from '../core/formats/gate/gate.ts';
import { type Report, toReport } from '../core/formats/json-report.ts';
import { describeColumns } from '../core/formats/url-list/list-messages.ts';
import { getRowResult, type ListResult } from '../core/formats/url-list/list-results.ts';
import type { ListProblem, UrlList } from '../core/formats/url-list/read-url-list.ts';
import type { Answer } from '../core/verdict/bots/bot-profile.ts';
import type { Reason } from '../core/verdict/verdict.ts';

export const formatListProblem = ({ number, message }: ListProblem): string =>
  number > 0 ? `Row ${number}: ${message}` : message;

/** What `list --json` prints. */
export interface ListReport extends Report {
  rows: {
    number: number;
    url: string;
    expected: string | null;
    hops: { url: string; status: number | null; reason: Reason }[];
    indexable: Answer;
    asExpected: boolean | null;
    result: Gate['result'];
    summary: string;
    hint: string | null;
  }[];
  columns: { headers: (string | null)[]; url: number; target: number | null } | null;
  problems: ListProblem[];
}

export const createListReport = (
  audit: Audit,
  results: ListResult[],
  { rows, problems, columns }: UrlList,
): ListReport =>
  maskTokensInJson(audit, {
    ...toReport(audit, getFindings(audit)),
    rows: results.map((result, index) => ({
      number: rows[index]!.number,
      url: result.row.url,
      expected: result.row.expectedUrl,
      hops: result.redirectChain.pages.map(({ url, record, reason }) => ({
        url,
        status: record?.status ?? null,
        reason,
      })),
      indexable: result.indexable,
      asExpected: result.isAtExpectedUrl,
      result: getRowResult(result),
      summary: result.summary,
      hint: result.hint,
    })),
    columns: columns && {
      headers: columns.headers,
      url: columns.urlIndex + 1,
      target: columns.targetIndex === null ? null : columns.targetIndex + 1,
    },
    problems,
  });

/** Returns the line that describes the selected columns, or no lines for a single-column list. */
export const getColumnLines = ({ columns }: UrlList): string[] =>
  columns && columns.headers.length > 1
    ? [`${describeColumns(columns)} Change them with --url-column and --target-column.`]
    : [];
