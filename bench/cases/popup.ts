import { setTimeout as sleep } from 'node:timers/promises';
import { type Harness, launchExtension, waitForVerdict } from '../../test/browser/harness.ts';
import {
  createPageResponse,
  createTextResponse,
  createUrlsetResponse,
  renderLinks,
  startTestServer,
} from '../../test/sites/test-server.ts';
import { type BenchmarkResult, formatRoundedNumber, measureDurationMs, measureInterleavedMedians } from '../measure.ts';
import { isCrawlableByLighthouse } from '../peers/lighthouse-audit.ts';

/**
 * Resolves with the time at which the verdict is rendered, measured from the popup's navigation start. Attaching late
 * can only increase the result.
 */
const waitForVerdictTime = () =>
  new Promise<{ openedAt: number; ms: number }>((resolve) => {
    const resolveRenderTime = () =>
      document.querySelector('[data-reason]:not([aria-busy=true])') &&
      resolve({ openedAt: performance.timeOrigin, ms: performance.now() });
    new MutationObserver(resolveRenderTime).observe(document, { subtree: true, childList: true, attributes: true });
    resolveRenderTime();
  });

/** Measures the times from the icon click to the verdict. The page is loaded before the click, as in real use. */
async function measureVerdictTimes(harness: Harness, url: string, isWorkerStopped: boolean) {
  await using tab = await harness.browser.newPage();
  await tab.goto(url);
  if (isWorkerStopped) await harness.killWorker();
  await sleep(500);
  const clickedAt = Date.now();
  await using popup = await harness.clickIcon(tab);
  const { openedAt, ms } = await popup.evaluate(waitForVerdictTime);
  if ((await waitForVerdict(popup)).index !== 'yes') throw new Error('Crawlsight finds the page not indexable.');
  return { fromOpening: ms, fromClick: openedAt + ms - clickedAt, toOpening: openedAt - clickedAt };
}

async function measureLighthouseTime({ browser }: Harness, url: string): Promise<number> {
  await using tab = await browser.newPage();
  return await measureDurationMs(async () => {
    if (!(await isCrawlableByLighthouse(url, tab))) throw new Error('Lighthouse finds the page not indexable.');
  });
}

const formatStartTimes = (warmStartMs: number, coldStartMs: number) =>
  `${formatRoundedNumber(coldStartMs)} ms; ${formatRoundedNumber(warmStartMs)} ms with the worker awake`;

export async function* runBenchmark(): AsyncGenerator<BenchmarkResult> {
  await using harness = await launchExtension();
  const paths = Array.from({ length: 50_000 }, (_, index) => `/products/item-${index}`);
  await using site = await startTestServer({
    '/robots.txt': createTextResponse('User-agent: *\nDisallow: /basket'),
    '*': createPageResponse('<p>Some prose about the product.</p>'.repeat(500) + renderLinks(...paths.slice(0, 200))),
  });
  const url = site.origin + paths[0];
  const createSitemap = (urlCount: number) =>
    createUrlsetResponse(paths.slice(0, urlCount).map((path) => site.origin + path));
  const createPopupSamplers = (metric: 'fromOpening' | 'fromClick') =>
    [false, true].map(
      (isWorkerStopped) => async () => (await measureVerdictTimes(harness, url, isWorkerStopped))[metric],
    );

  for (const sitemapUrlCount of [50_000, 10]) {
    site.routes['/sitemap.xml'] = createSitemap(sitemapUrlCount);
    const [warmStartMs, coldStartMs] = await measureInterleavedMedians(11, createPopupSamplers('fromOpening'));
    yield {
      description: `Popup opening to verdict, sitemap of ${formatRoundedNumber(sitemapUrlCount)} URLs`,
      result: formatStartTimes(warmStartMs, coldStartMs),
    };
  }
  const [warmStartMs, coldStartMs, openingMs, lighthouseMs] = await measureInterleavedMedians(7, [
    ...createPopupSamplers('fromClick'),
    async () => (await measureVerdictTimes(harness, url, true)).toOpening,
    () => measureLighthouseTime(harness, url),
  ]);
  yield {
    description: 'Click to verdict',
    result: formatStartTimes(warmStartMs, coldStartMs),
    peerResult: `Lighthouse’s is-crawlable alone: ${formatRoundedNumber(lighthouseMs)} ms`,
    ratio: lighthouseMs / coldStartMs,
  };
  yield {
    description: 'Of that, the browser’s own time before the popup starts to load',
    result: `${formatRoundedNumber(openingMs)} ms`,
  };
}
