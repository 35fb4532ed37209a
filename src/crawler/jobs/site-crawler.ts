import { auditSite } from '../../core/audit/audit.ts';
import { getClickPath } from '../../core/audit/link-graph.ts';
import { isSuccess } from '../../core/http/status-codes.ts';
import { getSitemapAlternates } from '../../core/model/alternates.ts';
import type { ProbeStart, ProbeSubmission } from '../../core/model/probe-steps.ts';
import { getUnfetchedRowLimit } from '../../core/model/settings.ts';
import type { Site } from '../../core/model/site.ts';
import { getSitemapUrls } from '../../core/model/sitemap-membership.ts';
import type { SitemapRecord } from '../../core/model/sitemap-record.ts';
import { getSitemapFileLimit } from '../../core/parsers/sitemap/sitemap-limits.ts';
import { getOrigin } from '../../core/url/http-url.ts';
import { getLikelyChangedUrls } from '../fetch/revalidator.ts';
import { fetchSitemaps } from '../fetch/sitemap-reader.ts';
import { FormProber } from '../forms/form-prober.ts';
import { type DequeueScope, Frontier } from '../frontier/frontier.ts';
import { TrapDetector } from '../frontier/trap-detector.ts';
import { RATE_LIMITS_BY_PRESET } from '../throttle/rate-limiter.ts';
import type { CrawlSession } from './crawl-session.ts';
import { getImportedUrlIds } from './fetch-imported-urls.ts';
import { renderPendingPages } from './render-pending.ts';

/** Fetches a site's pages: first those reachable by links, then those listed only in sitemaps, then deferred ones. */
export class SiteCrawler {
  readonly #session: CrawlSession;
  readonly #frontier: Frontier;
  readonly #trapDetector: TrapDetector;
  readonly #prober: FormProber | null;
  #inFlightCount = 0;

  constructor(session: CrawlSession) {
    this.#session = session;
    this.#frontier = new Frontier(session.view);
    this.#trapDetector = new TrapDetector(session.site);
    this.#prober = session.site.settings.probe && new FormProber(session);
    session.getQueuedCount = () => this.#inFlightCount + Math.min(this.#frontier.size, this.#remainingBudget);
  }

  get #remainingBudget(): number {
    const { site } = this.#session;
    return Math.max(0, site.settings.maxPages - site.pageRequestCount - this.#inFlightCount);
  }

  /** Runs the crawl, and returns true if the frontier is empty at the end. */
  async crawlPages(): Promise<boolean> {
    const session = this.#session;
    if (session.previousRun && session.site.settings.recrawl?.isQuick)
      await this.#prioritizeChangedUrls(session.previousRun.site);
    const startSitemapsRead = this.#readSitemaps([session.view.resolvedStartUrl]).catch((error: unknown) =>
      session.stopWithError(error),
    );
    // Reserve half of the page budget for URLs discovered through forms.
    const reservedBudget = this.#prober ? Math.floor(session.site.settings.maxPages / 2) : 0;
    await Promise.all([this.#drainFrontier({ reservedBudget, scope: 'non-deferred' }), startSitemapsRead]);
    await this.#readSitemapsOfFetchedOrigins();
    await this.#crawlSitemapUrls(reservedBudget);
    // A deferred URL may be the first of its origin to be fetched.
    const sitemapCount = session.site.sitemaps.size;
    await this.#readSitemapsOfFetchedOrigins();
    if (session.site.sitemaps.size > sitemapCount) await this.#crawlSitemapUrls(reservedBudget);
    for (const step of session.site.probeSteps) if (step.kind === 'submission') this.#seedFormResults(step);
    await this.#probeForms();
    // Crawling with the remaining budget may discover more forms.
    do await this.#drainFrontier();
    while ((await this.#renderPendingPages()) || (await this.#probeForms()));
    return this.#frontier.size === 0;
  }

  #readSitemapsOfFetchedOrigins(): Promise<void> {
    const fetchedPages = this.#session.site.pages.values().filter(({ status }) => isSuccess(status));
    return this.#readSitemaps(fetchedPages.map(({ url }) => url));
  }

  /** Queues the URLs of the sitemaps that have been read, and drains the frontier down to `reservedBudget`. */
  async #crawlSitemapUrls(reservedBudget: number): Promise<void> {
    const { site } = this.#session;
    this.#seedFromSitemaps();
    for (const id of getImportedUrlIds(this.#session)) this.#frontier.addSeed(id);
    // Expand pages again that were fetched before their sitemap supplied hreflang annotations.
    for (const url of getSitemapAlternates(site).keys()) this.#frontier.expandPage(site.getUrlId(url) ?? -1);
    await this.#drainFrontier({ reservedBudget });
  }

  /**
   * Submits forms, and returns true if any was submitted. Each result's links are crawled before the next submission,
   * which is then evaluated against the URLs that are still undiscovered.
   */
  async #probeForms(): Promise<boolean> {
    if (!this.#prober) return false;
    for (let submissionCount = 0; ; submissionCount++) {
      await this.#drainFrontier({ scope: 'form' });
      this.#session.signal.throwIfAborted();
      const submission = await this.#prober.submitNextForm();
      if (!submission) return submissionCount > 0;
      for (const url of submission.storedUrls) this.#trapDetector.recordPage(this.#session.site.internUrl(url));
      this.#seedFormResults(submission);
    }
  }

  /** Renders the stored pages that need it and queues their links. Returns true if there was such a page. */
  async #renderPendingPages(): Promise<boolean> {
    const ids = await renderPendingPages(this.#session);
    for (const id of ids) this.#frontier.expandPage(id);
    return ids.length > 0;
  }

  /** Prioritizes the pages that may have changed, and the pages on their click paths in `previousSite`. */
  async #prioritizeChangedUrls(previousSite: Site): Promise<void> {
    const { site, view } = this.#session;
    await this.#readSitemaps([view.resolvedStartUrl]);
    const previousAudit = auditSite(previousSite, view.bot);
    for (const url of getLikelyChangedUrls(site, previousSite)) {
      const page = previousAudit.findPageByUrl(url);
      for (const pathPage of page ? [...getClickPath(previousAudit, page), page] : [])
        this.#frontier.prioritizeUrl(pathPage.url);
      if (getSitemapUrls(site).has(url) && view.isInScope(url)) this.#frontier.addSeed(site.internUrl(url));
    }
  }

  #seedFormResults({ key, storedUrls }: ProbeSubmission): void {
    const { site } = this.#session;
    const { pageUrl } = site.probeSteps.find(
      (step): step is ProbeStart => step.kind === 'opening' && step.key === key,
    )!;
    for (const url of storedUrls) this.#frontier.addFormResult(site.internUrl(url), site.internUrl(pageUrl));
  }

  async #readSitemaps(pageUrls: Iterable<string>): Promise<void> {
    const { site, view, fetcher, batchWriter, clock, signal } = this.#session;
    const onSitemap = (record: SitemapRecord): Promise<void> => {
      batchWriter.addSitemap(record);
      this.#frontier.requeueSitemapUrls();
      return batchWriter.commit();
    };
    for (const origin of new Set(Array.from(pageUrls, getOrigin))) {
      signal.throwIfAborted();
      await fetchSitemaps(
        { view, fetcher, yieldToEventLoop: () => clock.sleep(0, signal), onSitemap },
        origin,
        getSitemapFileLimit(site.settings.maxPages),
      );
    }
  }

  /**
   * Adds sitemap URLs to the frontier up to the report's row limit, and beyond it only those that the remaining budget
   * can fetch.
   */
  #seedFromSitemaps(): void {
    const { site, view, signal } = this.#session;
    signal.throwIfAborted();
    let remainingRowCount = getUnfetchedRowLimit(site.settings);
    for (const url of getSitemapUrls(site).keys()) {
      if (!view.isInScope(url)) continue;
      const hasRow = site.getUrlId(url) !== undefined || remainingRowCount-- > 0;
      if (
        hasRow ||
        (this.#frontier.size <= this.#remainingBudget && view.getRobotsPolicy(url).checkAccess(url).answer !== 'no')
      ) {
        this.#frontier.addSeed(site.internUrl(url));
      }
    }
  }

  /**
   * Fetches URLs until the frontier is empty or only `reservedBudget` remains. Always waits for in-flight requests,
   * even if the crawl is stopped.
   */
  async #drainFrontier({
    reservedBudget = 0,
    scope = 'all',
  }: { reservedBudget?: number; scope?: DequeueScope } = {}): Promise<void> {
    const session = this.#session;
    const maxConcurrency = RATE_LIMITS_BY_PRESET[session.site.settings.pace].maxConcurrency;
    let activeSlotCount = 0;
    let slotReleased = Promise.withResolvers<void>();
    for (;;) {
      const id =
        activeSlotCount < maxConcurrency && this.#remainingBudget > reservedBudget && !session.signal.aborted
          ? this.#frontier.dequeueUrl(scope)
          : null;
      if (id !== null) {
        activeSlotCount++;
        // Release the concurrency slot after the commit, so that a crash loses only in-flight requests.
        void this.#crawlUrl(id)
          .then(() => session.batchWriter.commit())
          .catch((error: unknown) => session.stopWithError(error))
          .finally(() => {
            activeSlotCount--;
            slotReleased.resolve();
          });
      } else if (activeSlotCount === 0) {
        return;
      } else {
        await slotReleased.promise;
        slotReleased = Promise.withResolvers();
      }
    }
  }

  async #crawlUrl(id: number): Promise<void> {
    const session = this.#session;
    const url = session.site.urls[id]!;
    const trapPattern = this.#trapDetector.findTrapPattern(id);
    if (trapPattern) return session.batchWriter.addTrapUrl(id, trapPattern);
    this.#inFlightCount++;
    try {
      await session.fetcher.loadRobots(url);
      if (!this.#frontier.canFetch(id)) return;
      const page = await session.fetchOrRevalidatePage(url);
      session.batchWriter.addPage(page);
      this.#trapDetector.recordPage(id);
      this.#frontier.expandPage(id);
    } finally {
      this.#inFlightCount--;
    }
  }
}
