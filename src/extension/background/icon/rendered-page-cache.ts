import type { PageRecord } from '../../../core/model/page-record.ts';
import type { CacheValidator } from './page-cache.ts';
import { isCacheEntryFresh } from './robots-expiry.ts';

const MAX_PAGE_COUNT = 100;

interface CacheEntry {
  fingerprint: string | null;
  /** Null until the popup has rendered the page. */
  record: PageRecord | null;
}

/**
 * Holds the popup's renderings for the icon, in the worker's memory. It accepts only URLs that the icon has looked up,
 * so it never stores a page of a private tab or of an unselected site.
 */
export class RenderedPageCache {
  readonly #entries = new Map<string, CacheEntry>();

  /** Returns the rendered record of `url` if it is valid at `now`. Otherwise registers `url` and returns null. */
  getOrRegister(url: string, { minFetchedAt, fingerprint }: CacheValidator, now: number): PageRecord | null {
    const entry = this.#entries.get(url);
    const isSameResponse = fingerprint === null || fingerprint === entry?.fingerprint;
    if (
      isSameResponse &&
      entry?.record &&
      entry.record.fetchedAt >= minFetchedAt &&
      isCacheEntryFresh(entry.record, now)
    )
      return entry.record;
    this.#entries.delete(url);
    this.#entries.set(url, { fingerprint, record: null });
    if (this.#entries.size > MAX_PAGE_COUNT) this.#entries.delete(this.#entries.keys().next().value!);
    return null;
  }

  /** Stores `record` if its URL is registered and it has a rendering. Returns true if it was stored. */
  updateEntry(record: PageRecord): boolean {
    const entry = this.#entries.get(record.url);
    if (!entry || !record.rendering) return false;
    entry.record = record;
    return true;
  }

  retainEntries(isRetained: (url: string) => boolean): void {
    for (const url of this.#entries.keys()) if (!isRetained(url)) this.#entries.delete(url);
  }

  clear(): void {
    this.#entries.clear();
  }
}
