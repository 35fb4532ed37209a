import { MAX_REDIRECTS } from '../../core/http/status-codes.ts';

/** Processes `url`, and returns its redirect target, or nothing to end the chain. The first URL has `hopIndex` 0. */
type HopVisitor = (url: string, hopIndex: number) => Promise<string | null | undefined>;

/**
 * Calls `visitHop` for `firstUrl` and then for each target that it returns, following at most `maxRedirects`.
 * Returns the last visited URL, and whether the limit left a target unvisited.
 */
export async function followRedirects(
  firstUrl: string,
  visitHop: HopVisitor,
  maxRedirects: number = MAX_REDIRECTS,
): Promise<{ finalUrl: string; isTooLong: boolean }> {
  for (let url = firstUrl, hopIndex = 0; ; hopIndex++) {
    const targetUrl = await visitHop(url, hopIndex);
    if (!targetUrl || hopIndex === maxRedirects) return { finalUrl: url, isTooLong: Boolean(targetUrl) };
    url = targetUrl;
  }
}
