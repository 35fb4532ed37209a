import { expect, test } from 'vitest';
import { createPageResponse, createUrlsetResponse, renderLinks } from '../../../sites/responses.ts';
import { crawlFakeWeb, createFakeWeb, createMemoryStore, FAKE_WEB_ORIGIN } from '../fake-web.ts';

const NOINDEX_HEAD = '<meta name="robots" content="noindex">';
const createPaths = (count: number, formatPath: (index: number) => string) =>
  Array.from({ length: count }, (_, index) => formatPath(index));
const createPage = (text: string, paths: string[] = [], head = '') =>
  createPageResponse(`<p>All about ${text}.</p>${renderLinks(...paths)}`, { head });
const countIndexablePages = (audit) => audit.pages.filter(({ index }) => index === 'yes').length;

/** Creates a chain of 20 articles. Each links to 5 noindex URLs before it links to the next article. */
const createChainRoutes = (formatToolPath: (index: number, tool: string) => string) => ({
  '/': createPage('home', ['/article/0']),
  ...Object.fromEntries(
    createPaths(20, (index) => `/article/${index}`).map((path, index) => [
      path,
      createPage(path, [
        ...['a', 'b', 'c', 'd', 'e'].map((tool) => formatToolPath(index, tool)),
        `/article/${Math.min(19, index + 1)}`,
      ]),
    ]),
  ),
  '*': ({ url }) => createPage(`${url}`, [], NOINDEX_HEAD),
});
const formatActionPath = (index: number, tool: string) => `/w?title=${index}&view=${tool}`;

test.for([
  ['a parameter', formatActionPath],
  ['a namespace', (index: number, tool: string) => `/article/Special:${tool}/${index}`],
  ['a directory', (index: number, tool: string) => `/tag/${tool}${index}`],
] as const)('URLs of %s that is non-indexable are fetched last', async ([, formatToolPath]) => {
  for (const order of ['breadth', 'connectivity']) {
    const web = createFakeWeb(createChainRoutes(formatToolPath));
    const { audit } = await crawlFakeWeb(web, { maxPages: 35, order });
    expect([countIndexablePages(audit), audit.isCrawlComplete]).toEqual([21, false]);
  }
});

test('a resumed crawl defers the same patterns', async () => {
  const store = createMemoryStore();
  const routes = createChainRoutes(formatActionPath);
  await crawlFakeWeb(createFakeWeb(routes), { maxPages: 10, pace: 'classic' }, { store });
  const web = createFakeWeb(routes);
  await crawlFakeWeb(web, { maxPages: 20 }, { store });
  expect(web.requests.filter(({ path }) => path.startsWith('/article/'))).toHaveLength(10);
});

test('sitemap URLs are fetched before deferred URLs, and an indexable one ends the deferral', async () => {
  const paths = createPaths(30, (index) => `/item/${index}`);
  const web = createFakeWeb({
    '/': createPage('home', [...createPaths(30, (index) => `/tag/${index}`), ...paths.slice(0, 10)]),
    '/sitemap.xml': createUrlsetResponse([`${FAKE_WEB_ORIGIN}/item/29`]),
    ...Object.fromEntries(paths.slice(3).map((path) => [path, createPage(path)])),
    '*': createPage('nothing', [], NOINDEX_HEAD),
  });
  const { audit } = await crawlFakeWeb(web, { maxPages: 15, pace: 'classic' });
  expect(countIndexablePages(audit)).toBe(9);
});

test('a shorter path through a deferred page sets the depth, and extends a crawl with maxDepth', async () => {
  const web = createFakeWeb({
    '/': createPage('home', [...createPaths(5, (index) => `/tag/${index}`), '/a']),
    '/a': createPage('a', ['/b']),
    '/b': createPage('b', ['/c']),
    '/c': createPage('c', ['/d']),
    '/d': createPage('d', ['/e']),
    '/tag/4': createPage('tag', ['/c'], NOINDEX_HEAD),
    '*': createPage('nothing', [], NOINDEX_HEAD),
  });
  const { audit } = await crawlFakeWeb(web, { maxDepth: 3, pace: 'classic' });
  const states = ['/c', '/d', '/e'].map((path) => audit.findPageByUrl(FAKE_WEB_ORIGIN + path)!);
  expect(states.map(({ depth, skipReason }) => [depth, skipReason])).toEqual([
    [2, null],
    [3, null],
    [4, 'too-deep'],
  ]);
});
