import { execFile } from 'node:child_process';
import { cp, mkdtempDisposable, readFile, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import packageJson from '../../package.json' with { type: 'json' };
import { RATE_LIMITS_BY_PRESET } from '../../src/crawler/throttle/rate-limiter.ts';
import { startDemoSite } from '../sites/demo/demo-site.ts';
import type { TestServer } from '../sites/test-server.ts';
import { expectCrawlBarText, readStoredReport, servePageTree } from './crawl-driver.ts';
import { launchExtension } from './harness.ts';
import { clickButton, expectText, useExtension } from './popup-driver.ts';
import { runCrawlAndOpenReport, startCrawlAndOpenReport, waitForCrawlStop } from './report-harness.ts';

const getHarness = useExtension();
const WAKE_BACKGROUND_SCRIPT = `chrome.runtime.sendMessage({ name: 'wake', argument: null })`;
const MAX_CONCURRENCY = RATE_LIMITS_BY_PRESET.owner.maxConcurrency;

const getPagePaths = (site: TestServer) => site.getPaths().filter((path) => path.startsWith('/page/'));
const countRefetches = (site: TestServer) => getPagePaths(site).length - new Set(getPagePaths(site)).size;
const waitForPageRequests = (site: TestServer, minRequestCount: number) =>
  expect.poll(() => getPagePaths(site).length, { interval: 5 }).toBeGreaterThanOrEqual(minRequestCount);

/**
 * Serves a page tree that responds to only the first `responseLimit` page requests, so that a crawl cannot finish
 * before the test interrupts it.
 */
async function serveTreeWithResponseLimit(pageCount: number, responseLimit: number) {
  let limitChanged = Promise.withResolvers<void>();
  let requestCount = 0;
  const site = await servePageTree(pageCount, async () => {
    for (const requestNumber = ++requestCount; ; await limitChanged.promise) if (requestNumber <= responseLimit) return;
  });
  function setResponseLimit(newLimit: number) {
    responseLimit = newLimit;
    limitChanged.resolve();
    limitChanged = Promise.withResolvers();
  }
  return Object.assign(site, { setResponseLimit });
}

test('a 1,000-page crawl whose service worker is killed 20 times produces the same report as an uninterrupted crawl', async () => {
  await using site = await serveTreeWithResponseLimit(1000, 0);
  const tab = await startCrawlAndOpenReport(getHarness(), site.origin, { maxPages: 1000 });
  for (let killCount = 1; killCount <= 20; killCount++) {
    site.setResponseLimit(killCount * 45 + 20);
    await waitForPageRequests(site, killCount * 45);
    await getHarness().killWorker();
  }
  site.setResponseLimit(Infinity);
  await waitForCrawlStop(tab);
  await expectCrawlBarText(tab, 'Finished: 1,000 pages');
  expect(countRefetches(site)).toBeGreaterThan(0);
  expect(countRefetches(site)).toBeLessThanOrEqual(20 * MAX_CONCURRENCY);

  const interruptedReport = await readStoredReport(tab);
  expect(interruptedReport.pages).toHaveLength(1000);
  expect(interruptedReport).toEqual(
    await readStoredReport(await runCrawlAndOpenReport(getHarness(), site.origin, { maxPages: 1000 })),
  );
}, 240_000);

test('after a browser restart, a crawl waits for Resume and loses no stored pages', async () => {
  await using profile = await mkdtempDisposable(join(tmpdir(), 'crawlsight-'));
  await using site = await serveTreeWithResponseLimit(80, 30);
  let reportUrl;
  {
    await using firstSession = await launchExtension({ userDataDir: profile.path });
    reportUrl = (await startCrawlAndOpenReport(firstSession, site.origin)).url();
    await waitForPageRequests(site, 30 + MAX_CONCURRENCY);
  }
  site.setResponseLimit(Infinity);
  await using secondSession = await launchExtension({ userDataDir: profile.path });
  const tab = await secondSession.browser.newPage();
  await tab.goto(reportUrl);
  await expectCrawlBarText(tab, 'Interrupted after 31 pages');
  expect(getPagePaths(site)).toHaveLength(30 + MAX_CONCURRENCY);
  await clickButton(tab, 'Resume');
  await expectCrawlBarText(tab, 'Finished: 80 pages');
  expect(countRefetches(site)).toBe(MAX_CONCURRENCY);
});

test('a full disk pauses a crawl, and Resume continues it once space is available', async () => {
  // A storage quota applies only to an extension without `unlimitedStorage`. Exceeding it raises the same error as a
  // full disk.
  await using extensionCopy = await mkdtempDisposable(join(tmpdir(), 'crawlsight-'));
  await cp('dist/chrome', extensionCopy.path, { recursive: true });
  const manifest = JSON.parse(await readFile(join(extensionCopy.path, 'manifest.json'), 'utf8'));
  manifest.permissions = manifest.permissions.filter((name) => name !== 'unlimitedStorage');
  await writeFile(join(extensionCopy.path, 'manifest.json'), JSON.stringify(manifest));
  await using harness = await launchExtension({ extensionDir: extensionCopy.path });
  const firstSession = await harness.browser.newPage();
  await firstSession.goto(harness.getExtensionUrl('src/extension/ui/report/index.html'));
  // The response confirms that the database exists. Even an empty database counts towards the quota.
  await firstSession.evaluate(WAKE_BACKGROUND_SCRIPT);
  const session = await firstSession.createCDPSession();
  const origin = harness.getExtensionUrl('').slice(0, -1);
  const { usage } = await session.send('Storage.getUsageAndQuota', { origin });
  await session.send('Storage.overrideQuotaForOrigin', { origin, quotaSize: usage + 60_000 });

  await using site = await servePageTree(200);
  const tab = await startCrawlAndOpenReport(harness, site.origin, { maxPages: 200 });
  await expectCrawlBarText(tab, /no disk space left.*Free some disk space/s);
  await session.send('Storage.overrideQuotaForOrigin', { origin });
  await clickButton(tab, 'Resume');
  await expectCrawlBarText(tab, 'Finished: 200 pages');
  expect(countRefetches(site)).toBeLessThanOrEqual(MAX_CONCURRENCY);
});

test('a stop reason that cannot be written to the database is still displayed and persists across a service worker restart', async () => {
  await using harness = await launchExtension();
  await using site = await serveTreeWithResponseLimit(80, 30);
  const tab = await startCrawlAndOpenReport(harness, site.origin);
  await expectCrawlBarText(tab, '31 pages fetched');
  await (
    await harness.getWorker()
  ).evaluate(() => {
    IDBObjectStore.prototype.put = () => {
      throw new DOMException('', 'QuotaExceededError');
    };
  });
  site.setResponseLimit(Infinity);
  await expectCrawlBarText(tab, /after 31 pages, because there is no disk space left/);
  await clickButton(tab, 'Resume');
  await expectText(tab, 'There is not enough disk space to store the crawl');

  await harness.killWorker();
  await tab.reload();
  await tab.evaluate(WAKE_BACKGROUND_SCRIPT);
  await expectCrawlBarText(tab, 'no disk space left');
  expect(getPagePaths(site)).toHaveLength(30 + MAX_CONCURRENCY);
  await clickButton(tab, 'Resume');
  await expectCrawlBarText(tab, 'Finished: 80 pages');
});

test('two crawls of the same host share one rate limit', async () => {
  let activeRequestCount = 0;
  let maxActiveRequestCount = 0;
  const { promise: bothCrawlsStarted, resolve: releaseResponses } = Promise.withResolvers<void>();
  await using site = await servePageTree(12, async () => {
    await bothCrawlsStarted;
    maxActiveRequestCount = Math.max(maxActiveRequestCount, ++activeRequestCount);
    await new Promise((resolve) => setTimeout(resolve, 20));
    activeRequestCount--;
  });
  const firstSession = await startCrawlAndOpenReport(getHarness(), site.origin, { pace: 'polite' });
  const secondSession = await startCrawlAndOpenReport(getHarness(), site.origin, { pace: 'polite' });
  const initialRequestCount = site.requests.length;
  releaseResponses();
  await waitForCrawlStop(secondSession);
  await waitForCrawlStop(firstSession);
  expect(getPagePaths(site)).toHaveLength(22);
  const requestTimes = site.requests.slice(initialRequestCount).map(({ receivedAt }) => receivedAt);
  // A separate rate limiter per crawl would halve the mean interval between requests.
  expect((requestTimes.at(-1)! - requestTimes[0]!) / (requestTimes.length - 1)).toBeGreaterThan(
    RATE_LIMITS_BY_PRESET.polite.delayMs * 0.85,
  );
  expect(maxActiveRequestCount).toBeLessThanOrEqual(RATE_LIMITS_BY_PRESET.polite.maxConcurrency);
});

test('the extension and the CLI produce the same report for the demo site', async () => {
  await using demoSite = await startDemoSite();
  const args = [
    packageJson.bin.crawlsight,
    'crawl',
    demoSite.origin,
    '--pace',
    'owner',
    '--max-pages',
    '1000',
    '--json',
  ];
  const cliReport = JSON.parse((await promisify(execFile)(process.execPath, args)).stdout);
  expect(cliReport.findings.length).toBeGreaterThan(0);
  expect(
    await readStoredReport(await runCrawlAndOpenReport(getHarness(), demoSite.origin, { maxPages: 1000 })),
  ).toEqual(cliReport);
});
