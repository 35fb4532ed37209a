import type { UserAgentChallenge } from '../core/http/challenge.ts';
import type { HeaderLines } from '../core/http/headers.ts';
import type { RequestFailure } from '../core/http/request-failure.ts';
import type { RenderFailure, ResourceType } from '../core/model/rendering-record.ts';
import type { Run } from '../core/model/run.ts';
import type { RecordBatch, Site } from '../core/model/site.ts';
import type { StoredText } from '../core/model/stored-text.ts';

export interface HttpRequest {
  url: string;
  /** If set, the request is a POST. Only the scripts of a rendered page send one. */
  postBody?: Uint8Array<ArrayBuffer>;
  /** Headers to send in addition to `REQUEST_HEADERS`, with lower-case names. */
  headers?: Record<string, string>;
  /** Returns the maximum number of decoded body bytes to read for `status` and `headers`. 0 skips the body. */
  getMaxBodyBytes(status: number, headers: HeaderLines): number;
  /** If false, as for a request originating from a public site, private IP addresses are blocked. */
  allowPrivate: boolean;
  /** Set if `allowPrivate` is based only on the IP address reported for this hostname, which may be a proxy's. */
  localHostname?: string;
  signal: AbortSignal;
}

export interface HttpResponse {
  status: number;
  headers: HeaderLines;
  /** True if the browser joined repeated header lines, so that they cannot be separated. */
  hasJoinedHeaders: boolean;
  /** The body after Content-Encoding has been decoded. */
  body: Uint8Array<ArrayBuffer>;
  /** True if the body exceeded the size limit. */
  isTruncated: boolean;
  /** True if the server's IP address is a loopback or private address. */
  isPrivateAddress: boolean;
  firstByteMs: number;
  lastByteMs: number;
}

export type HttpResult = (HttpResponse | { failure: RequestFailure }) & {
  /** Set by `UserAgentBlockDetector`, not by a transport. */
  userAgentChallenge?: UserAgentChallenge;
};

/**
 * Sends one request without cookies, caching or retries. It follows no redirects, and rejects only if `signal`
 * aborts.
 */
export interface Transport {
  get(request: HttpRequest): Promise<HttpResult>;
}

/** The timeout for one response, including its body. */
export const RESPONSE_TIMEOUT_MS = 30_000;

/** A request that a page makes while it is rendered. */
export interface ResourceRequest {
  url: string;
  /** In upper case. */
  method: string;
  type: ResourceType;
  /** The headers that the page and the browser set, with lower-case names. */
  headers?: Record<string, string>;
  body?: Uint8Array<ArrayBuffer>;
}

/**
 * The network access of one render. These functions never reject, and record each blocked or failed request. A renderer
 * blocks every request that is not a `ResourceType` without calling them.
 */
export interface RenderOptions {
  signal: AbortSignal;
  /** Identifies the run or page check. A renderer reuses a cached response only among renders with the same key. */
  runKey?: object;
  /**
   * Sends `request` if it is allowed. Returns null if it was blocked or got no response. A redirect is returned, not
   * followed. The body is decoded and may be shared with other renders, so it must not be modified or transferred.
   */
  loadResource(request: ResourceRequest): Promise<HttpResponse | null>;
  /** Returns true if the browser may send `request` itself. For requests that a renderer cannot intercept. */
  isRequestAllowed(request: ResourceRequest): Promise<boolean>;
  /** Records that such a request got an error `status`, or no response if `status` is null. */
  reportFailure(request: ResourceRequest, status: number | null): void;
  /** Returns the headers, such as Authorization or a bot's User-Agent, that the browser must add to its own requests to `origin`. */
  getOriginHeaders(origin: string): Record<string, string>;
  /** Runs `navigate`, which makes the browser request the page's URL, under the host's rate limit. */
  runPageRequest(navigate: () => Promise<void>): Promise<void>;
}

/** The document to render, as Crawlsight fetched it. */
export interface RenderInput {
  /** The decoded markup. */
  html: string;
  /** The encoding that `html` was decoded from. */
  charset: string;
  headers: HeaderLines;
}

export interface RenderedDom {
  /** The output of `serializeDocument`. */
  html: string;
  /** `location.href` at the end, which differs from the page's URL after `history.pushState`. */
  finalUrl: string;
  /** The first URL that the page tried to navigate to, or null. The navigation is cancelled. Excludes form submissions. */
  navigationUrl: string | null;
  /** False if the page was still busy after `RENDER_TIMEOUT_MS`. */
  isIdle: boolean;
}

/** `unavailable` means that no page can be rendered, for example because no browser is installed. */
export type RenderResult = RenderedDom | { failure: RenderFailure | 'unavailable' };

/**
 * Runs a page's scripts without cookies or storage. It accepts any number of concurrent calls and queues those over its
 * capacity. It rejects only if `signal` aborts.
 */
export interface Renderer {
  render(url: string, response: RenderInput, options: RenderOptions): Promise<RenderResult>;
}

/** A render ends after this time, excluding its time in the renderer's queue. */
export const RENDER_TIMEOUT_MS = 10_000;

export interface Clock {
  /** Returns the current time in epoch milliseconds. */
  now(): number;
  /** Resolves after `durationMs`, or rejects with `signal.reason` if `signal` aborts. */
  sleep(durationMs: number, signal: AbortSignal): Promise<void>;
}

export interface Store {
  /** True if batches must include each page's text, which adds the cost of compressing it. */
  storesText: boolean;
  /** Stores `run` and, if it is not null, `batch` atomically. */
  commit(run: Run, batch: RecordBatch | null): Promise<void>;
}

export interface Ports {
  transport: Transport;
  store: Store;
  clock: Clock;
  /** Absent where pages cannot be rendered. */
  renderer?: Renderer;
}

/** The run on which a recrawl is based. */
export interface PreviousRun {
  site: Site;
  getPageText(pageId: number): Promise<StoredText | null>;
}
