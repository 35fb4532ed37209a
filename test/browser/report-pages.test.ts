import type { Page } from 'puppeteer-core';
import { afterAll, expect, test } from 'vitest';
import { formatPageDetailHash } from '../../src/extension/ui/report/pages/page-hash.ts';
import { startDemoSite } from '../sites/demo/demo-site.ts';
import { createPageResponse, renderLinks, startTestServer } from '../sites/test-server.ts';
import { clickButton, expectAccessible, expectText, useExtension } from './popup-driver.ts';
import { runCrawlAndOpenReport, startCrawlAndOpenReport, waitForCrawlStop } from './report-harness.ts';

const getHarness = useExtension();
const demoSite = await startDemoSite();
afterAll(demoSite.close);

const setHash = (tab: Page, hash: string) => tab.evaluate((hash) => void (location.hash = hash), hash);
const navigateBack = (tab: Page) => tab.evaluate(() => history.back());
const getColumnValues = (tab: Page, columnId: string) =>
  tab.$$eval(`[role=gridcell].column-${columnId}`, (cells) => cells.map(({ textContent }) => textContent));
const expandDisclosure = (tab: Page, title: string) => tab.locator(`.page-detail summary ::-p-text(${title})`).click();
const getFocusedClassName = (tab: Page) => tab.evaluate(() => document.activeElement!.className);

test('a finding links to its page and source pages, and Back returns to the expanded finding', async () => {
  const tab = await runCrawlAndOpenReport(getHarness(), demoSite.origin);
  await expectText(tab, /Rendered \d+ of \d+ pages with scripts.*Fix first.*Indexability.*Crawl depth.*Notes/s);
  await expectText(tab, 'partial: a firewall', '.limits');
  await clickButton(tab, 'Broken internal links');
  await expectText(tab, /dead end.*Fix:.*Source:.*returns 404/s, '.fold[open]');
  await expectText(tab, /^Linked from \d+ pages?\s+\//, '.linking-pages');
  await expectAccessible(tab);

  await tab.evaluate(() => {
    navigator.clipboard.writeText = async (text) => void (document.body.dataset.copied = text);
  });
  await clickButton(tab, 'Copy as Markdown');
  await expectText(tab, 'Copied');
  expect(await tab.evaluate(() => document.body.dataset.copied)).toMatch(/^#+ .*Broken internal links/);

  await tab.click('.fold[open] li > a');
  await expectText(tab, /returns 404.*Broken internal links.*Click path.*Inlinks/s, '.page-detail');
  await expandDisclosure(tab, 'Inlinks');
  await expandDisclosure(tab, 'Response');
  await expectText(tab, /First byte\s+\d+ ms.*content-type: text\/html/s, '.page-detail');
  await expectAccessible(tab);
  await navigateBack(tab);
  await expectText(tab, 'dead end', '.overview .fold[open]');
});

test('each chart value links to a table with the same number of rows', async () => {
  const tab = await runCrawlAndOpenReport(getHarness(), demoSite.origin);
  await tab.waitForSelector('.chart');
  const chartLinks = await tab.$$eval('.chart :is(.outcome, .cause) th a, .chart td > a', (anchors) =>
    anchors.map((anchor) => [
      anchor.hash,
      (anchor.closest('td') ?? anchor.closest('tr')!.lastElementChild!).textContent,
    ]),
  );
  expect(chartLinks.length).toBeGreaterThan(10);
  for (const [hash, count] of chartLinks) {
    await setHash(tab, '#pages');
    await expectText(tab, /^\d+ URLs$/, 'search .done');
    await setHash(tab, hash);
    await expectText(tab, new RegExp(`^${count} of `), 'search .done');
  }
});

test('the table supports search, sorting and keyboard navigation, and restores its state after a reload', async () => {
  const tab = await runCrawlAndOpenReport(getHarness(), demoSite.origin);
  await setHash(tab, '#pages');
  await tab.waitForSelector('.page-table');
  await expectAccessible(tab);
  await tab.type('[type=search]', 'BREWING');
  await tab.select('[name=via]', 'sitemap');
  await expect.poll(() => getColumnValues(tab, 'url')).toEqual(['/brewing/cold']);
  await tab.select('[name=depth]', '1');
  await expectText(tab, 'No URL matches');
  await expectAccessible(tab);

  await clickButton(tab, 'Clear');
  await clickButton(tab, 'Status');
  await clickButton(tab, 'Status');
  await expect.poll(async () => Number((await getColumnValues(tab, 'status'))[0])).toBeGreaterThanOrEqual(404);
  const [, secondPath] = await getColumnValues(tab, 'url');
  await tab.focus('.page-table');
  for (const key of ['End', 'Home', 'ArrowDown', 'Enter'] as const) await tab.keyboard.press(key);
  await expectText(tab, demoSite.origin + secondPath, '.page-detail h2');
  expect(await getFocusedClassName(tab)).toBe('page-table');

  await tab.reload();
  await expectText(tab, demoSite.origin + secondPath, '.page-detail h2');
  expect((await getColumnValues(tab, 'url'))[1]).toBe(secondPath);
  await clickButton(tab, 'Close');
  await expect.poll(() => getFocusedClassName(tab)).toBe('page-table');
  expect(await tab.$('.page-detail')).toBeNull();

  await setHash(tab, formatPageDetailHash('<b>no address</b>'));
  await expectText(tab, /<b>no address<\/b>.*not in the report/s, '.page-detail');
});

test('a partial crawl shows the reason and the number of URLs omitted from the table', async () => {
  await using site = await startTestServer({
    '*': createPageResponse(renderLinks(...Array.from({ length: 1200 }, (_, index) => `/tea-${index}`))),
  });
  const tab = await runCrawlAndOpenReport(getHarness(), site.origin, { maxPages: 3 });
  await expectText(tab, /partial: some URLs were still queued.*198 more URLs/s, '.limits');
});

test('a running crawl adds rows without changing the scroll position, focus, selection or open disclosures', async () => {
  const generatePaths = (prefix: string) => Array.from({ length: 90 }, (_, index) => `/${prefix}-${index}`);
  const responseGate = Promise.withResolvers<void>();
  await using site = await startTestServer({
    '/': createPageResponse(renderLinks('/first', '/gate')),
    '/first': createPageResponse(renderLinks(...generatePaths('z'))),
    '/gate': () => responseGate.promise.then(() => createPageResponse(renderLinks(...generatePaths('a')))),
    '*': createPageResponse(),
  });
  const tab = await startCrawlAndOpenReport(getHarness(), site.origin, { maxPages: 200 });
  await setHash(tab, '#pages');
  await expectText(tab, '93 URLs', 'search');
  await setHash(tab, formatPageDetailHash(`${site.origin}/z-80`));
  await expandDisclosure(tab, 'Inlinks');
  const getSelectedRowTop = () =>
    tab.$eval('.page-table [aria-selected=true]', (row) => row.getBoundingClientRect().top);
  const initialTop = await getSelectedRowTop();
  expect(initialTop).toBeLessThan(await tab.evaluate(() => innerHeight));

  responseGate.resolve();
  await waitForCrawlStop(tab);
  await expectText(tab, '183 URLs', 'search');
  expect(await getSelectedRowTop()).toBe(initialTop);
  expect(await tab.evaluate(() => document.activeElement!.closest('details[open]')?.textContent)).toMatch(/Inlinks/);
});
