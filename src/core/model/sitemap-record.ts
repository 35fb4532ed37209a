import type { Challenge } from '../http/challenge.ts';
import type { RequestFailure } from '../http/request-failure.ts';
import type { SitemapContents } from '../parsers/sitemap/sitemap-contents.ts';

/** Why a sitemap was not read. */
export type SitemapError =
  | { code: 'disallowed'; lineNumber: number; botName: string }
  /** `url` is the hop that looks like an action. */
  | { code: 'action-url'; url: string }
  | { code: 'challenge'; challenge: Challenge }
  /** For `request-failed` and `error-status`, the record's `failure` and `status` hold the details. */
  | { code: 'robots-unread' | 'disallowed-for-crawlsight' | 'request-failed' | 'error-status' | 'too-many-redirects' }
  /** A clause from a version 1 record. */
  | { code: 'verbatim'; text: string };

/** The JSON-serializable result of fetching one sitemap URL. */
export interface SitemapRecord {
  url: string;
  /** The final URL after redirects, if the sitemap was read from a redirect target. */
  finalUrl?: string;
  /** The status of the last response; null if there was no response or no request. */
  status: number | null;
  /** Null if the sitemap was read. */
  error: SitemapError | null;
  /** Set if the request got no usable response. */
  failure?: RequestFailure;
  /** True if the site caused `error`, rather than Crawlsight or a firewall. */
  isSiteError: boolean;
  /** The parsed sitemap. A page check stores only the entries for the checked pages. */
  contents: SitemapContents | null;
  /** The total number of page URLs in the file. */
  urlCount: number;
}

export const hasSitemapTimedOut = ({ failure }: SitemapRecord): boolean => failure?.kind === 'timeout';

/** Returns true if the response came from a firewall or a rate limiter instead of the sitemap. */
export const isSitemapRequestBlocked = ({ status, error, isSiteError }: SitemapRecord): boolean =>
  status !== null && error !== null && !isSiteError;
