import { findEligiblePages } from '../../audit/sitemap-eligibility.ts';
import { DOCUMENTATION_URLS } from '../documentation-urls.ts';
import type { FindingRule } from '../finding.ts';

export const missingFromSitemapRule: FindingRule = {
  id: 'missing-from-sitemap',
  severity: 'info',
  title: 'Indexable pages not in sitemap',
  why: 'Engines find it only by links, and learn of changes later.',
  fix: 'List it, if you want it found.',
  source: DOCUMENTATION_URLS.sitemaps,
  findInstances(audit) {
    // An RSS or Atom feed lists only recent pages, so this rule requires an XML or text sitemap.
    const formats = [...audit.site.sitemaps.values()].map(({ contents }) => contents?.format);
    if (!formats.includes('urlset') && !formats.includes('text')) return [];
    return findEligiblePages(audit)
      .filter(({ inSitemap }) => inSitemap === false)
      .map(({ url }) => ({ url, detail: 'It is indexable, and no sitemap lists it.' }));
  },
};
