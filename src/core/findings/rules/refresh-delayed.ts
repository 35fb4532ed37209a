import { DOCUMENTATION_URLS } from '../documentation-urls.ts';
import type { FindingRule } from '../finding.ts';
import { collectPageInstances } from '../rule-helpers.ts';

export const refreshDelayedRule: FindingRule = {
  id: 'refresh-delayed',
  severity: 'warning',
  title: 'Delayed meta refresh redirect',
  why: 'Google takes it for a temporary redirect, so either URL may be listed.',
  fix: 'Use an HTTP 301 if the page has moved.',
  source: DOCUMENTATION_URLS.redirects,
  findInstances: (audit) =>
    collectPageInstances(audit, ({ evidence }) => {
      const refresh = evidence.delayedRefresh;
      return refresh && `After ${refresh.seconds} s it goes to ${refresh.url}`;
    }),
};
