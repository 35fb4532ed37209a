import type { Audit } from '../../audit/audit.ts';
import { type ComparedPage, getSearchConsoleComparison } from '../../audit/search-console/comparison.ts';
import { getPageLabel } from '../../presentation/labels.ts';
import {
  describeUnlinkedRows,
  DISAGREEMENT_MESSAGES,
  summarizeSearchConsole,
} from '../../presentation/search-console-messages.ts';
import { formatCount } from '../../text/text-format.ts';
import { renderCollapsibleTable, renderUrl } from './html-sections.ts';
import { markup, type Markup } from './markup.ts';

const HEADER_CELLS = markup`<th>URL</th><th class="number">Clicks</th><th>Google’s state</th><th>Verdict</th>`;

function renderComparisonTable(audit: Audit, title: string, rows: ComparedPage[]): Markup[] {
  const renderRow = ({ page, clicks, state, disagreement }: ComparedPage): Markup =>
    markup`<tr><td>${renderUrl(audit, page.url)}</td><td class="number">${clicks}</td><td><bdi>${state?.name ?? null}</bdi></td>
<td>${getPageLabel(page)}${disagreement && markup`<div class="muted">${DISAGREEMENT_MESSAGES[disagreement]}</div>`}</td></tr>\n`;
  const summary = markup`${title} (${formatCount(rows.length, 'URL')})`;
  return rows.length > 0 ? [renderCollapsibleTable(summary, HEADER_CELLS, rows.map(renderRow))] : [];
}

/** Renders the Search Console section. Returns an empty array if nothing is imported. */
export function renderSearchConsoleSection(audit: Audit): Markup[] {
  if (audit.site.searchConsole.length === 0) return [];
  const { disagreements, unlinkedRows } = getSearchConsoleComparison(audit);
  return [
    markup`<h2 id="search-console">Search Console</h2>\n<p>${summarizeSearchConsole(audit).join(' ')}</p>\n`,
    ...renderComparisonTable(audit, 'Google’s data and the verdict disagree.', disagreements),
    ...renderComparisonTable(audit, describeUnlinkedRows(audit), unlinkedRows),
  ];
}
