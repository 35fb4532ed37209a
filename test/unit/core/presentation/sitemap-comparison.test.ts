import { expect, test } from 'vitest';
import { getSiteSitemaps } from '../../../../src/core/audit/site-origins.ts';
import { compareSitemaps } from '../../../../src/core/presentation/sitemap-comparison.ts';
import { getSitemapState } from '../../../../src/core/presentation/sitemap-state.ts';
import {
  buildAudit,
  buildLinksHtml,
  buildMetaTag,
  buildPageHtml,
  buildSitemapIndexXml,
  buildUrlsetXml,
  resolveSiteUrl,
} from '../../site-builder.ts';

const robots = 'User-agent: *\nDisallow: /staff';
const pages = {
  '/': buildPageHtml('', buildLinksHtml('/hidden', '/extra')),
  '/hidden': buildPageHtml(buildMetaTag('noindex')),
  '/extra': buildPageHtml('', '<p>A page that no sitemap lists.</p>'),
  '/lost': buildPageHtml(),
};
const sitemapEntries = ['/', '/hidden', '/staff', '/lost', 'https://other.test/'];

test('a complete crawl classifies every sitemap URL and finds orphan and unlisted pages', async () => {
  expect(
    compareSitemaps(
      await buildAudit({ robots, pages, sitemaps: { '/sitemap.xml': buildUrlsetXml(...sitemapEntries) } }),
    ),
  ).toEqual({
    indexable: [resolveSiteUrl('/'), resolveSiteUrl('/lost')],
    duplicates: [],
    nonIndexable: new Map([
      ['Noindex', [resolveSiteUrl('/hidden')]],
      ['Blocked by robots.txt', [resolveSiteUrl('/staff')]],
    ]),
    unknown: new Map(),
    notFetched: new Map(),
    outOfScope: ['https://other.test/'],
    orphanUrls: [resolveSiteUrl('/lost')],
    possibleOrphanUrls: [],
    missingUrls: [resolveSiteUrl('/extra')],
    possiblyMissingUrls: [],
  });
});

test('a link to a blocked page makes every orphan uncertain', async () => {
  const sitemaps = { '/sitemap.xml': buildUrlsetXml(...sitemapEntries) };
  const audit = await buildAudit({
    robots,
    pages: { ...pages, '/extra': buildPageHtml('', buildLinksHtml('/staff')) },
    sitemaps,
  });
  expect(compareSitemaps(audit)).toMatchObject({ orphanUrls: null, possibleOrphanUrls: [resolveSiteUrl('/lost')] });
});

test('a partial crawl reports no definite orphans, and an unread sitemap no definite unlisted pages', async () => {
  const sitemaps = {
    '/sitemap.xml': buildSitemapIndexXml('/a.xml', '/b.xml'),
    '/a.xml': buildUrlsetXml(...sitemapEntries, '/later'),
  };
  expect(compareSitemaps(await buildAudit({ robots, pages, sitemaps }))).toMatchObject({
    notFetched: new Map([['Not crawled yet', [resolveSiteUrl('/later')]]]),
    orphanUrls: null,
    possibleOrphanUrls: [resolveSiteUrl('/lost')],
    missingUrls: [],
    possiblyMissingUrls: [resolveSiteUrl('/extra')],
  });
});

test('evaluates robots.txt for sitemap URLs beyond the row limit', async () => {
  const blockedPaths = Array.from({ length: 1500 }, (_, index) => `/staff/${index}`);
  const audit = await buildAudit({ robots, sitemaps: { '/sitemap.xml': buildUrlsetXml(...blockedPaths) } });
  expect(audit.omittedUrlCount).toBe(500);
  expect(compareSitemaps(audit).nonIndexable.get('Blocked by robots.txt')).toHaveLength(1500);
});

test('reports a status level and summary for each sitemap file', async () => {
  const getSitemapStates = async (sitemaps) =>
    getSiteSitemaps(await buildAudit({ sitemaps })).map((node) => {
      const { statusLevel, summary } = getSitemapState(node, 'Later.');
      return `${statusLevel}: ${summary}`;
    });
  const missingSitemap = { status: 404, error: { code: 'error-status' }, isSiteError: true };
  expect(await getSitemapStates({ '/sitemap.xml': missingSitemap })).toEqual(['skipped: None here']);
  expect(
    await getSitemapStates({
      '/sitemap.xml': buildSitemapIndexXml('/a', '/b', '/c', '/d'),
      '/a': buildUrlsetXml('/'),
      '/b': missingSitemap,
      '/c': buildPageHtml(),
    }),
  ).toEqual([
    'good: Index, 4 files',
    'good: XML, 1 URL',
    'warning: Not read',
    'warning: Not a sitemap',
    'unknown: Not read',
  ]);
});
