import { SiteView } from '../../core/audit/site-view.ts';
import { applyCheckRecord, CHECK_SITEMAP_FILE_LIMIT, type CheckRecord } from '../../core/model/check-record.ts';
import type { Settings } from '../../core/model/settings.ts';
import { Site, START_ID } from '../../core/model/site.ts';
import type { SitemapRecord } from '../../core/model/sitemap-record.ts';
import type { TextBlock } from '../../core/parsers/html/html-record.ts';
import { getOrigin } from '../../core/url/http-url.ts';
import { getBotProfile } from '../../core/verdict/bots/bot-registry.ts';
import { Fetcher } from '../fetch/fetcher.ts';
import { followRedirects } from '../fetch/follow-redirects.ts';
import type { FetchedPage } from '../fetch/parse-page-response.ts';
import { fetchSitemaps } from '../fetch/sitemap-reader.ts';
import type { Ports, RenderOptions } from '../ports.ts';
import { PageRenderer } from '../render/page-renderer.ts';
import { createResourceTransport } from '../render/resource-transport.ts';

export interface RelatedFetchOptions {
  botId?: string;
  maxSitemapFiles?: number;
  /** A canonical URL that appears only in the rendered DOM. */
  canonical?: string | null;
  /** If true, stores every sitemap entry instead of only those for URLs known to the check. */
  storesAllSitemapEntries?: boolean;
}

export interface PageCheckerOptions {
  signal: AbortSignal;
  onRecord?: (checkRecord: CheckRecord) => void;
  /** If true, a page is rendered only by `renderStartPage`. Otherwise every page with scripts is. */
  rendersOnDemand?: boolean;
  /** True if the transport rejects every private address. */
  isPublicOnly?: boolean;
  getOriginHeaders?: RenderOptions['getOriginHeaders'];
}

/** Runs a user-initiated check of one page. It never retries and persists nothing. */
export class PageChecker {
  readonly site: Site;
  /** The text blocks of the checked page. */
  blocks: TextBlock[] = [];
  readonly #fetcher: Fetcher;
  readonly #pageRenderer: PageRenderer;
  readonly #rendersOnDemand: boolean;
  /** The checked page before rendering. */
  #startPage: FetchedPage | null = null;
  readonly #yieldToEventLoop: () => Promise<void>;
  readonly #onRecord: (checkRecord: CheckRecord) => void;

  constructor(
    settings: Settings,
    { transport, clock, renderer }: Omit<Ports, 'store'>,
    {
      signal,
      onRecord = () => {},
      rendersOnDemand = false,
      isPublicOnly,
      getOriginHeaders = () => ({}),
    }: PageCheckerOptions,
  ) {
    this.site = new Site(settings);
    this.#onRecord = onRecord;
    this.#rendersOnDemand = rendersOnDemand;
    this.#pageRenderer = new PageRenderer({
      renderer,
      signal,
      getOriginHeaders,
      resourceTransport: createResourceTransport(transport, clock, new Map()),
      runPageRequest: (_url, navigate) => navigate(),
    });
    this.#yieldToEventLoop = () => clock.sleep(0, signal);
    this.#fetcher = new Fetcher({
      site: this.site,
      transport,
      clock,
      signal,
      isPublicOnly,
      onRobots: (record) => this.#addRecord({ kind: 'robots', record }),
    });
  }

  /**
   * Fetches robots.txt and the page concurrently. A disallowed page is also fetched, because it may contain a noindex.
   */
  async fetchStartPage(): Promise<void> {
    const { startUrl, botId } = this.site.settings;
    const isRestricted = new SiteView(this.site, getBotProfile(botId)).getFetchRestriction(START_ID) !== null;
    await Promise.all([this.#fetcher.loadRobots(startUrl), isRestricted ? null : this.#fetchPage(startUrl)]);
    if (!this.#rendersOnDemand) await this.renderStartPage();
  }

  /** Renders the checked page under the rules of `botId`, unless that bot would not, or it is already so rendered. */
  async renderStartPage(botId: string = this.site.settings.botId): Promise<void> {
    if (this.#startPage) await this.#renderPage(new SiteView(this.site, getBotProfile(botId)), this.#startPage);
  }

  /** False if there is no renderer, or if it has reported that it cannot render. */
  get isRendererAvailable(): boolean {
    return this.#pageRenderer.isAvailable;
  }

  /** Fetches the robots.txt for `url`, unless the check already has it. */
  loadRobots(url: string): Promise<void> {
    return this.#fetcher.loadRobots(url);
  }

  /**
   * Fetches redirect targets, the canonical target and the sitemaps, subject to robots.txt. Already fetched URLs are
   * skipped.
   */
  async fetchRelatedResources({
    botId = this.site.settings.botId,
    maxSitemapFiles = CHECK_SITEMAP_FILE_LIMIT,
    canonical,
    storesAllSitemapEntries = false,
  }: RelatedFetchOptions = {}): Promise<void> {
    const view = new SiteView(this.site, getBotProfile(botId));
    const finalId = await this.#followRedirectsAndCanonical(view, canonical);
    // A sitemap may list the skipped action URL and so make it fetchable. Its redirect and canonical targets are not
    // yet known.
    const isSkipped = !this.site.pages.has(finalId) && view.getFetchRestriction(finalId) === 'action-url';
    const sitemapContext = {
      view,
      fetcher: this.#fetcher,
      yieldToEventLoop: this.#yieldToEventLoop,
      onSitemap: (record: SitemapRecord) =>
        this.#addRecord({
          kind: 'sitemap',
          record: storesAllSitemapEntries || isSkipped ? record : this.#filterSitemapEntries(record),
        }),
    };
    for (const url of [this.site.urls[finalId]!, this.site.settings.startUrl]) {
      await fetchSitemaps(sitemapContext, getOrigin(url), maxSitemapFiles);
    }
    await this.#followRedirectsAndCanonical(view, canonical);
  }

  /** Fetches the start URL's redirects and the canonical target, and returns the id of the start URL's last hop. */
  async #followRedirectsAndCanonical(view: SiteView, renderedCanonical: string | null | undefined): Promise<number> {
    const finalId = await this.#fetchRedirectChain(view, START_ID);
    const canonicalUrl = renderedCanonical ?? view.getVerdict(finalId).evidence.canonical?.url;
    if (canonicalUrl) await this.#fetchRedirectChain(view, this.site.internUrl(canonicalUrl));
    return finalId;
  }

  /** Fetches URL `firstId` and its redirects as far as they are allowed, and returns the id of the last hop. */
  async #fetchRedirectChain(view: SiteView, firstId: number): Promise<number> {
    const { site } = this;
    const { finalUrl } = await followRedirects(site.urls[firstId]!, async (url) => {
      const id = site.internUrl(url);
      await this.#fetcher.loadRobots(url);
      if (!site.pages.has(id) && view.canFetch(url)) {
        const page = await this.#fetchPage(site.urls[id]!);
        if (!this.#rendersOnDemand) await this.#renderPage(view, page);
      }
      return view.getRedirectTarget(id);
    });
    return site.internUrl(finalUrl);
  }

  async #fetchPage(url: string): Promise<FetchedPage> {
    const page = await this.#fetcher.fetchPage(url);
    if (url === this.site.settings.startUrl) this.#startPage = page;
    this.#addPage(page);
    return page;
  }

  async #renderPage(view: SiteView, rawPage: FetchedPage): Promise<void> {
    const storedRecord = this.site.pages.get(this.site.internUrl(rawPage.record.url))!;
    if (!this.#pageRenderer.canRenderPage(view, storedRecord)) return;
    const page = await this.#pageRenderer.renderPage(view, rawPage, this.#fetcher);
    if (page !== rawPage) this.#addPage(page);
  }

  #addPage({ record, links, blocks }: FetchedPage): void {
    if (record.url === this.site.settings.startUrl) this.blocks = blocks;
    this.#addRecord({ kind: 'page', record, links });
  }

  /**
   * Returns `record` with only the entries for URLs known to the check, so that the popup's cost is independent of the
   * sitemap's size.
   */
  #filterSitemapEntries(record: SitemapRecord): SitemapRecord {
    if (!record.contents) return record;
    const { urls, lastmods } = record.contents;
    const knownIndexes = urls.flatMap((url, index) => (this.site.getUrlId(url) === undefined ? [] : [index]));
    const entries = {
      urls: knownIndexes.map((index) => urls[index]!),
      lastmods: knownIndexes.map((index) => lastmods[index]!),
      alternates: [],
    };
    return { ...record, contents: { ...record.contents, ...entries } };
  }

  #addRecord(checkRecord: CheckRecord): void {
    applyCheckRecord(this.site, checkRecord);
    this.#onRecord(checkRecord);
  }
}
