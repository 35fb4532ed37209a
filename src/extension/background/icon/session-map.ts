import browser from 'webextension-polyfill';

/** A map that survives worker restarts. It is backed by session storage, which is never written to disk. */
export class SessionMap<Value> {
  readonly #keyPrefix: string;
  #entries: Promise<Map<string, Value>> | undefined;

  constructor(name: string) {
    this.#keyPrefix = `${name} `;
  }

  entries(): Promise<Map<string, Value>> {
    return (this.#entries ??= this.#loadEntries());
  }

  async set(key: string, value: Value): Promise<void> {
    (await this.entries()).set(key, value);
    await browser.storage.session.set({ [this.#keyPrefix + key]: value });
  }

  async delete(keys: string[]): Promise<void> {
    const entries = await this.entries();
    const deletedKeys = keys.filter((key) => entries.delete(key));
    if (deletedKeys.length > 0) await browser.storage.session.remove(deletedKeys.map((key) => this.#keyPrefix + key));
  }

  async retainEntries(isRetained: (value: Value) => boolean): Promise<void> {
    await this.delete([...(await this.entries())].flatMap(([key, value]) => (isRetained(value) ? [] : key)));
  }

  async clear(): Promise<void> {
    await this.delete([...(await this.entries()).keys()]);
  }

  async #loadEntries(): Promise<Map<string, Value>> {
    const storedEntries = Object.entries(await browser.storage.session.get(null));
    const prefixedEntries = storedEntries.filter(([key]) => key.startsWith(this.#keyPrefix));
    return new Map(prefixedEntries.map(([key, value]) => [key.slice(this.#keyPrefix.length), value as Value]));
  }
}
