/** Matches a percent escape, unless decoding it would form a new escape with a preceding unescaped `%`. */
const PERCENT_ESCAPE = /(?<!%[\da-f]?)%[\da-f]{2}/gi;
const UNRESERVED_CHARACTER = /[\w.~-]/;

function normalizeEscape(escape: string): string {
  const character = String.fromCharCode(Number.parseInt(escape.slice(1), 16));
  return UNRESERVED_CHARACTER.test(character) ? character : escape.toUpperCase();
}

/**
 * Returns the comparison key of a URL, path or rule (RFC 3986, section 6.2.2). It upper-cases escapes and decodes those
 * of unreserved characters; `normalizeUrl` performs the other normalization steps. Requests must use the original URL,
 * not this key.
 */
export const normalizeUrlEscapes = (url: string): string =>
  url.includes('%') ? url.replace(PERCENT_ESCAPE, normalizeEscape) : url;

/** Returns true if `firstUrl` and `secondUrl` identify the same page. A missing URL equals only another missing URL. */
export const isSameUrl = (firstUrl: string | null | undefined, secondUrl: string | null | undefined): boolean =>
  firstUrl && secondUrl
    ? firstUrl === secondUrl || normalizeUrlEscapes(firstUrl) === normalizeUrlEscapes(secondUrl)
    : !firstUrl && !secondUrl;

/**
 * A `Map` whose keys are compared by `normalizeUrlEscapes`. Iteration yields each key in the form in which it was first
 * inserted.
 */
export class UrlMap<Value> extends Map<string, Value> {
  /** Maps a normalized URL to its stored key, for keys that are not in normalized form. */
  readonly #originalKeys = new Map<string, string>();

  constructor(entries: Iterable<readonly [string, Value]> = []) {
    super();
    for (const [url, value] of entries) this.set(url, value);
  }

  #findKey(url: string): string {
    const normalized = normalizeUrlEscapes(url);
    return this.#originalKeys.get(normalized) ?? normalized;
  }

  override has(url: string): boolean {
    return super.has(this.#findKey(url));
  }

  override get(url: string): Value | undefined {
    return super.get(this.#findKey(url));
  }

  override set(url: string, value: Value): this {
    const key = this.#findKey(url);
    if (key === url || super.has(key)) return super.set(key, value);
    this.#originalKeys.set(key, url);
    return super.set(url, value);
  }

  override getOrInsert(url: string, value: Value): Value {
    return this.getOrInsertComputed(url, () => value);
  }

  override getOrInsertComputed(url: string, compute: (url: string) => Value): Value {
    if (!this.has(url)) this.set(url, compute(url));
    return this.get(url)!;
  }

  override delete(url: string): boolean {
    const key = this.#findKey(url);
    this.#originalKeys.delete(normalizeUrlEscapes(url));
    return super.delete(key);
  }

  override clear(): void {
    this.#originalKeys.clear();
    super.clear();
  }
}

/**
 * A set of URLs compared by `normalizeUrlEscapes`. Iteration yields each URL in the form in which it was first
 * inserted.
 */
export class UrlSet implements Iterable<string> {
  readonly #urls = new Map<string, string>();

  constructor(urls: Iterable<string> = []) {
    for (const url of urls) this.add(url);
  }

  get size(): number {
    return this.#urls.size;
  }

  has(url: string): boolean {
    return this.#urls.has(normalizeUrlEscapes(url));
  }

  add(url: string): this {
    this.#urls.getOrInsert(normalizeUrlEscapes(url), url);
    return this;
  }

  [Symbol.iterator](): MapIterator<string> {
    return this.#urls.values();
  }
}
