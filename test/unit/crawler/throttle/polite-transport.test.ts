import { expect, test } from 'vitest';
import { parseRetryAfterMs } from '../../../../src/crawler/throttle/polite-transport.ts';
import { RATE_LIMITS_BY_PRESET } from '../../../../src/crawler/throttle/rate-limiter.ts';
import { createPageResponse, createTextResponse, renderLinks } from '../../../sites/responses.ts';
import { crawlFakeWeb, createFakeWeb, createMemoryStore } from '../fake-web.ts';

const paths = Array.from({ length: 20 }, (_, index) => `/n${index}`);
const createWeb = (extraRoutes = {}) =>
  createFakeWeb({ '/': createPageResponse(renderLinks(...paths)), '*': createPageResponse(), ...extraRoutes });
const getRequestIntervals = ({ requests }) =>
  requests.slice(1).map(({ requestedAt }, index) => requestedAt - requests[index].requestedAt);
const getMaxInFlight = ({ requests }) => Math.max(...requests.map(({ inFlight }) => inFlight));
const createRetryAfterResponse = (seconds, status = 429) => ({ status, headers: { 'Retry-After': String(seconds) } });

test.each([
  ['polite', 2, 200],
  ['classic', 1, 60_000],
  ['owner', 6, 0],
])('the %s rate limit is shared by two crawls of one host', async (pace, inFlight, expectedDelayMs) => {
  const web = createWeb({ '/n3': { ...createPageResponse(), ms: 190 } });
  const rateLimiters = new Map();
  await Promise.all([crawlFakeWeb(web, { pace }, { rateLimiters }), crawlFakeWeb(web, { pace }, { rateLimiters })]);
  expect(web.requests).toHaveLength(46);
  expect(Math.min(...getRequestIntervals(web))).toBe(expectedDelayMs);
  expect(getMaxInFlight(web)).toBeLessThanOrEqual(inFlight);
});

test('the polite delay increases with the server’s response time', async () => {
  const web = createWeb({ '*': { ...createPageResponse(), ms: 3000 } });
  await crawlFakeWeb(web, { pace: 'polite' });
  expect(getRequestIntervals(web).at(-1)).toBeGreaterThan(2900);
  expect(getMaxInFlight(web)).toBe(2);
});

test('applies the longer of Crawlsight’s and the bot’s Crawl-delay, except with the owner rate limit', async () => {
  const robotsRoutes = {
    '/robots.txt': createTextResponse(
      'User-agent: *\nCrawl-delay: 2\nAllow: /\nUser-agent: Googlebot\nCrawl-delay: 5\nAllow: /',
    ),
  };
  const [politeWeb, ownerWeb] = [createWeb(robotsRoutes), createWeb(robotsRoutes)];
  await crawlFakeWeb(politeWeb, { pace: 'polite' });
  await crawlFakeWeb(ownerWeb);
  expect([Math.min(...getRequestIntervals(politeWeb)), Math.min(...getRequestIntervals(ownerWeb))]).toEqual([5000, 0]);
});

test('applies the robots.txt rules for Crawlsight, except with the owner rate limit', async () => {
  const robotsRoutes = { '/robots.txt': createTextResponse('User-agent: Crawlsight\nDisallow: /n0') };
  expect((await crawlFakeWeb(createWeb(robotsRoutes), { pace: 'polite' })).findPage('/n0')).toMatchObject({
    crawl: 'yes',
    skipReason: 'crawlsight-disallowed',
  });
  expect((await crawlFakeWeb(createWeb(robotsRoutes))).findPage('/n0').reason).toBe('indexable');
});

test('retries a 429 or 503 response twice, after its Retry-After delay', async () => {
  const web = createWeb({
    '/': createPageResponse(renderLinks('/a', '/b')),
    '/a': createRetryAfterResponse(7),
    '/b': createRetryAfterResponse(1, 503),
  });
  const { findPage } = await crawlFakeWeb(web);
  const requestTimes = web.requests.filter(({ path }) => path === '/a').map((request) => request.requestedAt);
  expect(requestTimes).toHaveLength(3);
  expect(Math.min(requestTimes[1] - requestTimes[0], requestTimes[2] - requestTimes[1])).toBeGreaterThanOrEqual(7000);
  expect([findPage('/a').reason, findPage('/b').reason]).toEqual(['challenged', 'server-error']);
});

/** Returns a fake web whose pages return `status` for `durationMs` after the first page request. */
function createOutageSite(status, durationMs) {
  let outageEnd;
  const web = createWeb({
    '*': () => (web.clock.now() < (outageEnd ??= web.clock.now() + durationMs) ? { status } : createPageResponse()),
  });
  return web;
}
const countServerErrors = ({ pages }) => pages.filter(({ reason }) => reason === 'server-error').length;
const getDurationMs = ({ requests }) => requests.at(-1).requestedAt - requests[0].requestedAt;

test.each([
  [502, 4000, 'polite'],
  [502, 4000, 'owner'],
  [502, 4000, 'classic'],
  [500, 4000, 'owner'],
  [503, 4000, 'polite'],
  [504, 12_000, 'polite'],
  [522, 12_000, 'owner'],
])(
  'an outage with status %i for %i ms records no server error with the %s rate limit',
  async (status, durationMs, pace) => {
    const web = createOutageSite(status, durationMs);
    const { audit } = await crawlFakeWeb(web, { pace });
    expect([audit.site.pages.size, countServerErrors(audit)]).toEqual([21, 0]);
    expect(web.requests.length).toBeLessThanOrEqual(23 + 4 * RATE_LIMITS_BY_PRESET[pace].maxConcurrency);
    if (pace === 'polite') expect(Math.min(...getRequestIntervals(web))).toBeGreaterThanOrEqual(200);
  },
);

test('pages that always return 500 cost one backoff schedule, and one retry each', async () => {
  const web = createOutageSite(500, Infinity);
  expect(countServerErrors((await crawlFakeWeb(web)).audit)).toBe(20);
  expect(getDurationMs(web)).toBeLessThan(6000);
  expect(web.getPaths().filter((path) => path === '/n19')).toHaveLength(2);
});

test('a page that always returns 500 delays no other page, and does not disable the retries of a 502', async () => {
  const web = createWeb({ '/n0': { status: 500 }, '/n1': { status: 501 } });
  await crawlFakeWeb(web, { pace: 'polite' });
  expect(web.requests.find(({ path }) => path === '/n19').requestedAt - web.requests[0].requestedAt).toBeLessThan(5500);
  expect(web.getPaths().filter((path) => path === '/n1')).toHaveLength(1);

  const outageSite = createOutageSite(502, 4000);
  outageSite.routes['/sitemap.xml'] = { status: 500 };
  expect(countServerErrors((await crawlFakeWeb(outageSite)).audit)).toBe(0);
});

test('obeys the Retry-After header of a 502', async () => {
  const web = createWeb({ '/': ({ hits }) => (hits === 1 ? createRetryAfterResponse(20, 502) : createPageResponse()) });
  expect((await crawlFakeWeb(web)).findPage('/').reason).toBe('indexable');
  expect(getRequestIntervals(web)[1]).toBeGreaterThanOrEqual(20_000);
});

test('a delay of more than a minute requires confirmation, and still applies to the resumed crawl', async () => {
  const web = createWeb({ '/': ({ hits }) => (hits === 1 ? createRetryAfterResponse(600) : createPageResponse()) });
  const { run, store } = await crawlFakeWeb(web);
  expect(run.stopReason).toEqual({ cause: 'long-wait', seconds: 600, source: 'Retry-After' });
  store.run.acceptedWaitSeconds = 600;
  expect((await crawlFakeWeb(web, {}, { store })).findPage('/').reason).toBe('indexable');
  expect(getRequestIntervals(web)[1]).toBeGreaterThanOrEqual(600_000);

  const slowWeb = createWeb({ '/robots.txt': createTextResponse('User-agent: *\nCrawl-delay: 120') });
  expect((await crawlFakeWeb(slowWeb, { pace: 'polite' })).run.stopReason).toMatchObject({
    seconds: 120,
    source: 'Crawl-delay',
  });
  expect(slowWeb.getPaths()).toEqual(['/robots.txt']);
});

test('repeated challenges end the crawl', async () => {
  const web = createWeb({ '*': { status: 403, headers: { 'cf-mitigated': 'challenge' } } });
  const { run, audit } = await crawlFakeWeb(web, { pace: 'polite' });
  expect([run.stopReason.cause, audit.isCrawlComplete, audit.site.pages.size]).toEqual(['challenged', false, 6]);
});

test('computes a Retry-After date relative to the server’s Date header', () => {
  const headers = [
    ['date', 'Tue, 05 Jan 2027 10:00:00 GMT'],
    ['retry-after', 'Tue, 05 Jan 2027 10:00:30 GMT'],
  ];
  expect(parseRetryAfterMs(headers, 0)).toBe(30_000);
  expect(parseRetryAfterMs([['retry-after', 'soon']], 0)).toBeNull();
});

test('a crawl waits until quiet hours end, and reports the end time', async () => {
  const web = createWeb();
  const store = createMemoryStore();
  const waits = [];
  const { commit } = store;
  store.commit = (run, batch) => (waits.push(run.progress.wait), commit(run, batch));
  await crawlFakeWeb(web, { quietHours: { startMinute: 22 * 60, endMinute: 13 * 60 + 30 } }, { store });
  const quietHoursEnd = new Date(2027, 0, 5, 13, 30).getTime();
  expect(web.requests[0].requestedAt).toBe(quietHoursEnd);
  expect(waits).toContainEqual({ cause: 'quiet-hours', until: quietHoursEnd });
});
