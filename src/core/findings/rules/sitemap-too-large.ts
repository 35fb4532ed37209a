import { DOCUMENTATION_URLS } from '../documentation-urls.ts';
import type { FindingRule } from '../finding.ts';
import { collectSitemapInstances, getSitemapProblemMessages } from '../rule-helpers.ts';

export const sitemapTooLargeRule: FindingRule = {
  id: 'sitemap-too-large',
  severity: 'warning',
  title: 'Sitemap over the size limit',
  why: 'A file may hold 50,000 URLs and 50 MB.',
  fix: 'Split it, and list the parts in an index.',
  source: DOCUMENTATION_URLS.sitemaps,
  findInstances: (audit) =>
    collectSitemapInstances(
      audit,
      (node) => node.record?.contents?.format && getSitemapProblemMessages(node, 'too-many-urls', 'too-large'),
    ),
};
