import type { Page } from 'puppeteer-core';
import { describe, expect, test, vi } from 'vitest';
import { FINDING_RULES } from '../../src/core/findings/catalogue.ts';
import {
  EDGE_CASE_START_PATH,
  type EdgeCaseMap,
  getScenariosByRole,
  serveEdgeCasePage,
  serveEdgeCaseRobots,
} from '../sites/hard/edge-case-site.ts';
import { edgeCases, type EdgeCaseScenario, incompleteStreamCases } from '../sites/hard/edge-cases.ts';
import { startFirefoxCrawl } from './firefox-driver.ts';
import { launchFirefox } from './firefox-harness.ts';
import { firefoxPath } from './firefox-launch.ts';
import { type Harness, launchExtension, waitForVerdict } from './harness.ts';
import {
  collectCaseMismatches,
  findCrawlMismatches,
  findReportMismatches,
  HEAP_LIMIT_FLAG,
  MALFORMED_INPUT_TIMEOUT_MS,
  runCliWithMemoryLimit,
  waitForStoredReport,
} from './malformed-input-driver.ts';
import { getInnerText } from './popup-driver.ts';
import { startCrawlAndOpenReport } from './report-harness.ts';

const allCases = { ...edgeCases, ...incompleteStreamCases };
const { dripping, ...quickCases } = allCases;
const launchHeapLimitedBrowser = () => launchExtension({ flags: [`--js-flags=${HEAP_LIMIT_FLAG}`] });

async function expectCrawlResults(openCrawlReport: (url: string) => Promise<Page>, cases: EdgeCaseMap): Promise<void> {
  // Open and close tabs one at a time, because Firefox fails to create a tab while another is closing.
  let previousTabOperation: Promise<unknown> = Promise.resolve();
  const enqueueTabOperation = <Result>(operation: () => Promise<Result>) =>
    (previousTabOperation = previousTabOperation.then(operation)) as Promise<Result>;
  async function runCrawl(url: string) {
    const tab = await enqueueTabOperation(() => openCrawlReport(url));
    try {
      return await waitForStoredReport(tab);
    } finally {
      await enqueueTabOperation(() => tab.close());
    }
  }
  const mismatches = await Promise.all([
    findCrawlMismatches(cases, runCrawl),
    collectCaseMismatches(getScenariosByRole(cases, 'robots'), async (name, testCase) => {
      await using site = await serveEdgeCaseRobots(name, testCase);
      return findReportMismatches(
        await runCrawl(site.origin + EDGE_CASE_START_PATH),
        testCase,
        `${site.origin}/robots.txt`,
        site.origin + EDGE_CASE_START_PATH,
      );
    }),
  ]);
  expect(mismatches.flat()).toEqual([]);
}

async function expectPopupResult(
  harness: Harness,
  name: string,
  origin: string,
  testCase: EdgeCaseScenario,
  sitemapCase?: EdgeCaseScenario,
) {
  const { tab, popup } = await harness.openPopup(origin + EDGE_CASE_START_PATH);
  expect((await waitForVerdict(popup, MALFORMED_INPUT_TIMEOUT_MS)).reason, name).toBe(testCase[1]);
  for (const { title } of FINDING_RULES.filter(({ id }) => id === testCase[2] || id === sitemapCase?.[2]))
    await vi.waitFor(async () => expect(await getInnerText(popup), name).toContain(title), 60_000);
  await tab.close();
}

async function expectPopupResults(cases: EdgeCaseMap): Promise<void> {
  await using harness = await launchHeapLimitedBrowser();
  for (const [name, { page, sitemap, robots }] of Object.entries(cases)) {
    if (page) {
      await using site = await serveEdgeCasePage(name, cases[name]);
      await expectPopupResult(harness, name, site.origin, page, sitemap);
    }
    if (robots) {
      await using site = await serveEdgeCaseRobots(name, robots);
      await expectPopupResult(harness, `${name} as robots.txt`, site.origin, robots);
    }
  }
}

describe('malformed and oversized input', { timeout: MALFORMED_INPUT_TIMEOUT_MS }, () => {
  test('is handled by a crawl in Chromium', async () => {
    await using harness = await launchHeapLimitedBrowser();
    await expectCrawlResults((url) => startCrawlAndOpenReport(harness, url), allCases);
  });

  test.skipIf(!firefoxPath)('is handled by a crawl in Firefox', async () => {
    await using firefox = await launchFirefox();
    await expectCrawlResults((url) => startFirefoxCrawl(firefox, url), edgeCases);
  });

  test('is handled by the popup', () =>
    Promise.all([expectPopupResults({ dripping }), expectPopupResults(quickCases)]));

  test('is handled by the CLI', async () => {
    const runCrawl = (url: string) => runCliWithMemoryLimit('crawl', url, '--pace', 'owner');
    const mismatches = await Promise.all([
      findCrawlMismatches(allCases, async (origin) => (await runCrawl(origin)).report!),
      collectCaseMismatches(getScenariosByRole(allCases, 'page'), async (name, testCase) => {
        await using site = await serveEdgeCasePage(name, allCases[name]);
        const url = site.origin + EDGE_CASE_START_PATH;
        const { report } = await runCliWithMemoryLimit('check', url);
        const [createResponse, , findingId] = allCases[name].sitemap ?? testCase;
        const sitemapCase = allCases[name].sitemap
          ? findReportMismatches(report!, [createResponse, testCase[1], findingId], `${site.origin}/map`, url)
          : [];
        return [...findReportMismatches(report!, testCase, url), ...sitemapCase];
      }),
      collectCaseMismatches(getScenariosByRole(allCases, 'robots'), async (name, testCase) => {
        await using site = await serveEdgeCaseRobots(name, testCase);
        const url = site.origin + EDGE_CASE_START_PATH;
        const [checkResult, crawlResult] = await Promise.all([runCliWithMemoryLimit('check', url), runCrawl(url)]);
        // If the robots.txt request gets no response, the crawl sends no further requests and produces no report.
        const isCrawlAborted = testCase[1] === 'no-response';
        if (isCrawlAborted)
          expect(crawlResult, name).toMatchObject({ status: 2, stderr: expect.stringContaining('its robots.txt') });
        const results = isCrawlAborted ? [checkResult] : [checkResult, crawlResult];
        return results.flatMap(({ report }) =>
          findReportMismatches(report!, testCase, `${site.origin}/robots.txt`, url),
        );
      }),
    ]);
    expect(mismatches.flat()).toEqual([]);
  });
});
