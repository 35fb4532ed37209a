import { getSitemapAvailability } from '../../model/sitemap-availability.ts';
import { DOCUMENTATION_URLS } from '../documentation-urls.ts';
import type { FindingRule } from '../finding.ts';
import { collectSitemapInstances } from '../rule-helpers.ts';
import { describeAbsentSitemap } from '../sitemap-messages.ts';
import { getSiteAdvice } from '../platform-fixes.ts';

export const sitemapMissingRule: FindingRule = {
  id: 'sitemap-missing',
  severity: 'info',
  title: 'No sitemap found',
  why: 'Crawlers must find every page by links, which is enough for a small site.',
  fix: 'If there is one, name it in robots.txt.',
  getFixDetail: (audit) => getSiteAdvice(audit, 'sitemap'),
  source: DOCUMENTATION_URLS.sitemaps,
  findInstances: (audit) =>
    collectSitemapInstances(
      audit,
      (node) => getSitemapAvailability(node) === 'absent' && describeAbsentSitemap(node.record!),
    ),
};
