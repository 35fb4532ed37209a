import type { Page } from 'puppeteer-core';
import { auditSite } from '../../src/core/audit/audit.ts';
import { getFindings } from '../../src/core/findings/catalogue.ts';
import { toReport } from '../../src/core/formats/json-report.ts';
import { Site } from '../../src/core/model/site.ts';
import { getBotProfile } from '../../src/core/verdict/bots/bot-registry.ts';
import { createPageResponse, renderLinks, startTestServer } from '../sites/test-server.ts';
import { expectText } from './popup-driver.ts';

export const expectCrawlBarText = (tab: Page, expected: string | RegExp) => expectText(tab, expected, '.crawl-bar');

/**
 * Serves a tree of `pageCount` pages, each linking to the home page and up to three child pages. `onPageRequest` is
 * awaited before every page response except that of the home page.
 */
export const servePageTree = (pageCount: number, onPageRequest: () => Promise<unknown> | void = () => {}) =>
  startTestServer({
    async '*'({ path }) {
      const pageIndex = path === '/' ? 0 : Number(/^\/page\/(\d+)$/.exec(path)?.[1]);
      if (Number.isNaN(pageIndex)) return { status: 404 };
      if (pageIndex > 0) await onPageRequest();
      const childIndexes = [1, 2, 3]
        .map((childIndex) => pageIndex * 3 + childIndex)
        .filter((childIndex) => childIndex < pageCount);
      const body = `<h1>Page ${pageIndex}</h1>${renderLinks('/', ...childIndexes.map((childIndex) => `/page/${childIndex}`))}`;
      return createPageResponse(body, { title: `Page ${pageIndex}` });
    },
  });

/**
 * Returns the JSON report of the run in the `run` parameter of the tab's URL, built from the extension's IndexedDB
 * records.
 */
export async function readStoredReport(tab: Page) {
  const json = await tab.evaluate(async () => {
    const awaitRequest = <Value>(request: IDBRequest<Value>) =>
      new Promise<Value>((resolve) => request.addEventListener('success', () => resolve(request.result)));
    const runId = new URLSearchParams(location.search).get('run')!;
    const database = await awaitRequest(indexedDB.open('crawlsight'));
    const openObjectStore = (storeName: string) => database.transaction(storeName).objectStore(storeName);
    const readBatches = (storeName: string) =>
      awaitRequest(openObjectStore(storeName).getAll(IDBKeyRange.bound([runId, 0], [runId, Infinity])));
    const storedValues = [
      await awaitRequest(openObjectStore('runs').get(runId)),
      await readBatches('facts'),
      await readBatches('links'),
    ];
    database.close();
    return JSON.stringify(storedValues, (_, value) => (value instanceof Uint32Array ? { uint32: [...value] } : value));
  });
  const [run, recordBatches, packedLinks] = JSON.parse(json, (_, value) =>
    value?.uint32 ? Uint32Array.from(value.uint32) : value,
  );
  const site = new Site(run.settings);
  recordBatches.forEach((batch, index) => site.applyBatch({ ...batch, links: packedLinks[index] }));
  const audit = auditSite(site, getBotProfile(run.settings.botId));
  return toReport(audit, getFindings(audit));
}
