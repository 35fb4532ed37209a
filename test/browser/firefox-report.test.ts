import { mkdtempDisposable, readdir, readFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Page } from 'puppeteer-core';
import { afterAll, expect, test } from 'vitest';
import { startDemoSite } from '../sites/demo/demo-site.ts';
import { createPageResponse, createTextResponse, renderLinks, startTestServer } from '../sites/test-server.ts';
import { runCli } from '../unit/cli/run-cli.ts';
import { expectCrawlBarText, readStoredReport } from './crawl-driver.ts';
import { REPORT_PAGE_PATH, startFirefoxCrawl, useFirefox } from './firefox-driver.ts';
import { waitUntilTruthy } from './firefox-harness.ts';
import { clickButton, expectText, getInnerText } from './popup-driver.ts';
import { clickViewLink } from './report-harness.ts';
import { uploadRunFile } from './run-file-driver.ts';

const downloadDirectory = await mkdtempDisposable(join(tmpdir(), 'crawlsight-'));
afterAll(() => downloadDirectory.remove());
const getFirefox = useFirefox({
  prefs: {
    'browser.download.folderList': 2,
    'browser.download.dir': downloadDirectory.path,
    'browser.download.alwaysOpenPanel': false,
  },
});

async function crawlAndOpenFirefoxReport(origin: string): Promise<Page> {
  const tab = await startFirefoxCrawl(getFirefox(), origin);
  await expectCrawlBarText(tab, 'Finished');
  return tab;
}

/** Clicks the button labelled `buttonLabel` and returns the path of the downloaded file. */
async function downloadFile(tab: Page, buttonLabel: string): Promise<string> {
  const existingFiles = await readdir(downloadDirectory.path);
  await tab.bringToFront();
  await clickButton(tab, buttonLabel);
  return waitUntilTruthy(async () => {
    const newFiles = (await readdir(downloadDirectory.path)).filter((name) => !existingFiles.includes(name));
    // Firefox creates an empty target file and a ".part" file, and renames the ".part" file when the download
    // completes.
    const path = newFiles.length === 1 && !newFiles[0]!.endsWith('.part') && join(downloadDirectory.path, newFiles[0]!);
    return path && (await readFile(path)).length > 0 && path;
  });
}

test('the demo site has the same verdicts as in the CLI, and every view renders', async () => {
  await using site = await startDemoSite();
  const tab = await crawlAndOpenFirefoxReport(site.origin);
  const getVerdicts = ({ pages }) =>
    Object.fromEntries(
      pages.map((reportPage) => [reportPage.url, [reportPage.reason, reportPage.index, reportPage.follow]]),
    );
  const { stdout } = await runCli(['crawl', site.origin, '--pace', 'owner', '--render', 'never', '--json']);
  expect(getVerdicts(await readStoredReport(tab))).toEqual(getVerdicts(JSON.parse(stdout)));

  const expectedTextByView = {
    overview: /Indexable/,
    pages: /\/teas/,
    map: /teas/,
    search: /pages to search/,
    javascript: /Firefox cannot render a page in isolation(?!.*Render the rest)/s,
    sitemaps: /sitemap\.xml/,
    forms: /search/i,
    'other-sites': /external links|domain/i,
    workbench: /User-agent/,
    changes: /crawl/,
    history: /Export run/,
    list: /URL/,
    export: /Download CSV/,
  };
  for (const [viewId, expected] of Object.entries(expectedTextByView)) {
    await clickViewLink(tab, viewId);
    await expectText(tab, expected, '.view');
    expect(await tab.evaluate(() => document.documentElement.scrollWidth <= innerWidth), viewId).toBe(true);
  }
});

test('search and the robots tester return results from their web workers', async () => {
  await using site = await startTestServer({
    '/robots.txt': createTextResponse('User-agent: *\nDisallow: /private\n'),
    '/': createPageResponse(renderLinks('/tea')),
    '/tea': createPageResponse('<p>Oolong is half oxidised.</p>'),
  });
  const tab = await crawlAndOpenFirefoxReport(site.origin);
  await clickViewLink(tab, 'search');
  await tab.locator('[type=search]').fill('oolong');
  await expectText(tab, /Found in 1 of 2 pages.*Oolong is half/s, '.search');

  await clickViewLink(tab, 'workbench');
  await expectText(tab, '/private', '.cm-content');
  await tab.locator('.cm-line:last-child').click();
  await tab.keyboard.type('Disallow: /tea');
  await expectText(tab, /^1 URL\s+Blocked.*\/tea\s+Line 3$/s, '.flips');
});

test('each export downloads and reports an ambiguous header as unknown, and an exported run file can be imported', async () => {
  await using site = await startTestServer({
    '/': createPageResponse(renderLinks('/ambiguous')),
    '/ambiguous': createPageResponse('<p>Tea.</p>', { headers: { 'X-Robots-Tag': ['bingbot: nofollow', 'noindex'] } }),
  });
  const tab = await crawlAndOpenFirefoxReport(site.origin);
  const report = await readStoredReport(tab);
  const readExport = async (formatLabel: string) =>
    readFile(await downloadFile(tab, `Download ${formatLabel}`), 'utf8');
  await clickViewLink(tab, 'export');
  expect(JSON.parse(await readExport('JSON'))).toEqual(report);
  expect(report.pages[1]).toMatchObject({ reason: 'noindex', index: 'unknown' });
  expect(await readExport('CSV')).toMatch(/ambiguous.*"unknown","yes","Noindex, effect unknown"/);
  expect(await readExport('HTML')).toContain('Noindex, effect unknown');
  expect(await readExport('Markdown')).toContain('sitemap-missing');
  expect((await readExport('sitemap.xml')).match(/(?<=<loc>)[^<]*/g)).toEqual([`${site.origin}/`]);

  await clickViewLink(tab, 'history');
  const path = await downloadFile(tab, 'Export run');
  expect(JSON.parse((await runCli(['report', path, '--json'])).stdout)).toEqual(report);
  const importTab = await getFirefox().openPage(REPORT_PAGE_PATH);
  await uploadRunFile(importTab, path);
  await waitUntilTruthy(() => getInnerText(importTab, '.crawl-bar').catch(() => ''));
  expect(await readStoredReport(importTab)).toEqual(report);
});
