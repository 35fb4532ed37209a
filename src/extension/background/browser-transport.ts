import browser from 'webextension-polyfill';
import { decodeContent } from '../../core/http/content-decoding.ts';
import { EncodingError } from '../../core/http/decoder.ts';
import { getHeaderValue, type HeaderLines, REQUEST_HEADERS } from '../../core/http/headers.ts';
import { PERMISSION_DENIED_FAILURE } from '../../core/http/request-failure.ts';
import { isFollowableRedirect } from '../../core/http/status-codes.ts';
import { getRegistrableDomain } from '../../core/url/domain.ts';
import { isPrivateHost, isPrivateIp } from '../../core/url/private-address.ts';
import { createUnreadBody, getBodyLimit, readCappedBody, type ResponseBody } from '../../crawler/fetch/capped-body.ts';
import { type OnCancel, runWithDeadline } from '../../crawler/fetch/deadline.ts';
import { type HttpRequest, type HttpResult, RESPONSE_TIMEOUT_MS, type Transport } from '../../crawler/ports.ts';
import { hasHostPermission } from '../storage/host-permission.ts';
import { decodeBrotli } from './brotli-decoder.ts';
import { classifyBrowserError, createInternalRedirectFailure } from './browser-failure.ts';
import {
  createRequestObserverFactory,
  IS_FIREFOX,
  type RequestObservation,
  type RequestObserver,
} from './request-observer.ts';
import { getHeaderRuleSuffix } from './request-rule.ts';

/** Returns a memoized `hasHostPermission`. The cache is cleared when permissions change. */
function createHostPermissionCache(): (url: URL) => Promise<boolean> {
  const permissionByOrigin = new Map<string, Promise<boolean>>();
  browser.permissions.onAdded.addListener(() => permissionByOrigin.clear());
  browser.permissions.onRemoved.addListener(() => permissionByOrigin.clear());
  return (url) => permissionByOrigin.getOrInsertComputed(url.origin, () => hasHostPermission(url));
}

const FETCH_OPTIONS: RequestInit = {
  redirect: 'manual',
  // Omitting credentials also disables the authentication prompt of a 401 response.
  credentials: 'omit',
  cache: 'no-store',
  referrerPolicy: 'no-referrer',
};

/** Returns the target of a browser-internal redirect, such as an HSTS upgrade, or null. */
function getInternalRedirectTarget({ head, redirectUrl }: RequestObservation): string | null {
  if (!head || !isFollowableRedirect(head.status)) return redirectUrl ?? null;
  const isInternalRedirect = head.status === 307 && getHeaderValue(head.headers, 'non-authoritative-reason') !== null;
  return isInternalRedirect ? getHeaderValue(head.headers, 'location') : null;
}

/** Chromium drops a request whose URL exceeds 2 MiB without emitting an event. */
const MAX_URL_LENGTH = 2_000_000;

const ERROR_WAIT_MS = 1000;

async function getBodyFailure(observer: RequestObserver, headers: HeaderLines): Promise<HttpResult> {
  const { error } = await observer.waitUntil((observation) => observation.error, ERROR_WAIT_MS);
  // Firefox decodes the body after webRequest reports completion, so a decoding failure emits no error event.
  const contentEncoding = error || !IS_FIREFOX ? null : getHeaderValue(headers, 'content-encoding');
  return {
    failure: contentEncoding ? { kind: 'encoding', detail: '' } : classifyBrowserError(error, navigator.onLine),
  };
}

/**
 * Reads up to `maxBytes` of the decoded body. The browser's decoders accept a truncated stream, so the request rule
 * disables them where possible.
 */
async function readBody(response: Response, headers: HeaderLines, maxBytes: number): Promise<ResponseBody> {
  const isDecodedByBrowser = response.headers.has('content-encoding');
  return readCappedBody(
    isDecodedByBrowser ? response.body! : decodeContent(response.body!, headers, decodeBrotli),
    maxBytes,
  );
}

const createPrivateAddressFailure = (hostname: string): HttpResult => ({
  failure: { kind: 'private-address', detail: hostname },
});

/** Creates the extension's HTTP transport. Call it once, at the top level of the background script. */
export function createBrowserTransport({ timeoutMs = RESPONSE_TIMEOUT_MS }: { timeoutMs?: number } = {}): Transport {
  const hasAccess = createHostPermissionCache();
  const observeRequest = createRequestObserverFactory();
  /** Caches private IP addresses for later requests, because the browser reports the address only after a request. */
  const privateIpByHostname = new Map<string, string>();
  const isPrivateHostname = (hostname: string): boolean => privateIpByHostname.has(hostname) || isPrivateHost(hostname);

  function isHostAllowed({ allowPrivate, localHostname }: HttpRequest, hostname: string): boolean {
    if (!isPrivateHostname(hostname)) return true;
    if (!allowPrivate || localHostname === undefined || IS_FIREFOX) return allowPrivate;
    // Chromium reports a proxy's IP address as the server's, so `localHostname` may be a public site. Allow only
    // hostnames in its registrable domain and hostnames with the same reported IP address.
    if (isPrivateHost(hostname)) return false;
    return (
      privateIpByHostname.get(hostname) === privateIpByHostname.get(localHostname) ||
      getRegistrableDomain(`http://${hostname}/`) === getRegistrableDomain(`http://${localHostname}/`)
    );
  }

  async function performRequest(
    request: HttpRequest,
    hostname: string,
    observer: RequestObserver,
    signal: AbortSignal,
  ): Promise<HttpResult> {
    const startedAt = performance.now();
    const requestHeaders = { accept: REQUEST_HEADERS.accept, ...request.headers };
    const postOptions = request.postBody && { method: 'POST', body: request.postBody };
    const fetchOptions = { ...FETCH_OPTIONS, ...postOptions, headers: requestHeaders, signal };
    const response = await fetch(observer.url, fetchOptions).catch(() => null);
    const firstByteMs = performance.now() - startedAt;
    const observation = await observer.waitUntil(({ isHeadComplete }) => isHeadComplete ?? signal.aborted);

    if (observation.ip && isPrivateIp(observation.ip)) privateIpByHostname.set(hostname, observation.ip);
    else if (observation.ip) privateIpByHostname.delete(hostname);
    if (!isHostAllowed(request, hostname)) return createPrivateAddressFailure(hostname);
    const isPrivateAddress = isPrivateHostname(hostname);

    const redirectTarget = getInternalRedirectTarget(observation);
    if (redirectTarget !== null) return { failure: createInternalRedirectFailure(request.url, redirectTarget) };
    if (!observation.head) return { failure: classifyBrowserError(observation.error, navigator.onLine) };
    const { status, headers } = observation.head;
    // `fetch` rejects a redirect with an invalid Location header, although the server did respond.
    if (!response && !isFollowableRedirect(status)) return getBodyFailure(observer, headers);

    const maxBytes = getBodyLimit(request, status, headers);
    const body =
      maxBytes > 0 && response?.body
        ? await readBody(response, headers, maxBytes).catch((error: unknown) =>
            error instanceof EncodingError ? error : null,
          )
        : createUnreadBody(status, headers);
    if (body instanceof EncodingError) return { failure: { kind: 'encoding', detail: body.message } };
    if (!body) return getBodyFailure(observer, headers);
    const lastByteMs = performance.now() - startedAt;
    return { status, headers, hasJoinedHeaders: IS_FIREFOX, ...body, isPrivateAddress, firstByteMs, lastByteMs };
  }

  async function sendRequest(request: HttpRequest, onCancel: OnCancel): Promise<HttpResult> {
    if (request.url.length > MAX_URL_LENGTH)
      return { failure: { kind: 'browser', detail: '', code: 'browser-url-limit' } };
    const controller = new AbortController();
    onCancel(() => controller.abort());
    const url = new URL(request.url);
    const { hostname } = url;
    if (!isHostAllowed(request, hostname)) return createPrivateAddressFailure(hostname);
    // Without host permission the request would still be sent, with the browser's User-Agent, and the response would be
    // unreadable.
    if (!(await hasAccess(url))) return { failure: PERMISSION_DENIED_FAILURE };
    const observer = await observeRequest(request.url, await getHeaderRuleSuffix(request.headers));
    try {
      const result = await performRequest(request, hostname, observer, controller.signal);
      // The host permission may have been revoked while the request was in flight.
      return 'failure' in result && !(await hasAccess(url)) ? { failure: PERMISSION_DENIED_FAILURE } : result;
    } finally {
      observer.stopObserving();
      // Cancel the download of an unread body.
      controller.abort();
    }
  }

  return { get: (request) => runWithDeadline(request.signal, timeoutMs, (onCancel) => sendRequest(request, onCancel)) };
}
