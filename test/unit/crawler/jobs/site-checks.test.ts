import { expect, test } from 'vitest';
import { getOriginVariantUrls } from '../../../../src/core/audit/site-check-plan.ts';
import { getFindings } from '../../../../src/core/findings/catalogue.ts';
import { getSiteCheckResults } from '../../../../src/core/findings/site-check-results.ts';
import { toReport } from '../../../../src/core/formats/json-report.ts';
import { readRunFile } from '../../../../src/core/formats/run-file/read-run-file.ts';
import { writeRunFile } from '../../../../src/core/formats/run-file/write-run-file.ts';
import { createRun } from '../../../../src/core/model/run.ts';
import { createSettings } from '../../../../src/core/model/settings.ts';
import { describeOmittedSiteChecks } from '../../../../src/core/presentation/site-check-messages.ts';
import { createHtmlResponse } from '../../../sites/responses.ts';
import { generateTopicWords } from '../../core/findings/crawl-cases.ts';
import { buildCanonicalTag, buildLinksHtml, buildMetaTag } from '../../site-builder.ts';
import { crawlFakeWeb, createFakeWeb, createMemoryStore, FAKE_WEB_ORIGIN } from '../fake-web.ts';
import { createRenderingWeb, createShell, PROSE } from '../render/fake-renderer.ts';

const HOME_URL = `${FAKE_WEB_ORIGIN}/`;
const MISSING_PATH = '/crawlsight-check-no-such-page';

const createPage = (topic, head = '', body = '') =>
  createHtmlResponse(`<title>${topic}</title>${head}<p>${generateTopicWords(topic, 150)}</p>${body}`);
const createRedirect = (location) => ({ status: 301, headers: { location } });
const createRobots = (text) => ({ body: `User-agent: *\n${text}` });
const buildAlternateTag = (code, url) => `<link rel="alternate" hreflang="${code}" href="${url}">`;
const HOME_PAGE = createPage('home', '', buildLinksHtml('/tea/'));
const SITE_ROUTES = { '/': HOME_PAGE, '/tea/': createPage('tea') };

async function crawlWithChecks(web, overrides = {}, options = {}) {
  const store = createMemoryStore();
  const settings = createSettings('crawl', HOME_URL, { pace: 'owner', siteChecks: true, ...overrides });
  store.run = createRun('run', settings, web.clock.now());
  const result = await crawlFakeWeb(web, {}, { store, ...options });
  const results = getSiteCheckResults(result.audit);
  return {
    ...result,
    results,
    outcomes: Object.fromEntries(results.map(({ url, outcome }) => [url.replace(FAKE_WEB_ORIGIN, ''), outcome])),
    findingUrls: Object.fromEntries(
      getFindings(result.audit).map(({ id, instances }) => [id, instances.map(({ url }) => url)]),
    ),
  };
}

test.each([
  ['https://www.example.com/a?b', ['http://www.example.com/a?b', 'https://example.com/a?b', 'http://example.com/a?b']],
  ['http://example.com/', ['https://example.com/', 'https://www.example.com/', 'http://www.example.com/']],
  ['https://blog.example.com/', ['http://blog.example.com/']],
  ['http://example.com:8080/', ['http://www.example.com:8080/']],
  ['http://localhost/', []],
  ['http://203.0.113.5/', []],
  ['http://[2001:db8::1]/', []],
])('the origin variants of %s', (url, expectedUrls) => {
  expect(getOriginVariantUrls(url, 'example.com')).toEqual(expectedUrls);
});

test('passing checks are listed, use no page budget, and change nothing else in the report', async () => {
  const routes = {
    ...SITE_ROUTES,
    '/tea': createPage('tea', buildCanonicalTag('/tea/')),
    'http://www.example.com/robots.txt': createRobots('Dissallow: /a'),
    'http://www.example.com/': createRedirect(HOME_URL),
    'https://example.com/robots.txt': { failure: 'dns' },
    'http://example.com/': createPage('parked'),
  };
  const { audit, outcomes, run } = await crawlWithChecks(createFakeWeb(routes), { maxPages: 2 });
  expect(outcomes).toEqual({
    [MISSING_PATH]: 'passed',
    'http://www.example.com/': 'passed',
    'https://example.com/': 'no-response',
    'http://example.com/': 'passed',
    '/tea': 'passed',
  });
  expect(run).toMatchObject({ stopReason: { cause: 'finished' }, progress: { fetchedCount: 2 } });
  const web = createFakeWeb(routes);
  const { audit: plainAudit } = await crawlFakeWeb(web, { maxPages: 2 });
  expect(web.getPaths()).not.toContain(MISSING_PATH);
  const { siteChecks, ...report } = toReport(audit, getFindings(audit));
  expect(siteChecks).toHaveLength(5);
  expect(report).toEqual(toReport(plainAudit, getFindings(plainAudit)));
});

test('duplicate variants are reported, also with a self-referencing canonical', async () => {
  const web = createFakeWeb({
    ...SITE_ROUTES,
    '/tea': SITE_ROUTES['/tea/'],
    'http://www.example.com/': createPage('home', buildCanonicalTag('/'), buildLinksHtml('/tea/')),
    'https://example.com/robots.txt': createRobots('Disallow: /'),
    'https://example.com/': HOME_PAGE,
  });
  const { findingUrls } = await crawlWithChecks(web);
  expect(findingUrls['url-variant-indexable']).toEqual(['http://www.example.com/', `${FAKE_WEB_ORIGIN}/tea`]);
  expect(web.getPaths()).not.toContain('https://example.com/');
});

test.each([
  ['a catch-all page', { '*': createPage('other') }, 'failed'],
  ['a redirect to the home page', { '*': createRedirect('/') }, 'failed'],
  ['a catch-all with a noindex', { '*': createPage('other', buildMetaTag('noindex')) }, 'passed'],
  ['a redirect to a 404', { [MISSING_PATH]: createRedirect(`${MISSING_PATH}/`) }, 'passed'],
  ['a redirect to a sign-in page', { '*': createRedirect('/login'), '/login': createPage('login') }, 'unknown'],
  ['a redirect loop', { '*': createRedirect(MISSING_PATH) }, 'unknown'],
  ['status 403', { '*': { status: 403 } }, 'unknown'],
  ['an app shell that is not rendered', { '*': createShell() }, 'unknown'],
  ['a disallowed URL', { '*': createPage('other'), '/robots.txt': createRobots('Disallow: /c') }, 'unknown'],
])('the missing page check for %s', async (_name, routes, expectedOutcome) => {
  const { outcomes, findingUrls } = await crawlWithChecks(createFakeWeb({ ...SITE_ROUTES, ...routes }));
  expect(outcomes[MISSING_PATH]).toBe(expectedOutcome);
  expect('missing-page-returns-200' in findingUrls).toBe(expectedOutcome === 'failed');
  expect(findingUrls).not.toHaveProperty('redirect-to-home');
});

test.each([
  [buildMetaTag('noindex'), 'passed'],
  ['', 'failed'],
])('the not-found view of an app is rendered (head: "%s")', async (head, expectedOutcome) => {
  const web = createRenderingWeb({ '/': createShell(), [MISSING_PATH]: createShell() }, ({ path }) =>
    path === '/' ? { body: PROSE } : { head, body: '<h1>Page not found</h1>' },
  );
  expect((await crawlWithChecks(web)).outcomes[MISSING_PATH]).toBe(expectedOutcome);
});

test('external targets feed the canonical and hreflang findings', async () => {
  const alternateTags = ['de', 'fr', 'it', 'es', 'nl'].map((code) => buildAlternateTag(code, `https://${code}.test/`));
  const { findingUrls, outcomes, audit } = await crawlWithChecks(
    createFakeWeb({
      '/': createPage(
        'home',
        buildAlternateTag('en', HOME_URL) + alternateTags.join(''),
        buildLinksHtml('/a', '/b', '/c'),
      ),
      '/a': createPage('a', buildCanonicalTag('https://news.test/gone')),
      '/b': createPage('b', buildCanonicalTag('https://news.test/forbidden')),
      '/c': createPage('c', buildCanonicalTag('https://news.test/other')),
      'https://news.test/forbidden': { status: 403 },
      'https://news.test/other': createPage('other'),
      'https://de.test/': createPage('de', buildAlternateTag('en', HOME_URL)),
      'https://fr.test/': createPage('fr'),
      'https://it.test/': createPage('it', buildMetaTag('noindex')),
      'https://es.test/': createPage('es'),
      'https://es.test/robots.txt': createRobots('Sitemap: https://es.test/sitemap.xml'),
      'https://nl.test/robots.txt': createRobots('Disallow: /'),
    }),
  );
  expect(findingUrls).toMatchObject({
    'canonical-target-non-indexable': [`${HOME_URL}a`],
    'canonical-content-differs': [`${HOME_URL}c`],
    'hreflang-no-return': [HOME_URL],
    'hreflang-non-indexable': [HOME_URL, HOME_URL],
  });
  expect(outcomes).toMatchObject({
    'https://news.test/forbidden': 'unknown',
    'https://de.test/': 'passed',
    'https://fr.test/': 'failed',
    'https://es.test/': 'unknown',
  });
  expect(audit.pages).toHaveLength(4);
});

test('other origins get a bounded number of polite requests, and no privilege of the owner', async () => {
  const targetUrls = [
    ...Array.from({ length: 12 }, (_, index) => `https://news.test/${index}`),
    'https://slow.test/',
    'https://strict.test/',
    'http://192.168.0.1/',
  ];
  const web = createFakeWeb({
    '/': createPage('home', '', buildLinksHtml(...targetUrls.map((_, index) => `/${index}`))),
    ...Object.fromEntries(targetUrls.map((url, index) => [`/${index}`, createPage('a', buildCanonicalTag(url))])),
    'https://news.test/robots.txt': createRobots('Crawl-delay: 5'),
    'https://slow.test/robots.txt': createRobots('Crawl-delay: 9000'),
    'https://strict.test/robots.txt': { body: 'User-agent: Crawlsight\nDisallow: /' },
  });
  const { run, audit, results } = await crawlWithChecks(
    web,
    { basicAuth: true, hasCustomHeaders: true, userAgent: 'bot' },
    { credentials: { user: 'a', password: 'b', headers: { 'x-key': 'c' } } },
  );
  const foreignRequests = web.requests.filter(({ url }) => !url.startsWith(HOME_URL));
  expect(foreignRequests.filter(({ headers }) => Object.keys(headers ?? {}).length > 0)).toEqual([]);
  expect(web.requests.find(({ path }) => path === MISSING_PATH)!.headers).toMatchObject({
    authorization: expect.any(String),
    'x-key': 'c',
  });
  expect(web.getPaths().filter((path) => /(?:slow|strict)\.test\/$|192\.168/.test(path))).toEqual([]);
  const requestTimes = foreignRequests
    .filter(({ url }) => /news\.test\/\d/.test(url))
    .map(({ requestedAt }) => requestedAt);
  expect(requestTimes).toHaveLength(7);
  expect(requestTimes[6]! - requestTimes[0]!).toBeGreaterThanOrEqual(30_000);
  expect(results.find(({ url }) => url.includes('192.168'))!.detail).toContain('private address');
  expect(describeOmittedSiteChecks(audit)).toContainEqual(expect.stringContaining('5 external targets'));
  expect(run.stopReason).toEqual({ cause: 'finished' });
});

test('an ignored staging noindex does not hide a catch-all page', async () => {
  const web = createFakeWeb({ '*': createPage('home', buildMetaTag('noindex')) });
  expect((await crawlWithChecks(web, { ignoreNoindex: true })).outcomes[MISSING_PATH]).toBe('failed');
});

test('the production host gets no request', async () => {
  const web = createFakeWeb(SITE_ROUTES);
  const { results } = await crawlWithChecks(web, { productionOrigin: 'https://example.com' });
  expect(web.requests.filter(({ url }) => !url.startsWith(HOME_URL))).toEqual([]);
  expect(results.filter(({ detail }) => detail.includes('production host'))).toHaveLength(3);
});

test('a stopped run resumes with the remaining checks, and its run file holds them all', async () => {
  const controller = new AbortController();
  const web = createFakeWeb({
    ...SITE_ROUTES,
    'https://example.com/': () => (controller.abort({ cause: 'paused' }), HOME_PAGE),
  });
  const paused = await crawlWithChecks(web, {}, { signal: controller.signal });
  expect(paused.run.stopReason).toEqual({ cause: 'paused' });
  expect(describeOmittedSiteChecks(paused.audit)).toEqual(['Not run yet: 3 checks.']);
  const { run, store, audit, results } = await crawlWithChecks(web, {}, { store: paused.store });
  expect(results).toHaveLength(5);
  expect(web.getPaths().filter((path) => path === MISSING_PATH)).toHaveLength(1);
  const file = await new Response(writeRunFile({ run, batches: store.batches, texts: new Map() })).blob();
  expect((await readRunFile(file)).site.siteChecks).toEqual(audit.site.siteChecks);
});
