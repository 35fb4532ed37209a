import type { HttpResult } from '../ports.ts';

const MAX_CACHE_BYTES = 64 * 1024 * 1024;
/** The size that is counted for an entry besides its body. */
const ENTRY_BYTES = 2048;

interface CacheEntry {
  result: Promise<HttpResult>;
  byteCount: number;
}

/** An LRU cache of one run's scripts and stylesheets. Concurrent lookups of one key share a request. */
export class ResourceCache {
  readonly #entries = new Map<string, CacheEntry>();
  #byteCount = 0;

  /** Returns the cached result for `key`, or that of `fetchResource`. It is retained only if `isCacheable` accepts it. */
  async getOrFetch(
    key: string,
    fetchResource: () => Promise<HttpResult>,
    isCacheable: (result: HttpResult) => boolean,
  ): Promise<HttpResult> {
    const cachedEntry = this.#entries.get(key);
    const entry = cachedEntry ?? { result: fetchResource(), byteCount: 0 };
    this.#entries.delete(key);
    this.#entries.set(key, entry);
    const result = await entry.result;
    if (cachedEntry || this.#entries.get(key) !== entry) return result;
    if ('failure' in result || !isCacheable(result)) this.#entries.delete(key);
    else this.#byteCount += entry.byteCount = result.body.length + ENTRY_BYTES;
    for (const [oldestKey, { byteCount }] of this.#entries) {
      if (this.#byteCount <= MAX_CACHE_BYTES) break;
      this.#entries.delete(oldestKey);
      this.#byteCount -= byteCount;
    }
    return result;
  }
}
