import browser, { type Tabs, type WebRequest } from 'webextension-polyfill';
import type { TabVisit } from '../../../core/model/tab-snapshot.ts';
import { getOrigin, normalizeUrl } from '../../../core/url/http-url.ts';
import type { BotProfile } from '../../../core/verdict/bots/bot-profile.ts';
import { getBotProfile } from '../../../core/verdict/bots/bot-registry.ts';
import type { Ports } from '../../../crawler/ports.ts';
import type { RateLimitersByHost } from '../../../crawler/throttle/rate-limiter.ts';
import { sendTabCommand } from '../../messages/commands.ts';
import { isIconEnabledForUrl, loadIconSettings } from '../../storage/icon-settings.ts';
import { loadSelectedBotId } from '../../storage/preferences.ts';
import { filterContentUrls, isRenderingEnabled } from '../check-render.ts';
import { showBadge } from './badge.ts';
import { PageCache } from './page-cache.ts';
import { RenderedPageCache } from './rendered-page-cache.ts';
import { RobotsCache } from './robots-cache.ts';
import { TabResponses } from './tab-responses.ts';
import { getCacheValidator, getFetchedStatus, getTabStatus, type TabState, type TabStatus } from './tab-status.ts';

/** A frozen page, or one that shows a modal dialog, never responds to messages. */
const TAB_RESPONSE_TIMEOUT_MS = 5000;
/** Single-page apps often add their tags after the load event, when their data has loaded. */
const REEVALUATION_DELAY_MS = 3000;
const LOAD_POLL_INTERVAL_MS = 500;
const MAX_LOAD_POLL_COUNT = 60;

const PERMISSION_DENIED_STATUS: TabStatus = {
  statusLevel: 'unknown',
  cause: 'Permission for sites is denied. Click to allow it.',
};

const requestTabVisit = (tabId: number): Promise<TabVisit | null> =>
  new Promise((resolve) => {
    setTimeout(() => resolve(null), TAB_RESPONSE_TIMEOUT_MS);
    sendTabCommand(tabId, 'read-visit', null).then(resolve, () => resolve(null));
  });

const hasAllHostPermissions = (): Promise<boolean> =>
  browser.permissions.contains({ origins: browser.runtime.getManifest().host_permissions });

/** Keeps each tab's badge in sync with its current page. */
export class TabBadges {
  readonly robotsCache: RobotsCache;
  readonly pageCache: PageCache;
  readonly renderedPageCache = new RenderedPageCache();
  readonly responses = new TabResponses();
  iconSettings = loadIconSettings();
  readonly #ports: Omit<Ports, 'store'>;
  /** The controller of each tab's latest evaluation. Starting an evaluation aborts the previous one. */
  readonly #evaluationControllers = new Map<number, AbortController>();
  /** Serializes response writes, and lets an evaluation wait for pending writes before it reads them. */
  #responseQueue = Promise.resolve();

  constructor(ports: Omit<Ports, 'store'>, rateLimiters: RateLimitersByHost) {
    this.#ports = ports;
    this.pageCache = new PageCache(ports, rateLimiters);
    this.robotsCache = new RobotsCache(ports);
  }

  recordResponse(details: WebRequest.OnResponseStartedDetailsType): void {
    const storeResponse = async (): Promise<void> => {
      const url = normalizeUrl(details.url);
      if (!url || details.tabId < 0 || !isIconEnabledForUrl(await this.iconSettings, url)) return;
      const tab = await browser.tabs.get(details.tabId);
      if (tab.incognito) return;
      // Firefox may emit the response event of a fast page after the page has loaded and been evaluated without it.
      if (tab.status === 'complete' && normalizeUrl(tab.url ?? '') === url) this.updateBadge(tab);
      await this.responses.add(url, details);
    };
    // Ignore errors: the tab may have closed. Without a recorded response, the page's status is unknown.
    this.#responseQueue = this.#responseQueue.then(storeResponse).catch(() => {});
  }

  /** Clears the badge immediately, and computes a new one if `tab` has finished loading. */
  updateBadge(tab: Tabs.Tab): void {
    const signal = this.clearBadge(tab.id!);
    if (tab.status !== 'complete' || tab.incognito || tab.discarded) return;
    // The evaluation rejects if the tab closes or the icon settings change. No badge is shown in either case.
    this.#evaluateTab(tab, signal).catch(() => {});
  }

  /**
   * Updates the badge of `tab`, a query result. If it is loading, polls until it has finished, because Chromium emits no
   * event at the end of a navigation that does not commit, such as a download or a 204 response.
   */
  async refreshBadge(tab: Tabs.Tab): Promise<void> {
    if (tab.status !== 'loading') return this.updateBadge(tab);
    const signal = this.clearBadge(tab.id!);
    for (let pollCount = 0; pollCount < MAX_LOAD_POLL_COUNT; pollCount++) {
      await this.#ports.clock.sleep(LOAD_POLL_INTERVAL_MS, signal);
      const currentTab = await browser.tabs.get(tab.id!);
      signal.throwIfAborted();
      if (currentTab.status !== 'loading') return this.updateBadge(currentTab);
    }
  }

  /** Clears the badge of `tabId`, and returns a signal that aborts when the badge is next cleared. */
  clearBadge(tabId: number): AbortSignal {
    const controller = new AbortController();
    this.#evaluationControllers.get(tabId)?.abort();
    this.#evaluationControllers.set(tabId, controller);
    showBadge(tabId, null).catch(() => {});
    return controller.signal;
  }

  removeTab(tabId: number): void {
    this.#evaluationControllers.get(tabId)?.abort();
    this.#evaluationControllers.delete(tabId);
    this.#responseQueue = this.#responseQueue.then(() => this.responses.removeTab(tabId));
  }

  /**
   * Updates the badges of active tabs and clears the others until they are activated, to avoid one request per open
   * tab.
   */
  async updateAllBadges(): Promise<void> {
    for (const tab of await browser.tabs.query({})) {
      // A refresh rejects if a tab event supersedes it or the tab closes.
      if (tab.active) this.refreshBadge(tab).catch(() => {});
      else this.clearBadge(tab.id!);
    }
  }

  /** Returns the visit of tab `tabId`, with its snapshot prepared as in the popup so that both verdicts agree. */
  async #readTabVisit(tabId: number): Promise<TabVisit | null> {
    const [visit, awaitsRender] = await Promise.all([
      requestTabVisit(tabId),
      this.#ports.renderer !== undefined && isRenderingEnabled(),
    ]);
    if (!visit) return null;
    const { tabSnapshot } = visit;
    const resourceUrls = awaitsRender ? [] : filterContentUrls(tabSnapshot.resourceUrls, tabSnapshot.url);
    return { ...visit, tabSnapshot: { ...tabSnapshot, awaitsRender, resourceUrls } };
  }

  async #computeStatus(tabState: TabState, bot: BotProfile, signal: AbortSignal): Promise<TabStatus> {
    const tabStatus = getTabStatus(tabState, bot);
    const { request } = tabStatus;
    const fetchedRecord = request && (await this.pageCache.get(request.view, request.validator, signal));
    const status = fetchedRecord ? getFetchedStatus(tabState, bot, fetchedRecord) : tabStatus;
    const renderedRecord =
      status.isRenderRequired &&
      this.renderedPageCache.getOrRegister(tabState.url, getCacheValidator(tabState), this.#ports.clock.now());
    return renderedRecord ? getFetchedStatus(tabState, bot, renderedRecord) : status;
  }

  async #evaluateTab(tab: Tabs.Tab, signal: AbortSignal): Promise<void> {
    const tabId = tab.id!;
    const showStatus = async (status: TabStatus): Promise<void> => {
      signal.throwIfAborted();
      await showBadge(tabId, status);
    };
    const iconSettings = await this.iconSettings;
    // `tab.url` is undefined for browser-internal pages and for sites without host permission.
    if (!tab.url)
      return iconSettings.scope === 'all' && !(await hasAllHostPermissions())
        ? showStatus(PERMISSION_DENIED_STATUS)
        : undefined;
    const url = normalizeUrl(tab.url);
    if (!url || !isIconEnabledForUrl(iconSettings, url)) return;

    const evaluateAndShowStatus = async (): Promise<TabVisit | null> => {
      signal.throwIfAborted();
      const [robotsRecord, visit, botId] = await Promise.all([
        this.robotsCache.get(getOrigin(url)),
        this.#readTabVisit(tabId),
        loadSelectedBotId(),
      ]);
      await this.#responseQueue;
      const tabState = { url, robotsRecord, visit, responses: await this.responses.getResponses(tabId) };
      await showStatus(await this.#computeStatus(tabState, getBotProfile(botId), signal));
      return visit;
    };
    if ((await evaluateAndShowStatus())?.tabSnapshot.renderedDom.record.scriptCount === 0) return;
    await new Promise((resolve) => setTimeout(resolve, REEVALUATION_DELAY_MS));
    await evaluateAndShowStatus();
  }
}
