import {
  HEADERS_TOO_LARGE_FAILURE,
  type RequestFailure,
  type RequestFailureKind,
} from '../../core/http/request-failure.ts';

/** Maps Chromium's `ERR_` codes and Firefox's `NS_ERROR_` codes to failure kinds. The first match applies. */
const FAILURE_KIND_PATTERNS: [RegExp, RequestFailureKind][] = [
  [/INTERNET_DISCONNECTED|NETWORK_CHANGED|NETWORK_IO_SUSPENDED|OFFLINE/, 'offline'],
  [/PROXY|TUNNEL|SOCKS|BLOCKED/, 'browser'],
  [/NAME_NOT_RESOLVED|NAME_RESOLUTION|DNS_|UNKNOWN_HOST/, 'dns'],
  [/TIMED_OUT|TIMEOUT/, 'timeout'],
  [/CONNECTION_REFUSED|CONNECTION_FAILED|ADDRESS_UNREACHABLE/, 'refused'],
  // Firefox reports a TLS error as a sentence in the user's language, not as a code.
  [/CERT|SSL|SEC_ERROR|PKIX|MODULE_SECURITY|[^\w:]/, 'certificate'],
  [/CONTENT_DECODING|CONTENT_ENCODING|ZSTD/, 'encoding'],
  [/CONNECTION_|RESPONSE|CONTENT_LENGTH|CHUNKED|HTTP2|QUIC|REDIRECT|_NET_|CORRUPTED/, 'broken'],
];

/** Converts a webRequest `error` to a `Failure`. An error that is not a known site failure gets the kind `browser`. */
export function classifyBrowserError(error: string | undefined, isOnline: boolean): RequestFailure {
  if (error === undefined) return { kind: 'browser', detail: '', code: 'response-hidden' };
  const detail = error.replace(/^net::/, '');
  if (/HEADERS_TOO_BIG|FILE_TOO_BIG/.test(detail)) return HEADERS_TOO_LARGE_FAILURE;
  const kind = FAILURE_KIND_PATTERNS.find(([pattern]) => pattern.test(detail))?.[1] ?? 'browser';
  return { kind: !isOnline && kind === 'dns' ? 'offline' : kind, detail };
}

/** Returns the failure for a browser-internal redirect from `url` to `targetUrl`. The server received no request. */
export const createInternalRedirectFailure = (url: string, targetUrl: string): RequestFailure => ({
  kind: 'browser',
  detail: '',
  code: url.startsWith('http:') && targetUrl.startsWith('https:') ? 'https-upgrade' : 'internal-redirect',
});
