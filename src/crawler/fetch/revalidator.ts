import { getContentType, getHeaderValue, type HeaderLines } from '../../core/http/headers.ts';
import { isThrottlingStatus } from '../../core/http/status-codes.ts';
import { isFailedPage } from '../../core/model/failed-pages.ts';
import type { PageRecord } from '../../core/model/page-record.ts';
import type { Site } from '../../core/model/site.ts';
import type { PreviousRun } from '../ports.ts';
import type { Fetcher } from './fetcher.ts';
import { type FetchedPage, getPageBodyLimit } from './parse-page-response.ts';

/**
 * A 304 need not repeat X-Robots-Tag, Link or Refresh (RFC 9110, 15.4.5), so no request is conditional. A 206 to a
 * request without If-Range carries the headers of the 200 (15.3.7). Browsers send a range with `identity`.
 */
const FIRST_BYTE_HEADERS = { range: 'bytes=0-0', 'accept-encoding': 'identity' };
const DIRECTIVE_HEADERS = ['x-robots-tag', 'link', 'refresh', 'content-signal', 'content-usage'];
/** Headers that describe the body. They are copied from the stored record, because its body is reused. */
const BODY_HEADERS = new Set(['content-length', 'content-encoding']);
/** After this many consecutive range requests that saved no download, plain requests are cheaper. */
const MAX_MISS_STREAK = 5;

const hasHeader = (headers: HeaderLines, name: string): boolean => getHeaderValue(headers, name) !== null;

/**
 * Returns the normalized ETag. For a compressed response, nginx makes the ETag weak and Apache appends the content
 * coding.
 */
const getEntityTag = (headers: HeaderLines): string | undefined =>
  getHeaderValue(headers, 'etag')?.replace(/^W\/|-(?:gzip|br)(?="$)/g, '');

/**
 * Returns true if the cache validators match. Prefers a stored ETag, because Last-Modified has a resolution of one
 * second.
 */
const hasSameValidator = (stored: HeaderLines, current: HeaderLines): boolean =>
  hasHeader(stored, 'etag')
    ? getEntityTag(current) === getEntityTag(stored)
    : getHeaderValue(current, 'last-modified') === getHeaderValue(stored, 'last-modified');

const canRevalidate = ({ status, challenge, headers }: PageRecord): boolean =>
  status === 200 && !challenge && (hasHeader(headers, 'etag') || hasHeader(headers, 'last-modified'));

/** Returns false if the response declares a decoded length, and it is not that of the stored HTML. */
function hasSameLength({ html, isTruncated, byteCount }: PageRecord, status: number, headers: HeaderLines): boolean {
  if (!html || isTruncated || hasHeader(headers, 'content-encoding')) return true;
  const length = /\d+$/.exec(getHeaderValue(headers, status === 206 ? 'content-range' : 'content-length') ?? '');
  return length === null || Number(length[0]) === byteCount;
}

/** Returns true if the status and headers of a response show that its body is the stored one. */
function isBodyUnchanged(stored: PageRecord, status: number, headers: HeaderLines): boolean {
  if (status !== 200 && status !== 206) return false;
  if (getContentType(headers) !== getContentType(stored.headers) || !hasSameLength(stored, status, headers))
    return false;
  // A dynamic page may send a constant Last-Modified, so trust it only with a 206, which indicates a static file.
  return (status === 206 || hasHeader(stored.headers, 'etag')) && hasSameValidator(stored.headers, headers);
}

/** Returns true if a 206 lacks a directive header of the stored page. Only a 200 proves that it was removed. */
const isDirectiveHeaderMissing = (stored: PageRecord, { status, headers }: PageRecord): boolean =>
  status === 206 && DIRECTIVE_HEADERS.some((name) => hasHeader(stored.headers, name) && !hasHeader(headers, name));

/** Fetches the pages of a recrawl of `previousRun`. Headers always come from the current response. */
export class Revalidator {
  readonly #fetcher: Fetcher;
  readonly #previousRun: PreviousRun;
  /**
   * The number of consecutive range requests that the server ignored or rejected. A range request disables compression.
   */
  #unsupportedStreak = 0;
  /** The number of consecutive changed pages. After a range request, each of them needs a second request. */
  #changedStreak = 0;

  constructor(fetcher: Fetcher, previousRun: PreviousRun) {
    this.#fetcher = fetcher;
    this.#previousRun = previousRun;
  }

  /** Fetches `url`. If `isQuick` is true, the body of an unchanged page is neither downloaded nor parsed. */
  async fetchPage(url: string, isQuick: boolean): Promise<FetchedPage> {
    const { site } = this.#previousRun;
    const id = site.getUrlId(url) ?? -1;
    const stored = site.pages.get(id);
    const revalidatedPage =
      stored && isQuick && canRevalidate(stored) ? await this.#revalidatePage(url, id, stored) : null;
    const page = revalidatedPage ?? (await this.#fetcher.fetchPage(url));
    const { record } = page;
    record.hasChanged =
      stored !== undefined && (stored.status !== record.status || stored.html?.textHash !== record.html?.textHash);
    return page;
  }

  /** Returns the revalidated page, or null if it must be fetched in full. */
  async #revalidatePage(url: string, id: number, stored: PageRecord): Promise<FetchedPage | null> {
    const text = await this.#previousRun.getPageText(id);
    // The previous run may have been deleted since this one began.
    if (stored.html && !text) return null;
    // Links that are copied from a version 1 run would never get anchor texts.
    if (!this.#previousRun.site.hasAnchorTexts(id)) return null;
    const usesRange = Math.max(this.#unsupportedStreak, this.#changedStreak) < MAX_MISS_STREAK;
    let isUnchanged = false;
    const page = await this.#fetcher.fetchPage(url, {
      headers: usesRange ? FIRST_BYTE_HEADERS : undefined,
      getMaxBodyBytes(status, headers) {
        isUnchanged = isBodyUnchanged(stored, status, headers);
        return isUnchanged || status === 206 ? 0 : getPageBodyLimit(status, headers);
      },
    });
    const { record } = page;
    if (record.status === null || isThrottlingStatus(record.status)) return page;
    if (usesRange) this.#unsupportedStreak = record.status === 206 ? 0 : this.#unsupportedStreak + 1;
    this.#changedStreak = hasSameValidator(stored.headers, record.headers) ? 0 : this.#changedStreak + 1;
    // A status other than 200 may be caused by the Range header instead of the page.
    if (!isUnchanged) return record.status === 200 || !usesRange ? page : null;
    if (isDirectiveHeaderMissing(stored, record)) return null;
    return { record: mergeHeaders(stored, record), links: this.#previousRun.site.getLinks(id), blocks: [], text };
  }
}

/** Returns `stored` with all header-derived fields replaced by those of `current`. */
function mergeHeaders(stored: PageRecord, current: PageRecord): PageRecord {
  const {
    url,
    fetchedAt,
    hasJoinedHeaders,
    firstByteMs,
    lastByteMs,
    headerRefresh,
    headerCanonicals,
    headerAlternates,
  } = current;
  return {
    ...stored,
    url,
    fetchedAt,
    hasJoinedHeaders,
    firstByteMs,
    lastByteMs,
    headerRefresh,
    headerCanonicals,
    headerAlternates,
    headers: [
      ...current.headers.filter(([name]) => !BODY_HEADERS.has(name)),
      ...stored.headers.filter(([name]) => BODY_HEADERS.has(name)),
    ],
    isRevalidated: true,
  };
}

/**
 * Returns the URLs that changed or failed in `previousSite`, or whose sitemap lastmod is later than their previous
 * fetch.
 */
export function getLikelyChangedUrls(site: Site, previousSite: Site): string[] {
  const getPreviousFetchTime = (url: string): number =>
    previousSite.pages.get(previousSite.getUrlId(url) ?? -1)?.fetchedAt ?? Infinity;
  const modifiedUrls = [...site.sitemaps.values()].flatMap(
    ({ contents }) =>
      contents?.urls.filter((url, index) => contents.lastmods[index]! > getPreviousFetchTime(url)) ?? [],
  );
  return [
    ...modifiedUrls,
    ...previousSite.pages
      .values()
      .filter((record) => record.hasChanged || isFailedPage(record))
      .map(({ url }) => url),
  ];
}
