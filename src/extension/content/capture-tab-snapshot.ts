import { XHTML_MEDIA_TYPE } from '../../core/http/content-type.ts';
import type { ParsedDocument, TabSnapshot } from '../../core/model/tab-snapshot.ts';
import type { HtmlDocument } from '../../core/parsers/html/html-record.ts';
import { parseHtmlBytes, parseHtmlText } from '../../core/parsers/html/parse-html.ts';
import { normalizeUrl } from '../../core/url/http-url.ts';
import { serializeDocument } from '../../page/serialize-document.ts';
import { hasShownOtherViews } from './view-history.ts';

const DOM_LOAD_TIMEOUT_MS = 3000;
const CACHE_READ_TIMEOUT_MS = 1000;
const CONTENT_INITIATOR_TYPES = new Set(['script', 'fetch', 'xmlhttprequest']);
const CONTENT_FILE_PATTERN = /^[^?]*\.(?:m?js|json)(?:\?|$)/i;

const toParsedDocument = ({ record, links }: HtmlDocument): ParsedDocument => ({ record, links });

export const getNavigationTiming = (): PerformanceNavigationTiming | undefined =>
  performance.getEntriesByType('navigation')[0] as PerformanceNavigationTiming | undefined;

/**
 * Waits for DOMContentLoaded. `readyState` is insufficient, because it becomes `interactive` before deferred scripts
 * have run.
 */
async function waitForDomContentLoaded(): Promise<void> {
  if (document.readyState === 'complete' || getNavigationTiming()?.domContentLoadedEventStart) return;
  await new Promise((resolve, reject) => {
    document.addEventListener('DOMContentLoaded', resolve, { once: true });
    setTimeout(() => reject(new Error('It is still loading.')), DOM_LOAD_TIMEOUT_MS);
  });
}

/**
 * Returns true if a service worker controls the page. `navigator.serviceWorker` is undefined in an insecure context.
 */
export const hasServiceWorker = (): boolean => Boolean(navigator.serviceWorker?.controller);

/** Returns the response for `url` from the HTTP cache without sending a request, or null on a cache miss. */
export async function readCachedResponse(
  url: string,
): Promise<{ bytes: Uint8Array; contentType: string | null; refresh: string | null } | null> {
  // A site's service worker intercepts cache reads too, and may request the page again with the user's cookies.
  if (hasServiceWorker()) return null;
  const signal = AbortSignal.timeout(CACHE_READ_TIMEOUT_MS);
  // Clone the bytes, because Firefox creates them in the page's realm, where a content script cannot call their
  // methods.
  return fetch(url, { cache: 'only-if-cached', mode: 'same-origin', redirect: 'error', signal })
    .then(async (response) => ({
      bytes: structuredClone(await response.bytes()),
      contentType: response.headers.get('content-type'),
      refresh: response.headers.get('refresh'),
    }))
    .catch(() => null);
}

export async function readRawHtml(url: string): Promise<ParsedDocument | null> {
  const cachedResponse = await readCachedResponse(url);
  return cachedResponse && toParsedDocument(parseHtmlBytes(cachedResponse.bytes, url, cachedResponse.contentType));
}

/**
 * Parses the cached HTML of `url` with the browser's parser. The document has no window, so it runs no scripts and
 * sends no requests.
 */
export async function readUnscriptedDom(url: string): Promise<ParsedDocument | null> {
  const cachedResponse = document.contentType === 'text/html' ? await readCachedResponse(url) : null;
  if (!cachedResponse) return null;
  const { characterSet } = document;
  const inertDocument = Document.parseHTMLUnsafe(new TextDecoder(characterSet).decode(cachedResponse.bytes));
  return toParsedDocument(parseHtmlText(serializeDocument(inertDocument), url, characterSet));
}

/** Returns the URLs of the document's scripts and data requests, from its resource timing entries. */
function getResourceUrls(): string[] {
  const entries = performance.getEntriesByType('resource') as PerformanceResourceTiming[];
  // A preloaded or imported module may have any initiator type, so it is identified by its file extension.
  const urls = entries.flatMap(({ name, initiatorType }) =>
    CONTENT_INITIATOR_TYPES.has(initiatorType) || CONTENT_FILE_PATTERN.test(name) ? (normalizeUrl(name) ?? []) : [],
  );
  return [...new Set(urls)];
}

/**
 * Returns a snapshot of the rendered DOM. `rawHtml` is null, because most verdicts do not need it; `readRawHtml`
 * provides it.
 */
export async function captureTabSnapshot(): Promise<TabSnapshot> {
  // For a PDF, an image or XML, the DOM belongs to the browser's viewer instead of the site.
  const isHtml = document.contentType === 'text/html' || document.contentType === XHTML_MEDIA_TYPE;
  if (isHtml) await waitForDomContentLoaded();
  const url = normalizeUrl(location.href);
  if (!url) throw new Error('It is not a web page.');
  const timing = getNavigationTiming();
  const isClientNavigated = timing !== undefined && normalizeUrl(timing.name) !== url;
  return {
    url,
    status: (!isClientNavigated && timing?.responseStatus) || null,
    isClientNavigated,
    hasShownOtherViews: isClientNavigated || hasShownOtherViews(timing?.name ?? location.href),
    renderedDom: toParsedDocument(parseHtmlText(isHtml ? serializeDocument(document) : '', url, document.characterSet)),
    rawHtml: null,
    resourceUrls: getResourceUrls(),
  };
}
