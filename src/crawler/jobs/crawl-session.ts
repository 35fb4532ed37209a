import { SiteView } from '../../core/audit/site-view.ts';
import type { PageRecord } from '../../core/model/page-record.ts';
import { createDraftRobotsRecord } from '../../core/model/robots-record.ts';
import { type CrawlWait, isDerivedFromImport, type Run, type StopReason } from '../../core/model/run.ts';
import { canOverrideRobots, type Credentials } from '../../core/model/settings.ts';
import type { Site } from '../../core/model/site.ts';
import { compressTextBlocks } from '../../core/model/stored-text.ts';
import { getHost, getOrigin } from '../../core/url/http-url.ts';
import { getBotProfile } from '../../core/verdict/bots/bot-registry.ts';
import { getUserAgentHeaders } from '../../core/verdict/bots/user-agents.ts';
import { Fetcher } from '../fetch/fetcher.ts';
import type { FetchedPage, PageParser } from '../fetch/parse-page-response.ts';
import { Revalidator } from '../fetch/revalidator.ts';
import { createStagingTransport, getRunHeaders } from '../fetch/staging.ts';
import type { Clock, Ports, PreviousRun } from '../ports.ts';
import { PageRenderer } from '../render/page-renderer.ts';
import { RenderSampler } from '../render/render-sampler.ts';
import { createResourceTransport } from '../render/resource-transport.ts';
import { Semaphore } from '../render/semaphore.ts';
import { PoliteTransport } from '../throttle/polite-transport.ts';
import type { RateLimitersByHost } from '../throttle/rate-limiter.ts';
import { BatchWriter } from './batch-writer.ts';

/** A host counts as blocked when this many of its last `CHALLENGE_WINDOW_SIZE` pages were firewall challenges. */
const CHALLENGE_THRESHOLD = 5;
const CHALLENGE_WINDOW_SIZE = 10;
/** Shorter rate limit waits are too brief to display in the progress status. */
const MIN_REPORTED_WAIT_MS = 1000;

export function getStopReasonFromError(error: unknown): StopReason {
  if (error instanceof Error && error.name === 'QuotaExceededError') return { cause: 'disk-full' };
  return { cause: 'fault', message: error instanceof Error ? error.message : 'unknown error' };
}

export interface CrawlOptions {
  /** Stops the crawl when aborted. The abort reason must be a `StopReason`. */
  signal: AbortSignal;
  /** The rate limiters shared by concurrent crawls. */
  rateLimiters?: RateLimitersByHost;
  /** The run that `settings.recrawl` refers to, if it still exists. */
  previousRun?: PreviousRun | null;
  /** The credentials to use if `settings.basicAuth` or `settings.hasCustomHeaders` is set. */
  credentials?: Credentials | null;
  /**
   * Returns URLs to fetch in full, regardless of links and the page budget. Called after the start URL's redirects are
   * resolved.
   */
  getBaselineUrls?: (site: Site) => string[];
  /**
   * A skipped action URL to fetch first. If `stopReason` is set, nothing else is fetched and the run ends with that
   * reason.
   */
  skippedUrlRequest?: { url: string; stopReason: StopReason | null };
  /** Replaces the default parser, `parsePageResponse`. */
  pageParser?: PageParser;
  /** Receives the exception that ends the crawl. The run stores only its message. */
  onError?: (error: unknown) => void;
}

/** The shared state of one running crawl: its fetchers, batch writer and stop signal. */
export class CrawlSession {
  readonly run: Run;
  readonly site: Site;
  readonly view: SiteView;
  readonly clock: Clock;
  readonly batchWriter: BatchWriter;
  readonly fetcher: Fetcher;
  readonly previousRun: PreviousRun | null;
  readonly getBaselineUrls: CrawlOptions['getBaselineUrls'];
  /** Aborted, with a `StopReason` as its reason, when the crawl must stop. */
  readonly signal: AbortSignal;
  /** Returns the number of pages that the crawl still expects to request. */
  getQueuedCount: () => number = () => 1;
  /** The ids of the pages that this session has fetched again in order to render them. */
  readonly renderAttemptIds = new Set<number>();
  readonly #pageRenderer: PageRenderer;
  readonly #renderSampler: RenderSampler;
  readonly #serialRenderLock = new Semaphore(1);
  readonly #stopController = new AbortController();
  readonly #transport: PoliteTransport;
  readonly #pageParser: PageParser | undefined;
  readonly #onError: CrawlOptions['onError'];
  readonly #storesText: boolean;
  readonly #revalidator: Revalidator | null;
  readonly #fetcherByOrigin = new Map<string, Fetcher>();
  readonly #robotsRequests = new Map<string, Promise<void>>();
  /** For each host, whether each of its most recent pages was a firewall challenge. */
  readonly #challengeHistoryByHost = new Map<string, boolean[]>();

  constructor(
    run: Run,
    site: Site,
    { transport, store, clock, renderer }: Ports,
    {
      signal: externalSignal,
      rateLimiters = new Map(),
      previousRun = null,
      credentials = null,
      getBaselineUrls,
      pageParser,
      onError,
    }: CrawlOptions,
  ) {
    this.previousRun = previousRun;
    this.getBaselineUrls = getBaselineUrls;
    this.#pageParser = pageParser;
    this.#onError = onError;
    this.#storesText = store.storesText;
    this.run = run;
    this.site = site;
    this.clock = clock;
    const { botId, robotsDraft } = run.ruleOverride ?? { botId: run.settings.botId, robotsDraft: null };
    // A draft overrides the live robots.txt only if `pace` is `owner`.
    const draftRecord =
      robotsDraft && canOverrideRobots(run.settings)
        ? createDraftRobotsRecord(robotsDraft.origin, robotsDraft.text)
        : null;
    this.view = new SiteView(site, getBotProfile(botId), draftRecord);
    this.signal = AbortSignal.any([externalSignal, this.#stopController.signal]);
    this.batchWriter = new BatchWriter(run, site, store, () => this.#updateProgress());
    const stagingTransport = createStagingTransport(transport, run.settings, credentials, () =>
      this.stop({ cause: 'needs-password', isRejected: true }),
    );
    this.#transport = new PoliteTransport({
      run,
      view: this.view,
      transport: stagingTransport,
      clock,
      rateLimiters,
      stopCrawl: (stopReason) => this.stop(stopReason),
      onWait: (wait) => this.#setWait(wait),
    });
    this.#renderSampler = new RenderSampler(site);
    this.#pageRenderer = new PageRenderer({
      renderer,
      signal: this.signal,
      resourceTransport: createResourceTransport(stagingTransport, clock, rateLimiters),
      getOriginHeaders: (origin) => getRunHeaders(run.settings, credentials, origin),
      runPageRequest: (url, navigate) => this.#transport.runBrowserRequest(url, this.signal, navigate),
    });
    this.fetcher = this.getFetcher(run.settings.startUrl);
    this.#revalidator = previousRun && new Revalidator(this.fetcher, previousRun);
  }

  /**
   * Returns the fetcher for the user-supplied `seedUrl`. It may request private addresses only if `seedUrl` is local.
   */
  getFetcher(seedUrl: string): Fetcher {
    const { site, clock, signal, batchWriter } = this;
    const sharedOptions = { site, clock, signal, transport: this.#transport, robotsRequests: this.#robotsRequests };
    return this.#fetcherByOrigin.getOrInsertComputed(
      getOrigin(seedUrl),
      () =>
        new Fetcher({
          ...sharedOptions,
          seedUrl,
          isPublicOnly: isDerivedFromImport(this.run),
          pageParser: this.#pageParser,
          onRobots: (record) => batchWriter.addRobots(record),
        }),
    );
  }

  stop(stopReason: StopReason): void {
    this.#stopController.abort(stopReason);
  }

  /** Stops the crawl with a stop reason derived from `error`. Only the first stop reason is kept. */
  stopWithError(error: unknown): void {
    const stopReason = getStopReasonFromError(error);
    if (!this.signal.aborted && stopReason.cause === 'fault') this.#onError?.(error);
    this.stop(stopReason);
  }

  /** Returns true if `record` lacks a rendering, and the render mode selects it. */
  isRenderRequired(record: PageRecord): boolean {
    // A rendering under the rules of the run's own bot must not be replaced by one under an override.
    if (record.rendering && this.run.ruleOverride && this.run.settings.render !== 'always') return false;
    return this.#pageRenderer.canRenderPage(this.view, record) && this.#renderSampler.isSelected(record);
  }

  /** Fetches and possibly renders `url`, and stops the crawl after repeated firewall challenges. The caller must store the page. */
  async fetchPage(url: string, fetcher: Fetcher = this.fetcher): Promise<FetchedPage> {
    return this.#postprocessPage(await fetcher.fetchPage(url), fetcher);
  }

  /** Fetches `url` like `fetchPage`, but may revalidate a page of the previous run, in which case `blocks` is empty. */
  async fetchOrRevalidatePage(url: string): Promise<FetchedPage> {
    const { resolvedStart, seedIds } = this.site;
    const requiresFullFetch = resolvedStart
      ? seedIds.has(this.site.getUrlId(url) ?? -1)
      : this.getBaselineUrls !== undefined;
    const { recrawl, productionOrigin } = this.run.settings;
    // A stored page's links and canonicals are already mapped from its own run's production origin.
    const isQuick =
      recrawl?.isQuick === true &&
      !requiresFullFetch &&
      this.#hasPreviousUserAgent() &&
      !this.#dependsOnScripts(url) &&
      productionOrigin === this.previousRun?.site.settings.productionOrigin;
    return this.#revalidator
      ? this.#postprocessPage(await this.#revalidator.fetchPage(url, isQuick), this.fetcher)
      : this.fetchPage(url);
  }

  /**
   * Returns true if the host of `url` repeatedly returns firewall challenges. A crawl then stops, and a list continues
   * with its other hosts.
   */
  isHostBlocked(url: string): boolean {
    return (this.#challengeHistoryByHost.get(getHost(url)) ?? []).filter(Boolean).length >= CHALLENGE_THRESHOLD;
  }

  /** Returns false if the previous run sent another User-Agent, for which a server may have another body. */
  #hasPreviousUserAgent(): boolean {
    const [current, previous] = [this.run.settings, this.previousRun?.site.settings].map(
      (settings) => settings && getUserAgentHeaders(settings)['user-agent'],
    );
    return current === previous;
  }

  /** Returns true if the previous run's page at `url` cannot be reused: its scripts and data may have changed. */
  #dependsOnScripts(url: string): boolean {
    const previousSite = this.previousRun?.site;
    const record = previousSite?.pages.get(previousSite.getUrlId(url) ?? -1);
    return record !== undefined && (record.rendering !== undefined || this.isRenderRequired(record));
  }

  async #renderIfRequired(page: FetchedPage, fetcher: Fetcher): Promise<FetchedPage> {
    if (!page.response || !this.isRenderRequired(page.record)) return page;
    this.#renderSampler.recordStart(page.record);
    const renderPage = (): Promise<FetchedPage> => this.#pageRenderer.renderPage(this.view, page, fetcher);
    const isSerial = this.#transport.isSerialHost(page.record.url);
    const renderedPage = await (isSerial ? this.#serialRenderLock.runTask(renderPage) : renderPage());
    this.#renderSampler.recordResult(renderedPage.record);
    return renderedPage;
  }

  async #postprocessPage(rawPage: FetchedPage, fetcher: Fetcher): Promise<FetchedPage> {
    const page = await this.#renderIfRequired(rawPage, fetcher);
    const { record, blocks } = page;
    if (record.status === 429) record.challenge ??= { code: 'rate-limit' };
    const challengeHistory = this.#challengeHistoryByHost.getOrInsertComputed(getHost(record.url), () => []);
    if (challengeHistory.push(record.challenge !== null) > CHALLENGE_WINDOW_SIZE) challengeHistory.shift();
    if (this.run.settings.mode === 'list') return { ...page, links: [] };
    if (this.isHostBlocked(record.url)) this.stop({ cause: 'challenged' });
    return this.#storesText && record.html && !record.isRevalidated
      ? { ...page, text: await compressTextBlocks(blocks) }
      : page;
  }

  #setWait(wait: CrawlWait | null): void {
    const { progress } = this.run;
    const now = this.clock.now();
    const reportedWait = wait && (wait.cause !== 'pace' || wait.until - now > MIN_REPORTED_WAIT_MS) ? wait : null;
    if (reportedWait?.until === progress.wait?.until) return;
    // A permit for another host must not clear an unexpired wait, which a resumed crawl must still honor.
    if (!reportedWait && progress.wait!.until > now) return;
    progress.wait = reportedWait;
    if (reportedWait) this.batchWriter.commit().catch((error: unknown) => this.stopWithError(error));
  }

  #updateProgress(): void {
    const { progress } = this.run;
    const now = this.clock.now();
    progress.fetchedCount = this.site.pageRequestCount;
    progress.submissionCount = this.site.submissionCount;
    progress.queuedCount = this.getQueuedCount();
    const remainingWaitMs =
      progress.wait && ['retry-after', 'quiet-hours', 'network'].includes(progress.wait.cause)
        ? progress.wait.until - now
        : 0;
    progress.remainingSeconds = Math.ceil(
      (Math.max(remainingWaitMs, 0) +
        progress.queuedCount * this.#transport.estimateMsPerRequest(this.view.resolvedStartUrl)) /
        1000,
    );
    this.run.updatedAt = now;
  }
}
