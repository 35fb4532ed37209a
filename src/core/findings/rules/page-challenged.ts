import { DOCUMENTATION_URLS } from '../documentation-urls.ts';
import type { FindingRule } from '../finding.ts';
import { createInstances } from '../rule-helpers.ts';

export const pageChallengedRule: FindingRule = {
  id: 'page-challenged',
  severity: 'info',
  title: 'Firewall challenge',
  why: 'Nothing is known of the page. A verified crawler may be let through, or may not.',
  fix: 'Check in the firewall’s log that the bots you want get through, and let Crawlsight in.',
  source: DOCUMENTATION_URLS.errors,
  findInstances: ({ pages }) =>
    pages.flatMap(({ url, reason, record, evidence }) =>
      createInstances(
        url,
        reason === 'challenged' &&
          record &&
          record.challenge?.code !== 'user-agent' &&
          `Not read: ${evidence.challenge ?? `it returns ${record.status}`}.`,
      ),
    ),
};
