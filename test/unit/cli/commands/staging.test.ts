import { mkdtempDisposable, readFile, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import type { Report } from '../../../../src/core/formats/json-report.ts';
import {
  createPageResponse,
  createRedirectResponse,
  createTextResponse,
  createUrlsetResponse,
  renderLinks,
  type ResponseSpec,
  startTestServer,
} from '../../../sites/test-server.ts';
import { runCli } from '../run-cli.ts';

const PASSWORD = 'sécret:42';
const TOKEN = Buffer.from(`ann:${PASSWORD}`).toString('base64');
const runCliAuthenticated = (args: string[], input = '', password = PASSWORD) =>
  runCli([...args, '--user', 'ann'], input, { CRAWLSIGHT_PASSWORD: password });
const serveProtectedSite = (responses: Record<string, ResponseSpec>) =>
  startTestServer({
    '*': ({ headers, path }) =>
      headers.authorization === `Basic ${TOKEN}`
        ? (responses[path] ?? { status: 404 })
        : { status: 401, headers: { 'WWW-Authenticate': 'Basic realm="staging"' } },
  });
const createTempDirectory = () => mkdtempDisposable(join(tmpdir(), 'crawlsight-'));
const parsePageReasons = (stdout: string) =>
  (JSON.parse(stdout) as Report).pages.map(({ url, reason }) => `${url} ${reason}`);

test.each(['check', 'crawl', 'list'])(
  '%s sends the password to only one origin, and never prints it',
  async (command) => {
    await using otherSite = await startTestServer({ '/': createPageResponse() });
    await using site = await serveProtectedSite({ '/': createRedirectResponse(`${otherSite.origin}/`) });
    const args = [command, command === 'list' ? '-' : site.origin];
    const input = command === 'list' ? `${site.origin}/` : '';
    const { status, stdout, stderr } = await runCliAuthenticated([...args, '--json'], input);
    expect(status).toBe(0);
    expect(otherSite.getPaths()).toContain('/');
    expect(otherSite.requests.filter(({ headers }) => headers.authorization)).toEqual([]);
    expect(stdout + stderr).not.toMatch(new RegExp(`${PASSWORD}|${TOKEN}`));
    const wrongPasswordResult = await runCliAuthenticated(args, input, 'guess');
    expect(wrongPasswordResult).toEqual({
      status: 2,
      stdout: '',
      stderr: expect.stringContaining('rejected the user name or password'),
    });
    expect((await runCli(args, input)).stderr).toContain('asks for a password. Give --user NAME');
  },
);

test('a password in an argument is neither sent nor printed', async () => {
  await using site = await serveProtectedSite({ '/': createPageResponse() });
  const host = `127.0.0.1:${site.port}`;
  for (const args of [
    [`http://ann:hunter2@${host}`],
    [`ann:hunter2@${host}`],
    [`http://ann:hunter2/#@${host}`],
    [site.origin, '--user', 'ann:hunter2'],
  ]) {
    const { stdout, stderr } = await runCli(['check', ...args]);
    expect(stderr).not.toBe('');
    expect(stdout + stderr).not.toContain('hunter2');
  }
  expect(site.requests.filter(({ headers }) => headers.authorization)).toEqual([]);
});

test('a robots.txt draft requires --pace owner, and every output reports its use', async () => {
  await using directory = await createTempDirectory();
  const [draftPath, htmlPath] = [join(directory.path, 'robots.txt'), join(directory.path, 'report.html')];
  await writeFile(draftPath, '\ufeffUser-agent: *\r\nDisallow: /a');
  await using site = await serveProtectedSite({
    '/robots.txt': createTextResponse('User-agent: *\nDisallow: /'),
    '/': createPageResponse(renderLinks('/a')),
  });
  const args = ['crawl', site.origin, '--robots-draft', draftPath];
  expect([(await runCliAuthenticated(args)).status, site.getPaths()]).toEqual([2, []]);
  const { stdout, stderr } = await runCliAuthenticated([...args, '--pace', 'owner', '--json', '--save-html', htmlPath]);
  expect(parsePageReasons(stdout)).toEqual([`${site.origin}/ indexable`, `${site.origin}/a robots-blocked`]);
  expect(JSON.parse(stdout).robotsDraft).toBe(true);
  expect(stderr).toContain('A draft robots.txt was used');
  expect(await readFile(htmlPath, 'utf8')).toContain('follow a draft');
  expect(await readFile(htmlPath, 'utf8')).not.toContain(PASSWORD);
});

test.each([
  ['UTF-16', Buffer.from('\ufeffUser-agent: *\r\nDisallow: /a', 'utf16le'), 'robots-encoding'],
  ['U+FEFF', Buffer.from('\ufeff\ufeffUser-agent: *\nDisallow: /a'), 'robots-syntax'],
])(
  'a draft with an encoding error is parsed as search engines would parse it: %s',
  async (expectedMessage, bytes, finding) => {
    await using directory = await createTempDirectory();
    const draftPath = join(directory.path, 'robots.txt');
    await writeFile(draftPath, bytes);
    await using site = await startTestServer({
      '/': createPageResponse(renderLinks('/a')),
      '/a': createPageResponse(),
    });
    const { stdout, stderr } = await runCli([
      'crawl',
      site.origin,
      '--robots-draft',
      draftPath,
      '--pace',
      'owner',
      '--json',
    ]);
    expect(parsePageReasons(stdout)).toContain(`${site.origin}/a indexable`);
    expect((JSON.parse(stdout) as Report).findings.map(({ id }) => id)).toContain(finding);
    expect(stderr).toContain(expectedMessage);
  },
);

test('a draft with a path in a legacy encoding is rejected before any request', async () => {
  await using directory = await createTempDirectory();
  const draftPath = join(directory.path, 'robots.txt');
  await writeFile(draftPath, '# Größe\nUser-agent: *\nDisallow: /café', 'latin1');
  await using site = await startTestServer();
  const { status, stderr } = await runCli(['crawl', site.origin, '--robots-draft', draftPath, '--pace', 'owner']);
  expect([status, site.getPaths()]).toEqual([2, []]);
  expect(stderr).toContain('line 3: The path is not UTF-8');
});

test('the production origin is mapped to the resolved start origin, and receives no request', async () => {
  await using production = await startTestServer();
  const createProductionCanonicalPage = (path: string, body?: string) =>
    createPageResponse(body, { head: `<base href="${production.origin}/"><link rel="canonical" href="${path}">` });
  await using site = await startTestServer({
    '/robots.txt': createTextResponse(`Sitemap: ${production.origin}/map.xml`),
    '/map.xml': createUrlsetResponse([`${production.origin}/b`]),
    '/': createProductionCanonicalPage('/', renderLinks('a')),
    '/a': createRedirectResponse(`${production.origin}/b`),
    '/b': createProductionCanonicalPage('/b'),
  });
  await using redirectingSite = await startTestServer({ '/': createRedirectResponse(`${site.origin}/`) });
  const { stdout } = await runCli([
    'crawl',
    redirectingSite.origin,
    '--pace',
    'owner',
    '--production',
    production.origin,
    '--json',
  ]);
  expect(parsePageReasons(stdout).slice(1)).toEqual(
    ['/ indexable', '/a redirect', '/b indexable'].map((row) => site.origin + row),
  );
  expect(JSON.parse(stdout).pages.at(-1).inSitemap).toBe(true);
  const checkResult = await runCli(['check', `${site.origin}/a`, '--production', production.origin, '--json']);
  expect(parsePageReasons(checkResult.stdout)).toContain(`${site.origin}/b indexable`);
  expect(production.getPaths()).toEqual([]);
});

test('reports a start URL that redirects to a sign-in provider', async () => {
  await using site = await startTestServer({ '/': createRedirectResponse('http://id.localhost:1/login', 302) });
  const { stdout } = await runCli(['crawl', site.origin]);
  expect(stdout).toContain('sends no cookies');
  expect(stdout).toContain('It redirects to a sign-in page: http://id.localhost:1/login');
});
