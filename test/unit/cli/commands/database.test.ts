import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempDisposable, readdir, readFile, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { crawlSite, openRun, resumeCrawl } from '../../../../src/api/index.ts';
import {
  createPageResponse,
  createRedirectResponse,
  createUrlsetResponse,
  renderLinks,
  type Routes,
  startTestServer,
} from '../../../sites/test-server.ts';
import { MAIN_PATH, runCli, startCli, waitForProcessResult } from '../run-cli.ts';

const PAGE_COUNT = 1000;
const CRAWL_FLAGS = ['--pace', 'owner', '--max-pages', '2000', '--json'];
const createDirectory = () => mkdtempDisposable(join(tmpdir(), 'crawlsight-database-'));

/** Serves a binary tree of pages with a broken link, a redirect and an orphan. `onRequest` is called for each page. */
async function startTreeSite(onRequest: () => unknown = () => {}) {
  const routes: Routes = {
    '/': createPageResponse(renderLinks('/1', '/gone', '/old')),
    '/old': createRedirectResponse('/2'),
    '/orphan': createPageResponse('<p>No page links here.</p>'),
  };
  for (let index = 1; index < PAGE_COUNT; index++) {
    const links = renderLinks(
      ...[2 * index, 2 * index + 1].filter((child) => child < PAGE_COUNT).map((child) => `/${child}`),
    );
    routes[`/${index}`] = async () => {
      await onRequest();
      return createPageResponse(`<p>Tea number ${index}.</p>${links}`, { title: `Tea ${Math.min(index, 990)}` });
    };
  }
  const site = await startTestServer(routes);
  site.routes['/sitemap.xml'] = createUrlsetResponse([`${site.origin}/`, `${site.origin}/orphan`]);
  return site;
}

test('a crawl that is killed at 20 random moments gives the report of an undisturbed one', async () => {
  let killChild = () => {};
  await using site = await startTreeSite(() => killChild());
  await using directory = await createDirectory();
  const path = join(directory.path, 'crawl.db');
  const { stdout: expectedReport } = await runCli(['crawl', site.origin, ...CRAWL_FLAGS]);
  const undisturbedCount = site.requests.length;
  const moments = await fc.sample(fc.tuple(fc.integer({ min: 1, max: 12 }), fc.integer({ min: 0, max: 3 })), {
    numRuns: 20,
    seed: 15,
  });
  for (const [index, [requestCount, delayMs]] of moments.entries()) {
    const child = startCli(
      index === 0 ? ['crawl', site.origin, ...CRAWL_FLAGS, '--database', path] : ['crawl', '--resume', path],
    );
    let remainingCount = requestCount;
    killChild = () => {
      if (--remainingCount === 0) setTimeout(() => child.kill('SIGKILL'), delayMs);
    };
    expect((await once(child, 'close'))[1]).toBe('SIGKILL');
  }
  killChild = () => {};
  expect(JSON.parse((await runCli(['report', path, '--json'])).stdout).complete).toBe(false);
  expect(await runCli(['crawl', '--resume', path, '--json'])).toMatchObject({ status: 0, stdout: expectedReport });
  expect((await runCli(['report', path, '--json'])).stdout).toBe(expectedReport);
  // Each kill loses at most the 6 pages and the sitemap that are in flight.
  expect(site.requests.length - 2 * undisturbedCount).toBeLessThanOrEqual(20 * 7);
  expect(await readdir(directory.path)).toEqual(['crawl.db']);
});

test('a crawl continues after its file could not grow', async () => {
  await using site = await startTreeSite();
  await using directory = await createDirectory();
  const path = join(directory.path, 'crawl.db');
  const command = [process.execPath, MAIN_PATH, 'crawl', site.origin, ...CRAWL_FLAGS, '--database', path];
  const result = await waitForProcessResult(spawn('bash', ['-c', 'ulimit -f 400; exec "$@"', 'bash', ...command]));
  expect(result).toMatchObject({ status: 1, stderr: expect.stringContaining('continue with --resume') });
  expect(await resumeCrawl(path)).toEqual(await crawlSite(site.origin, { pace: 'owner', maxPages: 2000 }));
});

test('a resumed crawl goes past its page limit, saves a run file, and answers the documented queries', async () => {
  await using site = await startTreeSite();
  await using directory = await createDirectory();
  const [path, saveRun] = [join(directory.path, 'crawl.db'), join(directory.path, 'crawl.crawlsight')];
  expect((await crawlSite(site.origin, { pace: 'owner', maxPages: 10, database: path })).complete).toBe(false);
  const report = await resumeCrawl(path, { maxPages: 2000, saveRun });
  expect(report.complete).toBe(true);
  expect(await openRun(saveRun)).toEqual(report);
  expect(await crawlSite(site.origin, { pace: 'owner', maxPages: 2000, since: path })).toEqual(report);

  const manual = await readFile(join(import.meta.dirname, '../../../../docs/database.md'), 'utf8');
  using database = new DatabaseSync(path, { readOnly: true });
  const [errors, titles, slowest] = Array.from(manual.matchAll(/```sql\n(.*?)```/gs), ([, query]) =>
    database.prepare(query!).all(),
  );
  expect(errors).toEqual([{ page: `${site.origin}/`, link: `${site.origin}/gone`, status: 404 }]);
  expect(titles![0]).toEqual({ title: 'Tea 990', page_count: 10 });
  expect(slowest).toHaveLength(20);
});

test('a file that is in use is refused, in this process and in another', async () => {
  const [requested, released] = [Promise.withResolvers<void>(), Promise.withResolvers<void>()];
  await using site = await startTreeSite(() => (requested.resolve(), released.promise));
  await using directory = await createDirectory();
  const path = join(directory.path, 'crawl.db');
  const crawl = crawlSite(site.origin, { pace: 'owner', maxPages: 10, database: path });
  await requested.promise;
  await expect(resumeCrawl(path)).rejects.toThrow('is in use');
  await expect(openRun(path)).rejects.toThrow('is in use');
  for (const args of [
    ['crawl', '--resume', path],
    ['report', path],
  ])
    expect(await runCli(args)).toMatchObject({ status: 2, stderr: expect.stringContaining('is in use') });
  released.resolve();
  expect(await crawl).toEqual(await openRun(path));
});

const runSql = (sql: string) => (path: string) => {
  using database = new DatabaseSync(path);
  database.exec(sql);
};

test.each<[string, string, (path: string) => unknown]>([
  ['a text file', 'not a Crawlsight', (path) => writeFile(path, 'url,status\n')],
  ['the database of another program', 'not a Crawlsight', runSql('PRAGMA application_id = 7')],
  ['a newer database', 'version 2, which is newer', runSql('PRAGMA user_version = 2')],
  ['a truncated database', 'is damaged', async (path) => writeFile(path, (await readFile(path)).subarray(0, 9000))],
  ['a database without a table', 'is damaged', runSql('DROP TABLE batches')],
  ['a database with an invalid record', 'is damaged', runSql(`UPDATE pages SET record = '{}'`)],
  ['a database that lacks URLs', 'is damaged', runSql('DELETE FROM urls WHERE id = 2')],
])('%s is refused and left unchanged', async (_, message, changeFile) => {
  await using site = await startTreeSite();
  await using directory = await createDirectory();
  const path = join(directory.path, 'crawl.db');
  await crawlSite(site.origin, { pace: 'owner', maxPages: 5, database: path });
  await changeFile(path);
  const bytes = await readFile(path);
  await expect(resumeCrawl(path)).rejects.toThrow(message);
  await expect(openRun(path)).rejects.toThrow(message);
  await expect(crawlSite(site.origin, { database: path })).rejects.toThrow('already exists');
  expect((await readFile(path)).equals(bytes)).toBe(true);
  expect(await readdir(directory.path)).toEqual(['crawl.db']);
});

test('credentials are not stored, and a resumed crawl refuses missing ones, stored settings and itself as an output', async () => {
  await using site = await startTreeSite();
  await using directory = await createDirectory();
  const path = join(directory.path, 'crawl.db');
  const credentials = { user: 'ann', password: 'kettle-42', header: 'X-Key: sencha-17' };
  await crawlSite(site.origin, { pace: 'owner', maxPages: 3, database: path, ...credentials });
  await expect(resumeCrawl(path)).rejects.toThrow('Give --user again');
  await expect(resumeCrawl(path, { ...credentials, header: [] })).rejects.toThrow('Give --header again');
  await expect(resumeCrawl(path, { ...credentials, saveCsv: path })).rejects.toThrow('is the input');
  expect((await runCli(['crawl', '--resume', path, '--pace', 'polite'])).stderr).toContain('takes no --pace');
  await resumeCrawl(path, { ...credentials, maxPages: 6 });
  expect(site.requests.at(-1)!.headers['x-key']).toBe('sencha-17');
  expect(await readFile(path, 'latin1')).not.toMatch(/kettle-42|sencha-17/);
});

test('a site that is not reached leaves no database', async () => {
  await using site = await startTestServer({ '/robots.txt': (_, response) => void response.destroy() });
  await using directory = await createDirectory();
  const options = { pace: 'owner', database: join(directory.path, 'crawl.db') } as const;
  await expect(crawlSite(site.origin, options)).rejects.toThrow('was not reached');
  expect(await readdir(directory.path)).toEqual([]);
});
