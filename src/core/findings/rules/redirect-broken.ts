import { MAX_REDIRECTS } from '../../http/status-codes.ts';
import { DOCUMENTATION_URLS } from '../documentation-urls.ts';
import type { FindingRule } from '../finding.ts';
import { collectRedirectInstances } from '../rule-helpers.ts';

export const redirectBrokenRule: FindingRule = {
  id: 'redirect-broken',
  severity: 'error',
  title: 'Broken redirect',
  why: 'The bot gives up before it reaches a page.',
  fix: 'Redirect straight to a working http or https URL.',
  source: DOCUMENTATION_URLS.redirects,
  findInstances: (audit) =>
    collectRedirectInstances(audit, ({ pages, end }) => {
      if (end === 'too-long') return `It takes more than ${MAX_REDIRECTS} redirects.`;
      const finalPage = pages.at(-1)!;
      return end === 'no-target' && `${finalPage.url} names no usable target: ${finalPage.evidence.redirect!.source}`;
    }),
};
