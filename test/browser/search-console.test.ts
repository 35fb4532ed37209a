import { mkdtempDisposable, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { strToU8, zipSync } from 'fflate';
import type { ElementHandle, Page } from 'puppeteer-core';
import { expect, test } from 'vitest';
import { createPageResponse, renderLinks, startTestServer } from '../sites/test-server.ts';
import { clickButton, expectAccessible, expectText, getInnerText, useExtension } from './popup-driver.ts';
import { clickViewLink, runCrawlAndOpenReport, runRecrawl, waitForCrawlStop } from './report-harness.ts';

const getHarness = useExtension();

async function uploadFiles(tab: Page, containerSelector: string, ...paths: string[]): Promise<void> {
  const input = await tab.waitForSelector(`${containerSelector} input[type=file]`);
  await (input as ElementHandle<HTMLInputElement>).uploadFile(...paths);
}

/** Returns the stored batches of the displayed run as JSON. */
const readStoredBatches = (tab: Page) =>
  tab.evaluate(async () => {
    const awaitRequest = <Value>(request: IDBRequest<Value>) =>
      new Promise<Value>((resolve) => request.addEventListener('success', () => resolve(request.result)));
    const runId = new URLSearchParams(location.search).get('run')!;
    const database = await awaitRequest(indexedDB.open('crawlsight'));
    const keyRange = IDBKeyRange.bound([runId, 0], [runId, Infinity]);
    const batches = await awaitRequest(database.transaction('facts').objectStore('facts').getAll(keyRange));
    database.close();
    return JSON.stringify(batches);
  });

test('exports are imported into a report and a new crawl, fetched, kept by a recrawl, and removed', async () => {
  await using directory = await mkdtempDisposable(join(tmpdir(), 'crawlsight-'));
  await using site = await startTestServer({
    '/': createPageResponse(`<p>Home</p>${renderLinks('/oolong', '/sencha')}`),
    '/oolong': createPageResponse('<p>Oolong</p>'),
    '/sencha': createPageResponse('<p>Sencha</p>'),
  });
  const { origin } = site;
  const writeExport = async (name: string, content: string | Uint8Array) => {
    await writeFile(join(directory.path, name), content);
    return join(directory.path, name);
  };
  const queriesPath = await writeExport('Queries.csv', 'Top queries,Clicks\ntea,5');
  const pagesPath = await writeExport('Seiten.csv', `Seiten;Klicks\n${origin}/;90\n${origin}/old-guide;1.204`);
  const coveragePath = await writeExport(
    'Coverage.zip',
    zipSync({
      'Tabelle.csv': strToU8(`URL,Zuletzt gecrawlt\n${origin}/oolong,2026-05-01`),
      'Metadaten.csv': strToU8('Property,Wert\nSitemap,Alle\nProblem,Nicht gefunden (404)'),
    }),
  );

  const tab = await runCrawlAndOpenReport(getHarness(), origin, { render: 'never' });
  await clickViewLink(tab, 'search-console');
  await uploadFiles(tab, '.search-console', queriesPath);
  await expectText(tab, 'Queries.csv was not imported. Its table “Top queries” lists no page URLs.');
  await uploadFiles(tab, '.search-console', pagesPath, coveragePath);
  await expectText(tab, '3 URLs in this crawl’s scope, with 1,294 clicks');
  await clickButton(tab, 'Fetch 1 URL');
  await expectText(tab, /\/old-guide\s+1,204[^]*non-indexable now[^]*\/oolong\s+Not found \(404\)/, '.search-console');
  await waitForCrawlStop(tab);
  await expectAccessible(tab);

  await tab.locator('[role=tab]::-p-text(Not reached by links)').click();
  await tab.reload();
  await expectText(tab, '/old-guide', '.search-console table');
  expect(await getInnerText(tab, '.search-console table')).not.toContain('/oolong');
  await tab.locator('.search-console table a').click();
  await expectText(tab, 'Google’s data: 1,204 clicks.', '.page-detail');

  await runRecrawl(tab, 'Crawl again');
  await clickViewLink(tab, 'overview');
  await expectText(tab, '1,204 clicks at risk');
  await clickViewLink(tab, 'search-console');
  await tab.locator('[aria-label="Remove Seiten.csv"]').click();
  await expectText(tab, '1 URL in this crawl’s scope.');
  await expect.poll(() => readStoredBatches(tab)).not.toContain('Seiten.csv');
  expect(await readStoredBatches(tab)).toContain('Coverage.zip');

  await clickButton(tab, 'New crawl');
  await clickButton(tab, 'Advanced');
  await uploadFiles(tab, '.new-crawl', pagesPath);
  await expectText(tab, /Changed: .*Search Console/, '.new-crawl');
  await clickButton(tab, 'Start crawl');
  await expectText(tab, '2 URLs in this crawl’s scope, with 1,294 clicks');
});
