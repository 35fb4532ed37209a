import browser, { type WebRequest } from 'webextension-polyfill';
import { URL_MAX_LENGTH } from '../../core/audit/site-view.ts';
import { getHeaderValue } from '../../core/http/headers.ts';
import { isRedirect } from '../../core/http/status-codes.ts';
import type { TabRedirect } from '../../core/model/tab-arrival.ts';
import { normalizeUrl } from '../../core/url/http-url.ts';
import { convertWebRequestHeaders } from './request-observer.ts';

const STORAGE_KEY = 'tab-redirects';
const MAX_REDIRECT_COUNT = 100;

export const MAIN_FRAME_FILTER: WebRequest.RequestFilter = {
  urls: ['http://*/*', 'https://*/*'],
  types: ['main_frame'],
};

/** Reads the redirects from session storage, which is in memory and survives worker restarts. */
const readRedirects = async (): Promise<TabRedirect[]> =>
  ((await browser.storage.session.get(STORAGE_KEY))[STORAGE_KEY] as TabRedirect[] | undefined) ?? [];

function toTabRedirect(details: WebRequest.OnBeforeRedirectDetailsType): TabRedirect | null {
  const { tabId, requestId, method, statusCode, responseHeaders = [], initiator, originUrl, timeStamp } = details;
  const url = normalizeUrl(details.url);
  const target = normalizeUrl(details.redirectUrl);
  if (!url || !target || Math.max(url.length, target.length) > URL_MAX_LENGTH) return null;
  const isFromBrowser = getHeaderValue(convertWebRequestHeaders(responseHeaders), 'non-authoritative-reason') !== null;
  const status = method === 'GET' && isRedirect(statusCode) && !isFromBrowser ? statusCode : null;
  return { tabId, requestId, url, target, status, isUserInitiated: !(initiator ?? originUrl), receivedAt: timeStamp };
}

/** Appends `redirect` unless its tab is private, and drops the redirects of closed tabs. */
async function storeRedirect(redirect: TabRedirect): Promise<void> {
  const [storedRedirects, tabs] = await Promise.all([readRedirects(), browser.tabs.query({})]);
  const tabIds = new Set(tabs.filter(({ incognito }) => !incognito).map(({ id }) => id));
  // Only the first URL of a redirect chain is user-initiated. The later URLs are supplied by a server.
  const isUserInitiated =
    redirect.isUserInitiated && !storedRedirects.some(({ requestId }) => requestId === redirect.requestId);
  const redirects = [...storedRedirects, { ...redirect, isUserInitiated }].filter(({ tabId }) => tabIds.has(tabId));
  await browser.storage.session.set({ [STORAGE_KEY]: redirects.slice(-MAX_REDIRECT_COUNT) });
}

/**
 * Records the redirects of top-level navigations, whose source URLs no API exposes afterwards, and returns a function
 * that reads one tab's redirects. The listener is non-blocking and fires only on a redirect, so other page loads do not
 * wake the worker. Call it synchronously at worker start-up.
 */
export function recordTabRedirects(): (tabId: number) => Promise<TabRedirect[]> {
  let pendingWrite = Promise.resolve();
  browser.webRequest.onBeforeRedirect.addListener(
    (details) => {
      const redirect = toTabRedirect(details);
      // After a failed write the popup falls back to the document's own redirect count.
      if (redirect) pendingWrite = pendingWrite.then(() => storeRedirect(redirect)).catch(() => {});
    },
    MAIN_FRAME_FILTER,
    ['responseHeaders'],
  );
  return async (tabId) => {
    await pendingWrite;
    return (await readRedirects()).filter((redirect) => redirect.tabId === tabId);
  };
}
