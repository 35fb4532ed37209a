/** The maximum entry count and uncompressed size of one sitemap file (sitemaps.org). */
export const SITEMAP_LIMITS = { maxUrlCount: 50_000, maxBytes: 52_428_800 } as const;

/** No more sitemap files are read after a site's sitemaps have listed this many page or sitemap URLs. */
export const SITE_MAX_SITEMAP_URLS = 500_000;

/**
 * Returns the maximum number of sitemap files to fetch. It scales with `maxPages`, so that a small crawl does not
 * download every sitemap of a large site.
 */
export const getSitemapFileLimit = (maxPages: number): number => Math.min(Math.max(maxPages, 25), 1000);

/** No more sitemap files are requested after a firewall or rate limit has rejected this many requests. */
export const MAX_REJECTED_SITEMAPS = 5;

/**
 * No more sitemap files are requested after this many timeouts, because an index of slow files could block a crawl for
 * hours.
 */
export const MAX_SITEMAP_TIMEOUTS = 3;
