import { DOCUMENTATION_URLS } from '../documentation-urls.ts';
import type { FindingRule } from '../finding.ts';
import { collectFailedSiteChecks } from '../site-check-results.ts';

export const missingPageReturns200Rule: FindingRule = {
  id: 'missing-page-returns-200',
  severity: 'warning',
  title: 'Missing pages do not return 404',
  why: 'Mistyped and retired URLs become soft 404s or duplicates, and broken links cannot be detected.',
  fix: 'Return 404 or 410 for unknown URLs. In a single-page app, add a noindex to the not-found view.',
  source: DOCUMENTATION_URLS.errors,
  findInstances: (audit) => collectFailedSiteChecks(audit, 'missing-page'),
};
