import { getRenderedRecord } from '../../core/model/rendered-page.ts';
import type { Site } from '../../core/model/site.ts';
import { getOrigin, getPathAndQuery, getQueryParameters, removeQuery } from '../../core/url/http-url.ts';
import { isDateUrl, normalizePaginationUrl } from '../fetch/normalized-text-hash.ts';
import { NestedPathDetector } from './nested-path-detector.ts';

/** The number of consecutive duplicate pages after which a query pattern counts as a trap. */
const QUERY_STREAK_THRESHOLD = 10;
/** Allows two years of empty monthly pages. */
const CALENDAR_STREAK_THRESHOLD = 24;
const FILTER_STREAK_THRESHOLD = 30;
/**
 * A faceted navigation page has at least this many parameters, and links to at least `MIN_FILTER_LINK_COUNT` other
 * combinations.
 */
const MIN_FILTER_PARAMETER_COUNT = 3;
const MIN_FILTER_LINK_COUNT = 4;

/** Statistics on the fetched pages of one URL pattern. */
interface PatternStats {
  uniqueCount: number;
  /** The number of consecutive pages without new content. */
  duplicateStreak: number;
}

/**
 * Returns the path with its sorted parameter names, so that `?page=` is still crawled when `?session=` on the same path
 * is a trap.
 */
const getQueryPattern = (url: string): string =>
  `${removeQuery(url)}?${[...new Set(getQueryParameters(url).map(([name]) => name))].sort().join('&')}`;

const getCalendarPattern = (url: string): string =>
  getOrigin(url) + getPathAndQuery(url).replace(/(?<==)[^&]*|\d+/g, '*');

const getQueryPairKeys = (url: string): string[] =>
  getQueryParameters(url).map((pair) => `${removeQuery(url)}?${pair.join('=')}`);

/**
 * Detects unbounded URL spaces without new content: queries that do not affect content, calendars of empty dates, and
 * faceted navigation. A page with new text, media or links resets the duplicate streak. Growing paths are handled by
 * `findRepeatingPathPattern` and `NestedPathDetector`.
 */
export class TrapDetector {
  readonly #site: Site;
  readonly #nestedPathDetector: NestedPathDetector;
  /** For each query pattern, the number of pages with duplicate text minus the number with new content. */
  readonly #duplicateBalanceByPattern = new Map<string, number>();
  readonly #statsByPattern = new Map<string, PatternStats>();
  /** The content hashes and query pairs seen so far, prefixed with their path or pattern. */
  readonly #seenKeys = new Set<string>();
  /**
   * The ids of URLs first linked from a page with the same path or calendar. Catalogue items are linked from list pages
   * instead.
   */
  readonly #siblingLinkedIds = new Set<number>();
  /**
   * The ids of URLs first linked from a page without a query or date. Such a page has a finite list and is not part of
   * a trap.
   */
  readonly #listedIds = new Set<number>();
  /** Ids are assigned in discovery order, so a higher id identifies a new URL. */
  #highestId = 0;

  constructor(site: Site) {
    this.#site = site;
    this.#nestedPathDetector = new NestedPathDetector(site);
    for (const id of site.pages.keys()) this.recordPage(id);
  }

  recordPage(id: number): void {
    const {
      url: originalUrl,
      html,
      normalizedTextHash,
      mediaHashes = [],
    } = getRenderedRecord(this.#site.pages.get(id)!);
    const url = normalizePaginationUrl(originalUrl);
    this.#nestedPathDetector.recordPage(id, this.#highestId);
    const { hasNewOutsideLink, siblingCount } = this.#classifyLinks(id, url, normalizedTextHash !== null);
    if (!html || normalizedTextHash === null) return;
    // The pages of a gallery may share all their text.
    const hasNewMedia = mediaHashes.filter((mediaHash) => this.#addVisitedKey(`media ${mediaHash}`)).length > 0;
    if (isDateUrl(url))
      this.#updatePatternStats(
        getCalendarPattern(url),
        this.#addVisitedKey(`${getCalendarPattern(url)} ${normalizedTextHash}`) || hasNewOutsideLink || hasNewMedia,
      );
    if (!url.includes('?')) return;
    const path = removeQuery(url);
    const [hasNewText, hasNewNormalizedText] = [
      this.#addVisitedKey(`${path} text ${html.textHash}`),
      this.#addVisitedKey(`${path} gist ${normalizedTextHash}`),
    ];
    this.#duplicateBalanceByPattern.set(
      getQueryPattern(url),
      (this.#duplicateBalanceByPattern.get(getQueryPattern(url)) ?? 0) + (hasNewText || hasNewMedia ? -1 : 1),
    );
    const hasNewTitle = this.#listedIds.has(id) && this.#addVisitedKey(`${path} title ${html.title}`);
    const isUnique =
      hasNewOutsideLink ||
      hasNewMedia ||
      hasNewTitle ||
      (hasNewText && (hasNewNormalizedText || !this.#siblingLinkedIds.has(id)));
    this.#updatePatternStats(getQueryPattern(url), isUnique);
    this.#updatePatternStats(`${path}?*`, isUnique);
    const pairKeys = getQueryPairKeys(url);
    const hasNewValue = pairKeys.filter((pairKey) => this.#addVisitedKey(pairKey)).length > 0;
    if (pairKeys.length >= MIN_FILTER_PARAMETER_COUNT)
      this.#updatePatternStats(
        `${path} filters`,
        hasNewOutsideLink || hasNewValue || siblingCount < MIN_FILTER_LINK_COUNT,
      );
  }

  /** Returns the pattern of the trap that contains URL `id`, or null. */
  findTrapPattern(id: number): string | null {
    const nestedPattern = this.#nestedPathDetector.findTrapPattern(id);
    if (nestedPattern) return nestedPattern;
    const originalUrl = this.#site.urls[id]!;
    const url = normalizePaginationUrl(originalUrl);
    const isSiblingLinked = this.#siblingLinkedIds.has(id);
    if (
      isSiblingLinked &&
      isDateUrl(url) &&
      this.#getDuplicateStreak(getCalendarPattern(url)) >= CALENDAR_STREAK_THRESHOLD
    )
      return getCalendarPattern(url);
    if (!url.includes('?')) return null;
    const path = removeQuery(url);
    const { uniqueCount = 0, duplicateStreak = 0 } = this.#statsByPattern.get(getQueryPattern(url)) ?? {};
    // Raise the threshold for a catalogue with many unique pages, which may have a long run of "sold out" pages, and
    // for a calendar's empty months.
    const streakThreshold = isDateUrl(url)
      ? CALENDAR_STREAK_THRESHOLD
      : Math.max(QUERY_STREAK_THRESHOLD, 2 * uniqueCount);
    const pairKeys = getQueryPairKeys(url);
    const isTrap =
      duplicateStreak >= streakThreshold ||
      (isSiblingLinked &&
        pairKeys.length > 1 &&
        uniqueCount === 0 &&
        this.#getDuplicateStreak(`${path}?*`) >= FILTER_STREAK_THRESHOLD) ||
      (isSiblingLinked &&
        pairKeys.length >= MIN_FILTER_PARAMETER_COUNT &&
        this.#getDuplicateStreak(`${path} filters`) >= FILTER_STREAK_THRESHOLD &&
        pairKeys.every((pair) => this.#seenKeys.has(pair)));
    if (!isTrap) return null;
    return isDateUrl(url) ? getCalendarPattern(originalUrl) : path + (url === originalUrl ? '?*' : '*');
  }

  #classifyLinks(
    id: number,
    url: string,
    isTrapCandidate: boolean,
  ): { hasNewOutsideLink: boolean; siblingCount: number } {
    const maxKnownId = this.#highestId;
    const [path, hasDate] = [removeQuery(url), isTrapCandidate && isDateUrl(url)];
    let hasNewOutsideLink = false;
    let siblingCount = 0;
    this.#site.forEachLink(id, Infinity, (targetId) => {
      this.#highestId = Math.max(this.#highestId, targetId);
      if (!isTrapCandidate) {
        if (targetId > maxKnownId) this.#listedIds.add(targetId);
        return;
      }
      const targetUrl = normalizePaginationUrl(this.#site.urls[targetId]!);
      const isSibling =
        removeQuery(targetUrl) === path || (hasDate && isDateUrl(targetUrl) && !hasSlug(targetUrl, url));
      if (isSibling) siblingCount++;
      if (targetId <= maxKnownId) return;
      if (isSibling) this.#siblingLinkedIds.add(targetId);
      else hasNewOutsideLink ||= this.#isLinkOutsidePattern(targetUrl, url);
    });
    return { hasNewOutsideLink, siblingCount };
  }

  /**
   * Returns true if `targetUrl` may lead to new content. A link that embeds `sourceUrl` or a new session id is unique
   * on every page but does not.
   */
  #isLinkOutsidePattern(targetUrl: string, sourceUrl: string): boolean {
    if (
      getOrigin(targetUrl) !== getOrigin(sourceUrl) ||
      targetUrl.includes(encodeURIComponent(getPathAndQuery(sourceUrl)))
    )
      return false;
    return (this.#duplicateBalanceByPattern.get(getQueryPattern(targetUrl)) ?? 0) <= 0;
  }

  #addVisitedKey(key: string): boolean {
    return this.#seenKeys.size < this.#seenKeys.add(key).size;
  }

  #updatePatternStats(pattern: string, isUnique: boolean): void {
    const stats = this.#statsByPattern.getOrInsertComputed(pattern, () => ({ uniqueCount: 0, duplicateStreak: 0 }));
    stats.uniqueCount += Number(isUnique);
    stats.duplicateStreak = isUnique ? 0 : stats.duplicateStreak + 1;
  }

  #getDuplicateStreak(pattern: string): number {
    return this.#statsByPattern.get(pattern)?.duplicateStreak ?? 0;
  }
}

/**
 * Returns true if `targetUrl` ends in an article slug, as /2020/05/a-post does. /2020/05/17 and /day/2020-05-17 are
 * calendar pages.
 */
function hasSlug(targetUrl: string, sourceUrl: string): boolean {
  const lastSegment = removeQuery(targetUrl).split('/').findLast(Boolean) ?? '';
  return /\p{L}{3}/u.test(lastSegment) && !targetUrl.includes('?') && !sourceUrl.includes(lastSegment);
}
