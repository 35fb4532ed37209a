// Usage: node crawlee-crawl.ts URL CONCURRENCY
// Tuned for speed: full concurrency from the start, no disk storage, no session pool, no logging, and each URL is
// enqueued once.
import { CheerioCrawler, Configuration, log, LogLevel } from '@crawlee/cheerio';
import { createPageUrlFilter } from './page-filter.ts';

const [startUrl, concurrency] = process.argv.slice(2);
const isPageUrl = createPageUrlFilter(startUrl);
const seenUrls = new Set([startUrl]);
log.setLevel(LogLevel.OFF);

const crawler: CheerioCrawler = new CheerioCrawler(
  {
    minConcurrency: Number(concurrency),
    maxConcurrency: Number(concurrency),
    maxRequestRetries: 0,
    useSessionPool: false,
    async requestHandler({ $, request }) {
      const newUrls: string[] = [];
      for (const { attribs } of $('a[href], area[href]')) {
        const url = URL.parse(attribs.href, request.loadedUrl)?.href.replace(/#.*/, '');
        if (!url || seenUrls.has(url)) continue;
        seenUrls.add(url);
        if (isPageUrl(url)) newUrls.push(url);
      }
      if (newUrls.length > 0) await crawler.requestQueue!.addRequests(newUrls.map((url) => ({ url, uniqueKey: url })));
    },
  },
  new Configuration({ persistStorage: false }),
);
await crawler.run([{ url: startUrl, uniqueKey: startUrl }]);
