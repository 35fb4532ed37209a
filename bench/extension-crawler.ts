import { setTimeout as sleep } from 'node:timers/promises';
import type { CDPSession, Page } from 'puppeteer-core';
import manifest from '../manifest.json' with { type: 'json' };
import type { Run } from '../src/core/model/run.ts';
import { createSettings, MAX_PAGES } from '../src/core/model/settings.ts';
import type { Harness } from '../test/browser/harness.ts';

/**
 * Opens an extension tab that can send commands to the service worker and read the database, and that runs no scripts.
 */
export async function openIdleTab(harness: Harness): Promise<Page> {
  const tab = await harness.browser.newPage();
  await tab.goto(harness.getExtensionUrl(manifest.icons[16]));
  return tab;
}

export async function sendWorkerCommand(tab: Page, name: string, argument: unknown = null): Promise<unknown> {
  const response = await tab.evaluate((message) => chrome.runtime.sendMessage(message), { name, argument });
  if (response.error) throw new Error(response.error);
  return response.value;
}

/**
 * Creates a raw CDP session for the service worker. Puppeteer's worker handle also monitors requests, which slows them
 * down.
 */
export async function createWorkerSession({ browser }: Harness): Promise<CDPSession> {
  return (await browser.waitForTarget((target) => target.type() === 'service_worker')).createCDPSession();
}

async function readStoredRun(id: string): Promise<Run> {
  const awaitRequest = <Value>(request: IDBRequest<Value>) =>
    new Promise<Value>((resolve) => request.addEventListener('success', () => resolve(request.result)));
  const database = await awaitRequest(indexedDB.open('crawlsight'));
  const run = await awaitRequest(database.transaction('runs').objectStore('runs').get(id));
  database.close();
  return run;
}

/**
 * Crawls `origin` completely with the `owner` rate limit and without rendering. Returns the run's recorded duration in
 * ms, from its start until its last page is stored.
 */
export async function measureCrawlTime(tab: Page, origin: string, onPoll = async () => {}): Promise<number> {
  const settings = createSettings('crawl', `${origin}/`, { pace: 'owner', maxPages: MAX_PAGES, render: 'never' });
  const id = (await sendWorkerCommand(tab, 'start-crawl', { settings })) as string;
  for (;;) {
    await sleep(250);
    await onPoll();
    const { stopReason, startedAt, updatedAt } = await tab.evaluate(readStoredRun, id);
    if (stopReason?.cause === 'finished') return updatedAt - startedAt;
    if (stopReason) throw new Error(`The crawl ended with ${JSON.stringify(stopReason)}.`);
  }
}
