import { mkdtempDisposable, readFile, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { crawlSite, openRun } from '../../../src/api/index.ts';
import { createPageResponse, renderLinks, startTestServer } from '../../sites/test-server.ts';
import { runCli } from '../cli/run-cli.ts';

const CRAWL_OPTIONS = { pace: 'owner', render: 'never' } as const;

async function writeClicksFile(directory: string, origin: string, clicksByPath: Record<string, number>) {
  const path = join(directory, 'Pages.csv');
  const lines = Object.entries(clicksByPath).map(([urlPath, clicks]) => `${new URL(urlPath, origin).href},${clicks}`);
  await writeFile(path, ['Top pages,Clicks', ...lines].join('\n'));
  return path;
}

test('a crawl fetches the imported URLs that it may, and its run file and exports hold the data', async () => {
  await using directory = await mkdtempDisposable(join(tmpdir(), 'crawlsight-'));
  await using site = await startTestServer({
    '/': createPageResponse('<p>Home</p>'),
    '/unlinked': createPageResponse(`<p>Unlinked</p>${renderLinks('/child')}`),
    '/child': createPageResponse('<p>Child</p>'),
  });
  const tokenPath = '/reset?token=9f8e7d6c5b4a39281706f5e4d3c2b1a0';
  const clicksByPath = { '/unlinked': 3, '/gone': 42, '/logout': 2, [tokenPath]: 1, '/private/a': 1 };
  const searchConsole = [await writeClicksFile(directory.path, site.origin, clicksByPath)];
  const [saveRun, saveHtml, saveMarkdown] = ['run', 'a.html', 'a.md'].map((name) => join(directory.path, name));
  const options = { ...CRAWL_OPTIONS, searchConsole, exclude: ['/private'], saveRun, saveHtml, saveMarkdown };
  const report = await crawlSite(site.origin, options);
  const fetchedPaths = report.pages.filter(({ status }) => status).map(({ url }) => new URL(url).pathname);
  expect(fetchedPaths).toEqual(['/', '/child', '/gone', '/unlinked']);
  expect(report.complete).toBe(true);
  expect(JSON.stringify(report)).not.toContain('9f8e7d6c');
  expect(report.findings[0]).toMatchObject({ id: 'traffic-page-non-indexable', clicksAtRisk: 42 });
  expect(await openRun(saveRun!)).toEqual(report);
  const { stdout } = await runCli(['report', saveRun!]);
  for (const text of [stdout, await readFile(saveHtml!, 'utf8'), await readFile(saveMarkdown!, 'utf8')]) {
    expect(text).toContain('42 clicks at risk');
    expect(text).toContain('Search Console lists 5 URLs');
  }
});

test('imported URLs take half of a small page budget, most clicks first, and a report requests none', async () => {
  await using directory = await mkdtempDisposable(join(tmpdir(), 'crawlsight-'));
  await using site = await startTestServer({ '/': createPageResponse(renderLinks('/a', '/b', '/c', '/d')) });
  const searchConsole = [await writeClicksFile(directory.path, site.origin, { '/1': 1, '/2': 2, '/3': 3, '/4': 4 })];
  const report = await crawlSite(site.origin, { ...CRAWL_OPTIONS, searchConsole, maxPages: 4 });
  const fetchedPaths = report.pages.filter(({ status }) => status).map(({ url }) => new URL(url).pathname);
  expect(fetchedPaths).toEqual(['/', '/a', '/3', '/4']);
  expect(report.complete).toBe(false);

  const saveRun = join(directory.path, 'run');
  await crawlSite(site.origin, { ...CRAWL_OPTIONS, saveRun });
  const { pages, complete } = await openRun(saveRun, { searchConsole });
  expect(pages.at(-1)).toMatchObject({ url: `${site.origin}/4`, clicks: 4, reason: 'not-fetched', via: 'list' });
  expect(complete).toBe(true);
});
