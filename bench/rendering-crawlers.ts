import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import type { Report } from '../src/core/formats/json-report.ts';
import { MAX_PAGES, type RenderMode } from '../src/core/model/settings.ts';
import { readStoredReport } from '../test/browser/crawl-driver.ts';
import { launchExtension } from '../test/browser/harness.ts';
import { startCrawlAndOpenReport, waitForCrawlStop } from '../test/browser/report-harness.ts';
import { BUILT_CLI_PATH } from './node-process.ts';

export interface TimedCrawl {
  ms: number;
  report: Report;
}

/** Crawls all of `origin` in a new process, and passes the id of that process to `onStart`. */
export type Crawler = (origin: string, render: RenderMode, onStart?: (pid: number) => void) => Promise<TimedCrawl>;

/** Measures from the start of the process to its exit. */
export const crawlWithCli: Crawler = async (origin, render, onStart) => {
  const options = ['--pace', 'owner', '--max-pages', String(MAX_PAGES), '--render', render, '--json'];
  const startTime = performance.now();
  const execution = promisify(execFile)(process.execPath, [BUILT_CLI_PATH, 'crawl', origin, ...options], {
    maxBuffer: Infinity,
  });
  onStart?.(execution.child.pid!);
  const { stdout } = await execution;
  return { ms: performance.now() - startTime, report: JSON.parse(stdout) };
};

/** Measures from the launch of the browser until the report, which is open throughout, shows the final findings. */
const crawlWithExtension: Crawler = async (origin, render, onStart) => {
  const startTime = performance.now();
  await using harness = await launchExtension();
  onStart?.(harness.browser.process()!.pid!);
  const tab = await startCrawlAndOpenReport(harness, origin, { maxPages: MAX_PAGES, render });
  await waitForCrawlStop(tab, 0);
  // Without a reload, the findings on screen could be those of an earlier batch.
  await tab.reload();
  await tab.waitForSelector('.overview .headline');
  return { ms: performance.now() - startTime, report: await readStoredReport(tab) };
};

export const CRAWLERS_BY_NAME = { 'Command-line': crawlWithCli, Extension: crawlWithExtension };

export const countRenderedPages = ({ pages }: Report): number => pages.filter(({ rendered }) => rendered).length;

/** Throws unless every page of `report` was rendered. */
export function assertAllPagesRendered({ pages }: Report): void {
  const urls = pages.filter(({ rendered }) => !rendered).map(({ url }) => url);
  if (urls.length > 0) throw new Error(`${urls.length} pages were not rendered: ${urls.slice(0, 9).join(' ')}`);
}
