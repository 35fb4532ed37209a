import type { Page } from 'puppeteer-core';
import { EXPORT_FORMATS } from '../../src/core/formats/exports/export-formats.ts';
import { launchExtension } from '../../test/browser/harness.ts';
import { createLargeSiteRoutes } from '../../test/sites/large-site.ts';
import { startTestServer } from '../../test/sites/test-server.ts';
import { measureCrawlTime, openIdleTab } from '../extension-crawler.ts';
import { type BenchmarkResult, formatRoundedNumber, getMedian } from '../measure.ts';
import { measureActionToPaint, measureNavigationToPaint, type PaintCondition, type UiAction } from '../paint.ts';

const PAGE_COUNT = 10_000;
const ROUND_COUNT = 5;
const createViewAction = (id: string): UiAction => [`.sidebar [data-view=${id}]`];
const createSortStep = (column: string): [UiAction, PaintCondition] => [
  [`.column-${column} button`],
  [`.column-${column}[aria-sort=ascending]`],
];
const FILTER_STATUS_SELECTOR = '.pages [role=status]';

/** Loads the report in the new `tab` and yields the duration of each action. */
async function* measureReportActions(
  tab: Page,
  url: string,
): AsyncGenerator<[description: string, durationMs: number]> {
  const measureAction = (action: UiAction, condition: PaintCondition) => measureActionToPaint(tab, action, condition);
  const [chartsMs, findingsMs] = await measureNavigationToPaint(tab, url, ['#by-outcome'], ['.overview .headline']);
  yield ['opening, to the charts', chartsMs];
  yield ['opening, to the findings', findingsMs];
  yield ['bot switch in Overview', await measureAction(['.bot-picker', 'bingbot'], ['#by-outcome', 'Bingbot'])];
  yield ['first showing of Pages', await measureAction(createViewAction('pages'), ['[role=gridcell]'])];
  for (const column of ['url', 'title', 'value'])
    yield [`sort by ${column}`, await measureAction(...createSortStep(column))];
  yield ['filter by outcome', await measureAction(['select[name=outcome]', 'skipped'], [FILTER_STATUS_SELECTOR, 'of'])];
  await measureAction(['select[name=outcome]', ''], [FILTER_STATUS_SELECTOR, '^$']);
  yield ['filter by status', await measureAction(['select[name=status]', '2xx'], [FILTER_STATUS_SELECTOR, 'of'])];
  await measureAction(['select[name=status]', ''], [FILTER_STATUS_SELECTOR, '^$']);
  yield ['grouping by parameter', await measureAction(['.group-switch'], ['.parameter-table'])];
  await measureAction(['.group-switch'], ['[name=group]:not(:checked)']);
  yield ['filter by text', await measureAction(['.pages input', 'item-7'], [FILTER_STATUS_SELECTOR, 'of'])];
  await measureAction(['.pages input', ''], [FILTER_STATUS_SELECTOR, '^$']);
  // This view does not show the bot's name, so this measures the first frame after the change.
  yield ['bot switch in Pages', await measureAction(['.bot-picker', 'googlebot'], ['[role=gridcell]'])];
  yield ['comparing two crawls', await measureAction(createViewAction('changes'), ['.changes', 'are the same'])];
  yield [
    'first showing of Search, which reads all the text',
    await measureAction(createViewAction('search'), ['.search', 'to search']),
  ];
  yield ['search for a word', await measureAction(['.search input', 'bacedi'], ['.search', 'Found in'])];
  await measureAction(createViewAction('export'), ['.export']);
  for (const { id } of EXPORT_FORMATS) {
    const previousStatus = await tab.$eval('.export [role=status]', ({ textContent }) => textContent);
    const savedCondition: PaintCondition = ['.export [role=status]', `^(?!${RegExp.escape(previousStatus)}$).`];
    yield [`export as ${id}`, await measureAction([`[aria-describedby=about-${id}]`], savedCondition)];
  }
}

export async function* runBenchmark(): AsyncGenerator<BenchmarkResult> {
  await using harness = await launchExtension();
  await using site = await startTestServer(createLargeSiteRoutes(PAGE_COUNT));
  await (await harness.browser.target().createCDPSession()).send('Browser.setDownloadBehavior', { behavior: 'deny' });
  {
    await using tab = await openIdleTab(harness);
    // The report displays the second crawl and compares it with the first.
    for (let crawlIndex = 0; crawlIndex < 2; crawlIndex++) await measureCrawlTime(tab, site.origin);
  }
  await harness.killWorker();
  const url = harness.getExtensionUrl(`src/extension/ui/report/index.html?site=${site.origin}`);
  const samplesByAction = new Map<string, number[]>();
  for (let round = 0; round < ROUND_COUNT; round++) {
    await using tab = await harness.browser.newPage();
    for await (const [description, durationMs] of measureReportActions(tab, url))
      samplesByAction.getOrInsert(description, []).push(durationMs);
  }
  for (const [description, samples] of samplesByAction) {
    yield {
      description: `Report of ${formatRoundedNumber(PAGE_COUNT)} pages: ${description}`,
      result: `${formatRoundedNumber(getMedian(samples))} ms`,
    };
  }
}
