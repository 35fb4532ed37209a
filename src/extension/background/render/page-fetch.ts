import { allowsOrigin } from '../../../core/http/cors.ts';
import { getHeaderValue, type HeaderLines } from '../../../core/http/headers.ts';
import { isFollowableRedirect, MAX_REDIRECTS } from '../../../core/http/status-codes.ts';
import type { RenderOptions } from '../../../crawler/ports.ts';
import type { PageRequest, PageResponse } from '../../messages/render-protocol.ts';

const CORS_SAFELISTED_HEADERS = ['cache-control', 'content-language', 'content-type', 'expires', 'last-modified'];
/** The body is already decoded, and scripts cannot read cookies from a response. */
const HIDDEN_HEADERS = new Set(['content-encoding', 'set-cookie', 'set-cookie2']);

function getReadableHeaders(headers: HeaderLines, isCrossOrigin: boolean): HeaderLines {
  const exposedNames = (getHeaderValue(headers, 'access-control-expose-headers') ?? '').toLowerCase().split(/\s*,\s*/);
  const isExposed = (name: string): boolean =>
    !isCrossOrigin ||
    CORS_SAFELISTED_HEADERS.includes(name) ||
    exposedNames.includes(name) ||
    exposedNames.includes('*');
  // The `Headers` constructor throws for other characters.
  return headers.filter(
    ([name, value]) =>
      !HIDDEN_HEADERS.has(name) && isExposed(name) && /^[\w-]+$/.test(name) && /^[\t -\xff]*$/.test(value),
  );
}

const createOpaqueResponse = (type: ResponseType): PageResponse => ({
  url: '',
  type,
  isRedirected: false,
  status: 0,
  headers: [],
  base64Body: '',
});

/**
 * Sends a request of a page on `pageOrigin`, with the redirect handling and CORS check of the Fetch standard. No
 * preflight request is sent. Returns null for a network error.
 */
export async function fetchForPage(
  request: PageRequest,
  pageOrigin: string,
  options: RenderOptions,
): Promise<PageResponse | null> {
  const headers = new Headers(request.headers);
  let url = new URL(request.url);
  let method = request.method.toUpperCase();
  let isCrossOrigin = false;
  for (let redirectCount = 0; redirectCount <= MAX_REDIRECTS; redirectCount++) {
    url.hash = '';
    isCrossOrigin ||= url.origin !== pageOrigin;
    if (!/^https?:$/.test(url.protocol) || (isCrossOrigin && request.mode === 'same-origin')) return null;
    const isMixedContent = pageOrigin.startsWith('https:') && url.protocol === 'http:';
    if (isMixedContent) return null;
    if (isCrossOrigin || method !== 'GET') headers.set('origin', pageOrigin);
    else headers.delete('origin');
    const response = await options.loadResource({
      url: url.href,
      method,
      type: 'fetch',
      headers: { accept: '*/*', ...Object.fromEntries(headers) },
      ...(method !== 'GET' && { body: Uint8Array.fromBase64(request.base64Body) }),
    });
    if (!response) return null;

    const { status } = response;
    const isOpaque = isCrossOrigin && request.mode === 'no-cors';
    if (isCrossOrigin && !isOpaque && !allowsOrigin(response.headers, pageOrigin)) return null;
    const location = isFollowableRedirect(status) ? getHeaderValue(response.headers, 'location') : null;
    if (location === null) {
      if (isOpaque) return createOpaqueResponse('opaque');
      if (status < 200 || status > 599) return null;
      return {
        url: url.href,
        type: isCrossOrigin ? 'cors' : 'basic',
        isRedirected: redirectCount > 0,
        status,
        headers: getReadableHeaders(response.headers, isCrossOrigin),
        base64Body: response.body.toBase64(),
      };
    }

    if (request.redirect !== 'follow')
      return request.redirect === 'manual' ? createOpaqueResponse('opaqueredirect') : null;
    const targetUrl = URL.parse(location, url);
    if (!targetUrl) return null;
    if (targetUrl.origin !== url.origin) headers.delete('authorization');
    if (status < 307) {
      method = 'GET';
      headers.delete('content-type');
    }
    url = targetUrl;
  }
  return null;
}
