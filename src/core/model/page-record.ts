import type { Challenge } from '../http/challenge.ts';
import type { HeaderLines } from '../http/headers.ts';
import type { RequestFailure } from '../http/request-failure.ts';
import type { AlternateTag, CanonicalTag, HtmlRecord, RefreshDirective } from '../parsers/html/html-record.ts';
import type { RenderingRecord } from './rendering-record.ts';

/** The result of one page request. It is JSON-serializable and independent of the bot. */
export interface PageRecord {
  url: string;
  fetchedAt: number;
  /** Null if `failure` is set. */
  status: number | null;
  failure: RequestFailure | null;
  /** Set if a firewall or rate limiter responded in place of the site. */
  challenge: Challenge | null;
  /** The allow-listed response headers. Never includes Set-Cookie. */
  headers: HeaderLines;
  hasJoinedHeaders: boolean;
  mediaType: string | null;
  /** The number of body bytes read, after content decoding. Only HTML bodies are read. */
  byteCount: number;
  isTruncated: boolean;
  firstByteMs: number;
  lastByteMs: number;
  /** The target URL of a 3xx response; null if it is missing or invalid. */
  location: string | null;
  headerRefresh: RefreshDirective | null;
  headerCanonicals: CanonicalTag[];
  headerAlternates: AlternateTag[];
  /** Null unless the response is 2xx HTML. */
  html: HtmlRecord | null;
  linkCount: number;
  /** Absent if the page's scripts were not run. */
  rendering?: RenderingRecord;
  /** True if the ETag or Last-Modified was unchanged, so all body-derived fields are copied from a previous run. */
  isRevalidated: boolean;
  /** True if the status or text differs from the previous run of a recrawl. */
  hasChanged: boolean;
  /**
   * A hash of the page text with echoes of the URL removed, used for trap detection. Set only for a URL with a query or
   * a date.
   */
  normalizedTextHash: number | null;
  /**
   * A hash of each media file on the page, used to distinguish a gallery from a trap. Set only with
   * `normalizedTextHash`.
   */
  mediaHashes?: number[];
}
