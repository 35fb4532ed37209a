import { expect, test } from 'vitest';
import { decompressTextBlocks } from '../../../../src/core/model/stored-text.ts';
import { createPageResponse, createXmlResponse, renderLinks } from '../../../sites/responses.ts';
import { applyValidators } from '../../../sites/test-server.ts';
import { crawlFakeWeb, createFakeWeb, createMemoryStore, FAKE_WEB_ORIGIN } from '../fake-web.ts';

/**
 * Returns a route that behaves like a static file: a 304 response omits `headers`, and a 206 response includes them.
 */
const createStaticRoute =
  (body, headers = {}) =>
  (request) =>
    applyValidators({ headers: request.headers ?? {} }, createPageResponse(body, { headers }));
const disableRanges = (route) => (request) => route({ ...request, headers: { ...request.headers, range: undefined } });
const countRequests = (web, path) => web.getPaths().filter((requestedPath) => requestedPath === path).length;

async function runRecrawl(previousCrawl, web, overrides = {}) {
  const texts = new Map(previousCrawl?.store.batches.flatMap((batch) => batch.texts));
  const previousRun = previousCrawl && { site: previousCrawl.audit.site, getPageText: async (id) => texts.get(id) };
  web.requests.length = 0;
  const recrawl = previousCrawl && { runId: 'run', isQuick: true };
  return crawlFakeWeb(
    web,
    { recrawl, ...overrides },
    { previousRun, store: Object.assign(createMemoryStore(), { storesText: true }) },
  );
}

test('an unchanged page is revalidated, and its links and text are preserved', async () => {
  const web = createFakeWeb({
    '/': createStaticRoute(`<h1>Home</h1>${renderLinks('/a')}<a rel="nofollow" href="/b">b</a>`),
    '/a': createStaticRoute('Old'),
  });
  const firstCrawl = await runRecrawl(null, web);
  web.routes['/a'] = createStaticRoute('Newer');
  const { findPage, audit, store } = await runRecrawl(firstCrawl, web);
  expect(findPage('/').record).toMatchObject({ status: 200, isRevalidated: true, hasChanged: false });
  expect(findPage('/a').record).toMatchObject({ isRevalidated: false, hasChanged: true });
  expect(audit.site.getLinks(0)).toEqual(firstCrawl.audit.site.getLinks(0));
  const [[, packedHomeText]] = store.batches.flatMap((batch) => batch.texts);
  expect((await decompressTextBlocks(packedHomeText))[0]).toEqual({ level: 1, text: 'Home' });
});

const DIRECTIVES = [
  [{ 'X-Robots-Tag': 'noindex' }, 'noindex'],
  [{ Link: '</>; rel=canonical' }, 'canonicalised'],
  [{ Refresh: '0;url=/' }, 'redirect'],
];

test.each(DIRECTIVES)('detects an added and a removed %j, with or without range support', async (headers, reason) => {
  for (const wrapRoute of [(route) => route, disableRanges]) {
    const web = createFakeWeb({
      '/': createPageResponse(renderLinks('/gains', '/loses')),
      '/gains': wrapRoute(createStaticRoute('a')),
      '/loses': wrapRoute(createStaticRoute('b', headers)),
    });
    const firstCrawl = await runRecrawl(null, web);
    Object.assign(web.routes, {
      '/gains': wrapRoute(createStaticRoute('a', headers)),
      '/loses': wrapRoute(createStaticRoute('b')),
    });
    const { findPage } = await runRecrawl(firstCrawl, web);
    expect([findPage('/gains').reason, findPage('/gains').record.isRevalidated]).toEqual([reason, true]);
    expect([findPage('/loses').reason, countRequests(web, '/gains')]).toEqual(['indexable', 1]);
  }
});

test.each([
  ['omits a stored header', { status: 206, headers: { ETag: '"1"', 'Content-Type': 'text/html' } }],
  ['is refused', { status: 403 }],
  ['is not satisfiable', { status: 416 }],
])('a page whose range %s is fetched in full', async (_name, rangeResponse) => {
  const headers = { ETag: '"1"', 'Content-Type': 'text/html', 'X-Robots-Tag': 'noindex' };
  const web = createFakeWeb({
    '/': (request) => (request.headers?.range ? rangeResponse : { headers, body: '<p>Home' }),
  });
  const { findPage } = await runRecrawl(await runRecrawl(null, web), web);
  expect(findPage('/')).toMatchObject({ reason: 'noindex', record: { status: 200, isRevalidated: false } });
});

test.each(['"5f-a1-gzip"', '"5f-a1-br"', 'W/"5f-a1"'])('the ETag %s of a compressed page matches', async (etag) => {
  const web = createFakeWeb({
    '/': ({ headers }) => createPageResponse('Home', { headers: { ETag: headers?.range ? '"5f-a1"' : etag } }),
  });
  const secondCrawl = await runRecrawl(await runRecrawl(null, web), web);
  const thirdCrawl = await runRecrawl(secondCrawl, web);
  expect([secondCrawl, thirdCrawl].map(({ findPage }) => findPage('/').record.isRevalidated)).toEqual([true, true]);
});

test.each([
  ['a constant Last-Modified', () => ({ 'Last-Modified': new Date(0).toUTCString() })],
  ['a constant ETag and another length', (body) => ({ ETag: '"1"', 'Content-Length': String(body.length) })],
])('a changed page with %s is parsed again', async (_name, getHeaders) => {
  const createResponse = (body) => ({ body, headers: { 'Content-Type': 'text/html', ...getHeaders(body) } });
  const web = createFakeWeb({ '/': createResponse('<p>Home') });
  const firstCrawl = await runRecrawl(null, web);
  web.routes['/'] = createResponse('<meta name="robots" content="noindex"><p>Home');
  expect((await runRecrawl(firstCrawl, web)).findPage('/').reason).toBe('noindex');
});

test.each([
  ['the server ignores them', disableRanges(createStaticRoute('Old'))],
  ['every page has changed', createStaticRoute('Newer')],
])('range requests stop when %s', async (_name, route) => {
  const paths = Array.from({ length: 30 }, (_, index) => `/n${index}`);
  const web = createFakeWeb({ '/': createPageResponse(renderLinks(...paths)), '*': createStaticRoute('Old') });
  const firstCrawl = await runRecrawl(null, web);
  web.routes['*'] = route;
  await runRecrawl(firstCrawl, web, { pace: 'classic' });
  expect(web.requests.filter(({ headers }) => headers?.range)).toHaveLength(5);
});

test('a page rolled back to an older date is fetched in full', async () => {
  const createDatedRoute = (day, head) => (request) => {
    const headers = { 'Last-Modified': new Date(day).toUTCString() };
    return { ...createPageResponse('Home', { head, headers }), status: request.headers?.range ? 206 : 200 };
  };
  const web = createFakeWeb({ '/': createDatedRoute('2026-02-01', '') });
  const secondCrawl = await runRecrawl(await runRecrawl(null, web), web);
  expect(secondCrawl.findPage('/').record.isRevalidated).toBe(true);
  web.routes['/'] = createDatedRoute('2026-01-01', '<meta name="robots" content="noindex">');
  expect((await runRecrawl(secondCrawl, web)).findPage('/').reason).toBe('noindex');
});

test('a page stored under another production origin is fetched in full', async () => {
  const web = createFakeWeb({});
  const productionOrigin = 'https://live.test';
  web.routes['/'] = createPageResponse('Home', {
    head: `<link rel="canonical" href="${productionOrigin}/">`,
    headers: { ETag: '"1"' },
  });
  const mappedCrawl = await runRecrawl(null, web, { productionOrigin });
  expect((await runRecrawl(mappedCrawl, web, { productionOrigin })).findPage('/').record.isRevalidated).toBe(true);
  expect((await runRecrawl(mappedCrawl, web)).findPage('/').reason).toBe('canonicalised');
});

test('a full recrawl revalidates no page', async () => {
  const web = createFakeWeb({ '/': createStaticRoute('Home') });
  const { findPage } = await runRecrawl(await runRecrawl(null, web), web, {
    recrawl: { runId: 'run', isQuick: false },
  });
  expect(findPage('/').record.isRevalidated).toBe(false);
});

test('a quick recrawl prioritizes previously changed pages and pages with a newer lastmod', async () => {
  const web = createFakeWeb({
    '/': createPageResponse(renderLinks('/a', '/b', '/c', '/d', '/hub')),
    '/hub': createPageResponse(renderLinks('/news')),
    '/news': () => createPageResponse(`Issue of ${web.clock.now()}`),
    '*': createPageResponse(),
  });
  const secondCrawl = await runRecrawl(await runRecrawl(null, web), web);
  web.routes['/sitemap.xml'] = createXmlResponse(
    `<urlset><url><loc>${FAKE_WEB_ORIGIN}/d</loc><lastmod>2027-01-07</lastmod></url></urlset>`,
  );
  await runRecrawl(secondCrawl, web, { pace: 'classic' });
  expect(web.getPaths().slice(3, 6).sort()).toEqual(['/d', '/hub', '/news']);
});

test('a page whose stored text has been deleted is fetched in full', async () => {
  const web = createFakeWeb({ '/': createStaticRoute('Home') });
  const firstCrawl = await runRecrawl(null, web);
  for (const batch of firstCrawl.store.batches) batch.texts = [];
  const { findPage, store } = await runRecrawl(firstCrawl, web);
  expect(findPage('/').record.isRevalidated).toBe(false);
  expect(store.batches.flatMap((batch) => batch.texts)).toHaveLength(1);
});

test('a baseline URL is fetched in full, including the start URL', async () => {
  const web = createFakeWeb({
    '/': createStaticRoute(renderLinks('/a', '/b')),
    '/a': createStaticRoute('a'),
    '/b': createStaticRoute('b'),
  });
  const firstCrawl = await runRecrawl(null, web);
  const texts = new Map(firstCrawl.store.batches.flatMap((batch) => batch.texts));
  const previousRun = { site: firstCrawl.audit.site, getPageText: async (id) => texts.get(id) };
  const getBaselineUrls = () => [`${FAKE_WEB_ORIGIN}/`, `${FAKE_WEB_ORIGIN}/a`];
  const { findPage, audit } = await crawlFakeWeb(
    web,
    { recrawl: { runId: 'run', isQuick: true } },
    { previousRun, getBaselineUrls },
  );
  expect(audit.site.list.map(({ url }) => url)).toEqual(getBaselineUrls());
  expect(['/', '/a', '/b'].map((path) => findPage(path).record.isRevalidated)).toEqual([false, false, true]);
});
