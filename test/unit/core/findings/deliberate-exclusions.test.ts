import { expect, test } from 'vitest';
import { getFindings } from '../../../../src/core/findings/catalogue.ts';
import { renderSitemapXml } from '../../../../src/core/formats/exports/sitemap-xml.ts';
import { compareSitemaps } from '../../../../src/core/presentation/sitemap-comparison.ts';
import {
  buildAudit,
  buildLinksHtml,
  buildMetaTag,
  buildPageHtml,
  buildRedirectStub,
  buildUrlsetXml,
  resolveSiteUrl,
  type SiteSpec,
} from '../../site-builder.ts';

const buildPage = (topic: string, ...paths: string[]) =>
  buildPageHtml('', `<p>${topic}</p>${buildLinksHtml(...paths)}`);
const buildClosedPage = (...paths: string[]) =>
  buildPageHtml(buildMetaTag('noindex,nofollow'), buildLinksHtml(...paths));
const getFindingUrls = (audit, id: string) =>
  getFindings(audit).flatMap((finding) => (finding.id === id ? finding.instances.map(({ url }) => url) : []));
const buildSitemapAudit = (pages: SiteSpec['pages'], ...listedPaths: string[]) =>
  buildAudit({ pages, sitemaps: { '/sitemap.xml': buildUrlsetXml(...listedPaths) } });

test.for([
  ['/page/2/', false],
  ['/blog?paged=3', false],
  ['/post/comment-page-2/', false],
  ['/?attachment_id=7', false],
  ['/post/teapot/', false],
  ['/wiki/File:Teapot.png', false],
  ['/2026/05/', false],
  ['/author/ann/', false],
  ['/tag/green/', false],
  ['/shop?orderby=price', false],
  ['/?s=tea', false],
  ['/?p=12', true],
  ['/?page=about', true],
  ['/2026/05/oolong/', true],
  ['/products/2026x', true],
  ['/category/black/', true],
] as const)('%s belongs in a sitemap: %s', async ([path, isExpected]) => {
  const audit = await buildSitemapAudit(
    { '/': buildPage('home', path), [path]: buildPage('other', '/wp-content/uploads/teapot-300x200.jpg') },
    '/',
    '/category/green/',
  );
  const expectedUrls = isExpected ? [resolveSiteUrl(path)] : [];
  expect(getFindingUrls(audit, 'missing-from-sitemap')).toEqual(expectedUrls);
  expect(compareSitemaps(audit).missingUrls).toEqual(expectedUrls);
  expect(renderSitemapXml(audit).match(/<loc>/g)).toHaveLength(1 + expectedUrls.length);
});

test.for([
  ['/random', '/lonely', 302, true],
  ['/w?title=Special:Random', '/w?title=Lonely', 307, true],
  ['/old', '/lonely', 301, false],
  ['/about', '/en/about/', 302, false],
  ['/docs/', '/docs/intro', 302, false],
] as const)(
  'a redirect from %s to %s with status %i leaves an orphan: %s',
  async ([path, target, status, isOrphan]) => {
    const pages = {
      '/': buildPage('home', path),
      [path]: buildRedirectStub(target, status),
      [target]: buildPage('tea'),
    };
    const audit = await buildSitemapAudit(pages, '/', target);
    expect(getFindingUrls(audit, 'orphan-page')).toEqual(isOrphan ? [resolveSiteUrl(target)] : []);
    const details = getFindings(audit).flatMap(({ instances }) => instances.map(({ detail }) => detail));
    expect(details.join().includes(`The redirect from ${resolveSiteUrl(path)} does not count`)).toBe(isOrphan);
  },
);

test('a temporary redirect of the start URL, or to a section, leaves no orphan', async () => {
  const pages = {
    '/start': buildRedirectStub('/', 302),
    '/': buildPage('home', '/shop'),
    '/shop': buildRedirectStub('/store/', 302),
    '/store/': buildPage('store', '/a', '/b'),
    '/a': buildPage('a'),
    '/b': buildPage('b'),
    '/lonely': buildPage('lonely'),
  };
  const audit = await buildSitemapAudit(pages, '/', '/store/', '/a', '/b', '/lonely');
  expect(getFindingUrls(audit, 'orphan-page')).toEqual([resolveSiteUrl('/lonely')]);
});

test.for([
  ['further views of a noindex page', '/w?title=Tea&diff=', false],
  ['a namespace that is noindex', '/wiki/Special:Log/', false],
  ['articles', '/wiki/Tea', true],
  ['articles of the same script', '/w?title=Tea', true],
] as const)('a nofollow before %s (%s) cuts a section: %s', async ([, prefix, isExpected]) => {
  const specialPaths = ['A', 'B', 'C'].map((name) => `/wiki/Special:${name}`);
  const audit = await buildAudit({
    pages: {
      '/': buildPage('home', '/w?title=Tea', '/w?title=Tea&view=log', ...specialPaths),
      '/w?title=Tea': buildPage('tea'),
      '/w?title=Tea&view=log': buildClosedPage(...[1, 2, 3].map((index) => prefix + index)),
      ...Object.fromEntries(specialPaths.map((path) => [path, buildClosedPage()])),
    },
    sitemaps: { '/sitemap.xml': buildUrlsetXml('/') },
  });
  expect(getFindingUrls(audit, 'nofollow-cuts-section')).toHaveLength(Number(isExpected));
});
