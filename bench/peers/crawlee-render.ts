// Usage: node crawlee-render.ts URL CONCURRENCY SELECTOR EXECUTABLE_PATH [BROWSER_FLAG...]
// Prints the number of pages. Tuned like crawlee-crawl.ts, and also: one browser that is never retired, no
// fingerprints, and no wait beyond SELECTOR.
import { Configuration, log, LogLevel, PuppeteerCrawler } from '@crawlee/puppeteer';
import puppeteer from 'puppeteer';

const [startUrl, concurrency, readySelector, executablePath, ...browserFlags] = process.argv.slice(2);
const seenUrls = new Set([startUrl]);
log.setLevel(LogLevel.OFF);

const crawler: PuppeteerCrawler = new PuppeteerCrawler(
  {
    minConcurrency: Number(concurrency),
    maxConcurrency: Number(concurrency),
    maxRequestRetries: 0,
    useSessionPool: false,
    launchContext: { launcher: puppeteer, launchOptions: { executablePath, args: browserFlags } },
    browserPoolOptions: { useFingerprints: false, retireBrowserAfterPageCount: Number.MAX_SAFE_INTEGER },
    preNavigationHooks: [(_, gotoOptions) => void (gotoOptions!.waitUntil = 'domcontentloaded')],
    async requestHandler({ page }) {
      await page.waitForSelector(readySelector);
      const linkUrls = await page.evaluate(() => [...document.links].map(({ href }) => href));
      const newUrls = [...new Set(linkUrls).difference(seenUrls)].filter((url) => url.startsWith(startUrl));
      for (const url of newUrls) seenUrls.add(url);
      if (newUrls.length > 0) await crawler.requestQueue!.addRequests(newUrls.map((url) => ({ url, uniqueKey: url })));
    },
  },
  new Configuration({ persistStorage: false }),
);
const { requestsFinished } = await crawler.run([{ url: startUrl, uniqueKey: startUrl }]);
console.log(requestsFinished);
