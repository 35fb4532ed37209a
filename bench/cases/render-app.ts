import { execFile } from 'node:child_process';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { BROWSER_FLAGS } from '../../src/node/browser/browser-flags.ts';
import { getBrowser } from '../../src/node/browser/get-browser.ts';
import { startReactRouterSite } from '../../test/real-sites/react-router-site.ts';
import { type BenchmarkResult, measureInterleavedMedians } from '../measure.ts';
import { assertAllPagesRendered, CRAWLERS_BY_NAME } from '../rendering-crawlers.ts';
import { scaleCount } from '../scale.ts';

const PEER_SCRIPT_PATH = join(import.meta.dirname, '../peers/crawlee-render.ts');
const PEER_CONCURRENCIES = [2, 4, 6, 10];
/** Each route shows its heading once it has its data. */
const READY_SELECTOR = 'h1';

async function crawlWithCrawlee(origin: string, concurrency: number): Promise<{ ms: number; pageCount: number }> {
  const args = [
    `${origin}/`,
    String(concurrency),
    READY_SELECTOR,
    await getBrowser(),
    ...BROWSER_FLAGS,
    '--disable-gpu',
  ];
  const startTime = performance.now();
  const { stdout } = await promisify(execFile)(process.execPath, [PEER_SCRIPT_PATH, ...args]);
  return { ms: performance.now() - startTime, pageCount: Number(stdout) };
}

export async function* runBenchmark(): AsyncGenerator<BenchmarkResult> {
  await using site = await startReactRouterSite(scaleCount(120));
  let expectedPageCount: number | undefined;
  const getRate = (pageCount: number, ms: number) => {
    expectedPageCount ??= pageCount;
    if (pageCount !== expectedPageCount) throw new Error(`A crawl found ${pageCount} pages, not ${expectedPageCount}.`);
    return (1000 * pageCount) / ms;
  };
  const crawlers = Object.entries(CRAWLERS_BY_NAME);
  const rates = await measureInterleavedMedians(scaleCount(3), [
    ...crawlers.map(([, crawl]) => async () => {
      const { ms, report } = await crawl(site.origin, 'auto');
      assertAllPagesRendered(report);
      return getRate(report.pages.length, ms);
    }),
    ...PEER_CONCURRENCIES.map((concurrency) => async () => {
      const { ms, pageCount } = await crawlWithCrawlee(site.origin, concurrency);
      return getRate(pageCount, ms);
    }),
  ]);
  const peerRates = rates.slice(crawlers.length);
  const peerRate = Math.max(...peerRates);
  const peerConcurrency = PEER_CONCURRENCIES[peerRates.indexOf(peerRate)];
  for (const [index, [name]] of crawlers.entries()) {
    yield {
      description: `${name} crawl of a React Router app, ${expectedPageCount} pages, browser start and audit included`,
      result: `${rates[index].toFixed(1)} pages/s`,
      peerResult: `Crawlee’s PuppeteerCrawler at its best concurrency, ${peerConcurrency}: ${peerRate.toFixed(1)} pages/s`,
      ratio: rates[index] / peerRate,
    };
  }
}
