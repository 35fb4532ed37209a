import type { CrawlWait } from '../../core/model/run.ts';
import type { RateLimitPreset } from '../../core/model/settings.ts';
import type { Clock } from '../ports.ts';

export interface RateLimits {
  maxConcurrency: number;
  delayMs: number;
  honorsCrawlDelay: boolean;
  /** If true, the delay increases to the server's average response time. */
  isAdaptive: boolean;
}

export const RATE_LIMITS_BY_PRESET: Record<RateLimitPreset, RateLimits> = {
  polite: { maxConcurrency: 2, delayMs: 200, honorsCrawlDelay: true, isAdaptive: true },
  classic: { maxConcurrency: 1, delayMs: 60_000, honorsCrawlDelay: true, isAdaptive: false },
  owner: { maxConcurrency: 6, delayMs: 0, honorsCrawlDelay: false, isAdaptive: false },
};

/** One rate limiter per host and port, shared by all running crawls. */
export type RateLimitersByHost = Map<string, RateLimiter>;

export interface Permit {
  limits: RateLimits;
  crawlDelayMs: number;
  signal: AbortSignal;
  /** Called before each sleep. It may abort `signal`. */
  onWait(wait: CrawlWait): void;
}

const MAX_ADAPTIVE_DELAY_MS = 10_000;
/** The weight of the latest response time in the exponential moving average. */
const SMOOTHING_FACTOR = 0.3;

/** Limits the rate and concurrency of requests to one server. Permits are granted in FIFO order. */
export class RateLimiter {
  readonly #clock: Clock;
  readonly #queue: Permit[] = [];
  #stateChange = Promise.withResolvers<void>();
  #inFlightCount = 0;
  #lastStartedAt = -Infinity;
  #pausedUntil = 0;
  averageResponseMs = 0;

  constructor(clock: Clock) {
    this.#clock = clock;
  }

  /** The time until which Retry-After blocks all requests. */
  get pausedUntil(): number {
    return this.#pausedUntil;
  }

  /** Resolves when the request may start. The caller must then call `releasePermit`. */
  async acquirePermit(permit: Permit): Promise<void> {
    const handleAbort = (): void => this.#notifyQueuedRequests();
    permit.signal.addEventListener('abort', handleAbort);
    this.#queue.push(permit);
    try {
      for (;;) {
        permit.signal.throwIfAborted();
        if (this.#queue[0] !== permit || this.#inFlightCount >= permit.limits.maxConcurrency) {
          await this.#stateChange.promise;
          continue;
        }
        const wait = this.#getRequiredWait(permit);
        if (wait.until <= this.#clock.now()) break;
        permit.onWait(wait);
        // Cap each sleep, because timers overflow after 24 days. The loop sleeps again if needed.
        await this.#clock.sleep(Math.min(wait.until - this.#clock.now(), 3_600_000), permit.signal);
      }
      this.#inFlightCount++;
      this.#lastStartedAt = this.#clock.now();
    } finally {
      permit.signal.removeEventListener('abort', handleAbort);
      this.#queue.splice(this.#queue.indexOf(permit), 1);
      this.#notifyQueuedRequests();
    }
  }

  /** Releases a permit and updates the average response time. `averageResponseMs` is null for a cancelled request. */
  releasePermit(responseMs: number | null): void {
    this.#inFlightCount--;
    if (responseMs !== null) this.averageResponseMs += SMOOTHING_FACTOR * (responseMs - this.averageResponseMs);
    this.#notifyQueuedRequests();
  }

  /** Blocks all requests until `timestamp`, under every rate limit preset. */
  pauseRequestsUntil(timestamp: number): void {
    this.#pausedUntil = Math.max(this.#pausedUntil, timestamp);
  }

  /**
   * Records a request that a previous process started at `startedAt`, so that the next request is delayed accordingly.
   */
  recordPreviousRequest(startedAt: number): void {
    this.#lastStartedAt = Math.max(this.#lastStartedAt, startedAt);
  }

  getDelay({
    limits,
    crawlDelayMs,
  }: Pick<Permit, 'limits' | 'crawlDelayMs'>): [cause: CrawlWait['cause'], delayMs: number] {
    const adaptiveDelayMs = limits.isAdaptive ? Math.min(this.averageResponseMs, MAX_ADAPTIVE_DELAY_MS) : 0;
    const maxDelayMs = Math.max(limits.delayMs, crawlDelayMs, adaptiveDelayMs);
    return [
      maxDelayMs === limits.delayMs ? 'pace' : maxDelayMs === crawlDelayMs ? 'crawl-delay' : 'slow-server',
      maxDelayMs,
    ];
  }

  #getRequiredWait(permit: Permit): CrawlWait {
    const [cause, delayMs] = this.getDelay(permit);
    const until = this.#lastStartedAt + delayMs;
    return this.#pausedUntil > until ? { cause: 'retry-after', until: this.#pausedUntil } : { cause, until };
  }

  #notifyQueuedRequests(): void {
    if (this.#queue.length === 0) return;
    this.#stateChange.resolve();
    this.#stateChange = Promise.withResolvers();
  }
}
