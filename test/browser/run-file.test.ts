import { mkdtempDisposable, readFile, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { afterAll, expect, test } from 'vitest';
import { writeRunFile } from '../../src/core/formats/run-file/write-run-file.ts';
import { createDraftRobotsRecord } from '../../src/core/model/robots-record.ts';
import { createRun } from '../../src/core/model/run.ts';
import { createSettings } from '../../src/core/model/settings.ts';
import { createEmptyBatch } from '../../src/core/model/site.ts';
import { dumpDatabase, loadDatabase } from '../fixtures/database-dump.ts';
import { FIXTURE_REASONS, getReasonsByPath, serveFixtureSite } from '../fixtures/fixture-site.ts';
import { startDemoSite } from '../sites/demo/demo-site.ts';
import { runCli } from '../unit/cli/run-cli.ts';
import { expectCrawlBarText, readStoredReport } from './crawl-driver.ts';
import { waitForVerdict } from './harness.ts';
import { clickButton, expectAccessible, expectText, useExtension } from './popup-driver.ts';
import { clickViewLink, runCrawlAndOpenReport, runRecrawl } from './report-harness.ts';
import { downloadRunFile, importRunInBrowser, openReportStartPage, uploadRunFile } from './run-file-driver.ts';

const getHarness = useExtension();
const getFixturePath = (name: string) => join(import.meta.dirname, '../fixtures', name);
const directory = await mkdtempDisposable(join(tmpdir(), 'crawlsight-'));
afterAll(() => directory.remove());

async function writeTempFile(fileName: string, bytes: Uint8Array | string) {
  await writeFile(join(directory.path, fileName), bytes);
  return join(directory.path, fileName);
}

test('a run file exported by the extension produces the same report in the CLI and after reimport', async () => {
  await using site = await startDemoSite();
  const tab = await runCrawlAndOpenReport(getHarness(), site.origin, { probe: { maxSubmissions: 10, formKey: null } });
  const report = await readStoredReport(tab);
  const path = await writeTempFile('extension.crawlsight', await downloadRunFile(tab));
  const requestCount = site.requests.length;
  expect(JSON.parse((await runCli(['report', path, '--json'])).stdout)).toEqual(report);
  const importedTab = await importRunInBrowser(getHarness(), path);
  expect(importedTab.url()).not.toBe(tab.url().split('#')[0]);
  expect(await readStoredReport(importedTab)).toEqual(report);
  await clickViewLink(importedTab, 'history');
  await expectText(importedTab, 'Crawl, imported', '.history');
  expect(site.requests).toHaveLength(requestCount);
});

test('a run file saved by the CLI produces the same report in the extension', async () => {
  await using site = await startDemoSite();
  const path = join(directory.path, 'cli.crawlsight');
  const { stdout } = await runCli(['crawl', site.origin, '--pace', 'owner', '--json', '--save-run', path]);
  expect(await readStoredReport(await importRunInBrowser(getHarness(), path))).toEqual(JSON.parse(stdout));
});

test('an invalid run file is rejected with a reason and leaves the database unchanged', async () => {
  const tab = await openReportStartPage(getHarness());
  const initialDump = await dumpDatabase(tab);
  const validRunFile = await readFile(getFixturePath('run-1.crawlsight'));
  for (const [name, bytes, expectedError] of [
    ['cut', validRunFile.subarray(0, -4), 'cut off'],
    ['newer', gzipSync('{"format":"crawlsight-run","version":99}\n'), 'version 99 is newer'],
    ['report', '{"pages":[]}', 'not a Crawlsight run'],
    ['bomb', gzipSync(Buffer.alloc(100e6, 32)), 'unpacks to far more'],
  ] as const) {
    await uploadRunFile(tab, await writeTempFile(name, bytes));
    await expectText(tab, new RegExp(`${name} was not imported.*${expectedError}`));
  }
  await expectAccessible(tab);
  expect(await dumpDatabase(tab)).toBe(initialDump);
});

test('a running crawl is imported as paused, and an imported file cannot grant access to a private address', async () => {
  await using site = await serveFixtureSite();
  async function importAndResumeRun(startUrl: string, records: object) {
    const run = createRun('a', createSettings('crawl', startUrl, { pace: 'owner' }), 1);
    const file = writeRunFile({ run, batches: [{ ...createEmptyBatch(), ...records }], texts: new Map() });
    const tab = await importRunInBrowser(
      getHarness(),
      await writeTempFile('running', await new Response(file).bytes()),
    );
    await expectCrawlBarText(tab, 'Paused');
    await clickButton(tab, 'Resume');
    return tab;
  }
  const localRunTab = await importAndResumeRun(`${site.origin}/`, {});
  await expectText(localRunTab, 'may not request a local or private address');
  await localRunTab.reload();
  await clickViewLink(localRunTab, 'history');
  await clickButton(localRunTab, 'Crawl again');
  await expectText(localRunTab, 'may not request a local or private address');
  await clickViewLink(localRunTab, 'workbench');
  await expectText(localRunTab, 'private address', '.view');
  const origin = `http://shop.test:${site.port}`;
  const robots = [
    { ...createDraftRobotsRecord(origin, 'User-agent: *\nDisallow: /'), isDraft: undefined, fetchedAt: Date.now() },
  ];
  const listRunTab = await importAndResumeRun(`${origin}/`, {
    robots,
    list: [{ url: `${site.origin}/`, expectedUrl: null }],
  });
  await expectCrawlBarText(listRunTab, /Finished|Stopped/);
  expect(site.getPaths()).toEqual([]);
});

test('successive recrawls of an imported list request no private address', async () => {
  await using site = await serveFixtureSite();
  await using privateSite = await serveFixtureSite();
  const start = `http://shop.test:${site.port}/`;
  const run = {
    ...createRun('a', createSettings('crawl', start, { maxPages: 3 }), 1),
    stopReason: { cause: 'stopped' },
  } as const;
  const batches = [{ ...createEmptyBatch(), list: [{ url: `${privateSite.origin}/`, expectedUrl: null }] }];
  const file = writeRunFile({ run, batches, texts: new Map() });
  const tab = await importRunInBrowser(getHarness(), await writeTempFile('listing', await new Response(file).bytes()));
  await clickViewLink(tab, 'history');
  for (const buttonLabel of ['Crawl again', 'Quick re-crawl'] as const) {
    await runRecrawl(tab, buttonLabel);
    await tab.reload();
  }
  expect(privateSite.getPaths()).toEqual([]);
  // The hostname resolves to a private address, so it is requested once and the response is discarded.
  expect(site.getPaths()).toEqual(['/robots.txt']);
});

test('opens a version 1 run file and a version 1 database', async () => {
  expect(
    getReasonsByPath(
      await readStoredReport(await importRunInBrowser(getHarness(), getFixturePath('run-1.crawlsight'))),
    ),
  ).toEqual(FIXTURE_REASONS);
  const dump = await readFile(getFixturePath('database-1.dump'), 'utf8');
  const { start } = JSON.parse(dump).stores.find(({ name }) => name === 'runs').values[0].settings;
  const tab = await openReportStartPage(getHarness());
  await loadDatabase(tab, dump);
  await tab.goto(`${tab.url()}?${new URLSearchParams({ site: start })}#search`);
  await tab.locator('.search input').fill('緑茶');
  await expectText(tab, '東京で緑茶を飲みます。', '[data-returned=yes]');
  const { stdout } = await runCli(['report', await writeTempFile('old', await downloadRunFile(tab)), '--json']);
  expect(getReasonsByPath(JSON.parse(stdout))).toEqual(FIXTURE_REASONS);
});

test('a newer database version is reported in the report and the popup, and the database is not modified', async () => {
  await using site = await serveFixtureSite();
  const tab = await openReportStartPage(getHarness());
  const newerDump = JSON.stringify({
    ...JSON.parse(await readFile(getFixturePath('database-1.dump'), 'utf8')),
    version: 99,
  });
  await loadDatabase(tab, newerDump);
  await tab.goto(`${tab.url()}?${new URLSearchParams({ site: site.origin })}`);
  await expectText(tab, 'newer than the supported version');
  const { popup } = await getHarness().openPopup(`${site.origin}/`);
  expect(await waitForVerdict(popup)).toMatchObject({ reason: 'indexable' });
  await expectText(popup, 'newer than the supported version');
  expect(await dumpDatabase(tab)).toBe(newerDump);
});
