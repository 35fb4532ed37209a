import type { AuditedPage } from '../../audit/audit.ts';
import { isAppShell } from '../../verdict/app-shell.ts';
import { DOCUMENTATION_URLS } from '../documentation-urls.ts';
import type { FindingRule } from '../finding.ts';
import { collectPageInstances } from '../rule-helpers.ts';

function isEmptyWithoutScripts({ reason, record, rawRecord, renderState, evidence }: AuditedPage): boolean {
  const { html, linkCount } = rawRecord!;
  if (renderState !== 'rendered') return evidence.emptyBody === 'app-shell' || isAppShell(html, linkCount);
  // A short page that rendering leaves unchanged is complete.
  const isComplete = reason === 'indexable' && record!.html!.textLength <= html!.textLength;
  return !isComplete && (html!.textLength === 0 || isAppShell(html, linkCount));
}

export const needsJavascriptRule: FindingRule = {
  id: 'needs-javascript',
  severity: 'warning',
  title: 'Content requires JavaScript',
  why: 'Google renders it later; most AI crawlers never do.',
  fix: 'Send the main text and links in the HTML.',
  source: DOCUMENTATION_URLS.scripts,
  likely: true,
  findInstances: (audit) =>
    collectPageInstances(
      audit,
      (page) =>
        ['needs-rendering', 'no-content', 'soft-404', 'indexable'].includes(page.reason) &&
        isEmptyWithoutScripts(page) &&
        `Its HTML has scripts, and text of length ${page.rawRecord!.html!.textLength}.`,
    ),
};
