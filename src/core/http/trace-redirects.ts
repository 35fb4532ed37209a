import { UrlSet } from '../url/url-identity.ts';

/**
 * Returns `firstUrl` and each URL in its recorded redirect chain, following at most `maxRedirects`. If the chain loops
 * or exceeds the limit, the last URL still has a target.
 */
export function traceRedirects(
  firstUrl: string,
  getTarget: (url: string) => string | null | undefined,
  maxRedirects: number = Infinity,
): string[] {
  const urls = [firstUrl];
  let targetUrl = getTarget(firstUrl);
  // Most pages do not redirect, so return before normalizing any URL.
  if (!targetUrl) return urls;
  const visitedUrls = new UrlSet(urls);
  for (; targetUrl && urls.length <= maxRedirects && !visitedUrls.has(targetUrl); targetUrl = getTarget(targetUrl)) {
    visitedUrls.add(targetUrl);
    urls.push(targetUrl);
  }
  return urls;
}
