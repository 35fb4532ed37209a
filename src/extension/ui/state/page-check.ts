import { batch, computed, type ReadonlySignal, signal } from '@preact/signals';
import { type Audit, auditSite } from '../../../core/audit/audit.ts';
import { CHECK_SITEMAP_FILE_LIMIT } from '../../../core/model/check-record.ts';
import type { Settings } from '../../../core/model/settings.ts';
import { Site, START_ID } from '../../../core/model/site.ts';
import type { ParsedDocument, TabSnapshot } from '../../../core/model/tab-snapshot.ts';
import type { TextBlock } from '../../../core/parsers/html/html-record.ts';
import { getBotProfile } from '../../../core/verdict/bots/bot-registry.ts';
import { isRenderRequired } from '../../../core/verdict/render-decision.ts';
import { isRawHtmlNeeded } from '../../../core/verdict/tab-evidence.ts';
import type { CheckEvent, RenderFallback } from '../../messages/protocol.ts';
import { type CheckConnection, openCheckConnection } from './check-connection.ts';
import { readTabRawHtml, readTabSnapshot, type TabSnapshotResult } from './tab-reader.ts';

/** A check of one tab's page. It collects the records from the background worker and the tab snapshot concurrently. */
export class PageCheck {
  readonly settings: Settings;
  /** The ID of the checked tab, or null for a link, which is not open in a tab. */
  readonly tabId: number | null;
  /** The message of an internal Crawlsight error, or null. */
  readonly error = signal<string | null>(null);
  /** True after robots.txt and the page response have been received. */
  readonly isFetched = signal(false);
  /**
   * Null until a bot is selected. The check starts without a bot, because the initial records are the same for all
   * bots.
   */
  readonly botId = signal<string | null>(null);
  readonly tabResult = signal<TabSnapshotResult | null>(null);
  /** Null until robots.txt, the page response and the tab snapshot have all been read. */
  readonly audit: ReadonlySignal<Audit | null>;
  /** Set once the background worker has reported that it does not render pages. */
  readonly renderFallbackCause = signal<RenderFallback['cause'] | null>(null);
  /** True while the verdict is provisional, because it depends on JavaScript and the page's render has not ended. */
  readonly isRendering = computed(() => {
    const audit = this.audit.value;
    if (!audit || this.error.value || this.renderFallbackCause.value) return false;
    if (this.#renderedBotId.value === this.botId.value) return false;
    const isRequested = this.#isRenderRequestedByUser.value && audit.start.renderState === 'not-rendered';
    return isRequested || isRenderRequired(audit.start, audit.site.tabSnapshot);
  });
  /** True while the page is being rendered, or redirect hops, the canonical target or sitemaps are being fetched. */
  readonly isBusy = computed(() => this.#pendingRequestCount.value > 0 || this.isRendering.value);

  readonly #site: Site;
  /** Incremented for each record to invalidate `audit`, because `#site` is mutated in place. */
  readonly #recordCount = signal(0);
  readonly #pendingRequestCount = signal(0);
  readonly #isVerdictReady = signal(false);
  /** The bot of the last render that ended. It prevents a loop if a render leaves the verdict unconfirmed. */
  readonly #renderedBotId = signal<string | null>(null);
  readonly #isRenderRequestedByUser = signal(false);
  readonly isPublicOnly: boolean;
  #isRenderInFlight = false;
  #connection: CheckConnection | null = null;
  #textRequest: PromiseWithResolvers<TextBlock[] | null> | null = null;
  #rawHtmlPromise: Promise<ParsedDocument | null> | null = null;
  #maxSitemapFiles = CHECK_SITEMAP_FILE_LIMIT;
  #renderedCanonicalUrl: string | null = null;

  constructor(settings: Settings, tabId: number | null, isPublicOnly = false) {
    this.settings = settings;
    this.#site = new Site(settings);
    this.tabId = tabId;
    this.isPublicOnly = isPublicOnly;
    this.audit = computed(() => {
      const isReady = this.#recordCount.value > 0 && this.#isVerdictReady.value;
      return isReady && this.botId.value ? auditSite(this.#site, getBotProfile(this.botId.value)) : null;
    });
    this.#openConnection();
    if (tabId === null) this.#handleTabResult({ errorMessage: 'The link was not opened' });
    else void readTabSnapshot(tabId, settings.startUrl).then((result) => this.#handleTabResult(result));
  }

  /**
   * Re-evaluates the existing records for `botId`, and requests only the render and the hops that a previous bot did not need.
   */
  selectBot(botId: string): void {
    this.botId.value = botId;
    // Reconnect only for a render, because a restarted background worker fetches everything again.
    if (this.#connection || this.isRendering.value) this.#requestRenderOrDetails();
  }

  /** Renders the page although its verdict does not depend on JavaScript. */
  requestRender(): void {
    this.#isRenderRequestedByUser.value = true;
    this.#requestRenderOrDetails();
  }

  readMoreSitemaps(): void {
    this.#maxSitemapFiles = Math.max(this.#maxSitemapFiles, this.#site.sitemaps.size) + CHECK_SITEMAP_FILE_LIMIT;
    this.#continueCheck();
  }

  /** Returns the text of the fetched page, or null if the background worker that held the text has been terminated. */
  async loadText(): Promise<TextBlock[] | null> {
    if (!this.#textRequest && this.#connection) {
      this.#textRequest = Promise.withResolvers();
      this.#connection.postRequest({ type: 'text' });
    }
    return this.#textRequest?.promise ?? null;
  }

  /**
   * Returns the tab's parsed raw HTML. The result is cached, so that the verdict and the rendering comparison use the
   * same data.
   */
  loadRawHtml(tabSnapshot: TabSnapshot): Promise<ParsedDocument | null> {
    return (this.#rawHtmlPromise ??= readTabRawHtml(this.tabId!, tabSnapshot, 'read-raw-html'));
  }

  close(): void {
    this.#connection?.close();
    this.#connection = null;
  }

  #openConnection(): void {
    this.#pendingRequestCount.value++;
    this.#renderedBotId.value = null;
    this.#connection = openCheckConnection(this.#site, {
      isPublicOnly: this.isPublicOnly,
      onEvent: (event) => this.#handleEvent(event),
      onDisconnect: () => {
        this.#connection = null;
        this.#isRenderInFlight = false;
        this.#textRequest?.resolve(null);
        if (this.isBusy.value) this.#setError('The browser stopped Crawlsight’s background before the check was done.');
      },
    });
  }

  #continueCheck(): void {
    // The browser terminates an idle background worker, which discards its records, so restart the check.
    if (!this.#connection) this.#openConnection();
    const botId = this.botId.value!;
    this.#pendingRequestCount.value++;
    this.#connection!.postRequest({
      type: 'continue',
      botId,
      maxSitemapFiles: this.#maxSitemapFiles,
      canonical: this.#renderedCanonicalUrl,
    });
  }

  /** Discards the cached text, which a render replaces. A pending request is resolved as outdated. */
  #discardText(): void {
    this.#textRequest?.resolve(null);
    this.#textRequest = null;
  }

  #setError(message: string): void {
    this.error.value = message;
    this.#pendingRequestCount.value = 0;
  }

  #handleEvent(event: CheckEvent): void {
    if (event.type === 'error') return this.#setError(event.message);
    if (event.type === 'text') return this.#textRequest?.resolve(event.blocks);
    if (event.type === 'render-end') return this.#handleRenderEnd(event.botId, event.fallback);
    if (event.type === 'record') {
      const { checkRecord } = event;
      if (checkRecord.kind === 'page' && checkRecord.record.rendering) this.#discardText();
      this.#recordCount.value++;
      return;
    }
    this.#pendingRequestCount.value = Math.max(0, this.#pendingRequestCount.value - 1);
    if (!this.isFetched.value) {
      this.isFetched.value = true;
      void this.#finalizeVerdict();
    } else if (this.isRendering.value) {
      // A restarted check has replaced the rendered record with a raw one.
      this.#requestRenderOrDetails();
    }
  }

  #handleRenderEnd(botId: string, fallback: RenderFallback | null): void {
    this.#isRenderInFlight = false;
    this.#renderedBotId.value = botId;
    if (fallback) {
      const { tabSnapshot } = this.#site;
      this.#site.tabSnapshot = tabSnapshot && {
        ...tabSnapshot,
        awaitsRender: false,
        resourceUrls: fallback.resourceUrls,
      };
      this.renderFallbackCause.value = fallback.cause;
      this.#recordCount.value++;
    }
    this.#requestRenderOrDetails();
  }

  #handleTabResult(result: TabSnapshotResult): void {
    const tabSnapshot: TabSnapshot | null =
      'tabSnapshot' in result ? { ...result.tabSnapshot, awaitsRender: true } : null;
    this.#site.tabSnapshot = tabSnapshot;
    for (const { url } of tabSnapshot?.renderedDom.record.canonicals ?? []) if (url) this.#site.internUrl(url);
    this.tabResult.value = result;
    void this.#finalizeVerdict();
  }

  async #finalizeVerdict(): Promise<void> {
    if (!this.isFetched.value || !this.tabResult.value) return;
    const { tabSnapshot, pages } = this.#site;
    const pageRecord = pages.get(START_ID);
    if (tabSnapshot && pageRecord && isRawHtmlNeeded(pageRecord, tabSnapshot))
      tabSnapshot.rawHtml = await this.loadRawHtml(tabSnapshot);
    batch(() => {
      this.#isVerdictReady.value = true;
      this.#requestRenderOrDetails();
    });
  }

  /** Requests a render first if one is needed, because it may add a redirect or a canonical to the details. */
  #requestRenderOrDetails(): void {
    if (!this.isRendering.value) return this.#requestDetails();
    if (this.#isRenderInFlight) return;
    this.#isRenderInFlight = true;
    if (!this.#connection) this.#openConnection();
    const { tabSnapshot } = this.#site;
    const isShellRendered = this.audit.value!.start.evidence.tabEvidence.isShellRendered;
    this.#connection!.postRequest({
      type: 'render',
      botId: this.botId.value!,
      tabResourceUrls: isShellRendered ? tabSnapshot!.resourceUrls : [],
    });
  }

  /**
   * Requests the remaining records only after the verdict is available, so that a large sitemap cannot delay the
   * verdict.
   */
  #requestDetails(): void {
    const audit = this.audit.value;
    if (!audit) return;
    // Pass a canonical URL that a script added, because the background worker has no access to the rendered DOM.
    this.#renderedCanonicalUrl =
      audit.start.evidence.tabEvidence.canonicals.length > 0 ? (audit.start.evidence.canonical?.url ?? null) : null;
    this.#continueCheck();
  }
}
