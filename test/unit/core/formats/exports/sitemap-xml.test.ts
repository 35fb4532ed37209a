import { expect, test } from 'vitest';
import {
  getSitemapExportNotes,
  getSitemapUnavailableReason,
  renderSitemapXml,
} from '../../../../../src/core/formats/exports/sitemap-xml.ts';
import { parseSitemap } from '../../../../../src/core/parsers/sitemap/parse-sitemap.ts';
import {
  buildAudit,
  buildLinksHtml,
  buildMetaTag,
  buildPageHtml,
  buildUrlsetXml,
  resolveSiteUrl,
  type SiteSpec,
  type StubResponse,
} from '../../../site-builder.ts';

const buildCrawlAudit = (spec: SiteSpec) => buildAudit({ sitemaps: { '/sitemap.xml': buildUrlsetXml('/') }, ...spec });

test('lists the indexable pages of one origin and reports the omitted URLs', async () => {
  const longPath = `/${'a/b-'.repeat(600).replaceAll('/', '_')}`;
  const audit = await buildCrawlAudit({
    settings: { excludePatterns: ['/skip'] },
    pages: {
      '/': buildPageHtml('', buildLinksHtml('/skip')),
      "/it's?a=1&b=2": buildPageHtml('', '<p>A page with an awkward URL.</p>'),
      '/hidden': buildPageHtml(buildMetaTag('noindex')),
      [longPath]: buildPageHtml('', '<p>A page with a very long URL.</p>'),
    },
  });
  expect(getSitemapUnavailableReason(audit)).toBeNull();
  expect(await parseSitemap(new TextEncoder().encode(renderSitemapXml(audit)))).toMatchObject({
    urls: [resolveSiteUrl('/'), resolveSiteUrl("/it's?a=1&b=2")],
    problems: [],
  });
  expect(getSitemapExportNotes(audit)[0]).toMatch(/1 URL \(Excluded by you\), 1 URL \(.*too long/);
  expect(getSitemapExportNotes(await buildCrawlAudit({}))).toEqual([]);
});

test.each<[SiteSpec, string]>([
  [{ pages: { '/': buildPageHtml('', buildLinksHtml('/later')) } }, 'still queued'],
  [{ pages: { '/': buildPageHtml(buildMetaTag('noindex')) } }, 'No page is known to be indexable'],
  [{ settings: { mode: 'check' } }, 'needs a crawl'],
])('rejects the export with a reason: %#', async (spec, reason) => {
  expect(getSitemapUnavailableReason(await buildCrawlAudit(spec))).toContain(reason);
});

const createLastModifiedResponse = (date: string): StubResponse => ({
  body: buildPageHtml('', `<p>A page that was modified on ${date}.</p>`),
  headers: [['last-modified', new Date(date).toUTCString()]],
});

test.each([
  ['dates of their own', ['2026-03-01', '2026-04-02'], ['2026-03-01', '2026-04-02']],
  ['the time of the request, the future, 1980 or no date', ['2027-01-01', '2030-01-01', '1980-01-01', 'soon'], []],
  ['a deploy’s date', ['2026-05-01T10:00Z', '2026-05-01T10:01Z', '2026-02-01'], ['2026-02-01']],
])('derives lastmod from Last-Modified headers with %s', async (_name, dates, expected) => {
  const pages = {
    '/': buildPageHtml(),
    ...Object.fromEntries(dates.map((date, index) => [`/${index}`, createLastModifiedResponse(date)])),
  };
  expect(renderSitemapXml(await buildCrawlAudit({ pages })).match(/(?<=<lastmod>)[^<]+/g) ?? []).toEqual(expected);
});

test('the lastmod in the site’s sitemap takes precedence over the Last-Modified header', async () => {
  const sitemaps = { '/sitemap.xml': buildUrlsetXml('/').replace('</loc>', '</loc><lastmod>2025-06-07</lastmod>') };
  expect(
    renderSitemapXml(await buildCrawlAudit({ sitemaps, pages: { '/': createLastModifiedResponse('2026-01-01') } })),
  ).toContain('>2025-06-07<');
});
