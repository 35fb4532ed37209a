import { getHost } from '../../core/url/http-url.ts';
import type { Clock, HttpRequest, HttpResult, Transport } from '../ports.ts';
import { isBackoffResponse, parseRetryAfterMs } from '../throttle/polite-transport.ts';
import { RateLimiter, type RateLimitersByHost } from '../throttle/rate-limiter.ts';
import { Semaphore } from './semaphore.ts';

const MAX_REQUESTS_PER_HOST = 6;
const DEFAULT_BACKOFF_MS = 1000;
/** A request fails instead of waiting for a longer Retry-After, which would outlast its render. */
const MAX_PAUSE_MS = 3000;

const semaphores = new WeakMap<RateLimiter, Semaphore>();

/**
 * Wraps `transport` for the resources of rendered pages. They are exempt from the delay between page requests, but obey
 * Retry-After and a concurrency limit per host, across all runs that share `rateLimiters`.
 */
export function createResourceTransport(
  transport: Transport,
  clock: Clock,
  rateLimiters: RateLimitersByHost,
): Transport {
  async function sendRequest(request: HttpRequest, rateLimiter: RateLimiter): Promise<HttpResult> {
    const pauseMs = rateLimiter.pausedUntil - clock.now();
    if (pauseMs > MAX_PAUSE_MS) return { failure: { kind: 'timeout', detail: '' } };
    if (pauseMs > 0) await clock.sleep(pauseMs, request.signal);
    const result = await transport.get(request);
    if (!('failure' in result) && isBackoffResponse(result)) {
      const now = clock.now();
      rateLimiter.pauseRequestsUntil(now + (parseRetryAfterMs(result.headers, now) ?? DEFAULT_BACKOFF_MS));
    }
    return result;
  }

  return {
    get(request) {
      const rateLimiter = rateLimiters.getOrInsertComputed(getHost(request.url), () => new RateLimiter(clock));
      return semaphores
        .getOrInsertComputed(rateLimiter, () => new Semaphore(MAX_REQUESTS_PER_HOST))
        .runTask(() => sendRequest(request, rateLimiter));
    },
  };
}
