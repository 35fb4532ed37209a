import { expect, test } from 'vitest';
import { createTextResponse, renderLinks } from '../../../sites/responses.ts';
import { checkFakeWebPage, crawlFakeWeb, FAKE_WEB_ORIGIN } from '../fake-web.ts';
import { createRenderingWeb, createScriptedPage } from './fake-renderer.ts';

const createPaths = (count, prefix) => Array.from({ length: count }, (_, index) => `${prefix}${index}`);

test.each([
  ['/data?access_token=0f3a9c1d7e5b42a8b6c4d2e0f1a3b5c7', {}, 'loaded'],
  ['/graphql', { method: 'POST', body: new Uint8Array([1]) }, 'loaded'],
  ['/assets/logout.js', { type: 'script' }, 'loaded'],
  ['https://www.googletagmanager.com/gtm.js', { type: 'script' }, 'loaded'],
  ['https://cdn.example.net/public/a.js', { type: 'script' }, 'loaded'],
  ['https://cdn.example.net/private/a.js', { type: 'script' }, 'robots-blocked'],
  ['https://www.google-analytics.com/analytics.js', { type: 'script' }, 'tracker'],
  ['/logout', {}, 'action-url'],
  ['/item', { method: 'PUT' }, 'method'],
  ['http://localhost:8080/status', {}, 'private-address'],
])('%s with %j is %s', async (url, request, outcome) => {
  const routes = {
    'https://cdn.example.net/robots.txt': createTextResponse('User-agent: *\nDisallow: /private/'),
    '*': createScriptedPage(),
  };
  const web = createRenderingWeb(routes, async ({ load }) => ({ body: await load(url, request) }));
  const { audit } = await checkFakeWebPage(web, '/p');
  expect(audit.start.record.rendering.resources.at(-1).outcome).toBe(outcome);
  const sentRequests = web.requests.filter(({ path }) => path === url);
  expect(sentRequests).toMatchObject(outcome === 'loaded' ? [{ postBody: request.body }] : []);
});

test.each([
  ['*', 'loaded'],
  [FAKE_WEB_ORIGIN, 'loaded'],
  ['https://www.example.org', 'failed'],
  [undefined, 'failed'],
])('a cross-origin response that allows the origin %s is %s', async (allowedOrigin, outcome) => {
  const url = 'https://api.example.net/data';
  const headers = allowedOrigin ? { 'access-control-allow-origin': allowedOrigin } : {};
  const web = createRenderingWeb({ '/p': createScriptedPage(), [url]: { headers, body: '' } }, async ({ load }) => ({
    body: await load(url, { headers: { origin: FAKE_WEB_ORIGIN } }),
  }));
  const { audit } = await checkFakeWebPage(web, '/p');
  expect(audit.start.record.rendering.resources.at(-1)).toEqual({ url, type: 'fetch', outcome });
});

test('lets a staging page read the data that it requests from the production origin', async () => {
  const productionOrigin = 'https://www.example.org';
  const web = createRenderingWeb({ '*': createScriptedPage() }, async ({ load }) => ({
    body: await load(`${productionOrigin}/data`, { headers: { origin: FAKE_WEB_ORIGIN } }),
  }));
  const { audit } = await crawlFakeWeb(web, { productionOrigin });
  expect(audit.start.record.rendering.resources.at(-1)).toMatchObject({
    url: `${FAKE_WEB_ORIGIN}/data`,
    outcome: 'loaded',
  });
});

test('forwards the headers of a page, except its cookies and identity', async () => {
  const headers = { cookie: 'a=1', 'user-agent': 'Chrome', 'sec-ch-ua': 'x', 'x-api-key': 'key' };
  const web = createRenderingWeb({ '*': createScriptedPage() }, async ({ load }) => ({
    body: await load('/data', { headers }),
  }));
  await checkFakeWebPage(web, '/p');
  expect(web.requests.find(({ path }) => path === '/data').headers).toEqual({ accept: '*/*', 'x-api-key': 'key' });
});

test('fetches a shared script once, and holds resources to 6 in flight', async () => {
  const routes = { '/': createScriptedPage(renderLinks(...createPaths(8, '/p'))), '*': createScriptedPage() };
  const web = createRenderingWeb(routes, async ({ path, load }) => {
    if (path === '/') await Promise.all(createPaths(20, '/data/').map((url) => load(url)));
  });
  await crawlFakeWeb(web);
  expect(web.getPaths().filter((path) => path === '/app.js')).toHaveLength(1);
  expect(
    Math.max(...web.requests.filter(({ path }) => path.startsWith('/data/')).map(({ inFlight }) => inFlight)),
  ).toBe(6);
});

test('applies the Retry-After of a resource to the pages of its host', async () => {
  const routes = {
    '/': createScriptedPage(renderLinks('/next')),
    '/data': { status: 429, headers: { 'Retry-After': '20' } },
    '*': createScriptedPage(),
  };
  const web = createRenderingWeb(routes, async ({ path, load }) => ({ body: path === '/' ? await load('/data') : '' }));
  await crawlFakeWeb(web);
  const getRequestTime = (target) => web.requests.find(({ path }) => path === target).requestedAt;
  expect(getRequestTime('/next') - getRequestTime('/data')).toBeGreaterThanOrEqual(20_000);
});

test('renders one page at a time under Crawl-delay', async () => {
  const routes = {
    '/robots.txt': createTextResponse('User-agent: *\nCrawl-delay: 1'),
    '/': createScriptedPage(renderLinks('/a', '/b', '/c')),
    '/slow': { ms: 5000 },
    '*': createScriptedPage(),
  };
  const activeCounts = [];
  let activeCount = 0;
  const web = createRenderingWeb(routes, async ({ load }) => {
    activeCounts.push(++activeCount);
    await load('/slow');
    activeCount--;
  });
  await crawlFakeWeb(web, { pace: 'polite' });
  expect(activeCounts).toEqual([1, 1, 1, 1]);
});

test('stops serving a page that sends requests without end', async () => {
  const web = createRenderingWeb({ '*': createScriptedPage() }, async ({ load }) => {
    while ((await load('/poll')) !== null);
  });
  await checkFakeWebPage(web, '/p');
  expect(web.getPaths().filter((path) => path === '/poll')).toHaveLength(100);
});

test('obeys the rules for Crawlsight on a third party’s host, even for the owner of the site', async () => {
  const robots = createTextResponse('User-agent: Crawlsight\nDisallow: /lib');
  const routes = { '/robots.txt': robots, 'https://cdn.example.net/robots.txt': robots, '*': createScriptedPage() };
  const web = createRenderingWeb(routes, async ({ load }) => {
    await Promise.all(['/lib.js', 'https://cdn.example.net/lib.js'].map((url) => load(url, { type: 'script' })));
  });
  await crawlFakeWeb(web, { pace: 'owner' });
  expect(web.getPaths().filter((path) => path.endsWith('/lib.js'))).toEqual(['/lib.js']);
});
