import type { Audit } from '../../../../core/audit/audit.ts';
import { getRenderCoverage } from '../../../../core/audit/render-coverage.ts';
import { getSiteForms } from '../../../../core/audit/site-forms.ts';
import { getSiteSitemaps } from '../../../../core/audit/site-origins.ts';
import { getSearchConsoleEntries } from '../../../../core/model/search-console.ts';

export type ViewCounts = Record<string, [count: number, noun: string]>;

/** Returns the sidebar's counts by view ID. They are recomputed during a crawl, so each must take linear time at most. */
export const getViewCounts = (audit: Audit): ViewCounts => ({
  pages: [audit.pages.length, 'URL'],
  javascript: [getRenderCoverage(audit).renderedPages.length, 'rendered page'],
  sitemaps: [getSiteSitemaps(audit).filter(({ record }) => record?.contents?.format).length, 'sitemap'],
  ...(audit.site.searchConsole.length > 0 && {
    'search-console': [getSearchConsoleEntries(audit.site).size, 'imported URL'],
  }),
  forms: [getSiteForms(audit).length, 'form'],
  'other-sites': [audit.externalUrls.length, 'URL'],
});
