import { once } from 'node:events';
import { mkdtempDisposable, readdir, readFile, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { createPageResponse, createTextResponse, renderLinks, startTestServer } from '../../../sites/test-server.ts';
import { runCli, startCli, waitForProcessResult } from '../run-cli.ts';

const runCrawl = (url: string, ...args: string[]) => runCli(['crawl', url, '--pace', 'owner', ...args]);
const createTempDirectory = () => mkdtempDisposable(join(tmpdir(), 'crawlsight-'));
const filterPagePaths = (paths: string[]) => paths.filter((path) => !/robots|sitemap/.test(path)).sort();
const formatTimeFromNow = (hours: number) => new Date(Date.now() + hours * 3_600_000).toTimeString().slice(0, 5);

test.each([
  ['--scope folder', '/a/ /a/b /a/c /a/ch%C3%A1 /a/x.pdf'],
  ['--max-depth 1', '/a/ /a/b /a/ch%C3%A1 /a/x.pdf /out'],
  ['--max-depth 0', '/a/'],
  ['--exclude /out --exclude *.pdf$ --exclude /a/chá', '/a/ /a/b /a/c'],
  [`--quiet-hours ${formatTimeFromNow(3)}-${formatTimeFromNow(4)}`, '/a/ /a/b /a/c /a/ch%C3%A1 /a/x.pdf /out'],
])('requests the expected pages with option set %#', async (args, expected) => {
  await using site = await startTestServer({
    '/a/': createPageResponse(renderLinks('b', 'x.pdf', 'chá', '/out')),
    '/a/b': createPageResponse(renderLinks('c')),
  });
  expect((await runCrawl(`${site.origin}/a/`, ...args.split(' '))).status).toBe(0);
  expect(filterPagePaths(site.getPaths()).join(' ')).toBe(expected);
});

test('--scope domain includes a subdomain and applies its robots.txt', async () => {
  await using site = await startTestServer({
    '/robots.txt': ({ origin }) => createTextResponse(origin.includes('shop.') ? 'User-agent: *\nDisallow: /b' : ''),
  });
  const [homeOrigin, shopOrigin] = ['tea.localhost', 'shop.tea.localhost'].map((host) => `http://${host}:${site.port}`);
  site.routes['/'] = createPageResponse(renderLinks(`${shopOrigin}/a`, `${shopOrigin}/b`));
  await runCrawl(homeOrigin!, '--scope', 'domain');
  expect(filterPagePaths(site.getPaths())).toEqual(['/', '/a']);
});

test('sends no request during quiet hours, and prints the reason for the wait', async () => {
  await using site = await startTestServer({ '/': createPageResponse() });
  const child = startCli(['crawl', site.origin, '--quiet-hours', `${formatTimeFromNow(-2)}-${formatTimeFromNow(2)}`]);
  expect(String((await once(child.stderr, 'data'))[0])).toContain('quiet hours. The crawl starts in');
  await setTimeout(500);
  child.kill('SIGINT');
  expect((await waitForProcessResult(child)).status).not.toBe(0);
  expect(site.getPaths()).toEqual([]);
});

test('counts external URLs by domain, and --suffix filters the domains', async () => {
  await using site = await startTestServer({
    '/': createPageResponse(renderLinks('http://a.tea.test/', 'http://b.tea.test/', 'http://x.example/')),
  });
  expect((await runCrawl(site.origin)).stdout).toContain('not crawled\n  tea.test (2 URLs)\n  x.example (1 URL)\n');
  expect((await runCrawl(site.origin, '--suffix', '.example')).stdout).toContain('not crawled\n  x.example (1 URL)\n');
});

test.each([
  ['--exclude search', 'starts with / or *'],
  ['--quiet-hours 9-17', 'two different times'],
  ['--quiet-hours 09:00-09:00', 'two different times'],
  ['--suffix a/b', 'domain suffixes'],
  ['--suffix br --json', 'text report'],
  ['--save-csv DIR', 'it is a directory'],
  ['--save-html DIR/a --save-csv DIR/none/a', 'its directory does not exist'],
  ['--save-html DIR/a --save-csv DIR/./a', 'two exports'],
])('rejects %s before any request', async (args, message) => {
  await using site = await startTestServer();
  await using directory = await createTempDirectory();
  const result = await runCrawl(site.origin, ...args.split(' ').map((arg) => arg.replace('DIR', directory.path)));
  expect(result).toEqual({ status: 2, stdout: '', stderr: expect.stringContaining(message) });
  expect([site.getPaths(), await readdir(directory.path)]).toEqual([[], []]);
});

test('a rejected sitemap export preserves the existing file and does not affect other exports', async () => {
  await using site = await startTestServer({ '/': createPageResponse(renderLinks('/a')), '/a': createPageResponse() });
  await using directory = await createTempDirectory();
  const readExport = (id: string) => readFile(join(directory.path, id), 'utf8');
  const saveArgs = ['html', 'csv', 'json', 'markdown', 'sitemap'].flatMap((id) => [
    `--save-${id}`,
    join(directory.path, id),
  ]);
  await writeFile(join(directory.path, 'sitemap'), 'earlier');
  const partialResult = await runCrawl(site.origin, '--max-pages', '1', '--json', ...saveArgs);
  expect(partialResult).toMatchObject({
    status: 1,
    stdout: await readExport('json'),
    stderr: expect.stringContaining('complete crawl'),
  });
  expect(await readExport('sitemap')).toBe('earlier');
  expect(await readExport('csv')).toContain(`${site.origin}/a`);
  for (const id of ['html', 'markdown']) expect(await readExport(id)).toContain('partial');

  expect((await runCrawl(site.origin, ...saveArgs)).status).toBe(0);
  expect(await readExport('sitemap')).toContain(`<loc>${site.origin}/a</loc>`);
});
