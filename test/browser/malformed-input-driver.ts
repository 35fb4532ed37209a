import { spawn } from 'node:child_process';
import { resolve } from 'node:path';
import type { Page } from 'puppeteer-core';
import { expect } from 'vitest';
import manifest from '../../package.json' with { type: 'json' };
import type { Report } from '../../src/core/formats/json-report.ts';
import { type EdgeCaseMap, getScenariosByRole, serveEdgeCaseSite } from '../sites/hard/edge-case-site.ts';
import type { EdgeCaseScenario } from '../sites/hard/edge-cases.ts';
import { waitForProcessResult } from '../unit/cli/run-cli.ts';
import { readStoredReport } from './crawl-driver.ts';
import { waitForCrawlStop } from './report-harness.ts';

export const MALFORMED_INPUT_TIMEOUT_MS = 300_000;
export const HEAP_LIMIT_FLAG = '--max-old-space-size=256';
/**
 * The limit on the peak resident set size of the process. Response bodies are allocated outside the V8 heap, so the
 * heap limit does not cover them.
 */
const MAX_RSS_MB = 600;
const PRINT_MAX_RSS_MODULE =
  'data:text/javascript,process.on("exit",()=>console.error("peak",process.resourceUsage().maxRSS))';

/** Runs the built CLI with `args` under the heap limit, and asserts that its peak RSS is below `MAX_RSS_MB`. */
export async function runCliWithMemoryLimit(...args: string[]) {
  const cliPath = resolve(import.meta.dirname, '../..', manifest.bin.crawlsight);
  const child = spawn(
    process.execPath,
    [HEAP_LIMIT_FLAG, '--import', PRINT_MAX_RSS_MODULE, cliPath, ...args, '--json'],
    {
      timeout: MALFORMED_INPUT_TIMEOUT_MS,
      killSignal: 'SIGKILL',
    },
  );
  const { stdout, stderr, status } = await waitForProcessResult(child);
  expect(Number(/peak (\d+)/.exec(stderr)?.[1]) / 1024, stderr).toBeLessThan(MAX_RSS_MB);
  return { report: stdout ? (JSON.parse(stdout) as Report) : null, stderr, status };
}

export async function waitForStoredReport(tab: Page): Promise<Report> {
  await waitForCrawlStop(tab, MALFORMED_INPUT_TIMEOUT_MS);
  return readStoredReport(tab);
}

/** The ids of findings that report a failure of the site to respond. */
const SITE_FAILURE_FINDING_IDS = ['no-response', 'robots-unreachable', 'sitemap-unreadable'];

const getReportedReason = ({ pages }: Report, url: string) => pages.find((page) => page.url === url)?.reason;

/**
 * Returns the differences between `report` and the expectations of the test case served at `url`. The expected reason
 * is checked on `pageUrl`.
 */
export function findReportMismatches(
  report: Report,
  [, expectedReason, expectedFindingId]: EdgeCaseScenario,
  url: string,
  pageUrl = url,
): string[] {
  const findingIds = report.findings.filter(({ urls }) => urls.includes(url)).map(({ id }) => id);
  const actualReason = getReportedReason(report, pageUrl);
  return [
    ...(actualReason === expectedReason ? [] : [`${actualReason} in place of ${expectedReason}`]),
    ...(expectedFindingId && !findingIds.includes(expectedFindingId)
      ? [`no ${expectedFindingId} among [${findingIds.join()}]`]
      : []),
    ...findingIds
      .filter((id) => SITE_FAILURE_FINDING_IDS.includes(id) && id !== expectedFindingId)
      .map((id) => `blamed with ${id}`),
  ].map((mismatch) => `${url.slice(0, 60)}: ${mismatch}`);
}

/** Crawls a site that serves every page and sitemap case in `cases`, and returns the mismatches in its report. */
export async function findCrawlMismatches(
  cases: EdgeCaseMap,
  runCrawl: (origin: string) => Promise<Report>,
): Promise<string[]> {
  await using site = await serveEdgeCaseSite(cases);
  const report = await runCrawl(site.origin);
  const resolveUrl = (path: string) => site.origin + path;
  return [
    ...getScenariosByRole(cases, 'page').flatMap(([name, testCase]) =>
      findReportMismatches(report, testCase, resolveUrl(`/page/${name}`)),
    ),
    ...getScenariosByRole(cases, 'sitemap').flatMap(([name, testCase]) =>
      findReportMismatches(report, testCase, resolveUrl(`/sitemap/${name}`), resolveUrl('/')),
    ),
    ...['/blip', '/after', '/last-listed'].filter(
      (path) => getReportedReason(report, resolveUrl(path)) !== 'indexable',
    ),
    ...report.pages.filter(({ inSitemap }) => inSitemap === false).map(({ url }) => `${url} is said to be unlisted`),
  ];
}

/**
 * Runs `testCases` sequentially and returns their mismatches. The slow-body case always takes 30 s, so it runs
 * concurrently with the others.
 */
export async function collectCaseMismatches(
  testCases: [name: string, testCase: EdgeCaseScenario][],
  runCase: (name: string, testCase: EdgeCaseScenario) => Promise<string[]>,
): Promise<string[]> {
  const runCasesSequentially = async (isSlow: boolean) => {
    const mismatches: string[] = [];
    for (const [name, testCase] of testCases.filter(([name]) => (name === 'dripping') === isSlow))
      mismatches.push(...(await runCase(name, testCase)).map((mismatch) => `${name}: ${mismatch}`));
    return mismatches;
  };
  return (await Promise.all([runCasesSequentially(true), runCasesSequentially(false)])).flat();
}
