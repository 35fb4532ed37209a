import type { Audit, AuditedPage } from '../audit/audit.ts';
import type { BeforeAfterPair } from '../compare/rendering/document-changes.ts';
import { createRenderingTable, type RenderingTable } from '../compare/rendering/rendering-tables.ts';
import { isLinkedOnlyAfterRendering, type ScriptChanges } from '../compare/rendering/script-changes.ts';
import type { ScriptDependence } from '../compare/rendering/script-dependence.ts';
import { addThousandsSeparators, formatCount } from '../text/text-format.ts';
import { FAILURE_CLAUSES, LINK_SOURCE_LABELS } from './rendering-messages.ts';

/** Returns the headline of the JavaScript view, such as "AI crawlers get 12 of your 140 pages". */
export function formatScriptHeadline({ indexablePages, isTotalKnown }: ScriptDependence): string {
  const { available, unknown } = indexablePages;
  const totalCount = Object.values(indexablePages).reduce((sum, { length }) => sum + length, 0);
  if (totalCount === 0) return 'No indexable page was found';
  const totalText = formatCount(totalCount, 'page');
  const objectText = isTotalKnown ? `your ${totalText}` : `the ${totalText} found`;
  if (available.length === 0 && unknown.length > 0) return `AI crawlers may get none of ${objectText}`;
  return `AI crawlers get ${unknown.length > 0 ? 'at least ' : ''}${addThousandsSeparators(available.length)} of ${objectText}`;
}

/** Returns the table that compares the raw HTML of the page at `pageUrl` with its rendered DOM. */
export function createScriptChangeTable(changes: ScriptChanges, pageUrl: string): RenderingTable {
  const table = createRenderingTable({ cause: 'script', changes }, pageUrl);
  const createRow = (signal: string, pair: BeforeAfterPair<string[]> | null): RenderingTable['rows'] =>
    pair ? [{ signal, before: pair.before.join(', ') || 'None', after: pair.after.join(', ') || 'None' }] : [];
  return {
    ...table,
    columns: { before: 'Raw HTML', after: 'Rendered' },
    rows: [
      ...table.rows,
      ...createRow('Description', changes.description),
      ...createRow('Meta refresh', changes.refresh),
      ...createRow('Hreflang', changes.hreflang),
    ],
    impact: 'Crawlers that run no JavaScript get only the raw HTML.',
  };
}

/** Returns the names of the signals in `changes`, such as "Canonical, Links, Text". */
export const listChangedSignals = (changes: ScriptChanges, pageUrl: string): string =>
  createScriptChangeTable(changes, pageUrl)
    .rows.map(({ signal }) => signal)
    .join(', ');

/** Returns `note` on the link from `page` to `targetUrl`, with a label if that link exists only after rendering. */
export const describeLink = ({ site }: Audit, page: AuditedPage, targetUrl: string, note: string | null): string =>
  [isLinkedOnlyAfterRendering(site, page, targetUrl) && LINK_SOURCE_LABELS.rendered, note].filter(Boolean).join(' · ');

/** Explains why `page`, which the bot would render, has no usable DOM. */
export function describeMissingRender({ renderState, rawRecord }: AuditedPage): string {
  if (renderState === 'failed') return `Render failed: ${FAILURE_CLAUSES[rawRecord!.rendering!.failure!]}`;
  return renderState === 'other-rules' ? 'Rendered under other robots.txt rules for its resources' : 'Not rendered';
}
