import type { Audit } from '../core/audit/audit.ts';
import { type ComparedPage, getSearchConsoleComparison } from '../core/audit/search-console/comparison.ts';
import { getPageLabel } from '../core/presentation/labels.ts';
import {
  describeGoogleData,
  describeImport,
  describeUnlinkedRows,
  summarizeSearchConsole,
} from '../core/presentation/search-console-messages.ts';
import { indentLines, truncateLines } from '../core/text/text-blocks.ts';
import { collapseToSingleLine, shortenUrl } from '../core/text/text-format.ts';

const MAX_SHOWN_ROWS = 10;

/** Returns the lines of the text report's Search Console section, or an empty array if nothing is imported. */
export function formatSearchConsoleLines(audit: Audit): string[] {
  const { disagreements, unlinkedRows } = getSearchConsoleComparison(audit);
  const formatRow = (row: ComparedPage): string =>
    `${shortenUrl(row.page.url, audit.view.resolvedStartUrl)} - Google: ${describeGoogleData(row)}. Now: ${getPageLabel(row.page)}`;
  const formatRows = (title: string, rows: ComparedPage[]): string[] =>
    rows.length > 0
      ? [title, ...indentLines(truncateLines(rows.map(formatRow).map(collapseToSingleLine), MAX_SHOWN_ROWS))]
      : [];
  return indentLines([
    ...audit.site.searchConsole.map((source) => collapseToSingleLine(`${source.fileName}: ${describeImport(source)}`)),
    ...summarizeSearchConsole(audit),
    ...formatRows('Google’s data and the verdict disagree:', disagreements),
    ...formatRows(describeUnlinkedRows(audit), unlinkedRows),
  ]);
}
