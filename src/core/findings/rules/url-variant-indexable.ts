import { DOCUMENTATION_URLS } from '../documentation-urls.ts';
import type { FindingRule } from '../finding.ts';
import { collectFailedSiteChecks } from '../site-check-results.ts';

export const urlVariantIndexableRule: FindingRule = {
  id: 'url-variant-indexable',
  severity: 'warning',
  title: 'Indexable http, www or trailing-slash variants',
  why: 'One page has several indexable URLs. Links to it are split, and engines may index the wrong one.',
  fix: 'Redirect each variant permanently to the preferred URL, or name that URL in an absolute canonical.',
  source: DOCUMENTATION_URLS.canonicals,
  findInstances: (audit) => collectFailedSiteChecks(audit, 'origin-variant', 'slash-variant'),
};
