import { getMediaType, isHtmlContent } from '../../core/http/content-type.ts';
import { detectHeaderChallenge } from '../../core/http/firewall-headers.ts';
import { getContentType, getHeaderValue, getHeaderValues, type HeaderLines } from '../../core/http/headers.ts';
import { isFollowableRedirect, isSuccess } from '../../core/http/status-codes.ts';
import type { PageRecord } from '../../core/model/page-record.ts';
import type { StoredText } from '../../core/model/stored-text.ts';
import { isBinaryBody } from '../../core/parsers/html/binary-body.ts';
import type { HtmlLink, TextBlock } from '../../core/parsers/html/html-record.ts';
import { parseLinkHeaders } from '../../core/parsers/html/link-header.ts';
import { parseHtmlBytes } from '../../core/parsers/html/parse-html.ts';
import { parseRefresh } from '../../core/parsers/html/refresh.ts';
import { normalizeUrl } from '../../core/url/http-url.ts';
import { removeSessionId } from '../../core/url/session-id.ts';
import { isSameUrl } from '../../core/url/url-identity.ts';
import { HTML_MAX_BYTES } from '../../core/verdict/bots/bot-profile.ts';
import type { HttpResponse, HttpResult } from '../ports.ts';
import { computeNormalizedTextHash, hashMediaSources } from './normalized-text-hash.ts';

export interface FetchedPage {
  record: PageRecord;
  links: HtmlLink[];
  blocks: TextBlock[];
  /** The serialized `blocks`, if the store saves page text. */
  text?: StoredText | null;
  /** The response, if the page has scripts and the settings allow rendering. */
  response?: Pick<HttpResponse, 'headers' | 'body'>;
}

/**
 * A function equivalent to `parsePageResponse`, possibly run on another thread. It may transfer the body's buffer,
 * which detaches it.
 */
export type PageParser = (url: string, result: HttpResult, now: number) => FetchedPage | Promise<FetchedPage>;

/** The allowlist of headers relevant to crawling. Other headers may contain secrets. */
const STORED_HEADER_NAMES = new Set([
  'cache-control',
  'content-encoding',
  'content-language',
  'content-length',
  'content-type',
  'content-signal',
  'content-usage',
  'etag',
  'last-modified',
  'link',
  'location',
  'refresh',
  'retry-after',
  'server',
  'vary',
  'www-authenticate',
  'x-robots-tag',
]);
const MAX_STORED_HEADER_LENGTH = 8192;

const filterStoredHeaders = (headers: HeaderLines): HeaderLines =>
  headers
    .filter(([name]) => STORED_HEADER_NAMES.has(name))
    .map(([name, value]) => {
      const storedValue = name === 'x-robots-tag' ? value : value.slice(0, MAX_STORED_HEADER_LENGTH);
      return [name, storedValue.includes('@') ? storedValue.replace(/\/\/[^\s/?#@]*@/g, '//') : storedValue];
    });

const HTML_DOCTYPE_BYTES = new TextEncoder().encode('<!doctype html>');

/** Returns the number of body bytes to read: `HTML_MAX_BYTES` for a 2xx response that may be HTML, otherwise 0. */
export const getPageBodyLimit = (status: number, headers: HeaderLines): number =>
  isSuccess(status) && isHtmlContent(getContentType(headers), HTML_DOCTYPE_BYTES) ? HTML_MAX_BYTES : 0;

/**
 * Returns the redirect target resolved against `url`, or null if the response is not a redirect or has no valid
 * Location.
 */
export function getHttpRedirectTarget({ status, headers }: HttpResponse, url: string): string | null {
  const location = isFollowableRedirect(status) ? getHeaderValue(headers, 'location') : null;
  return location ? normalizeUrl(location, url) : null;
}

/** Returns the redirect target without its session id, unless the session id is its only difference from `url`. */
function getPageRedirectTarget(response: HttpResponse, url: string): string | null {
  const target = getHttpRedirectTarget(response, url);
  const sessionlessUrl = target && removeSessionId(target);
  return isSameUrl(sessionlessUrl, url) ? target : sessionlessUrl;
}

const BINARY_BODY_RESULT: HttpResult = {
  failure: { kind: 'encoding', detail: '', code: 'binary-body' },
};

export function parsePageResponse(url: string, result: HttpResult, now: number): FetchedPage {
  const record: PageRecord = {
    url,
    fetchedAt: now,
    status: null,
    failure: null,
    challenge: null,
    headers: [],
    hasJoinedHeaders: false,
    mediaType: null,
    byteCount: 0,
    isTruncated: false,
    firstByteMs: 0,
    lastByteMs: 0,
    location: null,
    headerRefresh: null,
    headerCanonicals: [],
    headerAlternates: [],
    html: null,
    linkCount: 0,
    isRevalidated: false,
    hasChanged: false,
    normalizedTextHash: null,
  };
  if ('failure' in result) return { record: { ...record, failure: result.failure }, links: [], blocks: [] };

  const { status, headers, body } = result;
  const contentType = getContentType(headers);
  const headerChallenge = detectHeaderChallenge(status, headers);
  const hasDocument = isSuccess(status) && status !== 204 && !headerChallenge && isHtmlContent(contentType, body);
  const parsedHtml = hasDocument ? parseHtmlBytes(body, url, contentType) : null;
  const challenge = headerChallenge ?? parsedHtml?.record.challenge ?? null;
  const document = challenge ? null : parsedHtml;
  if (document && isBinaryBody(body, document.record.charset)) return parsePageResponse(url, BINARY_BODY_RESULT, now);
  const { canonicals, alternates } = parseLinkHeaders(getHeaderValues(headers, 'link'), url);
  const refresh = getHeaderValue(headers, 'refresh');
  const normalizedTextHash = document && computeNormalizedTextHash(url, document.blocks);
  return {
    record: {
      ...record,
      status,
      challenge,
      headers: filterStoredHeaders(headers),
      hasJoinedHeaders: result.hasJoinedHeaders,
      mediaType: getMediaType(contentType),
      byteCount: body.length,
      isTruncated: document !== null && result.isTruncated,
      firstByteMs: Math.round(result.firstByteMs),
      lastByteMs: Math.round(result.lastByteMs),
      location: getPageRedirectTarget(result, url),
      headerRefresh: refresh === null ? null : parseRefresh(refresh, url, url),
      headerCanonicals: canonicals,
      headerAlternates: alternates,
      html: document?.record ?? null,
      linkCount: document?.links.length ?? 0,
      normalizedTextHash,
      ...(document && normalizedTextHash !== null && { mediaHashes: hashMediaSources(document.mediaSources) }),
    },
    links: document?.links ?? [],
    blocks: document?.blocks ?? [],
  };
}
