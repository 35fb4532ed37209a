import type { Page } from 'puppeteer-core';
import { createSettings, type Credentials, type Settings } from '../../src/core/model/settings.ts';
import type { Harness } from './harness.ts';

const REPORT_PATH = 'src/extension/ui/report/index.html';

/**
 * Starts a crawl of `origin` and opens its report while the crawl runs. Uses the `owner` rate limit preset unless
 * `overrides` sets another.
 */
export async function startCrawlAndOpenReport(
  harness: Harness,
  origin: string,
  overrides: Partial<Settings> = {},
  credentials?: Credentials,
): Promise<Page> {
  const settings = createSettings('crawl', new URL(origin).href, { pace: 'owner', ...overrides });
  const tab = await harness.browser.newPage();
  await tab.goto(harness.getExtensionUrl(REPORT_PATH));
  const message = JSON.stringify({ name: 'start-crawl', argument: { settings, credentials } });
  const response = (await tab.evaluate(`chrome.runtime.sendMessage(${message})`)) as { value: string; error?: string };
  if (response.error) throw new Error(response.error);
  await tab.goto(
    harness.getExtensionUrl(`${REPORT_PATH}?${new URLSearchParams({ site: settings.startUrl, run: response.value })}`),
  );
  return tab;
}

/** Waits until the stored run in the `run` parameter of the tab's URL has finished, stopped or paused. */
export async function waitForCrawlStop(tab: Page, timeout = 60_000): Promise<void> {
  await tab.waitForFunction(
    async () => {
      const awaitRequest = <Value>(request: IDBRequest<Value>) =>
        new Promise<Value>((resolve) => request.addEventListener('success', () => resolve(request.result)));
      const runId = new URLSearchParams(location.search).get('run')!;
      const database = await awaitRequest(indexedDB.open('crawlsight'));
      const run = await awaitRequest(database.transaction('runs').objectStore('runs').get(runId));
      database.close();
      return run?.stopReason;
    },
    { polling: 100, timeout },
  );
}

/** Crawls `origin` until the crawl stops and opens its report at the default view. */
export async function runCrawlAndOpenReport(
  harness: Harness,
  origin: string,
  overrides: Partial<Settings> = {},
): Promise<Page> {
  const tab = await startCrawlAndOpenReport(harness, origin, overrides);
  await waitForCrawlStop(tab);
  await tab.reload();
  return tab;
}

/** Clicks the recrawl button labelled `buttonLabel` and waits until the new crawl stops. */
export async function runRecrawl(tab: Page, buttonLabel: 'Crawl again' | 'Quick re-crawl'): Promise<void> {
  const previousSearch = await tab.evaluate(() => location.search);
  await tab.locator(`button::-p-text(${buttonLabel})`).click();
  await tab.waitForFunction((previousSearch) => location.search !== previousSearch, { polling: 50 }, previousSearch);
  await waitForCrawlStop(tab);
}

/** Clicks the sidebar's link to the view `viewId`, and waits until that view is the current one. */
export async function clickViewLink(tab: Page, viewId: string): Promise<void> {
  const selector = `.sidebar [data-view=${viewId}]`;
  await (await tab.waitForSelector(selector))!.evaluate((link) => (link as HTMLElement).click());
  await tab.waitForSelector(`${selector}[aria-current=page]`);
}
