import { expect, test } from 'vitest';
import type { Report } from '../../../../src/core/formats/json-report.ts';
import { createPageResponse, createTextResponse, renderLinks, startTestServer } from '../../../sites/test-server.ts';
import { runCli, startCli, waitForProcessResult } from '../run-cli.ts';

const parseReport = (stdout: string) => JSON.parse(stdout) as Report;

test('check accepts a URL without a scheme, and prints the verdict with its evidence', async () => {
  await using site = await startTestServer({
    '/a': createPageResponse(),
    '/robots.txt': createTextResponse('User-agent: *\nDisallow: /a'),
  });
  const { status, stdout, stderr } = await runCli(['check', `127.0.0.1:${site.port}/a#top`]);
  expect({ status, stderr }).toEqual({ status: 0, stderr: '' });
  expect(stdout.split('\n', 2)).toEqual([`${site.origin}/a`, expect.stringContaining('may not crawl')]);
  expect(stdout).toContain('Line 2: Disallow: /a');
});

test('escapes control characters from the site, and JSON preserves their values', async () => {
  const title = 'a\u009b2J\u202eb';
  await using site = await startTestServer({
    '/': createPageResponse(undefined, { title }),
    '/robots.txt': createTextResponse('User-agent: * #\u001b[2J\nAllow: /'),
  });
  const [textResult, jsonResult] = await Promise.all([
    runCli(['check', site.origin]),
    runCli(['check', site.origin, '--json']),
  ]);
  expect(textResult.stdout).toContain('#\\u001b[2J');
  expect((textResult.stdout + jsonResult.stdout).replaceAll('\n', '')).not.toMatch(/[\p{Cc}\u202e]/u);
  expect(parseReport(jsonResult.stdout).pages[0]!.title).toBe(title);
});

test('an action URL is requested only with --fetch-anyway', async () => {
  await using site = await startTestServer({ '/logout': createPageResponse() });
  expect((await runCli(['check', `${site.origin}/logout`])).stderr).toContain('--fetch-anyway');
  expect(site.getPaths()).not.toContain('/logout');
  expect((await runCli(['check', `${site.origin}/logout`, '--fetch-anyway'])).stdout).toContain('can index');
});

test.each(['check', 'crawl'])('%s prints no report when the site does not respond', async (command) => {
  await using site = await startTestServer({ '*': (_request, response) => void response.destroy() });
  const result = await runCli([command, site.origin, '--json']);
  expect(result).toEqual({ status: 2, stdout: '', stderr: expect.stringContaining('was not reached') });
});

test('crawl respects --max-pages, sends the From header and prints a deterministic report', async () => {
  await using site = await startTestServer({
    '/': createPageResponse(renderLinks('/a', '/b')),
    '/a': createPageResponse(),
    '/b': createPageResponse(),
  });
  const args = ['crawl', site.origin, '--pace', 'owner', '--max-pages', '2', '--from', 'me@site.test'];
  const { stdout } = await runCli([...args, '--json']);
  expect(parseReport(stdout)).toMatchObject({
    formatVersion: 1,
    start: `${site.origin}/`,
    complete: false,
    pages: [{ reason: 'indexable', depth: 0 }, { reason: 'indexable' }, { reason: 'not-fetched', status: null }],
  });
  expect(site.requests.at(-1)!.headers.from).toBe('me@site.test');
  expect((await runCli([...args, '--json'])).stdout).toBe(stdout);
  expect((await runCli(args)).stdout).toMatch(/can index 2 pages; 0 non-indexable, 1 not crawled\.\n.*partial/);
});

test.skipIf(process.platform === 'win32').each([
  ['crawl', '/slow'],
  ['check', '/sitemap.xml'],
])('SIGINT during %s prints a partial report', async (command, stalledPath) => {
  await using site = await startTestServer({ '/': createPageResponse(renderLinks('/slow')) });
  const child = startCli([command, site.origin, '--json']);
  site.routes[stalledPath] = () => void child.kill('SIGINT');
  const { status, stdout } = await waitForProcessResult(child);
  expect(status).toBe(0);
  expect(parseReport(stdout).complete).toBe(false);
  expect(parseReport(stdout).pages[0]!.reason).toBe('indexable');
});

test('a long Retry-After on robots.txt ends a crawl with a partial report', async () => {
  await using site = await startTestServer({ '/robots.txt': { status: 503, headers: { 'retry-after': '3600' } } });
  const { status, stdout, stderr } = await runCli(['crawl', site.origin, '--json']);
  expect([status, parseReport(stdout).complete, site.getPaths()]).toEqual([0, false, ['/robots.txt']]);
  expect(stderr).toContain('Retry-After');
});
