import type { DocumentSource, HtmlLink } from '../parsers/html/html-record.ts';
import { findActionUrlCause } from '../url/action-url.ts';
import { normalizeUrlEscapes } from '../url/url-identity.ts';
import { type AnchorIds, AnchorTextTable } from './anchor-text-table.ts';
import type { PageRecord } from './page-record.ts';
import type { ProbeStep } from './probe-steps.ts';
import type { RobotsRecord } from './robots-record.ts';
import type { SearchConsoleImport } from './search-console.ts';
import type { ListRow, Settings, StoredListRow, UnreadableListRow } from './settings.ts';
import type { SiteCheckRecord } from './site-check-record.ts';
import type { SitemapRecord } from './sitemap-record.ts';
import type { StoredText } from './stored-text.ts';
import type { TabSnapshot } from './tab-snapshot.ts';

/**
 * A page's links, as two integers each: the target's URL id, and a bit field of the repeat count, byte offset and
 * flags.
 */
export type PackedLinks = Uint32Array<ArrayBuffer>;

/** The final URL of the start URL's redirect chain, which defines the crawl's scope. */
export interface ResolvedStart {
  url: string;
  /** The registrable domain of `url`, or its hostname if it has none. */
  domain: string;
}

/** Records that are stored atomically. Applying a run's batches in order rebuilds its `Site`. */
export interface RecordBatch {
  /**
   * The URLs discovered since the previous batch. A URL's id is its index in the concatenated `urls` of all batches.
   */
  urls: string[];
  robots: RobotsRecord[];
  sitemaps: SitemapRecord[];
  pages: PageRecord[];
  /** The links of each element of `pages`, at the same index. */
  links: PackedLinks[];
  /** The entries that were added to `Site.anchorTexts` since the previous batch. Absent in version 1 batches. */
  anchorTexts?: string[];
  /** The anchor ids of each element of `pages`, or null if they were not recorded. Absent in version 1 batches. */
  anchorIds?: (AnchorIds | null)[];
  /** The ids of the URLs that were skipped as part of a trap, each with the trap's pattern. */
  trapPatterns: [id: number, trapPattern: string][];
  probeSteps: ProbeStep[];
  siteChecks?: SiteCheckRecord[];
  /** The page texts, by page id. They are written to the store, but not loaded into `Site`. */
  texts: [id: number, text: StoredText][];
  list: StoredListRow[];
  resolvedStart: ResolvedStart | null;
  /** The number of links that were dropped because the URL table was full. */
  droppedLinkCount: number;
  /** If set, replaces the run's Search Console imports. */
  searchConsole?: SearchConsoleImport[];
}

export const createEmptyBatch = (): RecordBatch => ({
  urls: [],
  robots: [],
  sitemaps: [],
  pages: [],
  links: [],
  trapPatterns: [],
  probeSteps: [],
  texts: [],
  list: [],
  resolvedStart: null,
  droppedLinkCount: 0,
});

/** The capacity of the URL table. Once it is full, links to new URLs are counted but not stored. */
export const MAX_URLS = 500_000;
export const START_ID = 0;

const FLAG_BITS = 4;
const OFFSET_BITS = 24;
const MAX_OFFSET = (1 << OFFSET_BITS) - 1;
/** Set for a link that is in only one reading of a rendered page. `RENDERED_OFFSET` then marks the rendered DOM. */
const SINGLE_SOURCE_BIT = 1 << (FLAG_BITS - 1);
const RENDERED_OFFSET = MAX_OFFSET;
const REPEATS_SHIFT = FLAG_BITS + OFFSET_BITS;
/** The maximum count that fits in the remaining bits. Higher counts of a link on one page are clamped to this value. */
export const MAX_LINK_COUNT = 1 << (32 - REPEATS_SHIFT);
const NO_LINKS: PackedLinks = new Uint32Array(0);

export type LinkVisitor = (targetId: number, flags: number, count: number, linkIndex: number) => void;

const getLinkOffset = (attributes: number): number => (attributes >>> FLAG_BITS) & MAX_OFFSET;

const getLinkSource = (attributes: number): DocumentSource | undefined =>
  attributes & SINGLE_SOURCE_BIT ? (getLinkOffset(attributes) === RENDERED_OFFSET ? 'rendered' : 'raw') : undefined;

/** All records of a site, independent of the bot. Verdicts are derived from these records. */
export class Site {
  readonly settings: Settings;
  readonly urls: string[] = [];
  /** The page records by URL id, in insertion order. */
  readonly pages = new Map<number, PageRecord>();
  readonly robots = new Map<string, RobotsRecord>();
  readonly sitemaps = new Map<string, SitemapRecord>();
  readonly trapPatterns = new Map<number, string>();
  readonly probeSteps: ProbeStep[] = [];
  readonly siteChecks: SiteCheckRecord[] = [];
  /** The ids of the pages returned by form submissions. They do not count toward the page budget. */
  readonly formResultIds = new Set<number>();
  submissionCount = 0;
  /** The user-specified URLs: the rows of a URL list, or the pages of a baseline. */
  readonly list: ListRow[] = [];
  readonly unreadableRows: UnreadableListRow[] = [];
  readonly seedIds = new Set<number>();
  resolvedStart: ResolvedStart | null = null;
  droppedLinkCount = 0;
  searchConsole: readonly SearchConsoleImport[] = [];
  /** The snapshot of the user's tab. Set only in a page check. */
  tabSnapshot: TabSnapshot | null = null;
  /** Maps each normalized URL to its id. */
  readonly #idsByUrl = new Map<string, number>();
  /**
   * The ids of additional spellings of a URL in `#idsByUrl`. A version 1 run stores each spelling with its own index
   * and record.
   */
  readonly #spellingIds = new Map<string, number>();
  readonly #actionUrlCache = new Map<number, boolean>();
  readonly #links = new Map<number, PackedLinks>();
  readonly anchorTexts = new AnchorTextTable();
  readonly #anchorIds = new Map<number, AnchorIds | null>();

  constructor(settings: Settings) {
    this.settings = settings;
    this.internUrl(settings.startUrl);
  }

  /** Returns the id of `url` in any equivalent spelling, or undefined if the URL is unknown. */
  getUrlId(url: string): number | undefined {
    return this.#spellingIds.get(url) ?? this.#idsByUrl.get(normalizeUrlEscapes(url));
  }

  /** Returns the first-seen spelling of `url`, which is the one that is requested and reported. */
  getStoredUrlVariant(url: string): string {
    return this.urls[this.getUrlId(url) ?? -1] ?? url;
  }

  isFetched(url: string): boolean {
    return this.pages.has(this.getUrlId(url) ?? -1);
  }

  /**
   * Returns true if requesting `url` may have a side effect or leak a secret. Cached, because the crawler and every
   * audit call it.
   */
  isActionUrl(url: string): boolean {
    const id = this.getUrlId(url);
    const classifyUrl = (): boolean => findActionUrlCause(url) !== null;
    return id === undefined ? classifyUrl() : this.#actionUrlCache.getOrInsertComputed(id, classifyUrl);
  }

  /** The number of fetched pages that count toward the page budget. */
  get pageRequestCount(): number {
    return this.pages.size - this.formResultIds.size;
  }

  internUrl(url: string): number {
    let id = this.getUrlId(url);
    if (id === undefined) this.#idsByUrl.set(normalizeUrlEscapes(url), (id = this.urls.push(url) - 1));
    return id;
  }

  /** Interns a stored URL. Links refer to URLs by index, so every stored spelling keeps its index. */
  #restoreUrl(url: string): number {
    const id = this.internUrl(url);
    return this.urls[id] === url ? id : this.#spellingIds.getOrInsert(url, this.urls.push(url) - 1);
  }

  /**
   * Interns the URLs of `links` and returns the packed links. Links to new URLs are dropped once the table has
   * `MAX_URLS` entries.
   */
  packLinks(links: HtmlLink[]): PackedLinks {
    const packed = new Uint32Array(links.length * 2);
    let writeIndex = 0;
    for (const { url, flags, offset, count, source } of links) {
      if (this.urls.length >= MAX_URLS && this.getUrlId(url) === undefined) continue;
      packed[writeIndex++] = this.internUrl(url);
      const repeatCount = Math.min(count, MAX_LINK_COUNT) - 1;
      const packedOffset = source === 'rendered' ? RENDERED_OFFSET : Math.min(offset, MAX_OFFSET - 1);
      packed[writeIndex++] =
        (repeatCount << REPEATS_SHIFT) | (packedOffset << FLAG_BITS) | (source ? SINGLE_SOURCE_BIT : 0) | flags;
    }
    return writeIndex < packed.length ? packed.slice(0, writeIndex) : packed;
  }

  /** Interns the anchor texts of `links`. Call it after `packLinks`, so that the same links are dropped. */
  packAnchorTexts(links: HtmlLink[]): AnchorIds | null {
    const mayHaveDroppedLinks = this.urls.length >= MAX_URLS;
    return this.anchorTexts.internLinks(
      mayHaveDroppedLinks ? links.filter(({ url }) => this.getUrlId(url) !== undefined) : links,
    );
  }

  /** Returns false if the page `id` has links whose anchor texts were not recorded. */
  hasAnchorTexts(id: number): boolean {
    return Boolean(this.#anchorIds.get(id)) || !this.#links.get(id)?.length;
  }

  getAnchorTextEntry(id: number, linkIndex: number): Pick<HtmlLink, 'anchorTexts' | 'renderedAnchorTexts'> | null {
    const anchorIds = this.#anchorIds.get(id);
    return anchorIds ? this.anchorTexts.getEntry(anchorIds[linkIndex]!) : null;
  }

  /** Returns the only reading of the page `id` that has the link at `linkIndex`, or undefined if every reading has it. */
  getLinkSource(id: number, linkIndex: number): DocumentSource | undefined {
    return getLinkSource(this.#links.get(id)![2 * linkIndex + 1]!);
  }

  /**
   * Calls `visit` for each link of the page `id`: those of its raw HTML up to the byte offset `maxOffset`, and then, if
   * `includesRendered` is true, those that rendering added.
   */
  forEachLink(id: number, maxOffset: number, visit: LinkVisitor, includesRendered = true): void {
    const packed = this.#links.get(id) ?? NO_LINKS;
    for (let index = 0; index < packed.length; index += 2) {
      const attributes = packed[index + 1]!;
      if (getLinkSource(attributes) === 'rendered' ? !includesRendered : getLinkOffset(attributes) > maxOffset)
        continue;
      visit(packed[index]!, attributes & (SINGLE_SOURCE_BIT - 1), (attributes >>> REPEATS_SHIFT) + 1, index / 2);
    }
  }

  /** Returns the unpacked links of the page `id`, from both readings. */
  getLinks(id: number): HtmlLink[] {
    const packed = this.#links.get(id) ?? NO_LINKS;
    const links: HtmlLink[] = [];
    this.forEachLink(id, Infinity, (targetId, flags, count, linkIndex) => {
      const attributes = packed[2 * linkIndex + 1]!;
      const source = getLinkSource(attributes);
      const offset = source === 'rendered' ? 0 : getLinkOffset(attributes);
      links.push({
        url: this.urls[targetId]!,
        flags,
        count,
        offset,
        ...(source && { source }),
        ...this.getAnchorTextEntry(id, linkIndex),
      });
    });
    return links;
  }

  addPage(record: PageRecord, links: PackedLinks, anchorIds: AnchorIds | null = null): number {
    const id = this.internUrl(record.url);
    this.pages.set(id, record);
    this.#links.set(id, links);
    this.#anchorIds.set(id, anchorIds);
    for (const url of [record.location, ...getCanonicalAndRefreshUrls(record), record.rendering?.redirectUrl])
      if (url) this.internUrl(url);
    return id;
  }

  addProbeStep(step: ProbeStep): void {
    this.probeSteps.push(step);
    if (step.kind !== 'submission') return;
    this.submissionCount++;
    for (const url of step.storedUrls) this.formResultIds.add(this.internUrl(url));
  }

  applyBatch(batch: RecordBatch): void {
    for (const url of batch.urls) this.#restoreUrl(url);
    for (const row of batch.list) {
      if ('error' in row) {
        this.unreadableRows.push(row);
        continue;
      }
      this.list.push(row);
      // Version 1 gave each spelling in a list its own index. Version 1 rows have no `number` field.
      this.seedIds.add(row.number === undefined ? this.#restoreUrl(row.url) : this.internUrl(row.url));
    }
    for (const record of batch.robots) this.robots.set(record.origin, record);
    for (const record of batch.sitemaps) this.sitemaps.set(record.url, record);
    for (const entry of batch.anchorTexts ?? []) this.anchorTexts.entries.push(entry);
    batch.pages.forEach((record, index) => this.addPage(record, batch.links[index]!, batch.anchorIds?.[index]));
    for (const [id, trapPattern] of batch.trapPatterns) this.trapPatterns.set(id, trapPattern);
    for (const step of batch.probeSteps) this.addProbeStep(step);
    for (const record of batch.siteChecks ?? []) this.siteChecks.push(record);
    this.resolvedStart = batch.resolvedStart ?? this.resolvedStart;
    this.droppedLinkCount += batch.droppedLinkCount;
    // Copy the array, because its identity is the key of this site's cached entries.
    if (batch.searchConsole) this.searchConsole = [...batch.searchConsole];
  }
}

/** Returns the canonical and refresh target URLs of a page, regardless of the bot. */
const getCanonicalAndRefreshUrls = ({
  html,
  headerCanonicals,
  headerRefresh,
  rendering,
}: PageRecord): (string | null)[] =>
  [
    ...headerCanonicals,
    ...(headerRefresh ? [headerRefresh] : []),
    ...(html?.canonicals ?? []),
    ...(html?.refreshes ?? []),
    ...(rendering?.html?.canonicals ?? []),
    ...(rendering?.html?.refreshes ?? []),
  ].map(({ url }) => url);
