import { detectHeaderChallenge } from '../../core/http/firewall-headers.ts';
import { getHeaderValue } from '../../core/http/headers.ts';
import { isServerError } from '../../core/http/status-codes.ts';
import type { CrawlWait } from '../../core/model/run.ts';
import type { Clock, HttpRequest, HttpResult } from '../ports.ts';

/** Retry times, measured from a request's first server error. */
const RETRY_OFFSETS_MS = [500, 2000, 5000];
/** An additional retry time, used while a gateway fails for every URL, as during a deployment. */
const OUTAGE_OFFSET_MS = 15_000;
/** After all retries fail, the status counts as persistent for this multiple of their total duration. */
const COOLDOWN_FACTOR = 6;
/** 501 Not Implemented and 505 HTTP Version Not Supported do not change over time. */
const PERMANENT_STATUSES = new Set([501, 505]);

/** Returns the status of a 5xx response that may be transient and has no Retry-After header, otherwise null. */
function getTransientStatus(result: HttpResult): number | null {
  if ('failure' in result || !isServerError(result.status) || PERMANENT_STATUSES.has(result.status)) return null;
  const { status, headers } = result;
  return getHeaderValue(headers, 'retry-after') === null && !detectHeaderChallenge(status, headers) ? status : null;
}

/** Resolves with true, after the backoff delay, if the request that gave `result` is to be sent again. */
export type RetrySchedule = (result: HttpResult, attempt: number) => Promise<boolean>;

/**
 * Schedules the retries of one host's 5xx responses. A request waits in its own concurrency slot, so an outage pauses
 * the whole crawl but one failing page does not. A status that persists after all retries gets a single immediate retry
 * during a cooldown, which limits the cost of persistent errors to one seventh of the crawl time.
 */
export class ServerErrorBackoff {
  readonly #clock: Clock;
  readonly #onWait: (wait: CrawlWait) => void;
  readonly #cooldownEndByStatus = new Map<number, number>();
  /** URLs that returned a transient status since the host's last other response. */
  readonly #failingUrls = new Set<string>();

  constructor(clock: Clock, onWait: (wait: CrawlWait) => void) {
    this.#clock = clock;
    this.#onWait = onWait;
  }

  createSchedule({ url, signal }: HttpRequest): RetrySchedule {
    let firstErrorAt: number | undefined;
    return async (result, attempt) => {
      const status = getTransientStatus(result);
      if (status === null) {
        this.#failingUrls.clear();
        return false;
      }
      const now = this.#clock.now();
      const isOutage = this.#failingUrls.add(url).size > 1;
      if (firstErrorAt === undefined && now < (this.#cooldownEndByStatus.get(status) ?? 0)) return attempt === 0;
      const elapsedMs = now - (firstErrorAt ??= now);
      const offsetsMs = isOutage && status !== 500 ? [...RETRY_OFFSETS_MS, OUTAGE_OFFSET_MS] : RETRY_OFFSETS_MS;
      const offsetMs = offsetsMs.find((offset) => offset > elapsedMs);
      if (offsetMs === undefined) {
        this.#cooldownEndByStatus.set(status, now + COOLDOWN_FACTOR * elapsedMs);
        return false;
      }
      if (isOutage) this.#onWait({ cause: 'network', until: firstErrorAt + offsetMs });
      // Rounded up, because a timer may fire a millisecond early.
      await this.#clock.sleep(offsetMs - elapsedMs + 1, signal);
      return true;
    };
  }
}
