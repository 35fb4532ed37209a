import { describe, expect, test } from 'vitest';
import { FINDING_RULES, getFindings } from '../../../../../src/core/findings/catalogue.ts';
import { LINK_FINDING_IDS, listLinkingPages } from '../../../../../src/core/findings/linking-pages.ts';
import { SITEMAP_ENTRY_FINDING_IDS } from '../../../../../src/core/findings/sitemap-entries.ts';
import { formatFindingsMarkdown } from '../../../../../src/core/formats/exports/finding-markdown.ts';
import { renderHtmlReport } from '../../../../../src/core/formats/exports/html-report.ts';
import { generateLinksCsv } from '../../../../../src/core/formats/exports/links-csv.ts';
import { formatPagesCsv } from '../../../../../src/core/formats/exports/pages-csv.ts';
import { toReport } from '../../../../../src/core/formats/json-report.ts';
import { auditSite } from '../../../../../src/core/audit/audit.ts';
import { parseHtmlText } from '../../../../../src/core/parsers/html/parse-html.ts';
import { getBotProfile } from '../../../../../src/core/verdict/bots/bot-registry.ts';
import { mergeRendering } from '../../../../../src/crawler/render/merge-rendering.ts';
import {
  buildAudit,
  buildLinksHtml,
  buildPageHtml,
  buildSite,
  buildSitemapIndexXml,
  buildUrlsetXml,
  resolveSiteUrl,
  TEST_SITE_ORIGIN,
} from '../../../site-builder.ts';

const getCsvRows = (audit) => [...generateLinksCsv(audit)].join('').replaceAll(TEST_SITE_ORIGIN, '').split('\r\n');

describe('links CSV', () => {
  test('has one row for each link and anchor text, escapes formulas and masks tokens', async () => {
    const resetPath = '/reset-password?token=9f8e7d6c5b4a39281706f5e4d3c2b1a0';
    const body = `<a href=/gone><img alt=Photo></a><a href=/gone>=1+"2"</a><a href=#top>Top</a>
      <a href=https://other.test/ rel="ugc noopener nofollow"></a><a href=${resetPath}>${resetPath}</a>`;
    const audit = await buildAudit({ pages: { '/': buildPageHtml('', body), '/gone': { status: 404 } } });
    expect(getCsvRows(audit)).toEqual([
      '\uFEFF"Type","Source","Destination","Anchor","Status Code","Status","Internal","Follow","Rel","Link Origin"',
      '"Hyperlink","/","/gone","Photo","404","Not Found","true","true",,"HTML"',
      `"Hyperlink","/","/gone","'=1+""2""","404","Not Found","true","true",,"HTML"`,
      '"Hyperlink","/","https://other.test/",,,,"false","false","nofollow ugc","HTML"',
      '"Hyperlink","/","/reset-password?token=REDACTED","/reset-password?token=REDACTED",,,"true","true",,"HTML"',
      '',
    ]);
  });

  test('has the links and anchor texts of the reading that the bot gets', async () => {
    const site = await buildSite({ pages: { '/': buildPageHtml('<script>1</script>', '<a href=/a>Loading</a>') } });
    const url = resolveSiteUrl('/');
    const html = buildPageHtml('', '<a href=/a>Tea</a><a href=/b>Cake</a>');
    const { record, links } = mergeRendering(
      { record: site.pages.get(0), links: site.getLinks(0), blocks: [] },
      { html, finalUrl: url, navigationUrl: null, isIdle: true },
      parseHtmlText(html, url, 'utf-8'),
      [],
    );
    site.addPage(record, site.packLinks(links), site.packAnchorTexts(links));
    const getBotRows = (botId) => getCsvRows(auditSite(site, getBotProfile(botId))).slice(1, -1);
    expect(getBotRows('googlebot')).toEqual([
      expect.stringMatching(/"\/a","Tea".*"HTML & Rendered HTML"$/),
      expect.stringMatching(/"\/b","Cake".*,"Rendered HTML"$/),
    ]);
    expect(getBotRows('gptbot')).toEqual([expect.stringMatching(/"\/a","Loading".*,"HTML"$/)]);
  });
});

describe('linking pages', () => {
  async function buildSiteWideAudit(pageCount: number) {
    const paths = Array.from({ length: pageCount }, (_, index) => `/article-${index}`);
    return buildAudit({
      pages: {
        '/': buildPageHtml('', `${buildLinksHtml(...paths)}<a href=/rare>Rare</a>`),
        ...Object.fromEntries(paths.map((path) => [path, buildPageHtml('', `<a href=/gone>&lt;b>\`${path}</a>`)])),
        '/gone': { status: 404 },
        '/rare': { status: 404 },
      },
    });
  }
  const getBrokenLinks = (audit) => getFindings(audit).filter(({ id }) => id === 'broken-link');

  test('every export lists each linking page with its anchor text', async () => {
    const audit = await buildSiteWideAudit(12);
    const findings = getBrokenLinks(audit);
    const html = await renderHtmlReport(audit, findings);
    const markdown = formatFindingsMarkdown(audit, findings);
    expect(html.match(/“&lt;b&gt;`\/article-\d+”/g)).toHaveLength(12);
    expect(markdown.match(/`` <b>`\/article-\d+ ``/g)).toHaveLength(12);
    expect(html + markdown).not.toContain('--save-links');
    expect(toReport(audit, findings).findings[0].linkedFrom).toEqual([
      { url: resolveSiteUrl('/gone'), pages: expect.objectContaining({ length: 12 }), omittedCount: 0 },
      { url: resolveSiteUrl('/rare'), pages: [{ url: resolveSiteUrl('/'), anchorTexts: ['Rare'] }], omittedCount: 0 },
    ]);
  });

  test('a budget truncates only the longest lists, and a ticket names the complete list', async () => {
    const audit = await buildSiteWideAudit(600);
    const lists = [...listLinkingPages(audit, ['/gone', '/rare'].map(resolveSiteUrl), 10).values()];
    expect(lists.map(({ pages, omittedCount }) => [pages.length, omittedCount])).toEqual([
      [9, 591],
      [1, 0],
    ]);
    const markdown = formatFindingsMarkdown(audit, getBrokenLinks(audit));
    expect(markdown.length).toBeLessThan(32_767);
    expect(markdown).toMatch(/`Rare`.*Linked from 600 pages:.*and \d+ more.*--save-links/s);
  });
});

test('a finding about a sitemap entry, and the pages CSV, name every file that lists it', async () => {
  const audit = await buildAudit({
    pages: { '/': buildPageHtml(), '/gone': { status: 404 } },
    sitemaps: {
      '/sitemap.xml': buildSitemapIndexXml('/a.xml', '/b.xml', '/c.xml'),
      '/a.xml': buildUrlsetXml('/'),
      '/b.xml': buildUrlsetXml('/gone'),
      '/c.xml': buildUrlsetXml('/gone', '/gone'),
    },
  });
  const sitemaps = ['/b.xml', '/c.xml'].map(resolveSiteUrl);
  const findings = getFindings(audit).filter(({ id }) => id === 'sitemap-lists-non-indexable');
  expect(findings[0].instances[0].detail).toContain(`Listed in ${sitemaps.join(' and ')}`);
  expect(toReport(audit, findings).findings[0].listedIn).toEqual([{ url: resolveSiteUrl('/gone'), sitemaps }]);
  expect(formatPagesCsv(audit)).toContain(`,"${sitemaps.join(' | ')}"\r\n`);
});

test('the ids of link and sitemap entry findings are in the catalogue', () => {
  expect(FINDING_RULES.map(({ id }) => id)).toEqual(
    expect.arrayContaining([...LINK_FINDING_IDS, ...SITEMAP_ENTRY_FINDING_IDS]),
  );
});
