// Usage: node linkinator-crawl.ts URL CONCURRENCY
import { check } from 'linkinator';
import { createPageUrlFilter } from './page-filter.ts';

const [startUrl, concurrency] = process.argv.slice(2);
const isPageUrl = createPageUrlFilter(startUrl);
await check({
  path: startUrl,
  recurse: true,
  concurrency: Number(concurrency),
  linksToSkip: async (link) => !isPageUrl(link),
});
