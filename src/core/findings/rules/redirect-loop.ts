import { DOCUMENTATION_URLS } from '../documentation-urls.ts';
import type { FindingRule } from '../finding.ts';
import { collectRedirectInstances } from '../rule-helpers.ts';

export const redirectLoopRule: FindingRule = {
  id: 'redirect-loop',
  severity: 'error',
  title: 'Redirect loop',
  why: 'A crawler, which keeps no cookies, never reaches a page.',
  fix: 'Make one of the hops lead to a real page.',
  source: DOCUMENTATION_URLS.redirects,
  findInstances: (audit) =>
    collectRedirectInstances(
      audit,
      ({ pages, end }) => end === 'loop' && `It leads back to ${pages.at(-1)!.evidence.redirect!.targetUrl}`,
    ),
};
