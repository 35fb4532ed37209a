// The frames of a render: the offscreen document contains one host frame per origin, and a host frame contains one page
// frame per attempt. The background script has a port to the offscreen document and to each host frame's content script.

export const OFFSCREEN_PORT_NAME = 'render-offscreen';

/**
 * Each page frame requests this URL, followed by its id, before it starts. The request is blocked, and its webRequest
 * event is the only source of the frame's `frameId`.
 */
export const FRAME_MARKER_URL = 'https://frame.crawlsight.invalid/';

/** Instructs the offscreen document to add a host frame, whose content script connects to the port `hostId`. */
export interface OpenHostCommand {
  hostId: string;
  url: string;
}

/** Sent when a host frame has loaded a document, which may be an error page. */
export interface HostLoadedEvent {
  hostId: string;
}

/** A `fetch` or XMLHttpRequest of a page. The page can forge it. */
export interface PageRequest {
  url: string;
  method: string;
  headers: [name: string, value: string][];
  mode: RequestMode;
  redirect: RequestRedirect;
  base64Body: string;
}

export interface PageResponse {
  url: string;
  type: ResponseType;
  isRedirected: boolean;
  status: number;
  headers: [name: string, value: string][];
  base64Body: string;
}

/** Returns a key that is equal for requests that can share a response. */
export const getRequestKey = ({ method, url, base64Body }: PageRequest): string => `${method} ${url} ${base64Body}`;

/** The values that are the same in every attempt of a render, so that its scripts compute the same URLs. */
export interface PageEnvironment {
  userAgent: string;
  startTime: number;
  randomSeed: number;
  contentSecurityPolicies: string[];
  /** The responses to the synchronous requests of earlier attempts, by `getRequestKey`. Null is a network error. */
  syncResponses: Record<string, PageResponse | null>;
}

/** A message from the background script to a host frame. */
export type HostCommand =
  | { type: 'create'; url: string; html: string; charset: string }
  | { type: 'start'; environment: PageEnvironment }
  | { type: 'reply'; callId: number; value: unknown }
  | { type: 'finish' }
  | { type: 'remove' };

/** A message from a page's own world. */
export type PageMessage =
  | { type: 'fetch'; callId: number; request: PageRequest }
  | { type: 'sync-request'; request: PageRequest }
  /** The reply is true if no script or stylesheet is loading. */
  | { type: 'check-network'; callId: number }
  | { type: 'navigate'; url: string }
  | { type: 'idle' };

export interface StaticResource {
  url: string;
  type: 'script' | 'stylesheet';
}

/** A message from a host frame about one of its page frames. */
export type HostMessage =
  | Exclude<PageMessage, { type: 'idle' }>
  | { type: 'created'; resources: StaticResource[] }
  /** The URLs of new Resource Timing entries, which include responses from the memory cache. */
  | { type: 'loaded'; urls: string[] }
  | { type: 'result'; html: string; finalUrl: string; isIdle: boolean }
  | { type: 'failure'; failure: 'crash' | 'limit' };

export type HostEnvelope = { attemptId: string; message: HostMessage } | 'heartbeat';

export interface CommandEnvelope {
  attemptId: string;
  command: HostCommand;
}
