import { normalizeUrl } from '../../url/http-url.ts';
import { parseFeedDate, parseW3cDate } from './lastmod.ts';
import type {
  SitemapContents,
  SitemapFormat,
  SitemapProblem,
  SitemapProblemCode,
  SitemapProblemKind,
  XmlErrorDetails,
} from './sitemap-contents.ts';
import { SITEMAP_LIMITS } from './sitemap-limits.ts';

export interface SitemapEntry {
  location: string;
  lastmod?: string;
  alternates?: [hreflang: string, href: string][];
}

/** Replaces text that could not be decoded: bytes in another encoding, or an entity that is not expanded. */
export const REPLACEMENT_CHARACTER = '\uFFFD';

const MAX_URL_LENGTH = 2047;
const MAX_CACHED_ALTERNATES = 200;

/**
 * Returns the normalized URL, or null unless `text` is a strictly valid absolute URL. URL parsers also accept
 * `https:page` and remove tabs and line breaks, which would turn a typo into a different URL.
 */
const parseEntryUrl = (text: string): string | null =>
  /^https?:\/\/[^\t\r\n\uFFFD]+$/i.test(text) ? normalizeUrl(text) : null;

const MAX_EXCERPT_LENGTH = 120;

const createExcerpt = (text: string): string =>
  text
    .slice(0, MAX_EXCERPT_LENGTH)
    .replace(/[\s\p{Cc}]+/gu, ' ')
    .toWellFormed() + (text.length > MAX_EXCERPT_LENGTH ? '…' : '');

/**
 * Collects the entries and problems of one sitemap file. Stored strings are copied, because JavaScript engines
 * implement a slice as a view of its source string, which would retain every chunk of the file in memory.
 */
export class SitemapContentsBuilder {
  format: SitemapFormat | null = null;
  #contents: Omit<SitemapContents, 'format' | 'problems'> = {
    urls: [],
    lastmods: [],
    alternates: [],
    childSitemapUrls: [],
    isComplete: true,
  };
  #problemsByCode = new Map<SitemapProblemCode, SitemapProblem>();
  readonly #hreflangCache = new Map<string, string>();
  /** Caches recent alternate URLs. Translations of a page list each other, so adjacent entries repeat the same URLs. */
  #alternateUrlCache = new Map<string, string>();
  #entryCount = 0;

  /** Records a problem. Only the first `example` of each `code` is stored. */
  reportProblem(
    kind: SitemapProblemKind,
    code: SitemapProblemCode,
    example?: string,
    syntaxError?: XmlErrorDetails,
  ): void {
    const problem = this.#problemsByCode.get(code);
    if (problem) {
      problem.count++;
      return;
    }
    const details = { ...(example && { excerpt: createExcerpt(example) }), ...(syntaxError && { syntaxError }) };
    this.#problemsByCode.set(code, structuredClone({ kind, code, count: 1, ...details }));
  }

  /** Records a problem that may have caused entries to be lost, and marks the contents as incomplete. */
  reportDataLoss(kind: SitemapProblemKind, code: SitemapProblemCode, example?: string): void {
    this.#contents.isComplete = false;
    this.reportProblem(kind, code, example);
  }

  /** Counts the next entry, whether valid or not. Returns false if the count exceeds the limit of entries per file. */
  countEntry(): boolean {
    if (++this.#entryCount <= SITEMAP_LIMITS.maxUrlCount) return true;
    this.reportDataLoss('too-many-urls', 'too-many-entries');
    return false;
  }

  addEntry({ location, lastmod, alternates = [] }: SitemapEntry): void {
    const url = parseEntryUrl(location);
    if (url === null) return this.#reportInvalidLocElement(location);
    if (location.length > MAX_URL_LENGTH) this.reportProblem('bad-url', 'url-too-long', location);
    if (/[\s<>"]/.test(location)) this.reportProblem('bad-url', 'unescaped-url', location);
    const timestamp = lastmod === undefined ? 0 : this.#parseLastmod(lastmod);
    if (this.format === 'index') {
      this.#contents.childSitemapUrls.push(url);
      return;
    }
    const entryIndex = this.#contents.urls.push(url) - 1;
    this.#contents.lastmods.push(timestamp);
    for (const [hreflang, href] of alternates) this.#addAlternate(entryIndex, hreflang, href);
  }

  /** Returns a rollback function that discards all entries, and the problems reported after this call. */
  createCheckpoint(): () => void {
    const savedProblems = structuredClone(this.#problemsByCode);
    const { isComplete } = this.#contents;
    return () => {
      this.#problemsByCode = savedProblems;
      this.#contents = { urls: [], lastmods: [], alternates: [], childSitemapUrls: [], isComplete };
      this.#entryCount = 0;
    };
  }

  buildContents(): SitemapContents {
    if (this.format !== null && this.#entryCount === 0 && this.#contents.isComplete)
      this.reportProblem('empty', 'no-entries');
    const problems = [...this.#problemsByCode.values()];
    return { format: this.format, ...this.#contents, problems };
  }

  #reportInvalidLocElement(location: string): void {
    if (location === '') this.reportProblem('bad-url', 'missing-url');
    else if (!location.includes(REPLACEMENT_CHARACTER)) this.reportProblem('bad-url', 'invalid-url', location);
    else this.reportDataLoss('malformed', 'undecodable-url', location);
  }

  #parseLastmod(lastmod: string): number {
    const isRss = this.format === 'rss';
    const timestamp = isRss ? parseFeedDate(lastmod) : parseW3cDate(lastmod);
    if (!Number.isNaN(timestamp)) return timestamp;
    this.reportProblem('bad-lastmod', isRss ? 'invalid-feed-date' : 'invalid-date', lastmod);
    return 0;
  }

  #addAlternate(entryIndex: number, hreflang: string, href: string): void {
    if (this.#alternateUrlCache.size > MAX_CACHED_ALTERNATES) this.#alternateUrlCache = new Map();
    const urlCache = this.#alternateUrlCache;
    const url = urlCache.get(href) ?? parseEntryUrl(href);
    if (url === null) return this.reportProblem('bad-url', 'invalid-alternate', href);
    urlCache.set(url, url);
    let languageCode = this.#hreflangCache.get(hreflang);
    if (languageCode === undefined) this.#hreflangCache.set(hreflang, (languageCode = structuredClone(hreflang)));
    this.#contents.alternates.push([entryIndex, languageCode, url]);
  }
}
