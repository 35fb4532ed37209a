import type { SiteView } from '../../../core/audit/site-view.ts';
import type { PageRecord } from '../../../core/model/page-record.ts';
import type { Ports } from '../../../crawler/ports.ts';
import type { RateLimitersByHost } from '../../../crawler/throttle/rate-limiter.ts';
import { acquirePermit, requestPage } from './page-request.ts';
import { isCacheEntryFresh } from './robots-expiry.ts';

const MAX_PAGE_COUNT = 100;
/** No request is sent if the tab navigates away within this delay, as a map page does while it is panned. */
const DEBOUNCE_MS = 500;

/** Data from the tab's own page load that determines whether a cached response is stale. */
export interface CacheValidator {
  /** The time of the tab's reload, or 0. An older response is not reused. */
  minFetchedAt: number;
  /** A digest of the tab's status, headers and raw HTML tags. Null if the tab's response was not observed. */
  fingerprint: string | null;
}

interface CacheEntry {
  fingerprint: string | null;
  requestedAt: number;
  response: Promise<PageRecord>;
  /** Undefined while the request is in flight. */
  record?: PageRecord;
}

/** Caches the icon's cookie-less page requests in the worker's memory. */
export class PageCache {
  readonly #ports: Omit<Ports, 'store'>;
  readonly #rateLimiters: RateLimitersByHost;
  readonly #entries = new Map<string, CacheEntry>();
  #controller = new AbortController();

  constructor(ports: Omit<Ports, 'store'>, rateLimiters: RateLimitersByHost) {
    this.#ports = ports;
    this.#rateLimiters = rateLimiters;
  }

  /**
   * Returns the response for the start URL of `view`, or null if the host requires a long wait. `signal` cancels a
   * queued request. An in-flight request completes, because another tab may share it.
   */
  async get(view: SiteView, validator: CacheValidator, signal: AbortSignal): Promise<PageRecord | null> {
    const url = view.site.settings.startUrl;
    const cachedResponse = this.#findResponse(url, validator);
    if (cachedResponse) return cachedResponse;

    const { clock } = this.#ports;
    await clock.sleep(DEBOUNCE_MS, signal);
    const rateLimiter = await acquirePermit(view, this.#rateLimiters, clock, signal);
    if (!rateLimiter) return null;
    // Another tab may have requested the URL while this one was queued.
    const sharedResponse = this.#findResponse(url, validator);
    if (sharedResponse) {
      rateLimiter.releasePermit(null);
      return sharedResponse;
    }

    const response = requestPage(view, rateLimiter, this.#ports, this.#controller.signal);
    const entry: CacheEntry = { fingerprint: validator.fingerprint, requestedAt: clock.now(), response };
    this.#entries.delete(url);
    this.#entries.set(url, entry);
    if (this.#entries.size > MAX_PAGE_COUNT) this.#entries.delete(this.#entries.keys().next().value!);
    try {
      return (entry.record = await response);
    } catch (error) {
      this.#entries.delete(url);
      throw error;
    }
  }

  /** Replaces the cached response for `record.url` with `record`. Returns false if none was cached. */
  updateEntry(record: PageRecord): boolean {
    const entry = this.#entries.get(record.url);
    if (!entry) return false;
    this.#entries.set(record.url, {
      ...entry,
      requestedAt: record.fetchedAt,
      response: Promise.resolve(record),
      record,
    });
    return true;
  }

  retainEntries(isRetained: (url: string) => boolean): void {
    for (const url of this.#entries.keys()) if (!isRetained(url)) this.#entries.delete(url);
  }

  clear(): void {
    this.#controller.abort();
    this.#controller = new AbortController();
    this.#entries.clear();
  }

  #findResponse(url: string, { minFetchedAt, fingerprint }: CacheValidator): Promise<PageRecord> | null {
    const entry = this.#entries.get(url);
    if (!entry || entry.requestedAt < minFetchedAt) return null;
    if (fingerprint !== null && fingerprint !== entry.fingerprint) return null;
    return !entry.record || isCacheEntryFresh(entry.record, this.#ports.clock.now()) ? entry.response : null;
  }
}
