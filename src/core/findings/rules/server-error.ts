import { DOCUMENTATION_URLS } from '../documentation-urls.ts';
import type { FindingRule } from '../finding.ts';
import { createInstances } from '../rule-helpers.ts';

export const serverErrorRule: FindingRule = {
  id: 'server-error',
  severity: 'error',
  title: 'Server error (5xx)',
  why: 'Crawlers slow down, and in time drop it.',
  fix: 'Look for the cause in the server’s log.',
  source: DOCUMENTATION_URLS.errors,
  findInstances: ({ pages }) =>
    pages.flatMap(({ url, reason, record }) =>
      createInstances(url, reason === 'server-error' && `It returns ${record!.status}.`),
    ),
};
