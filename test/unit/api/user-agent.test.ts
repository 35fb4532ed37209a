import { expect, test } from 'vitest';
import { checkPage, crawlSite } from '../../../src/api/index.ts';
import { createPageResponse, createTextResponse, renderLinks, startTestServer } from '../../sites/test-server.ts';

const OPTIONS = { userAgent: 'bot', bot: 'gptbot', render: 'never' } as const;
const isBotRequest = ({ headers }) => /GPTBot/.test(headers['user-agent']);
const getBlockedPaths = ({ findings }) =>
  findings.find(({ id }) => id === 'user-agent-blocked')?.urls.map((url) => new URL(url).pathname) ?? [];

test('every request has the bot’s User-Agent followed by Crawlsight’s, and a 404 is not compared', async () => {
  await using site = await startTestServer({ '/': createPageResponse(renderLinks('/gone')) });
  const report = await crawlSite(site.origin, { ...OPTIONS, pace: 'owner' });
  expect(report.userAgentBot).toBe('gptbot');
  expect([...new Set(site.requests.map(({ headers }) => headers['user-agent']))]).toEqual([
    expect.stringMatching(/GPTBot\/1\.4; \+https:\/\/openai\.com\/gptbot Crawlsight\/\d+\.\d+\.\d+$/),
  ]);
});

test.each([
  ['a 403', () => ({ status: 403 })],
  ['a 404', () => ({ status: 404 })],
  ['a repeated 503', () => ({ status: 503 })],
  ['a challenge', () => createPageResponse('', { headers: { 'cf-mitigated': 'challenge' } })],
  ['a closed connection', (response) => void response.destroy()],
])('%s for only the bot leaves indexing unknown', async (_name, refuseRequest) => {
  await using site = await startTestServer({
    '/p': (request, response) => (isBotRequest(request) ? refuseRequest(response) : createPageResponse()),
  });
  const report = await checkPage(`${site.origin}/p`, OPTIONS);
  expect([report.pages[0].index, getBlockedPaths(report)]).toEqual(['unknown', ['/p']]);
});

test('a 403 for everyone, or a single 503, is not attributed to the user agent', async () => {
  let requestCount = 0;
  await using site = await startTestServer({
    '/private': { status: 403 },
    '/flaky': () => (requestCount++ === 0 ? { status: 503 } : createPageResponse()),
  });
  for (const [path, reason] of [
    ['/private', 'client-error'],
    ['/flaky', 'server-error'],
  ]) {
    const report = await checkPage(site.origin + path, OPTIONS);
    expect([report.pages[0].reason, getBlockedPaths(report)]).toEqual([reason, []]);
  }
});

test.each([createTextResponse(''), { status: 404 }])('a refused robots.txt stops a crawl (%#)', async (ownResponse) => {
  await using site = await startTestServer({
    '*': (request) => (isBotRequest(request) ? { status: 403 } : ownResponse),
  });
  const report = await crawlSite(site.origin, { ...OPTIONS, pace: 'owner' });
  expect(report.pages[0]).toMatchObject({ crawl: 'unknown', index: 'unknown' });
  expect(getBlockedPaths(report)).toEqual(['/robots.txt']);
  expect(site.getPaths()).toEqual(['/robots.txt', '/robots.txt']);
});

test('a crawl compares at most three URLs of a directory', async () => {
  const createPaths = (directory: string, length: number) =>
    Array.from({ length }, (_, index) => `/${directory}/${index}`);
  const [adminPaths, blockedPaths] = [createPaths('admin', 20), createPaths('docs', 4)];
  await using site = await startTestServer({
    '/': createPageResponse(renderLinks(...adminPaths, ...blockedPaths)),
    ...Object.fromEntries(adminPaths.map((path) => [path, { status: 403 }])),
    ...Object.fromEntries(
      blockedPaths.map((path) => [path, (request) => (isBotRequest(request) ? { status: 403 } : createPageResponse())]),
    ),
  });
  const report = await crawlSite(site.origin, { ...OPTIONS, pace: 'owner' });
  expect(getBlockedPaths(report)).toEqual(blockedPaths);
  expect(report.pages.filter(({ reason }) => reason === 'client-error')).toHaveLength(20);
  expect(site.requests.filter((request) => !isBotRequest(request))).toHaveLength(6);
});

test('with its own User-Agent, Bingbot is not assumed to get Next.js metadata in the head', async () => {
  await using site = await startTestServer({
    '/p': createPageResponse('<p>A page.</p><link rel="canonical" href="/other">', {
      head: '<script src="/_next/static/chunks/main.js"></script>',
    }),
  });
  const { pages, findings } = await checkPage(`${site.origin}/p`, { ...OPTIONS, bot: 'bingbot' });
  expect(pages[0].canonical).toBeNull();
  expect(findings.map(({ id }) => id)).toContain('canonical-outside-head');
});
