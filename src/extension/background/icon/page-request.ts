import type { SiteView } from '../../../core/audit/site-view.ts';
import type { PageRecord } from '../../../core/model/page-record.ts';
import { getHost } from '../../../core/url/http-url.ts';
import { Fetcher } from '../../../crawler/fetch/fetcher.ts';
import type { Clock, Ports, Transport } from '../../../crawler/ports.ts';
import { getCrawlDelayMs, isBackoffResponse, parseRetryAfterMs } from '../../../crawler/throttle/polite-transport.ts';
import { RATE_LIMITS_BY_PRESET, RateLimiter, type RateLimitersByHost } from '../../../crawler/throttle/rate-limiter.ts';

const MAX_WAIT_MS = 10_000;
/** The backoff delay after a 429 or 503 response without a Retry-After header. */
const DEFAULT_BACKOFF_MS = 30_000;

/**
 * Waits for the rate limiter that the start URL's host shares with running crawls, and returns it with a permit held.
 * Returns null if Crawl-delay or Retry-After requires a wait of over `MAX_WAIT_MS`.
 */
export async function acquirePermit(
  view: SiteView,
  rateLimiters: RateLimitersByHost,
  clock: Clock,
  signal: AbortSignal,
): Promise<RateLimiter | null> {
  const url = view.site.settings.startUrl;
  const rateLimiter = rateLimiters.getOrInsertComputed(getHost(url), () => new RateLimiter(clock));
  const longWaitController = new AbortController();
  try {
    await rateLimiter.acquirePermit({
      limits: RATE_LIMITS_BY_PRESET.polite,
      crawlDelayMs: getCrawlDelayMs(view, url),
      signal: AbortSignal.any([signal, longWaitController.signal]),
      onWait: ({ until }) => until - clock.now() > MAX_WAIT_MS && longWaitController.abort(),
    });
    return rateLimiter;
  } catch (error) {
    if (longWaitController.signal.aborted) return null;
    throw error;
  }
}

/**
 * Requests the start URL of `site` once, without following redirects, and releases the permit held on `rateLimiter`.
 */
export async function requestPage(
  { site }: SiteView,
  rateLimiter: RateLimiter,
  ports: Omit<Ports, 'store'>,
  signal: AbortSignal,
): Promise<PageRecord> {
  const { clock } = ports;
  const transport: Transport = {
    async get(request) {
      const result = await ports.transport.get(request);
      if (!('failure' in result) && isBackoffResponse(result)) {
        rateLimiter.pauseRequestsUntil(
          clock.now() + (parseRetryAfterMs(result.headers, clock.now()) ?? DEFAULT_BACKOFF_MS),
        );
      }
      return result;
    },
  };
  const fetcher = new Fetcher({ site, transport, clock, signal, onRobots: () => {} });
  const startedAt = clock.now();
  try {
    return (await fetcher.fetchPage(site.settings.startUrl)).record;
  } finally {
    rateLimiter.releasePermit(signal.aborted ? null : clock.now() - startedAt);
  }
}
