import { mkdtempDisposable, readFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Page } from 'puppeteer-core';
import { expect, test } from 'vitest';
import { startDemoSite } from '../sites/demo/demo-site.ts';
import { createPageResponse, createTextResponse, renderLinks, startTestServer } from '../sites/test-server.ts';
import { runCli } from '../unit/cli/run-cli.ts';
import { clickButton, expectAccessible, expectText, useExtension } from './popup-driver.ts';
import { clickViewLink, runCrawlAndOpenReport } from './report-harness.ts';

const getHarness = useExtension();

async function createDownloadDirectory() {
  const directory = await mkdtempDisposable(join(tmpdir(), 'crawlsight-'));
  const session = await getHarness().browser.target().createCDPSession();
  await session.send('Browser.setDownloadBehavior', { behavior: 'allow', downloadPath: directory.path });
  return directory;
}

async function downloadExport(tab: Page, formatLabel: string, path: string): Promise<string> {
  await clickButton(tab, `Download ${formatLabel}`);
  await expect.poll(() => readFile(path, 'utf8')).not.toBe('');
  return readFile(path, 'utf8');
}

/**
 * Removes the values that differ between two crawls from `content`: timestamps, durations and connection error codes,
 * which differ between Node and Chromium.
 */
const normalizeExport = (content: string) =>
  content.replace(/\d{4}-\d\d-\d\d \d\d:\d\d(?::\d\d)?|"\d+\.\d{3}"|\(E[A-Z_]+\)/g, '');

test('each download equals the file written by the CLI, and the HTML export is self-contained', async () => {
  await using site = await startDemoSite();
  // This route simulates a firewall, which would make the crawl partial.
  delete site.routes['/wholesale-stock'];
  await using directory = await createDownloadDirectory();
  const baseName = `127.0.0.1-${site.port}-googlebot`;
  const exportFiles = [
    ['html', 'HTML', `${baseName}.html`],
    ['csv', 'CSV', `${baseName}.csv`],
    ['links', 'links CSV', `${baseName}.links.csv`],
    ['json', 'JSON', `${baseName}.json`],
    ['markdown', 'Markdown', `${baseName}.md`],
    ['sitemap', 'sitemap.xml', 'sitemap.xml'],
  ] as const;
  const saveArgs = exportFiles.flatMap(([id]) => [`--save-${id}`, join(directory.path, id)]);
  expect(await runCli(['crawl', site.origin, '--pace', 'owner', ...saveArgs])).toMatchObject({ status: 0 });
  const tab = await runCrawlAndOpenReport(getHarness(), site.origin);
  await clickViewLink(tab, 'export');
  for (const [id, formatLabel, fileName] of exportFiles) {
    const downloaded = await downloadExport(tab, formatLabel, join(directory.path, fileName));
    expect(normalizeExport(downloaded), id).toBe(normalizeExport(await readFile(join(directory.path, id), 'utf8')));
  }
  await expectAccessible(tab);

  const htmlTab = await getHarness().browser.newPage();
  const events: string[] = [];
  htmlTab
    .on('request', (request) => events.push(request.url()))
    .on('console', (message) => events.push(message.text()));
  const fileUrl = pathToFileURL(join(directory.path, `${baseName}.html`)).href;
  await htmlTab.goto(fileUrl);
  expect(events).toEqual([fileUrl]);
  expect(await htmlTab.evaluate(() => [document.scripts.length, document.styleSheets.length])).toEqual([0, 1]);
  await expectAccessible(htmlTab);
  await htmlTab.$eval('details', (disclosure) => (disclosure.open = false));
  await htmlTab.emulateMediaType('print');
  expect(await htmlTab.$eval('details table', (table) => table.checkVisibility())).toBe(true);
});

test('exports use the selected bot, and the sitemap export is disabled for a partial crawl', async () => {
  await using site = await startTestServer({
    '/': createPageResponse(renderLinks('/a')),
    '/robots.txt': createTextResponse('User-agent: Bingbot\nDisallow: /a'),
  });
  await using directory = await createDownloadDirectory();
  const tab = await runCrawlAndOpenReport(getHarness(), site.origin, { maxPages: 1 });
  await clickViewLink(tab, 'export');
  await expectText(tab, 'A sitemap needs a complete crawl');
  await expectText(tab, 'sitemap.xml', '.export [aria-disabled=true]');
  await expectAccessible(tab);
  await tab.select('.masthead select', 'bingbot');
  await expectText(tab, 'by Bingbot’s rules');
  const csv = await downloadExport(tab, 'CSV', join(directory.path, `127.0.0.1-${site.port}-bingbot.csv`));
  expect(csv).toContain('Blocked by robots.txt');
});

test('exports use the applied robots.txt draft and include a notice about it', async () => {
  await using site = await startTestServer({
    '/': createPageResponse(renderLinks('/a')),
    '/a': createPageResponse(),
    '/robots.txt': createTextResponse('User-agent: *\n'),
  });
  await using directory = await createDownloadDirectory();
  const tab = await runCrawlAndOpenReport(getHarness(), site.origin);
  await tab.waitForSelector('.view > :not(.loading)');
  await tab.select('.masthead select', 'googlebot');
  await clickViewLink(tab, 'workbench');
  await expectText(tab, 'User-agent', '.cm-content');
  await tab.click('.cm-line:last-child');
  await tab.keyboard.type('Disallow: /a');
  await clickViewLink(tab, 'export');
  await tab.locator('::-p-text(Apply the draft)').click();
  await expectText(tab, 'follow a draft', '.export');
  const html = await downloadExport(tab, 'HTML', join(directory.path, `127.0.0.1-${site.port}-googlebot-draft.html`));
  expect(html).toMatch(/follow a draft robots.txt.*Blocked by robots.txt/s);
});

test('the Export view shows an empty state when the site has not been crawled', async () => {
  await using site = await startTestServer();
  const tab = await getHarness().browser.newPage();
  await tab.goto(getHarness().getExtensionUrl(`src/extension/ui/report/index.html?site=${site.origin}#export`));
  await expectText(tab, 'has not been crawled');
});

test('the sitemap export and the Sitemaps view exclude duplicates and soft 404s', async () => {
  const article = createPageResponse('<p>Everything worth knowing about oolong.</p>');
  await using site = await startTestServer({
    '/': createPageResponse(renderLinks('/tea', '/tea?ref=home', '/gone')),
    '/tea': article,
    '/gone': createPageResponse('<h1>Page not found</h1>', { title: 'Page not found' }),
    '/robots.txt': ({ origin }) => createTextResponse(`Sitemap: ${origin}/pages.txt`),
    '/pages.txt': ({ origin }) =>
      createTextResponse(['/', '/tea', '/tea?ref=home', '/gone'].map((path) => origin + path).join('\n')),
  });
  await using directory = await createDownloadDirectory();
  const tab = await runCrawlAndOpenReport(getHarness(), site.origin);
  await clickViewLink(tab, 'export');
  const sitemap = await downloadExport(tab, 'sitemap.xml', join(directory.path, 'sitemap.xml'));
  expect(sitemap.match(/(?<=<loc>)[^<]+/g)).toEqual([`${site.origin}/`, `${site.origin}/tea`]);
  await tab.evaluate(() => void (location.hash = 'sitemaps'));
  await expectText(tab, /Non-indexable URLs in sitemap\s*1 URL.*Duplicate URLs in sitemap\s*1 URL/s);
  await expectAccessible(tab);
});

test('a 403 for /sitemap.xml is not reported as a missing sitemap', async () => {
  await using site = await startTestServer({ '/': createPageResponse(), '/sitemap.xml': { status: 403 } });
  const tab = await runCrawlAndOpenReport(getHarness(), site.origin);
  await tab.evaluate(() => void (location.hash = 'sitemaps'));
  await expectText(tab, 'Not read: it returned 403.');
  await tab.evaluate(() => void (location.hash = 'findings'));
  await expectText(tab, 'Sitemap not read');
  expect(await tab.evaluate(() => document.body.innerText)).not.toContain('No sitemap found');
});
