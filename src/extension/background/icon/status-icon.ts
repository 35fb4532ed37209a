import browser, { type Tabs, type WebRequest } from 'webextension-polyfill';
import type { CheckRecord } from '../../../core/model/check-record.ts';
import type { Ports } from '../../../crawler/ports.ts';
import type { RateLimitersByHost } from '../../../crawler/throttle/rate-limiter.ts';
import { type IconSettings, isIconEnabledForUrl, watchIconSettings } from '../../storage/icon-settings.ts';
import { watchSelectedBotId } from '../../storage/preferences.ts';
import { createKeepAliveTimer } from '../keep-alive.ts';
import { IS_FIREFOX } from '../request-observer.ts';
import { MAIN_FRAME_FILTER } from '../tab-redirects.ts';
import { hasBadge } from './badge.ts';
import { TabBadges } from './tab-badges.ts';
import { createWakeListenerToggle } from './wake-listeners.ts';

/**
 * Worker start-up takes CPU time from the page that triggers it, so the worker is kept alive this long after a
 * navigation.
 */
const KEEP_ALIVE_MS = 10 * 60_000;

const isIconEnabled = ({ scope, sites }: IconSettings): boolean =>
  scope === 'all' || (scope === 'sites' && sites.length > 0);

/**
 * Registers the toolbar icon's listeners, and returns a callback for each record of a page check. Call it synchronously
 * at worker start-up.
 */
export function startStatusIcon(
  ports: Omit<Ports, 'store'>,
  rateLimiters: RateLimitersByHost,
): (checkRecord: CheckRecord) => Promise<void> {
  const { tabs, webRequest, permissions } = browser;
  const badges = new TabBadges(ports, rateLimiters);
  const extendKeepAlive = createKeepAliveTimer();
  let isListening = false;

  const onRequest = (details: WebRequest.OnSendHeadersDetailsType): void => badges.responses.recordRequest(details);
  const onResponse = (details: WebRequest.OnResponseStartedDetailsType): void => {
    badges.recordResponse(details);
    extendKeepAlive(KEEP_ALIVE_MS);
  };
  const onRemoved = (tabId: number): void => badges.removeTab(tabId);
  const onUpdated = (_tabId: number, { status, url }: Tabs.OnUpdatedChangeInfoType, tab: Tabs.Tab): void => {
    if (status ?? url) badges.updateBadge(tab);
    // A client-side navigation has no response event. Keep the worker alive, because the page cache is in its memory.
    if (url) extendKeepAlive(KEEP_ALIVE_MS);
  };
  const onActivated = ({ tabId }: Tabs.OnActivatedActiveInfoType): void => {
    const updateMissingBadge = async (): Promise<void> => {
      if (!(await hasBadge(tabId))) await badges.refreshBadge(await tabs.get(tabId));
    };
    // The tab may have closed.
    updateMissingBadge().catch(() => {});
  };

  function setListenersEnabled(shouldListen: boolean): void {
    if (shouldListen === isListening) return;
    isListening = shouldListen;
    if (shouldListen) {
      // Chromium exposes the Cookie header only with `extraHeaders`.
      webRequest.onSendHeaders.addListener(
        onRequest,
        MAIN_FRAME_FILTER,
        IS_FIREFOX ? ['requestHeaders'] : ['requestHeaders', 'extraHeaders'],
      );
      webRequest.onResponseStarted.addListener(onResponse, MAIN_FRAME_FILTER, ['responseHeaders']);
      tabs.onUpdated.addListener(onUpdated);
      tabs.onActivated.addListener(onActivated);
      tabs.onRemoved.addListener(onRemoved);
    } else {
      extendKeepAlive(0);
      webRequest.onSendHeaders.removeListener(onRequest);
      webRequest.onResponseStarted.removeListener(onResponse);
      tabs.onUpdated.removeListener(onUpdated);
      tabs.onActivated.removeListener(onActivated);
      tabs.onRemoved.removeListener(onRemoved);
    }
  }

  const setWakeOnNavigation = createWakeListenerToggle(setListenersEnabled);
  const initialSettings = badges.iconSettings;
  void initialSettings.then(
    (iconSettings) => badges.iconSettings === initialSettings && setWakeOnNavigation(isIconEnabled(iconSettings)),
  );

  watchIconSettings((iconSettings) => {
    badges.iconSettings = Promise.resolve(iconSettings);
    setWakeOnNavigation(isIconEnabled(iconSettings));
    for (const cache of [badges.robotsCache, badges.responses, badges.pageCache, badges.renderedPageCache])
      void (isListening ? cache.retainEntries((url) => isIconEnabledForUrl(iconSettings, url)) : cache.clear());
    void badges.updateAllBadges();
  });
  const updateAllBadges = async (): Promise<void> => {
    if (isIconEnabled(await badges.iconSettings)) await badges.updateAllBadges();
  };
  watchSelectedBotId(() => void updateAllBadges());
  for (const event of [permissions.onAdded, permissions.onRemoved]) {
    event.addListener(() => {
      badges.pageCache.clear();
      badges.renderedPageCache.clear();
      void badges.robotsCache.clear().then(updateAllBadges);
    });
  }

  return async ({ kind, record }) => {
    if (!isListening || kind === 'sitemap') return;
    const isUpdated =
      kind === 'robots'
        ? await badges.robotsCache.updateEntry(record)
        : [badges.pageCache.updateEntry(record), badges.renderedPageCache.updateEntry(record)].includes(true);
    if (isUpdated) await updateAllBadges();
  };
}
