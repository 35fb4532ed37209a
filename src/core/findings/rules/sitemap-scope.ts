import { getSitemapNodes } from '../../model/sitemap-membership.ts';
import { getOrigin } from '../../url/http-url.ts';
import { UrlSet } from '../../url/url-identity.ts';
import { DOCUMENTATION_URLS } from '../documentation-urls.ts';
import type { FindingRule } from '../finding.ts';
import { collectSitemapInstances, formatFirstUrlWithCount } from '../rule-helpers.ts';

export const sitemapScopeRule: FindingRule = {
  id: 'sitemap-scope',
  severity: 'warning',
  title: 'Sitemap URLs on another host or scheme',
  why: 'Engines skip them, unless that site names this sitemap or you have verified both.',
  fix: 'List each URL in a sitemap of its own host and scheme.',
  source: DOCUMENTATION_URLS.sitemaps,
  findInstances(audit) {
    const sitemapUrlsByOrigin = new Map<string, UrlSet>();
    const getDeclaredSitemapUrls = (origin: string): UrlSet =>
      sitemapUrlsByOrigin.getOrInsertComputed(
        origin,
        () => new UrlSet(getSitemapNodes(audit.site, origin).map(({ url }) => url)),
      );
    return collectSitemapInstances(audit, ({ url, record }) => {
      const format = record?.contents?.format;
      if (!format || format === 'index') return null;
      const allowedOrigins = [url, record.finalUrl ?? url, audit.view.resolvedStartUrl].map(getOrigin);
      return [...Map.groupBy(record.contents!.urls, getOrigin)]
        .filter(([origin]) => !allowedOrigins.includes(origin) && !getDeclaredSitemapUrls(origin).has(url))
        .map(([origin, urls]) => `It lists ${formatFirstUrlWithCount(urls[0]!, urls.length)} on ${origin}`);
    });
  },
};
