import browser, { type WebRequest } from 'webextension-polyfill';
import type { HeaderLines } from '../../core/http/headers.ts';
import { decodeHeaderLine } from '../../crawler/fetch/header-line.ts';
import { splitJoinedHeaders } from './joined-headers.ts';
import { installRequestRule } from './request-rule.ts';

export const IS_FIREFOX = location.protocol === 'moz-extension:';

/**
 * webRequest events arrive a few milliseconds after `fetch` settles, and never on a site that is restricted for
 * extensions.
 */
const EVENT_TIMEOUT_MS = 5000;

/**
 * Timeouts are counted in ticks, so that they do not expire while a long parse blocks the dispatch of queued events.
 */
const WAIT_TICK_MS = 250;

/**
 * Shorter than the worker's idle timeout, so that the worker never terminates with listeners that would wake it again.
 */
const LISTENER_IDLE_TIMEOUT_MS = 10_000;

const REQUEST_FILTER: WebRequest.RequestFilter = {
  urls: ['http://*/*', 'https://*/*'],
  types: ['xmlhttprequest'],
  tabId: -1,
};

/** The data that webRequest events have reported for one `fetch` call. */
export interface RequestObservation {
  head?: { status: number; headers: HeaderLines };
  /** The server's IP address. For a proxied request, Chromium reports the proxy's address without indicating so. */
  ip?: string;
  /** True once `head` and `ip` are final. */
  isHeadComplete?: boolean;
  redirectUrl?: string;
  error?: string;
}

export interface RequestObserver {
  /** The URL to fetch. Its fragment, which is not sent to the server, associates events with this observer. */
  url: string;
  waitUntil(predicate: (observation: RequestObservation) => unknown, timeoutMs?: number): Promise<RequestObservation>;
  stopObserving(): void;
}

interface RequestDetails {
  url: string;
  ip?: string;
  proxyInfo?: { type: string } | null;
}

function convertHeaderItem({ name, value, binaryValue = [] }: WebRequest.HttpHeadersItemType): HeaderLines[number] {
  // Chromium decodes valid UTF-8 and provides other values as bytes. Firefox provides one character per byte.
  if (value !== undefined && !IS_FIREFOX) return [name.toLowerCase(), value];
  return decodeHeaderLine(
    name,
    value ?? Array.from(new Uint8Array(binaryValue), (byte) => String.fromCharCode(byte)).join(''),
  );
}

export function convertWebRequestHeaders(headers: WebRequest.HttpHeaders): HeaderLines {
  const lines = headers.map(convertHeaderItem);
  return IS_FIREFOX ? splitJoinedHeaders(lines) : lines;
}

/**
 * Returns a function that observes what `fetch` does not expose: redirects, separate header lines, the IP address and
 * the error code. Listeners are registered only during requests, so that normal browsing neither wakes the worker nor
 * incurs the cost of `extraHeaders`.
 */
export function createRequestObserverFactory(): (url: string, fragmentSuffix: string) => Promise<RequestObserver> {
  const listenersByFragment = new Map<string, (update: RequestObservation) => void>();
  const fragmentPrefix = `#${crypto.randomUUID()}-`;
  let requestCount = 0;
  let listenersReady: Promise<void> | undefined;
  let idleTimer: ReturnType<typeof setTimeout> | undefined;

  function notifyObserver({ url, ip, proxyInfo }: RequestDetails, update: RequestObservation): void {
    const isProxied = proxyInfo && proxyInfo.type !== 'direct';
    listenersByFragment.get(url.slice(url.indexOf('#')))?.(ip && !isProxied ? { ...update, ip } : update);
  }
  const onHeaders = (details: WebRequest.OnHeadersReceivedDetailsType): void => {
    const headers = convertWebRequestHeaders(details.responseHeaders ?? []);
    notifyObserver(details, {
      head: { status: details.statusCode, headers },
      ...(IS_FIREFOX && { isHeadComplete: true }),
    });
  };
  const onStarted = (details: RequestDetails): void => notifyObserver(details, { isHeadComplete: true });
  const onRedirect = (details: WebRequest.OnBeforeRedirectDetailsType): void =>
    notifyObserver(details, { isHeadComplete: true, redirectUrl: details.redirectUrl });
  const onError = (details: WebRequest.OnErrorOccurredDetailsType): void =>
    notifyObserver(details, { isHeadComplete: true, error: details.error });

  function startListening(): Promise<void> {
    const { onHeadersReceived, onResponseStarted, onBeforeRedirect, onErrorOccurred } = browser.webRequest;
    // Chromium reports a malformed Location header only with `extraHeaders`, and the IP address only after the headers
    // event.
    onHeadersReceived.addListener(
      onHeaders,
      REQUEST_FILTER,
      IS_FIREFOX ? ['responseHeaders'] : ['responseHeaders', 'extraHeaders'],
    );
    if (!IS_FIREFOX) onResponseStarted.addListener(onStarted, REQUEST_FILTER);
    onBeforeRedirect.addListener(onRedirect, REQUEST_FILTER);
    onErrorOccurred.addListener(onError, REQUEST_FILTER);
    // When this promise resolves, the browser has also registered the listeners. Firefox does not let an extension
    // change Content-Encoding.
    return installRequestRule({ disablesDecoding: !IS_FIREFOX });
  }

  function stopListening(): void {
    browser.webRequest.onHeadersReceived.removeListener(onHeaders);
    browser.webRequest.onResponseStarted.removeListener(onStarted);
    browser.webRequest.onBeforeRedirect.removeListener(onRedirect);
    browser.webRequest.onErrorOccurred.removeListener(onError);
    listenersReady = undefined;
  }

  // In Chromium, listeners added before host permission was granted receive no events until they are added again.
  browser.permissions.onAdded.addListener(() => {
    stopListening();
    if (listenersByFragment.size > 0) listenersReady = startListening();
  });

  return async (url, fragmentSuffix) => {
    const fragment = `${fragmentPrefix}${requestCount++}${fragmentSuffix}`;
    const observation: RequestObservation = {};
    let onUpdate: (() => void) | undefined;
    clearTimeout(idleTimer);
    listenersByFragment.set(fragment, (update) => {
      Object.assign(observation, update);
      onUpdate?.();
    });
    await (listenersReady ??= startListening());
    return {
      url: url + fragment,
      async waitUntil(predicate, timeoutMs = EVENT_TIMEOUT_MS) {
        if (predicate(observation)) return observation;
        const { promise, resolve } = Promise.withResolvers<void>();
        let remainingMs = timeoutMs;
        const timer = setInterval(() => (remainingMs -= WAIT_TICK_MS) <= 0 && resolve(), WAIT_TICK_MS);
        onUpdate = () => predicate(observation) && resolve();
        await promise;
        clearInterval(timer);
        return observation;
      },
      stopObserving() {
        listenersByFragment.delete(fragment);
        if (listenersByFragment.size === 0) idleTimer = setTimeout(stopListening, LISTENER_IDLE_TIMEOUT_MS);
      },
    };
  };
}
