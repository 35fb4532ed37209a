import type { Audit } from '../../../core/audit/audit.ts';
import { isRenderRequired } from '../../../core/verdict/render-decision.ts';
import type { RenderFallback } from '../../messages/protocol.ts';
import type { PageCheck } from '../state/page-check.ts';

const FALLBACK_CLAUSES: Record<RenderFallback['cause'], string> = {
  disabled: 'Rendering is turned off in the settings',
  unavailable: 'Crawlsight cannot render pages in isolation in this browser',
};

function describeMissingTab(check: PageCheck, { start }: Audit): string | null {
  const tabResult = check.tabResult.value;
  if (!tabResult || !('errorMessage' in tabResult) || !start.record?.html) return null;
  const includesScripts = start.renderState === 'rendered' || check.isRendering.value;
  const consequence = includesScripts ? '' : ', so this verdict leaves out what scripts change';
  if (check.tabId !== null) return `Your tab was not read${consequence}. ${tabResult.errorMessage}`;
  return includesScripts ? null : `${tabResult.errorMessage}${consequence}.`;
}

function describeRenderFallback(check: PageCheck, { start, site: { tabSnapshot }, bot }: Audit): string | null {
  const cause = check.renderFallbackCause.value;
  if (!cause || !isRenderRequired(start, tabSnapshot)) return null;
  const consequence = tabSnapshot
    ? `, so what scripts change is taken from your tab. It has your cookies and storage, which ${bot.name} lacks`
    : '';
  return `${FALLBACK_CLAUSES[cause]}${consequence}.`;
}

/** Returns notes on the evidence that `check` could not collect. */
export const getCheckCaveats = (check: PageCheck, audit: Audit): string[] =>
  [describeMissingTab, describeRenderFallback].flatMap((describeCaveat) => describeCaveat(check, audit) ?? []);
