import { launchExtension, waitForVerdict } from '../../test/browser/harness.ts';
import { createPageResponse, createXmlResponse, startTestServer } from '../../test/sites/test-server.ts';
import { generateLargeSitemaps, LARGE_SITEMAP_URL_COUNT } from '../large-sitemaps.ts';
import { type BenchmarkResult, formatRoundedNumber, getMedian } from '../measure.ts';

/**
 * Runs in the popup until `expectedText` appears. Returns the longest gap between frames and the longest response time
 * of the background script.
 */
async function measureResponsiveness(expectedText: string) {
  const startTime = performance.now();
  let [maxFrameGapMs, maxReplyMs, isLoading] = [0, 0, true];
  void (async () => {
    while (isLoading) {
      const sentAt = performance.now();
      await chrome.runtime.sendMessage({ name: 'wake', argument: null });
      maxReplyMs = Math.max(maxReplyMs, performance.now() - sentAt);
      await new Promise((resolve) => setTimeout(resolve, 50));
    }
  })();
  for (let lastFrameAt = startTime; isLoading; lastFrameAt = performance.now()) {
    await new Promise(requestAnimationFrame);
    maxFrameGapMs = Math.max(maxFrameGapMs, performance.now() - lastFrameAt);
    isLoading = !document.body.textContent.includes(expectedText);
  }
  return { frame: maxFrameGapMs, reply: maxReplyMs, ms: performance.now() - startTime };
}

export async function* runBenchmark(): AsyncGenerator<BenchmarkResult> {
  await using harness = await launchExtension();
  await using site = await startTestServer({ '/': createPageResponse() });
  for (const { name, bytes } of generateLargeSitemaps(site.origin)) {
    const runs = [];
    for (let round = 0; round < 3; round++) {
      // The sitemap response is delayed until the measurement has started.
      const sitemap = Promise.withResolvers<ReturnType<typeof createXmlResponse>>();
      site.routes['/sitemap.xml'] = () => sitemap.promise;
      const { tab, popup } = await harness.openPopup(`${site.origin}/`);
      await waitForVerdict(popup);
      const measurement = popup.evaluate(measureResponsiveness, 'Does not list this page');
      await popup.evaluate(() => performance.now());
      sitemap.resolve(createXmlResponse(bytes));
      runs.push(await measurement);
      await popup.close();
      await tab.close();
    }
    const formatMedian = (key: 'frame' | 'reply' | 'ms') => formatRoundedNumber(getMedian(runs.map((run) => run[key])));
    yield {
      description: `Popup while a sitemap of ${formatRoundedNumber(LARGE_SITEMAP_URL_COUNT)} URLs, ${name}, is read`,
      result: `longest frame ${formatMedian('frame')} ms, slowest reply from the background ${formatMedian('reply')} ms; read in ${formatMedian('ms')} ms`,
    };
  }
}
