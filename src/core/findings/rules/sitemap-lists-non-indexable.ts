import { evaluateListedUrl } from '../../audit/sitemap-eligibility.ts';
import { getSitemapUrls } from '../../model/sitemap-membership.ts';
import { DOCUMENTATION_URLS } from '../documentation-urls.ts';
import type { FindingInstance, FindingRule } from '../finding.ts';
import { describeNonIndexableReason } from '../non-indexable.ts';
import { getSiteAdvice } from '../platform-fixes.ts';

export const sitemapListsNonIndexableRule: FindingRule = {
  id: 'sitemap-lists-non-indexable',
  severity: 'warning',
  title: 'Non-indexable URLs in sitemap',
  why: 'Listing a URL asks for it to be indexed.',
  fix: 'List only final, indexable URLs.',
  getFixDetail: (audit) => getSiteAdvice(audit, 'sitemap'),
  source: DOCUMENTATION_URLS.sitemaps,
  findInstances(audit) {
    const instances: FindingInstance[] = [];
    for (const url of getSitemapUrls(audit.site).keys()) {
      const { verdict, eligibility } = evaluateListedUrl(audit, url);
      if (eligibility === 'non-indexable') instances.push({ url, detail: `It ${describeNonIndexableReason(verdict)}` });
    }
    return instances.sort((a, b) => (a.url < b.url ? -1 : 1));
  },
};
