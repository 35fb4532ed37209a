import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { buildSiteTree } from '../../../../src/core/presentation/site-tree.ts';
import { layoutIcicleChart, sumNodeSizes } from '../../../../src/extension/ui/report/map/icicle-layout.ts';
import { getVisibleTreeRows } from '../../../../src/extension/ui/report/map/tree-rows.ts';
import {
  buildAudit,
  buildLinksHtml,
  buildMetaTag,
  buildPageHtml,
  buildRedirectStub,
  buildUrlsetXml,
  TEST_SITE_ORIGIN,
} from '../../site-builder.ts';

const createLinkPage = (...paths) => buildPageHtml('', buildLinksHtml(...paths));
const formatOutline = (tree, stopFilter = null) =>
  getVisibleTreeRows(tree.roots, () => true, stopFilter).map(
    ({ level, node: { name, deadEnd } }) => `${' '.repeat(level - 1)}${name}${deadEnd ? ` ${deadEnd}` : ''}`,
  );

const shopSpec = {
  robots: 'User-agent: *\nDisallow: /staff',
  pages: {
    '/': createLinkPage('/tea', '/staff/rota', '/shy', '/loop'),
    '/tea': createLinkPage('/tea/green/', '/tea?sort=price', '/x/y/x/y/x/y/x/y/x/y/x/y/x'),
    '/tea/green/': { status: 404 },
    '/tea?sort=price': buildPageHtml(),
    '/shy': buildPageHtml(buildMetaTag('nofollow'), buildLinksHtml('/behind')),
    '/loop': buildRedirectStub('/loop'),
    '/lost': buildPageHtml(),
  },
  sitemaps: { '/sitemap.xml': buildUrlsetXml('/lost') },
};

test('the click tree nests each page under the page that links to it and labels each stop reason', async () => {
  const tree = buildSiteTree(await buildAudit(shopSpec), 'clicks');
  expect(formatOutline(tree)).toEqual([
    `${TEST_SITE_ORIGIN}/`,
    ' /shy nofollow',
    '  /behind nofollow',
    ' /tea',
    '  /tea/green/ error',
    '  /tea?sort=price',
    '  /x/y/x/y/x/y/x/y/x/y/x/y/x trap',
    ' /loop error',
    ' /staff/rota blocked',
    'No link path found in this crawl',
    ' /lost',
  ]);
  expect(tree.deadEndCounts).toEqual({ error: 2, nofollow: 2, blocked: 1, trap: 1 });
  expect(tree.nodesByKey.get(`${TEST_SITE_ORIGIN}/tea`).descendantStatusCounts).toEqual({
    good: 1,
    skipped: 0,
    error: 1,
    warning: 0,
    unknown: 1,
  });
  expect(formatOutline(tree, 'error')).toEqual([
    `${TEST_SITE_ORIGIN}/`,
    ' /tea',
    '  /tea/green/ error',
    ' /loop error',
  ]);
});

test('a partial crawl does not report a page as an orphan', async () => {
  const audit = await buildAudit({ ...shopSpec, pages: { '/': createLinkPage('/later'), '/lost': buildPageHtml() } });
  expect(formatOutline(buildSiteTree(audit, 'clicks')).slice(1)).toEqual([
    ' /later budget',
    'No link path found in this crawl',
    ' /lost',
  ]);
});

test('the directory tree uses a page as the node of its directory, with or without a trailing slash, and nests queries under their path', async () => {
  const paths = ['/a', '/a/', '/a/1', '/b/', '/b/?to=/c/d', '/c/d'];
  const audit = await buildAudit({
    pages: { '/': createLinkPage(...paths), ...Object.fromEntries(paths.map((path) => [path, buildPageHtml()])) },
  });
  expect(formatOutline(buildSiteTree(audit, 'directories'))).toEqual([
    `${TEST_SITE_ORIGIN}/`,
    ' /a',
    '  /',
    '  /1',
    ' /b/',
    '  /?to=/c/d',
    ' /c/',
    '  /d',
  ]);
});

test('both trees contain every page once, and the icicle chart includes every URL within its bounds', async () => {
  const path = fc
    .string({ unit: fc.constantFrom('a', 'b', '/', '?'), maxLength: 5 })
    .map((suffix) => `${TEST_SITE_ORIGIN}/${suffix}`);
  await fc.assert(
    fc.asyncProperty(
      fc.dictionary(path, fc.array(path)),
      fc.constantFrom('clicks', 'directories'),
      async (linksByUrl, arrangement) => {
        const pages = Object.fromEntries(
          Object.entries(linksByUrl).map(([url, targetUrls]) => [url, createLinkPage(...targetUrls)]),
        );
        const audit = await buildAudit({ pages });
        const { roots } = buildSiteTree(audit, arrangement);
        const urls = getVisibleTreeRows(roots, () => true, null).flatMap(({ node }) => node.page?.url ?? []);
        expect(urls.sort()).toEqual(audit.pages.map(({ url }) => url).sort());
        const blocks = layoutIcicleChart(roots, 50, 3);
        expect(blocks.flatMap(({ nodes }) => nodes.filter((branch) => branch.page))).toHaveLength(urls.length);
        expect(blocks.every(({ start, size }) => start + size <= sumNodeSizes(roots))).toBe(true);
      },
    ),
    { seed: 1, numRuns: 100 },
  );
});

test('a click depth of 10,000 does not overflow the stack', async () => {
  const pages = Object.fromEntries(
    Array.from({ length: 10_000 }, (_, index) => [`/${index}`, buildLinksHtml(`/${index + 1}`)]),
  );
  const { roots } = buildSiteTree(await buildAudit({ pages }), 'clicks');
  expect(getVisibleTreeRows(roots, () => true, null).at(-1).level).toBe(10_001);
});
