/**
 * Returns a predicate that restricts a peer crawler to the origin of `startUrl` and excludes images and style sheets,
 * which Crawlsight does not request.
 */
export function createPageUrlFilter(startUrl: string): (url: string) => boolean {
  const rootUrl = new URL('/', startUrl).href;
  return (url) => url.startsWith(rootUrl) && /(?:\.html|\/)(?:[?#]|$)/.test(url);
}
