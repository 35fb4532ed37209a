import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { PERMISSION_DENIED_FAILURE } from '../../../../src/core/http/request-failure.ts';
import {
  createPageResponse,
  createRedirectResponse,
  createTextResponse,
  createUrlsetResponse,
  renderLinks,
} from '../../../sites/responses.ts';
import { crawlFakeWeb, createFakeWeb, createMemoryStore, FAKE_WEB_ORIGIN } from '../fake-web.ts';

const createLinkPage = (...paths) => createPageResponse(renderLinks(...paths));
const generatePaths = (count, prefix = '/n') => Array.from({ length: count }, (_, index) => prefix + index);
const getPageRows = ({ pages }) =>
  pages.map(({ url, reason, depth, via, skipReason }) => [url, reason, depth, via, skipReason]);

test('records the discovery source and minimum click depth of each URL', async () => {
  const web = createFakeWeb({
    '/': createPageResponse(`${renderLinks('/old', '/a')}<a rel="nofollow" href="/shy">shy</a>`),
    '/old': createRedirectResponse('/new'),
    '/a': createPageResponse(renderLinks('/b'), { head: '<link rel="canonical" href="/main">' }),
    '/sitemap.xml': createUrlsetResponse([`${FAKE_WEB_ORIGIN}/lost`, 'https://other.example/x']),
    '*': createPageResponse(),
  });
  const { audit, run } = await crawlFakeWeb(web);
  expect(
    audit.pages.map(({ url, via, depth, skipReason }) => [url.slice(FAKE_WEB_ORIGIN.length), via, depth, skipReason]),
  ).toEqual([
    ['/', 'start', 0, null],
    ['/a', 'link', 1, null],
    ['/new', 'redirect', 1, null],
    ['/old', 'link', 1, null],
    ['/shy', 'link', 1, 'nofollow'],
    ['/b', 'link', 2, null],
    ['/lost', 'sitemap', null, null],
    ['/main', 'canonical', null, null],
  ]);
  expect([web.getPaths()[0], web.getPaths().at(-1)]).toEqual(['/robots.txt', '/lost']);
  expect([audit.isCrawlComplete, audit.isLinkGraphComplete, run.stopReason.cause]).toEqual([true, true, 'finished']);
});

test('follows a start URL redirect only within the same domain', async () => {
  const redirectedCrawl = await crawlFakeWeb(
    createFakeWeb({
      '/': createRedirectResponse('https://example.com/'),
      'https://example.com/': createLinkPage('/a', `${FAKE_WEB_ORIGIN}/b`),
      '*': createPageResponse(),
    }),
  );
  expect([redirectedCrawl.findPage('https://example.com/a').reason, redirectedCrawl.audit.externalUrls]).toEqual([
    'indexable',
    [`${FAKE_WEB_ORIGIN}/b`],
  ]);
  const web = createFakeWeb({ '/': createRedirectResponse('https://sign-in.example/', 302) });
  expect((await crawlFakeWeb(web)).run.stopReason).toEqual({ cause: 'left-site', target: 'https://sign-in.example/' });
  expect(web.getPaths()).toEqual(['/robots.txt', '/']);
});

test('requests no page if the robots.txt fetch fails', async () => {
  for (const robots of [{ status: 500 }, { failure: 'timeout' }]) {
    const web = createFakeWeb({ '/robots.txt': robots, '/': createPageResponse() });
    expect((await crawlFakeWeb(web)).audit.isCrawlComplete).toBe(false);
    expect([...new Set(web.getPaths())]).toEqual(['/robots.txt']);
  }
});

test('reports unfetched URLs beyond the row limit as a count', async () => {
  const { audit, run } = await crawlFakeWeb(
    createFakeWeb({ '/': createLinkPage(...generatePaths(1500)), '*': createPageResponse() }),
    { maxPages: 5 },
  );
  expect([audit.pages.length, audit.omittedUrlCount, audit.isCrawlComplete, run.stopReason.cause]).toEqual([
    1005,
    496,
    false,
    'budget',
  ]);
});

test('a crawl is complete if the page count equals the page limit', async () => {
  const { audit, run } = await crawlFakeWeb(createFakeWeb({ '/': createLinkPage('/a'), '/a': createLinkPage('/') }), {
    maxPages: 2,
  });
  expect([audit.isCrawlComplete, run.stopReason.cause]).toEqual([true, 'finished']);
});

test('follows an infinite redirect chain for ten hops', async () => {
  const { audit } = await crawlFakeWeb(
    createFakeWeb({ '/': createLinkPage('/r'), '*': ({ path }) => createRedirectResponse(`${path}x`) }),
  );
  expect([audit.site.pages.size, audit.pages.at(-1).skipReason, audit.isCrawlComplete]).toEqual([
    12,
    'too-many-redirects',
    true,
  ]);
});

test('a network outage pauses the crawl without recording a failure, but a page failure is recorded', async () => {
  let isOnline = true;
  const createOnlineOnlyRoute = (response) => () => (isOnline ? response : { failure: 'timeout' });
  const web = createFakeWeb({
    '/robots.txt': createOnlineOnlyRoute(createTextResponse('')),
    '/': createLinkPage('/broken', '/a'),
    '/broken': { failure: 'broken' },
    '/a': { ...createLinkPage('/b'), ms: 500 },
    '/b': ({ hits }) => ((isOnline = hits > 1), createOnlineOnlyRoute(createPageResponse())()),
  });
  const paused = await crawlFakeWeb(web);
  expect([paused.run.stopReason.cause, paused.findPage('/b').reason, paused.findPage('/broken').reason]).toEqual([
    'offline',
    'not-fetched',
    'no-response',
  ]);
  expect((await crawlFakeWeb(web, {}, { store: paused.store })).findPage('/b').reason).toBe('indexable');
});

test('a full disk pauses the crawl, and the stored data stays consistent', async () => {
  const web = createFakeWeb({ '/': createLinkPage(...generatePaths(20)), '*': createPageResponse() });
  const store = createMemoryStore();
  const { commit } = store;
  store.commit = (run, batch) =>
    batch && store.batches.length >= 5
      ? Promise.reject(new DOMException('', 'QuotaExceededError'))
      : commit(run, batch);
  await crawlFakeWeb(web, {}, { store });
  expect(store.run.stopReason.cause).toBe('disk-full');
  store.commit = commit;
  expect(getPageRows((await crawlFakeWeb(web, {}, { store })).audit)).toEqual(
    getPageRows((await crawlFakeWeb(web)).audit),
  );
});

test('a crawl that crashes at any commit and resumes has the same result as an uninterrupted crawl', async () => {
  const nodeArbitrary = fc.record({
    kind: fc.nat(6),
    targets: fc.array(fc.nat(14), { minLength: 1, maxLength: 4 }),
    ms: fc.nat(50),
  });
  const limitsArbitrary = fc.record({
    order: fc.constantFrom('breadth', 'connectivity'),
    maxDepth: fc.constantFrom(null, 2),
  });
  const property = fc.asyncProperty(
    fc.array(nodeArbitrary, { minLength: 15, maxLength: 15 }),
    fc.nat(15),
    limitsArbitrary,
    async (nodes, maxCommits, settings) => {
      const routes = {
        '/': createLinkPage('/n0', '/n1'),
        '/robots.txt': createTextResponse('User-agent: *\nDisallow: /n13'),
        '/sitemap.xml': createUrlsetResponse([`${FAKE_WEB_ORIGIN}/n14`]),
      };
      nodes.forEach(({ kind, targets, ms }, index) => {
        const paths = targets.map((target) => `/n${target}`);
        const head = ['', '<meta name="robots" content="nofollow">', `<link rel="canonical" href="${paths[0]}">`][kind];
        routes[`/n${index}`] = {
          ...(kind === 0
            ? createRedirectResponse(paths[0])
            : createPageResponse(renderLinks(...paths.slice(1)), { head })),
          ms,
        };
      });
      const web = createFakeWeb(routes);
      const store = createMemoryStore();
      const { commit } = store;
      let commitCount = 0;
      store.commit = (run, batch) =>
        commitCount++ > maxCommits ? Promise.reject(new Error('dead')) : commit(run, batch);
      await crawlFakeWeb(web, settings, { store }).catch(() => {});
      store.commit = commit;
      const { audit } = await crawlFakeWeb(web, settings, { store });
      expect(getPageRows(audit)).toEqual(getPageRows((await crawlFakeWeb(createFakeWeb(routes), settings)).audit));
      expect(audit.pages.filter(({ skipReason }) => skipReason === 'pending')).toEqual([]);
      expect(web.requests.length - new Set(web.getPaths()).size).toBeLessThanOrEqual(7);
    },
  );
  await fc.assert(property, { seed: 4, numRuns: 150 });
});

test('a rule override fetches the URLs that another bot or an owner’s draft allows, without duplicate requests', async () => {
  const robots = createTextResponse('User-agent: *\nDisallow: /b\nUser-agent: Googlebot\nDisallow: /a\nDisallow: /b');
  const web = createFakeWeb({
    '/robots.txt': robots,
    '/': createLinkPage('/a', '/b'),
    '/a': createLinkPage('/deep'),
    '*': createPageResponse(),
  });
  const { store } = await crawlFakeWeb(web, { pace: 'polite' });
  const getFetchedPaths = async (ruleOverride, pace) => {
    web.requests.length = 0;
    store.run.ruleOverride = ruleOverride;
    await crawlFakeWeb(web, { pace }, { store });
    return web.getPaths();
  };
  const allowAllOverride = { botId: 'googlebot', robotsDraft: { origin: FAKE_WEB_ORIGIN, text: '' } };
  expect(await getFetchedPaths({ botId: 'bingbot', robotsDraft: null }, 'polite')).toEqual(['/a', '/deep']);
  expect(await getFetchedPaths(allowAllOverride, 'polite')).toEqual([]);
  expect(await getFetchedPaths(allowAllOverride, 'owner')).toEqual(['/b']);
});

test.each([
  ['host', {}, ['/docs/', '/docs/a', '/docs/a2', '/docs/old.pdf', '/shop']],
  ['folder', { scope: 'folder' }, ['/docs/', '/docs/a', '/docs/a2', '/docs/old.pdf']],
  [
    'domain, each origin under its own robots.txt',
    { scope: 'domain' },
    ['/docs/', '/docs/a', '/docs/a2', '/docs/old.pdf', '/shop', 'https://blog.example.com/open'],
  ],
  ['exclusions', { excludePatterns: ['/shop', '*.pdf$'] }, ['/docs/', '/docs/a', '/docs/a2']],
  ['a depth limit', { maxDepth: 1 }, ['/docs/', '/docs/a', '/docs/old.pdf', '/shop']],
])('scope: %s', async (_name, overrides, expected) => {
  const web = createFakeWeb({
    '/docs/': createLinkPage(
      'a',
      'old.pdf',
      '/shop',
      'https://blog.example.com/open',
      'https://blog.example.com/shut',
      'https://notexample.com/',
    ),
    '/docs/a': createLinkPage('a2'),
    'https://blog.example.com/robots.txt': createTextResponse('User-agent: *\nDisallow: /shut'),
    '*': createPageResponse(),
  });
  await crawlFakeWeb(web, { startUrl: `${FAKE_WEB_ORIGIN}/docs/`, ...overrides });
  expect(
    web
      .getPaths()
      .filter((path) => !/robots.txt|sitemap.xml/.test(path))
      .sort(),
  ).toEqual(expected);
});

test('a revoked host permission pauses the crawl without recording a page failure', async () => {
  const web = createFakeWeb({ '/': createLinkPage('/a'), '/a': createPageResponse() });
  const sendRequest = (request) =>
    request.url.endsWith('/a') ? { failure: PERMISSION_DENIED_FAILURE } : web.transport.get(request);
  const paused = await crawlFakeWeb({ ...web, transport: { get: sendRequest } });
  expect([paused.run.stopReason.cause, paused.findPage('/a').reason]).toEqual(['withheld', 'not-fetched']);
  expect((await crawlFakeWeb(web, {}, { store: paused.store })).findPage('/a').reason).toBe('indexable');
});
