import { mkdtempDisposable, readFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import {
  createPageResponse,
  createRedirectResponse,
  renderLinks,
  startTestServer,
} from '../../../sites/test-server.ts';
import { runCli } from '../run-cli.ts';

const SECRET = 'k7Qm2';

test.each(['check', 'crawl', 'list'])(
  '%s sends custom headers to one origin, and never prints them',
  async (command) => {
    await using otherSite = await startTestServer({ '/': createPageResponse() });
    await using site = await startTestServer({ '/': createRedirectResponse(`${otherSite.origin}/`) });
    const { status, stdout, stderr } = await runCli(
      [command, command === 'list' ? '-' : site.origin, '--json', '--header', `X-Key: ${SECRET}`],
      command === 'list' ? site.origin : '',
      { CRAWLSIGHT_HEADERS: `Cookie: a=${SECRET}\r\nx-key: replaced\n` },
    );
    expect(status).toBe(0);
    expect(new Set(site.requests.map(({ headers }) => `${String(headers['x-key'])} ${headers.cookie}`))).toEqual(
      new Set([`${SECRET} a=${SECRET}`]),
    );
    expect(otherSite.getPaths()).toContain('/');
    expect(JSON.stringify([otherSite.requests, stdout, stderr])).not.toContain(SECRET);
    expect(JSON.parse(stdout).customHeaders).toBe(true);
  },
);

test.each([
  [['--header', SECRET], {}, 'Invalid --header. Header 1 has no colon'],
  [['--header', 'X-Key:', SECRET], {}, 'has no value'],
  [['--header', 'Authorization:Bearer', SECRET], {}, 'Quote each header'],
  [[`--headers=X-Key: ${SECRET}`], {}, 'unknown option'],
  [['--header', `X-Key: ${SECRET}`, '--verbose'], {}, "unknown option '--verbose'"],
  [['--header', `Authorization: ${SECRET}`, '--user', 'ann'], {}, 'Basic auth sets the Authorization header'],
  [[], { CRAWLSIGHT_HEADERS: `A: b\n${SECRET}` }, 'Invalid CRAWLSIGHT_HEADERS. Header 2'],
  [['--ignore-noindex'], {}, 'add --pace owner'],
  [['--user-agent', 'bot'], {}, 'add --pace owner'],
  [
    ['--user-agent', 'bot', '--pace', 'owner', '--bot', 'bytespider'],
    {},
    'No published user agent is known for Bytespider',
  ],
])('crawl %j with %j is rejected before any request', async (args, env, expectedMessage) => {
  await using site = await startTestServer();
  const { status, stderr } = await runCli(['crawl', site.origin, ...args], '', env);
  expect({ status, stderr }).toEqual({ status: 2, stderr: expect.stringContaining(expectedMessage) });
  expect(stderr).not.toContain(SECRET);
  expect(site.requests).toEqual([]);
});

test('every export states the ignored noindex, none holds a header, and the run file keeps the settings', async () => {
  await using directory = await mkdtempDisposable(join(tmpdir(), 'crawlsight-'));
  await using site = await startTestServer({
    '/': createPageResponse(renderLinks('/gone'), { headers: { 'X-Robots-Tag': 'none' } }),
  });
  const formats = ['html', 'csv', 'links', 'json', 'markdown', 'sitemap', 'run'];
  const getPath = (format: string) => join(directory.path, format);
  const options = ['--pace', 'owner', '--ignore-noindex', '--user-agent', 'bot', '--header', `X-Key: ${SECRET}`];
  const saveOptions = formats.flatMap((format) => [`--save-${format}`, getPath(format)]);
  const { stdout } = await runCli(['crawl', site.origin, ...options, ...saveOptions]);
  expect(stdout).toContain('noindex and nofollow were ignored');
  for (const format of formats) {
    const bytes = await readFile(getPath(format));
    const content = String(format === 'run' ? gunzipSync(bytes) : bytes);
    expect(content, format).toMatch(/nofollow were ignored|Ignored Directives|"ignoreNoindex": ?true/);
    expect(content, format).not.toContain(SECRET);
  }
  const report = await runCli(['report', getPath('run'), '--bot', 'bingbot']);
  expect(report.stdout).toMatch(/nofollow were ignored.*sent with Googlebot’s user agent/s);
  expect(report.stdout).not.toContain('as Bingbot');
});
