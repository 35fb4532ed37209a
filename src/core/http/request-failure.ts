import { formatCount } from '../text/text-format.ts';

export type RequestFailureKind =
  /** The local machine has no network connection. This is a client-side failure, not a site error. */
  | 'offline'
  | 'timeout'
  | 'dns'
  | 'refused'
  | 'certificate'
  /** The connection was interrupted, or the response was not valid HTTP. */
  | 'broken'
  /** The body did not match its Content-Encoding. */
  | 'encoding'
  /** The URL or the headers exceed Crawlsight's size limits. */
  | 'limit'
  /** A public site referenced localhost or a private IP address. */
  | 'private-address'
  /** The request was blocked because a staging crawl would have sent it to the production origin. */
  | 'production'
  /** The CLI's proxy is misconfigured or unreachable, or rejected the request. */
  | 'proxy'
  /**
   * The browser generated the response or blocked the request: an HSTS upgrade, an unsafe port or a content blocker.
   */
  | 'browser';

/** A cause that Crawlsight detects itself, for which the runtime gives no error text. */
export type RequestFailureCode =
  | 'deadline'
  | 'url-limit'
  | 'permission-denied'
  | 'headers-too-large'
  | 'browser-url-limit'
  | 'binary-body'
  | 'response-hidden'
  | 'https-upgrade'
  | 'internal-redirect';

/** The reason why a request received no usable response. */
export interface RequestFailure {
  kind: RequestFailureKind;
  /** A system error code, such as `ECONNRESET`, or a caught error's message. Never contains a stack trace or a secret. */
  detail: string;
  /** If set, `detail` is empty. */
  code?: RequestFailureCode;
  /** The exceeded limit: seconds for the code `deadline`, characters for `url-limit`. */
  limit?: number;
}

export const PERMISSION_DENIED_FAILURE: RequestFailure = { kind: 'browser', detail: '', code: 'permission-denied' };

export const HEADERS_TOO_LARGE_FAILURE: RequestFailure = { kind: 'limit', detail: '', code: 'headers-too-large' };

const FAILURE_MESSAGES: Record<RequestFailureKind, string> = {
  offline: 'this computer is offline',
  timeout: 'the request timed out',
  dns: 'the host name could not be found',
  refused: 'the server could not be reached',
  certificate: 'the secure connection could not be trusted',
  broken: 'the connection broke or the response was not valid HTTP',
  encoding: 'the body does not match its Content-Encoding',
  limit: 'it passes a limit of Crawlsight’s',
  'private-address': 'it leads to a private address, which a public site may not send Crawlsight to',
  production: 'it leads to production, of which a crawl of staging requests nothing',
  proxy: 'the proxy did not forward the request',
  browser: 'the browser responded in place of the site',
};

const CODE_FORMATTERS: Record<RequestFailureCode, (limit: number) => string> = {
  deadline: (limit) => `${limit} s`,
  'url-limit': (limit) => `the URL is over ${formatCount(limit, 'character')} long`,
  'permission-denied': () => 'permission for this site is denied',
  'headers-too-large': () => 'the headers are too large',
  'browser-url-limit': () => 'the URL is too long',
  'binary-body': () => 'it is binary, such as gzip or UTF-16 that nothing declares',
  'response-hidden': () => 'it did not show the response',
  'https-upgrade': () => 'it upgrades this host to https, so the http response cannot be seen',
  'internal-redirect': () => 'it or another extension redirected the request',
};

/** Formats a failure as a lower-case clause, to be appended to a "no response" message. */
export function describeFailure({ kind, detail, code, limit = 0 }: RequestFailure): string {
  const cause = code ? CODE_FORMATTERS[code](limit) : detail;
  return cause ? `${FAILURE_MESSAGES[kind]} (${cause})` : FAILURE_MESSAGES[kind];
}

/** Returns true if the failure originates on the client, in which case no finding may attribute it to the site. */
export const isClientSideFailure = ({ kind }: RequestFailure): boolean =>
  ['offline', 'browser', 'limit', 'private-address', 'production', 'proxy'].includes(kind);
