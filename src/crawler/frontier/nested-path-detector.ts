import type { Site } from '../../core/model/site.ts';

const DUPLICATE_STREAK_THRESHOLD = 30;
/** One level of repetition is normal: a blog and each of its posts link to their own `feed/`. */
const MIN_NESTING_DEPTH = 2;

/** A page, with the path suffixes that its links append to its URL. */
interface NestingNode {
  pathSuffixes: Set<string>;
  /**
   * The URL of the page whose suffixes repeat. `nestingDepth` is the number of levels over which they have repeated.
   */
  rootUrl: string;
  nestingDepth: number;
}

/**
 * Detects paths that grow by the same few suffixes in any order, caused by relative links on a catch-all server or by
 * filters encoded as path segments. Such URLs can outnumber the site's pages without any repeated segment.
 */
export class NestedPathDetector {
  readonly #site: Site;
  /** Maps a URL id to its ancestor page, if that page was the first to link to it. */
  readonly #parentById = new Map<number, NestingNode>();
  /** For each root URL, the number of consecutive nested pages with no new link outside their own path. */
  readonly #duplicateStreakByRoot = new Map<string, number>();

  constructor(site: Site) {
    this.#site = site;
  }

  /** Records the links of page `id`. URLs with an id above `maxKnownId` were first discovered on this page. */
  recordPage(id: number, maxKnownId: number): void {
    const url = this.#site.urls[id]!;
    const node: NestingNode = { pathSuffixes: new Set(), rootUrl: url, nestingDepth: 0 };
    let hasNewOutsideLink = false;
    this.#site.forEachLink(id, Infinity, (targetId) => {
      const targetUrl = this.#site.urls[targetId]!;
      const pathSuffix = targetUrl.startsWith(url) ? targetUrl.slice(url.length) : '';
      // Ignore numeric suffixes, which repeat legitimately, as in chapter and verse numbers.
      const isDescendant = /\p{L}/u.test(pathSuffix) && !pathSuffix.includes('?');
      if (isDescendant) node.pathSuffixes.add(pathSuffix);
      if (targetId <= maxKnownId) return;
      if (isDescendant) this.#parentById.set(targetId, node);
      else hasNewOutsideLink = true;
    });
    const parent = this.#parentById.get(id);
    if (!parent || node.pathSuffixes.size === 0 || !node.pathSuffixes.isSubsetOf(parent.pathSuffixes)) return;
    node.rootUrl = parent.rootUrl;
    node.nestingDepth = parent.nestingDepth + 1;
    if (node.nestingDepth >= MIN_NESTING_DEPTH)
      this.#duplicateStreakByRoot.set(
        node.rootUrl,
        hasNewOutsideLink ? 0 : (this.#duplicateStreakByRoot.get(node.rootUrl) ?? 0) + 1,
      );
  }

  findTrapPattern(id: number): string | null {
    const parent = this.#parentById.get(id);
    if (!parent || parent.nestingDepth < MIN_NESTING_DEPTH) return null;
    return (this.#duplicateStreakByRoot.get(parent.rootUrl) ?? 0) >= DUPLICATE_STREAK_THRESHOLD
      ? `${parent.rootUrl}*`
      : null;
  }
}
