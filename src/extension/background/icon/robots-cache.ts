import type { RobotsRecord } from '../../../core/model/robots-record.ts';
import { createSettings } from '../../../core/model/settings.ts';
import { Site } from '../../../core/model/site.ts';
import { Fetcher } from '../../../crawler/fetch/fetcher.ts';
import type { Ports } from '../../../crawler/ports.ts';
import { getOriginsToEvict, isCacheEntryFresh } from './robots-expiry.ts';
import { SessionMap } from './session-map.ts';

/** Caches robots.txt records by origin, and deduplicates concurrent requests from several tabs. */
export class RobotsCache {
  readonly #ports: Omit<Ports, 'store'>;
  readonly #records = new SessionMap<RobotsRecord>('icon-robots');
  readonly #pendingRequests = new Map<string, Promise<RobotsRecord>>();
  #clearController = new AbortController();

  constructor(ports: Omit<Ports, 'store'>) {
    this.#ports = ports;
  }

  /**
   * Returns the robots.txt record of `origin`, fetching it if missing or stale. Rejects if the cache is cleared
   * meanwhile.
   */
  async get(origin: string): Promise<RobotsRecord> {
    const { signal } = this.#clearController;
    const cachedRecord = (await this.#records.entries()).get(origin);
    signal.throwIfAborted();
    if (cachedRecord && isCacheEntryFresh(cachedRecord, this.#ports.clock.now())) return cachedRecord;
    return this.#pendingRequests.getOrInsertComputed(origin, () =>
      this.#fetchRecord(origin, signal).finally(() => this.#pendingRequests.delete(origin)),
    );
  }

  /** Replaces the cached record for `record.origin` with `record`. Returns false if none was cached. */
  async updateEntry(record: RobotsRecord): Promise<boolean> {
    const isCached = (await this.#records.entries()).has(record.origin);
    if (isCached) await this.#storeRecord(record);
    return isCached;
  }

  retainEntries(isRetained: (url: string) => boolean): Promise<void> {
    return this.#records.retainEntries(({ origin }) => isRetained(`${origin}/`));
  }

  clear(): Promise<void> {
    this.#clearController.abort();
    this.#clearController = new AbortController();
    return this.#records.clear();
  }

  async #fetchRecord(origin: string, signal: AbortSignal): Promise<RobotsRecord> {
    const site = new Site(createSettings('check', `${origin}/`));
    const onRobots = (record: RobotsRecord): void => void site.robots.set(origin, record);
    await new Fetcher({ ...this.#ports, site, signal, onRobots }).loadRobots(site.settings.startUrl);
    const record = site.robots.get(origin)!;
    await this.#storeRecord(record);
    return record;
  }

  async #storeRecord(record: RobotsRecord): Promise<void> {
    await this.#records.set(record.origin, record);
    await this.#records.delete(
      getOriginsToEvict([...(await this.#records.entries()).values()], this.#ports.clock.now()),
    );
  }
}
