import { auditSite } from '../../core/audit/audit.ts';
import { getPendingSiteChecks } from '../../core/audit/site-check-plan.ts';
import { createSiteCheckSite } from '../../core/audit/site-check-verdicts.ts';
import type { PageRecord } from '../../core/model/page-record.ts';
import type { StopReason } from '../../core/model/run.ts';
import { createSettings, type Settings } from '../../core/model/settings.ts';
import type { SiteCheck, SiteCheckRecord } from '../../core/model/site-check-record.ts';
import { getOrigin } from '../../core/url/http-url.ts';
import { followRedirects } from '../fetch/follow-redirects.ts';
import { isProductionUrl } from '../fetch/staging.ts';
import type { Ports, Store } from '../ports.ts';
import { type CrawlOptions, CrawlSession } from './crawl-session.ts';

const MAX_MISSING_PAGE_REDIRECTS = 4;
const NULL_STORE: Store = { storesText: false, commit: () => Promise.resolve() };

/** Returns the settings for an origin other than the crawled one. No privilege of the server's owner applies to it. */
const getForeignSettings = (settings: Settings): Settings =>
  createSettings('crawl', settings.startUrl, {
    botId: settings.botId,
    pace: settings.pace === 'owner' ? 'polite' : settings.pace,
    render: settings.render,
    contactEmail: settings.contactEmail,
    quietHours: settings.quietHours,
    productionOrigin: settings.productionOrigin,
  });

/**
 * Runs the site checks of a crawl. Each origin gets a separate session and site, so that its responses, robots.txt and
 * delays affect neither the pages nor the stop reason of the crawl. The rate limiters are shared.
 */
export class SiteChecker {
  readonly #crawlSession: CrawlSession;
  readonly #ports: Ports;
  readonly #options: CrawlOptions;
  readonly #sessionsByOrigin = new Map<string, CrawlSession>();

  /** `options.rateLimiters` must be the map that `crawlSession` uses. */
  constructor(crawlSession: CrawlSession, ports: Ports, options: CrawlOptions) {
    this.#crawlSession = crawlSession;
    this.#ports = { ...ports, store: NULL_STORE };
    this.#options = { ...options, signal: crawlSession.signal, previousRun: null };
  }

  /** Runs the checks that are not stored yet, one at a time, and commits each result. */
  async runPendingChecks(): Promise<void> {
    const { site, view, batchWriter, signal } = this.#crawlSession;
    signal.throwIfAborted();
    const checks = getPendingSiteChecks(auditSite(site, view.bot, view.robotsDraft));
    this.#crawlSession.getQueuedCount = () => 0;
    for (const check of checks) {
      batchWriter.addSiteCheck(await this.#runCheck(check));
      await batchWriter.commit();
    }
  }

  #isCrawledOrigin(url: string): boolean {
    return getOrigin(url) === getOrigin(this.#crawlSession.view.resolvedStartUrl);
  }

  #createSession(url: string): CrawlSession {
    const { run, site } = this.#crawlSession;
    const isCrawledOrigin = this.#isCrawledOrigin(url);
    const settings = isCrawledOrigin ? run.settings : getForeignSettings(run.settings);
    const { signal, rateLimiters, pageParser, onError } = this.#options;
    return new CrawlSession(
      { ...run, settings, progress: { ...run.progress, wait: null } },
      createSiteCheckSite(site, settings),
      this.#ports,
      isCrawledOrigin ? this.#options : { signal, rateLimiters, pageParser, onError },
    );
  }

  async #runCheck(check: SiteCheck): Promise<SiteCheckRecord> {
    const record: SiteCheckRecord = { ...check, pages: [], robots: [], skipReason: null };
    if (isProductionUrl(this.#crawlSession.site.settings, check.url)) return { ...record, skipReason: 'production' };
    const session = this.#sessionsByOrigin.getOrInsertComputed(getOrigin(check.url), () =>
      this.#createSession(check.url),
    );
    const knownRobotsCount = session.site.robots.size;
    try {
      record.pages = await this.#fetchPages(session, check);
      if (record.pages.length === 0 && session.view.getUrlFetchRestriction(check.url)) record.skipReason = 'restricted';
    } catch (error) {
      if (!session.signal.aborted) throw error;
      const stopReason = session.signal.reason as StopReason;
      if (stopReason.cause !== 'long-wait' || this.#isCrawledOrigin(check.url)) this.#crawlSession.stop(stopReason);
      this.#crawlSession.signal.throwIfAborted();
      record.skipReason = 'long-wait';
    }
    return { ...record, robots: session.site.robots.values().drop(knownRobotsCount).toArray() };
  }

  /** Returns the responses of `check`. Only the missing page's redirects are followed, and only within its origin. */
  async #fetchPages(session: CrawlSession, check: SiteCheck): Promise<PageRecord[]> {
    const { site } = this.#crawlSession;
    const pages: PageRecord[] = [];
    const fetchHop = async (url: string): Promise<string | null | undefined> => {
      if (getOrigin(url) !== getOrigin(check.url) || pages.some((page) => page.url === url)) return null;
      session.signal.throwIfAborted();
      await session.fetcher.loadRobots(url);
      let page = site.pages.get(site.getUrlId(url) ?? -1);
      if (!page && session.view.canFetch(url)) page = (await session.fetchPage(url)).record;
      if (!page) return null;
      pages.push(page);
      return session.view.evaluateRecord(page).evidence.redirect?.targetUrl;
    };
    await followRedirects(check.url, fetchHop, check.kind === 'missing-page' ? MAX_MISSING_PAGE_REDIRECTS : 0);
    return pages;
  }
}
