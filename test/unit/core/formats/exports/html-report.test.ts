import { expect, test } from 'vitest';
import { getFindings } from '../../../../../src/core/findings/catalogue.ts';
import { renderHtmlReport } from '../../../../../src/core/formats/exports/html-report.ts';
import {
  buildAudit,
  buildLinksHtml,
  buildPageHtml,
  buildUrlsetXml,
  resolveSiteUrl,
  type SiteSpec,
} from '../../../site-builder.ts';

async function renderSiteReport(spec: SiteSpec) {
  const audit = await buildAudit({ sitemaps: { '/sitemap.xml': buildUrlsetXml('/') }, ...spec });
  return renderHtmlReport(audit, getFindings(audit));
}

test('a finding includes its fix and the inlinks of each instance', async () => {
  const html = await renderSiteReport({
    pages: { '/': buildPageHtml('', buildLinksHtml('/gone')), '/gone': { status: 404 } },
  });
  expect(html).toMatch(/Broken internal links.*Fix:.*>\/gone<.*returns 404.*<div><a href="https:\/\/site.test\/">/s);
  expect(html).not.toContain('partial');
});

test('the report states that the crawl is partial', async () => {
  expect(await renderSiteReport({ pages: { '/': buildPageHtml('', buildLinksHtml('/later')) } })).toContain(
    'The report is partial',
  );
});

test('escapes text from the site and does not link to an action URL', async () => {
  const html = await renderSiteReport({
    robots: '<script>alert(1)</script>',
    settings: { excludePatterns: ['/<img src=x>'] },
    pages: { '/': `<title>&lt;img src=x onerror="a"></title>${buildLinksHtml('/logout')}` },
  });
  expect(html).toContain('&lt;img src=x onerror=&quot;a&quot;&gt;');
  expect(html).not.toMatch(/<script|<img/);
  expect(html).toContain('<td>/logout</td>');
  expect(html).not.toContain(resolveSiteUrl('/logout'));
});
