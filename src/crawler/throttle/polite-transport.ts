import type { SiteView } from '../../core/audit/site-view.ts';
import { detectHeaderChallenge } from '../../core/http/firewall-headers.ts';
import { getHeaderValue, type HeaderLines } from '../../core/http/headers.ts';
import { PERMISSION_DENIED_FAILURE } from '../../core/http/request-failure.ts';
import { isThrottlingStatus, isUnavailableStatus } from '../../core/http/status-codes.ts';
import type { CrawlWait, Run, StopReason } from '../../core/model/run.ts';
import { getHost } from '../../core/url/http-url.ts';
import { CRAWLSIGHT_PROFILE } from '../../core/verdict/bots/default-profile.ts';
import type { Clock, HttpRequest, HttpResult, Transport } from '../ports.ts';
import { ConnectivityMonitor } from './connectivity-monitor.ts';
import { getQuietHoursEnd } from './quiet-hours.ts';
import { RATE_LIMITS_BY_PRESET, RateLimiter, type RateLimitersByHost } from './rate-limiter.ts';
import { ServerErrorBackoff } from './server-error-backoff.ts';

const MAX_RETRIES = 2;
const INITIAL_BACKOFF_MS = 500;

export interface PolitenessOptions {
  run: Run;
  view: SiteView;
  transport: Transport;
  clock: Clock;
  rateLimiters: RateLimitersByHost;
  /** Aborts the crawl's signal. */
  stopCrawl: (stopReason: StopReason) => void;
  onWait: (wait: CrawlWait | null) => void;
}

/**
 * Returns the Retry-After delay in milliseconds, or null. A date value is compared with the Date header, or with `now`
 * if that is missing.
 */
export function parseRetryAfterMs(headers: HeaderLines, now: number): number | null {
  const value = getHeaderValue(headers, 'retry-after')?.trim() ?? '';
  if (/^\d+(?:\.\d+)?$/.test(value)) return Number(value) * 1000;
  const delayMs = Date.parse(value) - (Date.parse(getHeaderValue(headers, 'date') ?? '') || now);
  return Number.isNaN(delayMs) ? null : Math.max(delayMs, 0);
}

/** Returns the longer of the Crawl-delay for Crawlsight and that for the bot of `view`. */
export const getCrawlDelayMs = (view: SiteView, url: string): number =>
  1000 *
  Math.max(...[CRAWLSIGHT_PROFILE, view.bot].map((agent) => view.getRobotsPolicy(url, agent).rules?.crawlDelay ?? 0));

/**
 * A transport that enforces the rate limit, Crawl-delay, Retry-After and quiet hours, and stops the crawl if
 * connectivity is lost.
 */
export class PoliteTransport implements Transport {
  readonly #options: PolitenessOptions;
  readonly #connectivityMonitor: ConnectivityMonitor;
  readonly #backoffByHost = new Map<string, ServerErrorBackoff>();

  constructor(options: PolitenessOptions) {
    this.#options = options;
    this.#connectivityMonitor = new ConnectivityMonitor({
      ...options,
      sendRequest: (request) => this.#sendAttempt(request, MAX_RETRIES),
    });
    // Restore the rate limit and Retry-After state of the previous worker.
    const { run, view } = options;
    const rateLimiter = this.#getRateLimiter(view.resolvedStartUrl);
    if (view.site.robots.size > 0) rateLimiter.recordPreviousRequest(run.updatedAt);
    if (run.progress.wait?.cause === 'retry-after') rateLimiter.pauseRequestsUntil(run.progress.wait.until);
  }

  async get(request: HttpRequest): Promise<HttpResult> {
    const { clock, onWait } = this.#options;
    const waitForRetry = this.#backoffByHost
      .getOrInsertComputed(getHost(request.url), () => new ServerErrorBackoff(clock, onWait))
      .createSchedule(request);
    for (let attempt = 0; ; attempt++) {
      const result = await this.#sendAttempt(request, attempt);
      const networkState =
        'failure' in result ? await this.#connectivityMonitor.checkConnectivity(request, result.failure.kind) : null;
      if (networkState === 'gone') this.#options.stopCrawl({ cause: 'offline' });
      // Denied permission for another host, in a list or after a redirect, fails only that URL.
      const isPermissionDenied = 'failure' in result && result.failure === PERMISSION_DENIED_FAILURE;
      if (isPermissionDenied && getHost(request.url) === getHost(this.#options.view.resolvedStartUrl))
        this.#options.stopCrawl({ cause: 'withheld' });
      request.signal.throwIfAborted();
      // Connectivity may have been lost and restored since the request was sent, so only a second failure is attributed
      // to the site.
      if ((networkState === 'up' && attempt === 0) || (networkState === 'back' && attempt < MAX_RETRIES)) continue;
      if (await waitForRetry(result, attempt)) continue;
      if (attempt >= MAX_RETRIES || !isBackoffResponse(result)) return result;
    }
  }

  /** Returns the estimated milliseconds per request to the host of `url` at the current rate limit. */
  estimateMsPerRequest(url: string): number {
    const limits = RATE_LIMITS_BY_PRESET[this.#options.run.settings.pace];
    const rateLimiter = this.#getRateLimiter(url);
    return Math.max(
      rateLimiter.getDelay({ limits, crawlDelayMs: this.#getEffectiveCrawlDelayMs(url) })[1],
      rateLimiter.averageResponseMs / limits.maxConcurrency,
    );
  }

  /** Runs `sendRequest`, which makes a browser request `url`, under the same limits as a request of this transport. */
  async runBrowserRequest(url: string, signal: AbortSignal, sendRequest: () => Promise<void>): Promise<void> {
    const rateLimiter = this.#getRateLimiter(url);
    await this.#acquirePermit(rateLimiter, { url, signal });
    try {
      await sendRequest();
    } finally {
      rateLimiter.releasePermit(null);
    }
  }

  /** Returns true if the pages at the host of `url` must be rendered one at a time. */
  isSerialHost(url: string): boolean {
    return this.#options.run.settings.pace === 'classic' || this.#getEffectiveCrawlDelayMs(url) > 0;
  }

  async #sendAttempt(request: HttpRequest, attempt: number): Promise<HttpResult> {
    const { transport, clock, onWait } = this.#options;
    const rateLimiter = this.#getRateLimiter(request.url);
    await this.#acquirePermit(rateLimiter, request);
    const startedAt = clock.now();
    let responseMs: number | null = null;
    try {
      const result = await transport.get(request);
      responseMs = 'failure' in result ? clock.now() - startedAt : result.firstByteMs;
      if (!('failure' in result) && isBackoffResponse(result)) {
        const backoffMs = attempt < MAX_RETRIES ? INITIAL_BACKOFF_MS * 2 ** attempt : 0;
        const until = clock.now() + (parseRetryAfterMs(result.headers, clock.now()) ?? backoffMs);
        rateLimiter.pauseRequestsUntil(until);
        onWait({ cause: 'retry-after', until });
      }
      return result;
    } finally {
      rateLimiter.releasePermit(responseMs);
    }
  }

  async #acquirePermit(rateLimiter: RateLimiter, { url, signal }: Pick<HttpRequest, 'url' | 'signal'>): Promise<void> {
    const { run, clock, onWait } = this.#options;
    const crawlDelayMs = this.#getEffectiveCrawlDelayMs(url);
    const permit = {
      limits: RATE_LIMITS_BY_PRESET[run.settings.pace],
      crawlDelayMs,
      signal,
      onWait: (wait: CrawlWait) => this.#reportWait(wait, crawlDelayMs),
    };
    const getCurrentQuietHoursEnd = (): number | null => getQuietHoursEnd(run.settings.quietHours, clock.now());
    for (;;) {
      // Wait outside the rate limiter's queue, so that other crawls of the same host are not blocked.
      for (let until = getCurrentQuietHoursEnd(); until !== null; until = getCurrentQuietHoursEnd()) {
        onWait({ cause: 'quiet-hours', until });
        await clock.sleep(Math.min(until - clock.now(), 60_000), signal);
      }
      await rateLimiter.acquirePermit(permit);
      if (getCurrentQuietHoursEnd() === null) return onWait(null);
      rateLimiter.releasePermit(null);
    }
  }

  #reportWait(wait: CrawlWait, crawlDelayMs: number): void {
    const { run, clock, stopCrawl, onWait } = this.#options;
    onWait(wait);
    if (wait.cause !== 'retry-after' && wait.cause !== 'crawl-delay') return;
    const waitSource = wait.cause === 'retry-after' ? 'Retry-After' : 'Crawl-delay';
    const seconds = Math.ceil((waitSource === 'Retry-After' ? wait.until - clock.now() : crawlDelayMs) / 1000);
    if (seconds > run.acceptedWaitSeconds) stopCrawl({ cause: 'long-wait', seconds, source: waitSource });
  }

  #getEffectiveCrawlDelayMs(url: string): number {
    const { run, view } = this.#options;
    return RATE_LIMITS_BY_PRESET[run.settings.pace].honorsCrawlDelay ? getCrawlDelayMs(view, url) : 0;
  }

  #getRateLimiter(url: string): RateLimiter {
    const { rateLimiters, clock } = this.#options;
    return rateLimiters.getOrInsertComputed(getHost(url), () => new RateLimiter(clock));
  }
}

/**
 * Returns true if `result` tells the client to retry later. A firewall's 429 or 503 without Retry-After does not count.
 */
export const isBackoffResponse = (result: HttpResult): boolean =>
  !('failure' in result) &&
  (getHeaderValue(result.headers, 'retry-after') === null
    ? isThrottlingStatus(result.status) && !detectHeaderChallenge(result.status, result.headers)
    : isThrottlingStatus(result.status) || isUnavailableStatus(result.status));
