import { mkdtempDisposable, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterEach, expect, test, vi } from 'vitest';
import {
  checkPage,
  checkUrlList,
  CrawlsightError,
  crawlSite,
  createRobotsMatcher,
  openRun,
} from '../../../src/api/index.ts';
import { createPageResponse, createRedirectResponse, renderLinks, startTestServer } from '../../sites/test-server.ts';
import { runCli } from '../cli/run-cli.ts';

const NOINDEX = '<meta name="robots" content="noindex">';
const createRoutes = () => ({
  '/': createPageResponse(`<p>Home</p>${renderLinks('/a', '/old')}`),
  '/a': createPageResponse('<p>Assam</p>'),
  '/old': createRedirectResponse('/a'),
});

afterEach(() => void vi.restoreAllMocks());

test('returns the reports that the command line prints', async () => {
  await using site = await startTestServer(createRoutes());
  const readCliReport = async (args, input = '') => JSON.parse((await runCli([...args, '--json'], input)).stdout);
  const url = `${site.origin}/old`;
  expect(await checkPage(url, { bot: 'bingbot' })).toEqual(await readCliReport(['check', url, '--bot', 'bingbot']));
  expect(await crawlSite(site.origin, { pace: 'owner', maxPages: 5 })).toEqual(
    await readCliReport(['crawl', site.origin, '--pace', 'owner', '--max-pages', '5']),
  );
  expect(await checkUrlList([url], { pace: 'owner' })).toEqual(
    await readCliReport(['list', '-', '--pace', 'owner'], url),
  );
});

test('a failed gate resolves, prints nothing and changes no process state', async () => {
  await using directory = await mkdtempDisposable(join(tmpdir(), 'crawlsight-library-'));
  await using site = await startTestServer(createRoutes());
  const getProcessState = () => [process.exitCode, ...['SIGINT', 'SIGTERM'].map((name) => process.listenerCount(name))];
  const initialState = getProcessState();
  const writeSpies = [vi.spyOn(process.stdout, 'write'), vi.spyOn(process.stderr, 'write')];
  const [baseline, saveRun] = ['baseline.json', 'run.crawlsight'].map((name) => join(directory.path, name));

  const report = await crawlSite(site.origin, { pace: 'owner', saveRun });
  expect(await openRun(saveRun!)).toEqual(report);
  await writeFile(baseline!, JSON.stringify(report));
  site.routes['/a'] = createPageResponse('<p>Assam</p>', { head: NOINDEX });
  const { gate } = await crawlSite(site.origin, { pace: 'owner', baseline });

  expect(gate).toMatchObject({ result: 'failed', baseline: { lost: [{ url: `${site.origin}/a` }] } });
  expect(getProcessState()).toEqual(initialState);
  for (const spy of writeSpies) expect(spy).not.toHaveBeenCalled();
});

test('emits progress, and rejects with the reason of an aborted signal', async () => {
  await using site = await startTestServer({
    '*': ({ path }) => createPageResponse(renderLinks(`${path}a`, `${path}b`)),
  });
  const controller = new AbortController();
  const reason = new Error('cancelled');
  const onProgress = ({ fetchedCount }) => fetchedCount > 0 && controller.abort(reason);
  await expect(crawlSite(site.origin, { signal: controller.signal, onProgress })).rejects.toBe(reason);
  expect(site.requests.length).toBeLessThan(100);
  await expect(checkPage(site.origin, { signal: controller.signal })).rejects.toBe(reason);
});

test('rejects with an exception from onProgress', async () => {
  await using site = await startTestServer(createRoutes());
  const error = new Error('listener failed');
  const onProgress = () => {
    throw error;
  };
  await expect(crawlSite(site.origin, { pace: 'owner', onProgress })).rejects.toBe(error);
});

test.each([
  [{ maxPages: 0 }, 'Invalid --max-pages'],
  [{ pace: 'fast' }, 'Invalid --pace'],
  [{ failOn: 'info' }, 'Invalid --fail-on'],
  [{ user: 'ci' }, 'requires `password`'],
  [{ bot: 'google-extended' }, 'never crawls'],
  [{ quietHours: '9-17' }, 'two different times'],
])('rejects the options %j before any request', async (options, message) => {
  await using site = await startTestServer(createRoutes());
  const error = await crawlSite(site.origin, options as object).catch((reason) => reason);
  expect(error).toBeInstanceOf(CrawlsightError);
  expect(error.message).toContain(message);
  expect(site.requests).toEqual([]);
});

test('matches URLs and paths against a robots.txt', () => {
  const matchUrl = createRobotsMatcher('User-agent: gptbot\nDisallow: /café\n', { bot: 'gptbot' });
  expect(['https://a.test/café/menu', '/tea', 'index.html'].map(matchUrl)).toEqual([
    { result: 'blocked', lineNumber: 2 },
    { result: 'allowed', lineNumber: 0 },
    { result: 'invalid', lineNumber: 0 },
  ]);
});
