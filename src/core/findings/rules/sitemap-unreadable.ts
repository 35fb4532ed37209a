import { getSitemapAvailability } from '../../model/sitemap-availability.ts';
import { DOCUMENTATION_URLS } from '../documentation-urls.ts';
import type { FindingRule } from '../finding.ts';
import { collectSitemapInstances, getSitemapProblemMessages } from '../rule-helpers.ts';
import { describeUnreadSitemap } from '../sitemap-messages.ts';
import { getSiteAdvice } from '../platform-fixes.ts';

export const sitemapUnreadableRule: FindingRule = {
  id: 'sitemap-unreadable',
  severity: 'warning',
  title: 'Empty or unreadable sitemap',
  why: 'Engines learn of no pages from it.',
  fix: 'Serve a sitemap there, or stop naming it.',
  getFixDetail: (audit) => getSiteAdvice(audit, 'sitemap'),
  source: DOCUMENTATION_URLS.sitemaps,
  findInstances: (audit) =>
    collectSitemapInstances(audit, (node) => {
      const availability = getSitemapAvailability(node);
      if (availability === 'read') return getSitemapProblemMessages(node, 'empty');
      if (availability !== 'broken') return null;
      return node.record!.contents
        ? getSitemapProblemMessages(node, 'not-a-sitemap', 'empty', 'malformed')
        : describeUnreadSitemap(node.record!);
    }),
};
