import type { Page } from 'puppeteer-core';
import { afterAll, expect, test } from 'vitest';
import { REPORT_VIEWS } from '../../src/extension/ui/report/views.ts';
import { startDemoSite } from '../sites/demo/demo-site.ts';
import { createPageResponse, startTestServer } from '../sites/test-server.ts';
import { waitForVerdict } from './harness.ts';
import { expandAllDisclosures, expectAccessible, expectText, useExtension } from './popup-driver.ts';
import { clickViewLink, runCrawlAndOpenReport, runRecrawl } from './report-harness.ts';
import { openReportStartPage } from './run-file-driver.ts';

const getHarness = useExtension();
const demoSite = await startDemoSite();
afterAll(demoSite.close);

/**
 * Expands every disclosure in `targetPage` and asserts that the page is accessible. Waits for loading to finish before
 * and after expanding.
 */
async function expectAllPagesAccessible(targetPage: Page): Promise<void> {
  const waitForViewLoad = () => targetPage.waitForFunction(() => !document.querySelector('.spinner, [aria-busy=true]'));
  await waitForViewLoad();
  await expandAllDisclosures(targetPage);
  await waitForViewLoad();
  await expectAccessible(targetPage);
}

async function expectViewsAccessible(tab: Page): Promise<void> {
  for (const { id } of REPORT_VIEWS) {
    await clickViewLink(tab, id);
    await expectText(tab, /\S/, '.view');
    await expectAllPagesAccessible(tab);
  }
}

test.each([
  '/',
  '/trade/samples',
  '/teas/lapsang',
  '/teas?kind=green',
  '/gift-cards',
  '/wholesale-stock',
  '/opening-hours',
  '/blend',
])('the popup on %s is accessible with every disclosure expanded', async (path) => {
  const { popup } = await getHarness().openPopup(demoSite.origin + path);
  await waitForVerdict(popup);
  await popup.waitForSelector('.icon-switch');
  await expectAllPagesAccessible(popup);
});

test('the popup is accessible while loading and after an internal error', async () => {
  await using site = await startTestServer({ '/': createPageResponse(), '/robots.txt': () => {} });
  const { popup } = await getHarness().openPopup(`${site.origin}/`);
  await expect.poll(site.getPaths).toContain('/robots.txt');
  await expectAccessible(popup);
  await getHarness().killWorker();
  await expectText(popup, 'The error is in Crawlsight');
  await expectAccessible(popup);
});

test(
  'the report is accessible without a site, and every view is accessible without a crawl',
  { timeout: 120_000 },
  async () => {
    await using site = await startTestServer({ '/': createPageResponse() });
    const tab = await openReportStartPage(getHarness());
    await tab.waitForSelector('.run-file');
    await expectAllPagesAccessible(tab);
    await tab.goto(`${tab.url()}?${new URLSearchParams({ site: site.origin })}`);
    await expectViewsAccessible(tab);
  },
);

test('every view is accessible for a site that was crawled twice', { timeout: 240_000 }, async () => {
  const tab = await runCrawlAndOpenReport(getHarness(), demoSite.origin, {
    probe: { maxSubmissions: 10, formKey: null },
  });
  await tab.evaluate(() => (location.hash = 'history'));
  await runRecrawl(tab, 'Crawl again');
  await tab.reload();
  await expectViewsAccessible(tab);
  await tab.evaluate(() => (location.hash = 'search'));
  await tab.locator('.search input').fill('tea');
  await tab.waitForSelector('[data-returned]');
  await expectAllPagesAccessible(tab);
});
