import { readFileSync } from 'node:fs';
import { type Harness, launchExtension } from '../../test/browser/harness.ts';
import { createLargeSiteRoutes, MENU_LINK_COUNT } from '../../test/sites/large-site.ts';
import { startTestServer } from '../../test/sites/test-server.ts';
import { createWorkerSession, measureCrawlTime, openIdleTab } from '../extension-crawler.ts';
import { type BenchmarkResult, formatRoundedNumber } from '../measure.ts';

/**
 * Returns the peak resident memory (Linux `VmHWM`) of the service worker's process in MB, including the browser's
 * shared code.
 */
async function readWorkerPeakMb({ browser }: Harness): Promise<number> {
  const { processInfo } = await (await browser.target().createCDPSession()).send('SystemInfo.getProcessInfo');
  const { id } = processInfo.find(({ id }) =>
    readFileSync(`/proc/${id}/cmdline`, 'utf8').includes('--extension-process'),
  )!;
  return Number(/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${id}/status`, 'utf8'))![1]) / 1024;
}

/**
 * Measures one crawl of `pageCount` pages in a new browser. The heap, including garbage and typed arrays, is sampled
 * every 250 ms.
 */
async function measureCrawlCost(pageCount: number) {
  await using harness = await launchExtension();
  await using site = await startTestServer(createLargeSiteRoutes(pageCount));
  const tab = await openIdleTab(harness);
  const session = await createWorkerSession(harness);
  let heapMb = 0;
  const ms = await measureCrawlTime(tab, site.origin, async () => {
    const { usedSize, embedderHeapUsedSize, backingStorageSize } = await session.send('Runtime.getHeapUsage');
    heapMb = Math.max(heapMb, (usedSize + embedderHeapUsedSize + backingStorageSize) / 2 ** 20);
  });
  // The two additional requests are for robots.txt and the sitemap.
  if (site.requests.length !== pageCount + 2)
    throw new Error(`${site.requests.length} requests for ${pageCount} pages.`);
  return { ms, heapMb, processMb: await readWorkerPeakMb(harness) };
}

export async function* runBenchmark(): AsyncGenerator<BenchmarkResult> {
  const [smallSiteCost, largeSiteCost] = [await measureCrawlCost(1000), await measureCrawlCost(10_000)];
  const formatGrowth = (key: keyof typeof smallSiteCost, unit: string) =>
    `${formatRoundedNumber(smallSiteCost[key])} to ${formatRoundedNumber(largeSiteCost[key])} ${unit}, ${(largeSiteCost[key] / smallSiteCost[key]).toFixed(1)} times`;
  const description = `Extension crawl, 1,000 to 10,000 pages with a ${MENU_LINK_COUNT}-link menu`;
  yield { description: `${description}: time`, result: formatGrowth('ms', 'ms') };
  yield { description: `${description}: the worker’s peak heap`, result: formatGrowth('heapMb', 'MB') };
  yield {
    description: `${description}: peak resident memory of the worker’s process`,
    result: formatGrowth('processMb', 'MB'),
  };
}
