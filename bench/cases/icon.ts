import { setTimeout as sleep } from 'node:timers/promises';
import manifest from '../../manifest.json' with { type: 'json' };
import { launchExtension } from '../../test/browser/harness.ts';
import { createPageResponse, createTextResponse, renderLinks, startTestServer } from '../../test/sites/test-server.ts';
import { type BenchmarkResult, measureInterleavedMedians } from '../measure.ts';

/** Returns the time in ms from navigation start to the load event, measured with the page's clock. */
const getLoadTime = () => (performance.getEntriesByType('navigation')[0] as PerformanceNavigationTiming).loadEventStart;

export async function* runBenchmark(): AsyncGenerator<BenchmarkResult> {
  await using harness = await launchExtension();
  const paths = Array.from({ length: 200 }, (_, index) => `/products/item-${index}`);
  await using site = await startTestServer({
    '/robots.txt': createTextResponse('User-agent: *\nDisallow: /basket'),
    '*': createPageResponse('<p>Some prose about the product.</p>'.repeat(500) + renderLinks(...paths)),
  });
  const extensionTab = await harness.browser.newPage();
  await extensionTab.goto(harness.getExtensionUrl(manifest.icons[16]));
  const tab = await harness.browser.newPage();
  const getBadgeText = () =>
    extensionTab.evaluate(async () =>
      chrome.action.getBadgeText({ tabId: (await chrome.tabs.query({ active: true }))[0].id }),
    );

  async function waitForBadge(isExpected: (text: string) => boolean): Promise<void> {
    for (const deadline = Date.now() + 10_000; !isExpected(await getBadgeText()); await sleep(20)) {
      if (Date.now() > deadline) throw new Error(`The icon stays at “${await getBadgeText()}”.`);
    }
    await sleep(100);
  }

  let visitCount = 0;
  const createLoadSampler = (scope: string, isWorkerStopped: boolean) => async () => {
    await extensionTab.evaluate(async (scope) => {
      await chrome.runtime.sendMessage({ name: 'wake', argument: null });
      await chrome.storage.local.set({ 'icon-status': { scope, sites: [] } });
    }, scope);
    await waitForBadge((text) => (text === '') === (scope === 'off'));
    if (isWorkerStopped) await harness.killWorker().then(() => sleep(150));
    await tab.goto(`${site.origin}/page-${visitCount++}`);
    const loadTimeMs = await tab.evaluate(getLoadTime);
    await waitForBadge((text) => text === (scope === 'off' ? '' : '✓'));
    return loadTimeMs;
  };
  for (const isWorkerStopped of [false, true]) {
    const [disabledMs, enabledMs] = await measureInterleavedMedians(isWorkerStopped ? 21 : 61, [
      createLoadSampler('off', isWorkerStopped),
      createLoadSampler('all', isWorkerStopped),
    ]);
    yield {
      description: `Added to a page’s load by status on the icon, ${isWorkerStopped ? 'first page after ten idle minutes' : 'while browsing'}`,
      result: `${(enabledMs - disabledMs).toFixed(1)} ms (${enabledMs.toFixed(1)} on, ${disabledMs.toFixed(1)} off)`,
    };
  }
}
