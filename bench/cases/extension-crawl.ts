import { setTimeout as sleep } from 'node:timers/promises';
import { RATE_LIMITS_BY_PRESET } from '../../src/crawler/throttle/rate-limiter.ts';
import { launchExtension } from '../../test/browser/harness.ts';
import { type Routes, startTestServer } from '../../test/sites/test-server.ts';
import { loadHtmlRoutes } from '../crawler-comparison.ts';
import { createWorkerSession, measureCrawlTime, openIdleTab, sendWorkerCommand } from '../extension-crawler.ts';
import { TUNING_MANUALS } from '../manuals.ts';
import { type BenchmarkResult, formatRoundedNumber, measureInterleavedMedians } from '../measure.ts';

const CONCURRENCY = RATE_LIMITS_BY_PRESET.owner.maxConcurrency;
const LATENCY_MS = 50;

/**
 * Returns the duration in ms of a plain fetch loop over `urls`. Runs in the service worker, with the request rule that
 * the crawl installed and the two `webRequest` listeners that each response triggers.
 */
async function measureFetchLoop(urls: string[], concurrency: number): Promise<number> {
  const filter = { urls: ['http://*/*', 'https://*/*'], types: ['xmlhttprequest'], tabId: -1 };
  chrome.webRequest.onHeadersReceived.addListener(() => {}, filter, ['responseHeaders', 'extraHeaders']);
  chrome.webRequest.onResponseStarted.addListener(() => {}, filter);
  await chrome.runtime.getPlatformInfo();
  const urlQueue = urls.values();
  const drainQueue = async () => {
    for (const url of urlQueue) await (await fetch(url, { credentials: 'omit', cache: 'no-store' })).bytes();
  };
  const startTime = performance.now();
  await Promise.all(Array.from({ length: concurrency }, drainQueue));
  return performance.now() - startTime;
}

/**
 * Returns the requests per second of the crawl and of a plain fetch loop over the same URLs. Each run uses a new
 * service worker.
 */
async function measureRequestRates(routes: Routes, latencyMs: number, roundCount: number): Promise<number[]> {
  await using harness = await launchExtension();
  await using site = await startTestServer({
    async '*'({ path }) {
      if (latencyMs > 0) await sleep(latencyMs);
      return routes[path] ?? { status: 404 };
    },
  });
  const tab = await openIdleTab(harness);
  let urls: string[] = [];
  const createFreshWorkerRun = (measureDuration: () => Promise<number>) => async () => {
    await sendWorkerCommand(tab, 'delete-all-runs');
    await harness.killWorker();
    await sendWorkerCommand(tab, 'wake');
    site.requests.length = 0;
    const durationMs = await measureDuration();
    if (urls.length > 0 && urls.length !== site.requests.length) throw new Error('The rounds differ in requests.');
    urls = site.getPaths().map((path) => site.origin + path);
    return (1000 * urls.length) / durationMs;
  };
  const runFetchLoop = async () => {
    const session = await createWorkerSession(harness);
    const expression = `(${String(measureFetchLoop)})(${JSON.stringify(urls)}, ${CONCURRENCY})`;
    const { result } = await session.send('Runtime.evaluate', { expression, awaitPromise: true });
    await session.detach();
    return result.value;
  };
  return await measureInterleavedMedians(roundCount, [
    createFreshWorkerRun(() => measureCrawlTime(tab, site.origin)),
    createFreshWorkerRun(runFetchLoop),
  ]);
}

export async function* runBenchmark(): AsyncGenerator<BenchmarkResult> {
  for (const [name, directory] of Object.entries(TUNING_MANUALS)) {
    const routes = loadHtmlRoutes(directory);
    for (const latencyMs of [0, LATENCY_MS]) {
      const [crawlRate, baselineRate] = await measureRequestRates(routes, latencyMs, latencyMs > 0 ? 1 : 3);
      const maxRate = (1000 * CONCURRENCY) / latencyMs;
      const formatRate = (rate: number) =>
        `${formatRoundedNumber(rate)} pages/s${latencyMs > 0 ? `, ${formatRoundedNumber((100 * rate) / maxRate)}% of ${maxRate}` : ''}`;
      yield {
        description: `Extension crawl of ${name}, storage included${latencyMs > 0 ? `, ${latencyMs} ms latency` : ''}`,
        result: formatRate(crawlRate),
        peerResult: `Bare fetch loop: ${formatRate(baselineRate)}`,
        ratio: crawlRate / baselineRate,
      };
    }
  }
}
