import { getPathAndQuery } from '../url/http-url.ts';
import { getUrlPatterns, MIN_PATTERN_URL_COUNT, type UrlPattern } from '../url/url-patterns.ts';
import type { Reason, Verdict } from '../verdict/verdict.ts';
import type { Audit } from './audit.ts';

/** A redirect or a server error is omitted, because it says nothing about the other URLs of its template. */
const NON_INDEXABLE_REASONS: Reason[] = ['noindex', 'expired', 'canonicalised', 'client-error', 'soft-404'];

/** Returns true if the page was fetched, and its own response rules out indexing. */
export const isNonIndexableResponse = ({ reason, index }: Verdict): boolean =>
  NON_INDEXABLE_REASONS.includes(reason) && (index === 'no' || reason === 'soft-404');

/** Combines a pattern with the first path segment of `url`. */
const getSectionKey = (patternKey: string, url: string): string =>
  `${patternKey} ${getPathAndQuery(url).split(/[/?]/, 2)[1]}`;

/** Learns which URL patterns are non-indexable. The result does not depend on the order of the verdicts. */
export class PatternStatistics {
  readonly #recordedUrls = new Set<string>();
  readonly #nonIndexableCounts = new Map<string, number>();
  readonly #indexableKeys = new Set<string>();
  readonly #sampledSectionKeys = new Set<string>();

  /** Records `verdict` once for each URL. Returns the keys of the patterns that it shows to have an indexable page. */
  recordVerdict(verdict: Verdict): string[] {
    const isIndexable = verdict.index === 'yes';
    if ((!isIndexable && !isNonIndexableResponse(verdict)) || this.#recordedUrls.has(verdict.url)) return [];
    this.#recordedUrls.add(verdict.url);
    const patterns = getUrlPatterns(verdict.url);
    const longestPrefix = patterns.findLast(({ kind }) => kind === 'path-prefix');
    for (const pattern of patterns) {
      const { key, kind, text } = pattern;
      // A non-indexable /blog/tag/tea or /wiki/Special:Log is no evidence about /blog/ or /wiki/.
      const isAncestor = kind === 'path-prefix' && pattern !== longestPrefix && !text.includes(':');
      if (kind === 'parameter') this.#sampledSectionKeys.add(getSectionKey(key, verdict.url));
      if (isIndexable) this.#indexableKeys.add(key);
      else if (!isAncestor) this.#nonIndexableCounts.set(key, (this.#nonIndexableCounts.get(key) ?? 0) + 1);
    }
    return isIndexable ? patterns.map(({ key }) => key) : [];
  }

  /** Returns true if a recorded URL has the `parameter` pattern `patternKey` and the first path segment of `url`. */
  hasSampleInSection(patternKey: string, url: string): boolean {
    return this.#sampledSectionKeys.has(getSectionKey(patternKey, url));
  }

  hasIndexablePage(patternKey: string): boolean {
    return this.#indexableKeys.has(patternKey);
  }

  /** Returns the patterns of `url` that have `minSampleCount` non-indexable pages and no indexable one. */
  getNonIndexablePatterns(url: string, minSampleCount = MIN_PATTERN_URL_COUNT): UrlPattern[] {
    if (this.#nonIndexableCounts.size === 0) return [];
    return getUrlPatterns(url).filter(
      ({ key }) => (this.#nonIndexableCounts.get(key) ?? 0) >= minSampleCount && !this.#indexableKeys.has(key),
    );
  }

  /** Returns the key of the first of `getNonIndexablePatterns`, or null. */
  findNonIndexablePattern(url: string): string | null {
    return this.getNonIndexablePatterns(url)[0]?.key ?? null;
  }
}

const statisticsCache = new WeakMap<Audit, PatternStatistics>();

export const getPatternStatistics = (audit: Audit): PatternStatistics =>
  statisticsCache.getOrInsertComputed(audit, () => {
    const statistics = new PatternStatistics();
    for (const page of audit.pages) statistics.recordVerdict(page);
    return statistics;
  });
