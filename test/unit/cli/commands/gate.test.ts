import { mkdtempDisposable, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import {
  createPageResponse,
  createRedirectResponse,
  createTextResponse,
  renderLinks,
  type Routes,
  startTestServer,
} from '../../../sites/test-server.ts';
import { runCli, startCli, waitForProcessResult } from '../run-cli.ts';

const directory = await mkdtempDisposable(join(tmpdir(), 'crawlsight-'));
afterAll(() => directory.remove());

const NOINDEX_RESPONSE = createPageResponse('<p>Hidden.</p>', { head: '<meta name="robots" content="noindex">' });
const createHealthyRoutes = (): Routes => ({
  '/': createPageResponse(renderLinks('/a', '/b')),
  '/a': createPageResponse(),
  '/b': createPageResponse(),
});
const runCrawl = (url: string, ...args: string[]) => runCli(['crawl', url, '--pace', 'owner', ...args]);

async function writeTempFile(content: string | Uint8Array): Promise<string> {
  const path = join(directory.path, crypto.randomUUID());
  await writeFile(path, content);
  return path;
}

const buildReportJson = (urls: string[], overrides = {}) =>
  JSON.stringify({
    formatVersion: 1,
    bot: 'googlebot',
    complete: true,
    pages: urls.map((url) => ({ url, index: 'yes' })),
    ...overrides,
  });
const writeBaseline = (origin: string) =>
  writeTempFile(buildReportJson(['/', '/a', '/b'].map((path) => origin + path)));

async function runGate(url: string, baselinePath: string, ...args: string[]) {
  const { status, stdout, stderr } = await runCrawl(url, '--baseline', baselinePath, '--json', ...args);
  const { lost, unknown } = JSON.parse(stdout).gate.baseline;
  const formatReportedPages = (pages: { url: string; reason: string }[]) =>
    pages.map((reportedPage) => {
      expect(stderr).toContain(`${reportedPage.url} [${reportedPage.reason}]`);
      return `${reportedPage.url.replace(url, '')} ${reportedPage.reason}`;
    });
  return { status, lost: formatReportedPages(lost), unknown: formatReportedPages(unknown) };
}

test('accepts a UTF-16 report as a baseline, and reports a lost page regardless of links and page limit', async () => {
  await using site = await startTestServer(createHealthyRoutes());
  const { stdout } = await runCrawl(site.origin, '--json', '--bot', 'bingbot');
  const baselinePath = await writeTempFile(Buffer.from(`\ufeff${stdout.replaceAll('\n', '\r\n')}`, 'utf16le'));
  expect(await runGate(site.origin, baselinePath)).toEqual({ status: 0, lost: [], unknown: [] });
  Object.assign(site.routes, { '/': createPageResponse(), '/b': NOINDEX_RESPONSE });
  const failedResult = await runCrawl(site.origin, '--baseline', baselinePath, '--max-pages', '1', '--exclude', '/b');
  expect(failedResult.status).toBe(1);
  expect(failedResult.stdout).toContain(`${site.origin}/b [noindex] Bingbot`);
});

test('with --since, a baseline URL is fetched in full instead of being revalidated', async () => {
  await using site = await startTestServer({ '/': createPageResponse('<p>Tea.</p>', { headers: { ETag: '"1"' } }) });
  const runPath = join(directory.path, 'earlier.run');
  const baselinePath = await writeTempFile((await runCrawl(site.origin, '--json', '--save-run', runPath)).stdout);
  site.routes['/'] = ({ headers }) => (headers['if-none-match'] ? { status: 304 } : NOINDEX_RESPONSE);
  expect(await runGate(site.origin, baselinePath, '--since', runPath)).toEqual({
    status: 1,
    lost: ['/ noindex'],
    unknown: [],
  });
});

const CHALLENGE_RESPONSE = { status: 403, headers: { 'cf-mitigated': 'challenge' } };

test.each<[string, Routes, number, string[], string[]]>([
  [
    'the start is blocked',
    { '/robots.txt': createTextResponse('User-agent: *\nDisallow: /$'), '/b': NOINDEX_RESPONSE },
    1,
    ['/ robots-blocked', '/b noindex'],
    [],
  ],
  ['the start leaves the site', { '/': createRedirectResponse('http://other.localhost:1/') }, 1, ['/ redirect'], []],
  ['the start hangs up', { '/': (_, response) => void response.destroy() }, 2, [], ['/ no-response']],
  ['a page is challenged', { '/a': CHALLENGE_RESPONSE }, 2, [], ['/a challenged']],
  [
    'one is lost and one unknown',
    { '/a': CHALLENGE_RESPONSE, '/b': { status: 500 } },
    1,
    ['/b server-error'],
    ['/a challenged'],
  ],
])('reports the exit code, lost URLs and unknown URLs when %s', async (_, routeOverrides, status, lost, unknown) => {
  await using site = await startTestServer({ ...createHealthyRoutes(), ...routeOverrides });
  expect(await runGate(site.origin, await writeBaseline(site.origin))).toEqual({ status, lost, unknown });
});

test('reports unfetched URLs as unknown after SIGINT', async () => {
  await using site = await startTestServer(createHealthyRoutes());
  const child = startCli(['crawl', site.origin, '--baseline', await writeBaseline(site.origin)]);
  site.routes['/a'] = site.routes['/b'] = () => {
    if (!child.killed) child.kill('SIGINT');
  };
  const { status, stdout } = await waitForProcessResult(child);
  expect(status).toBe(2);
  expect(stdout).toContain(`${site.origin}/b [not-fetched]`);
});

test('compares a baseline from another origin by path, using its resolved start URL, and sends that origin no request', async () => {
  await using baselineSite = await startTestServer(createHealthyRoutes());
  await using site = await startTestServer({ ...createHealthyRoutes(), '/b': { status: 404 } });
  const pages = [
    { url: 'http://tea.localhost:1/', index: 'no', via: 'start', redirectsTo: `${baselineSite.origin}/` },
    ...[`${baselineSite.origin}/`, `${baselineSite.origin}/b`, 'http://shop.localhost:1/a'].map((url) => ({
      url,
      index: 'yes',
    })),
  ];
  expect(await runGate(site.origin, await writeTempFile(buildReportJson([], { pages })))).toEqual({
    status: 1,
    lost: ['/b client-error'],
    unknown: ['http://shop.localhost:1/a not-fetched'],
  });
  expect(baselineSite.getPaths()).toEqual([]);
});

test('reports every page as lost if the site redirects to the baseline origin', async () => {
  await using baselineSite = await startTestServer(createHealthyRoutes());
  await using site = await startTestServer({ '*': ({ path }) => createRedirectResponse(baselineSite.origin + path) });
  expect((await runGate(site.origin, await writeBaseline(baselineSite.origin))).lost).toHaveLength(3);
});

test.each([
  ['', 'is empty'],
  [buildReportJson(['http://a.test/']).slice(0, 50), 'is cut off'],
  ['url,status', 'is not JSON'],
  ['{"name":"x"}', 'is not a Crawlsight report'],
  [buildReportJson(['ftp://a.test/']), 'pages.0.url'],
  [buildReportJson([], { pages: [{ url: 'http://a.test/', index: 'no' }] }), 'cannot detect a regression'],
  ['{"formatVersion":99}', 'newer Crawlsight'],
  [buildReportJson(['http://a.test/'], { bot: 'bingbot' }), 'was made for bingbot, not googlebot'],
])('rejects invalid baseline %# before any request', async (content, expectedMessage) => {
  await using site = await startTestServer(createHealthyRoutes());
  const { status, stderr } = await runCrawl(
    site.origin,
    '--baseline',
    await writeTempFile(content),
    '--bot',
    'googlebot',
  );
  expect([status, site.getPaths()]).toEqual([2, []]);
  expect(stderr).toContain(expectedMessage);
});

test.each(['check', 'crawl'])('%s --fail-on applies the severity threshold', async (command) => {
  await using site = await startTestServer({
    '/': createPageResponse('<p>Tea.</p>', { head: '<meta name="robots" content="noindx">' }),
  });
  expect((await runCli([command, site.origin, '--fail-on', 'error'])).status).toBe(0);
  const { status, stdout } = await runCli([command, site.origin, '--fail-on', 'warning', '--json']);
  expect([status, JSON.parse(stdout).gate.failOn.findings]).toEqual([1, ['directive-unknown']]);
});

test.each<[string, Routes[string]]>([
  ['a firewall', CHALLENGE_RESPONSE],
  ['a password', { status: 401, headers: { 'WWW-Authenticate': 'Basic realm="staging"' } }],
  ['a sign-in page', createRedirectResponse('/login')],
  ['a server error', { status: 500 }],
  ['no response', (_, response) => void response.destroy()],
])('--fail-on does not pass when the start URL encounters %s', async (_, route) => {
  await using site = await startTestServer({
    '/': route,
    '/login': createPageResponse('<form><input type="password"></form>'),
  });
  for (const command of ['check', 'crawl']) {
    const { status, stdout } = await runCli([command, site.origin, '--fail-on', 'error', '--json']);
    expect(status).not.toBe(0);
    expect(JSON.parse(stdout).gate.failOn.startUnread).toBe(true);
  }
});

test('rechecks an unlinked baseline redirect and follows a new hop', async () => {
  await using site = await startTestServer({ ...createHealthyRoutes(), '/b': createRedirectResponse('/a') });
  const baselinePath = await writeTempFile((await runCrawl(site.origin, '--json')).stdout);
  Object.assign(site.routes, {
    '/': createPageResponse(renderLinks('/a')),
    '/b': createRedirectResponse('/hop'),
    '/hop': createRedirectResponse('/a'),
  });
  expect(await runGate(site.origin, baselinePath, '--max-pages', '1')).toEqual({ status: 0, lost: [], unknown: [] });
  site.routes['/b'] = { status: 404 };
  expect(await runGate(site.origin, baselinePath)).toEqual({ status: 1, lost: ['/b client-error'], unknown: [] });
});

test('a page limit makes the gate inconclusive without --allow-partial, and URLs not covered by the baseline are counted', async () => {
  await using site = await startTestServer(createHealthyRoutes());
  const baselinePath = await writeTempFile((await runCrawl(site.origin, '--json', '--max-pages', '2')).stdout);
  site.routes['/a'] = createPageResponse(`<p>A page.</p>${renderLinks('/new')}`);
  site.routes['/new'] = createPageResponse();
  for (const args of [
    ['--baseline', baselinePath],
    ['--fail-on', 'error', '--max-pages', '2'],
  ]) {
    const { status, stderr } = await runCrawl(site.origin, ...args);
    expect([status, stderr]).toEqual([2, expect.stringContaining('--allow-partial')]);
    expect((await runCrawl(site.origin, ...args, '--allow-partial')).status).toBe(0);
  }
  expect((await runCrawl(site.origin, '--baseline', baselinePath)).stdout).toContain(
    '2 URLs are unguarded: 1 without a verdict in the baseline, 1 not in the baseline.',
  );
});

test.each([
  createPageResponse('', { title: 'Tea' }),
  createPageResponse('<p>It is installed.</p>', { title: 'Welcome to nginx!' }),
])('--fail-on does not pass for empty or placeholder start page %#', async (route) => {
  await using site = await startTestServer({ '/': route });
  const { status, stdout } = await runCrawl(site.origin, '--fail-on', 'error', '--json');
  expect([status === 0, JSON.parse(stdout).gate.failOn.startUnread]).toEqual([false, true]);
});

test('a crawl that throws prints the stack trace and exits 2, with or without a gate', async () => {
  await using site = await startTestServer(createHealthyRoutes());
  const baselinePath = await writeTempFile(buildReportJson([`${site.origin}/`]));
  const frontierUrl = import.meta.resolve('../../../../src/crawler/frontier/frontier.ts');
  const source = `import { Frontier } from '${frontierUrl}';
    Frontier.prototype.dequeueUrl = function throwInjectedError() { throw new Error('Injected'); };`;
  const env = { NODE_OPTIONS: `--import=data:text/javascript,${encodeURIComponent(source)}` };
  for (const args of [[], ['--baseline', baselinePath]]) {
    const { status, stdout, stderr } = await runCli(['crawl', site.origin, '--pace', 'owner', ...args], '', env);
    expect([status, stderr]).toEqual([2, expect.stringMatching(/Error: Injected\s+at .*throwInjectedError/)]);
    expect(stdout).not.toContain('The gate passed');
  }
});
