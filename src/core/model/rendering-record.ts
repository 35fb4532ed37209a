import type { HtmlRecord } from '../parsers/html/html-record.ts';

/** `fetch` includes XMLHttpRequest. */
export const RESOURCE_TYPES = ['script', 'stylesheet', 'fetch'] as const;
export type ResourceType = (typeof RESOURCE_TYPES)[number];

export const RESOURCE_OUTCOMES = [
  'loaded',
  /** robots.txt disallows the URL for the bot of the render. */
  'robots-blocked',
  /** The server responded with a 4xx status other than 403, 408 and 429. */
  'client-error',
  /** No response, or a status that may be temporary or specific to Crawlsight. */
  'failed',
  'crawlsight-disallowed',
  'action-url',
  'private-address',
  /** The method is neither GET nor POST. */
  'method',
  /** The host serves advertising or analytics. */
  'tracker',
  /** The page exceeded the request limit, or the response exceeded the size limit. */
  'limit',
] as const;
export type ResourceOutcome = (typeof RESOURCE_OUTCOMES)[number];

/** A script, stylesheet or data request of a rendered page. */
export interface ResourceRecord {
  url: string;
  type: ResourceType;
  outcome: ResourceOutcome;
  /** The status of an error response. */
  status?: number;
}

/** `timeout`: the page blocked its thread until the deadline. `crash`: its process ended. `limit`: its DOM is too large. */
export const RENDER_FAILURES = ['timeout', 'crash', 'limit'] as const;
export type RenderFailure = (typeof RENDER_FAILURES)[number];

/** The result of running a page's scripts in isolation. */
export interface RenderingRecord {
  /** The rendered DOM. Null if `failure` is set. */
  html: HtmlRecord | null;
  failure: RenderFailure | null;
  /** The number of links that are in the rendered DOM and not in the raw HTML. */
  addedLinkCount: number;
  /** The URL to which a script navigated, or null. */
  redirectUrl: string | null;
  /** False if the page was still busy at the deadline. */
  isIdle: boolean;
  /** Set if the page reloaded itself or started a worker, which a render may not run. */
  isIncomplete?: true;
  resources: ResourceRecord[];
}
