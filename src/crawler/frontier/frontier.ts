import FlatQueue from 'flatqueue';
import { PatternStatistics } from '../../core/audit/pattern-statistics.ts';
import { type EdgeKind, isAnnotationEdge, type SiteView } from '../../core/audit/site-view.ts';
import { MAX_REDIRECTS } from '../../core/http/status-codes.ts';
import { MAX_URLS, START_ID } from '../../core/model/site.ts';
import { getSitemapUrls } from '../../core/model/sitemap-membership.ts';
import { UrlSet } from '../../core/url/url-identity.ts';
import type { Verdict } from '../../core/verdict/verdict.ts';

interface FrontierEntry {
  state: 'queued' | 'dequeued' | 'skipped';
  /** The minimum known click depth, or `UNLINKED_DEPTH` if only a canonical, hreflang or sitemap refers to the URL. */
  depth: number;
  /** The number of consecutive redirects that lead to the URL. */
  redirectCount: number;
  /** The total weight of the URL's inlinks. */
  linkWeight: number;
  /** True once the page's outlinks have been added to their targets' weights. */
  isExpanded: boolean;
  /** True if the URL was first discovered through a form result. */
  isBehindForm: boolean;
}

const UNLINKED_DEPTH = 1_000_000;
/** Multiplies the URL id to break priority ties by discovery order. */
const ID_TIEBREAK_WEIGHT = 1e-9;

/** The URLs that `dequeueUrl` may return: those found through forms, all but the deferred ones, or all. */
export type DequeueScope = 'form' | 'non-deferred' | 'all';

/**
 * The priority queue of URLs to fetch. A URL whose pattern has only given non-indexable pages is deferred until no
 * other URL is queued. The frontier is rebuilt from the site's records when a crawl resumes.
 */
export class Frontier {
  readonly #view: SiteView;
  readonly #entries = new Map<number, FrontierEntry>();
  readonly #queue = new FlatQueue<number>();
  readonly #formQueue = new FlatQueue<number>();
  readonly #deferredQueue = new FlatQueue<number>();
  /** The ids of the deferred URLs, by the key of the pattern that deferred them. */
  readonly #deferredIdsByPattern = new Map<string, number[]>();
  readonly #patternStatistics = new PatternStatistics();
  readonly #prioritizedUrls = new UrlSet();
  size = 0;

  constructor(view: SiteView) {
    this.#view = view;
    for (const id of view.site.pages.keys()) this.#recordVerdict(view.getVerdict(id));
    this.#upsertEntry(START_ID, { depth: 0, redirectCount: 0, linkWeight: 0, isBehindForm: false });
    this.expandPage(START_ID);
  }

  /**
   * Returns false if URL `id` is known to be disallowed or restricted. An origin whose robots.txt is not yet loaded
   * counts as allowed.
   */
  canFetch(id: number): boolean {
    const view = this.#view;
    const url = view.site.urls[id]!;
    return view.getRobotsPolicy(url).state === 'unread' ? view.getFetchRestriction(id) === null : view.canFetch(url);
  }

  /** Gives `url` the highest priority, immediately or when it is discovered. */
  prioritizeUrl(url: string): void {
    this.#prioritizedUrls.add(url);
    const id = this.#view.site.getUrlId(url) ?? -1;
    const entry = this.#entries.get(id);
    if (entry) this.#enqueueEntry(id, entry);
  }

  /** Queues the URLs that were rejected as action URLs before a sitemap listed them. */
  requeueSitemapUrls(): void {
    const { site } = this.#view;
    for (const [id, entry] of this.#entries) {
      if (entry.state !== 'skipped' || !site.isActionUrl(site.urls[id]!) || this.#getInitialState(id) !== 'queued')
        continue;
      entry.state = 'queued';
      this.size++;
      this.#enqueueEntry(id, entry);
    }
  }

  /** Adds URL `id`, which was discovered without a link. */
  addSeed(id: number): void {
    const entry = this.#entries.get(id);
    // The URL may have been deferred before its sitemap was read.
    if (entry) return this.#enqueueEntry(id, entry);
    this.#upsertEntry(id, { depth: UNLINKED_DEPTH, redirectCount: 0, linkWeight: 0, isBehindForm: false });
    this.expandPage(id);
  }

  /** Adds the form result `id` at one click deeper than `formPageId`, and queues its links. */
  addFormResult(id: number, formPageId: number): void {
    const existingEntry = this.#entries.get(id);
    // A form submission may produce a URL that is already queued.
    if (existingEntry?.state === 'queued') this.#markEntryDequeued(existingEntry);
    const depth = Math.min(UNLINKED_DEPTH, (this.#entries.get(formPageId)?.depth ?? UNLINKED_DEPTH) + 1);
    this.#upsertEntry(id, { depth, redirectCount: 0, linkWeight: 0, isBehindForm: true });
    this.expandPage(id);
  }

  /**
   * Queues the link targets of the fetched page `firstId`, and transitively those of targets that are already fetched.
   */
  expandPage(firstId: number): void {
    const pendingIds = [firstId];
    for (const id of pendingIds) {
      const sourceEntry = this.#entries.get(id);
      if (!sourceEntry || !this.#view.site.pages.has(id)) continue;
      // A link's weight grows logarithmically with its source's weight, so it adds less than the source's own inlinks
      // did.
      const weight = sourceEntry.isExpanded ? 0 : 1 + Math.log2(1 + sourceEntry.linkWeight) / 4;
      sourceEntry.isExpanded = true;
      const verdict = this.#view.getVerdict(id);
      this.#recordVerdict(verdict);
      this.#internHreflangTargets(verdict);
      this.#view.forEachEdge(id, verdict, (targetId, kind, isFollowed) => {
        if (!isFollowed) return;
        const isRedirect = kind === 'redirect';
        const candidate = {
          depth: getTargetDepth(kind, sourceEntry),
          redirectCount: isRedirect ? sourceEntry.redirectCount + 1 : 0,
          linkWeight: isRedirect ? sourceEntry.linkWeight : weight,
          isBehindForm: sourceEntry.isBehindForm,
        };
        if (this.#upsertEntry(targetId, candidate)) pendingIds.push(targetId);
      });
    }
  }

  /** Returns the id of the next URL in `scope`, or null. */
  dequeueUrl(scope: DequeueScope): number | null {
    const queues = {
      form: [this.#formQueue],
      'non-deferred': [this.#queue, this.#formQueue],
      all: [this.#queue, this.#formQueue, this.#deferredQueue],
    }[scope];
    for (const queue of queues) {
      for (let id = queue.pop(); id !== undefined; id = queue.pop()) {
        const entry = this.#entries.get(id)!;
        if (entry.state !== 'queued' || (queue === this.#queue && this.#deferUrl(id, entry))) continue;
        this.#markEntryDequeued(entry);
        return id;
      }
    }
    return null;
  }

  /** Defers the URL `id` and returns true if its pattern is non-indexable and no sitemap, list or redirect names it. */
  #deferUrl(id: number, entry: FrontierEntry): boolean {
    const { site } = this.#view;
    const url = site.urls[id]!;
    const patternKey = this.#patternStatistics.findNonIndexablePattern(url);
    if (patternKey === null || entry.redirectCount > 0) return false;
    if (site.seedIds.has(id) || this.#prioritizedUrls.has(url) || getSitemapUrls(site).has(url)) return false;
    this.#deferredIdsByPattern.getOrInsert(patternKey, []).push(id);
    this.#deferredQueue.push(id, this.#getPriority(id, entry));
    return true;
  }

  /** Learns from `verdict`, and requeues the deferred URLs of each pattern that it shows to have an indexable page. */
  #recordVerdict(verdict: Verdict): void {
    for (const patternKey of this.#patternStatistics.recordVerdict(verdict)) {
      for (const id of this.#deferredIdsByPattern.get(patternKey) ?? []) this.#enqueueEntry(id, this.#entries.get(id)!);
      this.#deferredIdsByPattern.delete(patternKey);
    }
  }

  /**
   * Assigns ids to hreflang targets. `Site.addPage` must not do so, because replaying a stored run must reproduce the
   * ids that its links use.
   */
  #internHreflangTargets(verdict: Verdict): void {
    const { site } = this.#view;
    for (const url of this.#view.getHreflangTargets(verdict)) if (site.urls.length < MAX_URLS) site.internUrl(url);
  }

  #markEntryDequeued(entry: FrontierEntry): void {
    entry.state = 'dequeued';
    this.size--;
  }

  /**
   * Adds or updates the entry for `id`. Returns true if the URL is already fetched and is reached for the first time or
   * at a lower depth.
   */
  #upsertEntry(
    id: number,
    { depth, redirectCount, linkWeight, isBehindForm }: Omit<FrontierEntry, 'state' | 'isExpanded'>,
  ): boolean {
    const { site } = this.#view;
    const { maxDepth, order } = site.settings;
    if (redirectCount > MAX_REDIRECTS || (maxDepth !== null && depth > maxDepth)) return false;
    const existingEntry = this.#entries.get(id);
    const entry = existingEntry ?? {
      state: this.#getInitialState(id),
      depth,
      redirectCount,
      linkWeight: 0,
      isExpanded: false,
      isBehindForm,
    };
    const isShorterPath = !existingEntry || depth < entry.depth;
    if (!existingEntry) this.#entries.set(id, entry);
    if (!existingEntry && entry.state === 'queued') this.size++;
    entry.depth = Math.min(entry.depth, depth);
    entry.redirectCount = Math.min(entry.redirectCount, redirectCount);
    entry.linkWeight += linkWeight;
    if (isShorterPath || order === 'connectivity') this.#enqueueEntry(id, entry);
    return isShorterPath && site.pages.has(id);
  }

  #enqueueEntry(id: number, entry: FrontierEntry): void {
    if (entry.state === 'queued')
      (entry.isBehindForm ? this.#formQueue : this.#queue).push(id, this.#getPriority(id, entry));
  }

  #getPriority(id: number, { depth, linkWeight }: FrontierEntry): number {
    const { settings, urls } = this.#view.site;
    const priority = this.#prioritizedUrls.has(urls[id]!)
      ? -UNLINKED_DEPTH
      : settings.order === 'breadth'
        ? depth
        : -linkWeight;
    return priority + id * ID_TIEBREAK_WEIGHT;
  }

  #getInitialState(id: number): FrontierEntry['state'] {
    const { site } = this.#view;
    if (site.pages.has(id)) return 'dequeued';
    return this.#view.isInScope(site.urls[id]!) && this.canFetch(id) ? 'queued' : 'skipped';
  }
}

const getTargetDepth = (kind: EdgeKind, sourceEntry: FrontierEntry): number =>
  isAnnotationEdge(kind) ? UNLINKED_DEPTH : Math.min(UNLINKED_DEPTH, sourceEntry.depth + Number(kind === 'link'));
