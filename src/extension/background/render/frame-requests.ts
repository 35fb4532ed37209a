import browser, { type WebRequest } from 'webextension-polyfill';
import { FRAME_MARKER_URL, type StaticResource } from '../../messages/render-protocol.ts';

const RESOURCE_FILTER: WebRequest.RequestFilter = {
  urls: ['http://*/*', 'https://*/*'],
  types: ['script', 'stylesheet'],
};

/** Receives the script and stylesheet requests of one page frame. A redirect starts its request again. */
export interface FrameRequestListener {
  onFrameIdentified(): void;
  onRequestStarted(requestId: string, resource: StaticResource): void;
  onStatusReceived(requestId: string, status: number): void;
  onRequestEnded(requestId: string, error: string | undefined): void;
}

interface RequestDetails {
  requestId: string;
  tabId: number;
  frameId: number;
  url: string;
  type: string;
  statusCode?: number;
  error?: string;
}

/** Dispatches webRequest events to the page frames that caused them. */
export class FrameRequestObserver {
  readonly #listenersByAttemptId = new Map<string, FrameRequestListener>();
  readonly #attemptIdsByFrameId = new Map<number, string>();

  constructor() {
    const { onBeforeRequest, onHeadersReceived, onCompleted, onErrorOccurred } = browser.webRequest;
    onBeforeRequest.addListener(this.#onMarker, { urls: [`${FRAME_MARKER_URL}*`] });
    onBeforeRequest.addListener(this.#onStart, RESOURCE_FILTER);
    onHeadersReceived.addListener(this.#onHeaders, RESOURCE_FILTER);
    onCompleted.addListener(this.#onEnd, RESOURCE_FILTER);
    onErrorOccurred.addListener(this.#onEnd, RESOURCE_FILTER);
  }

  addListener(attemptId: string, listener: FrameRequestListener): void {
    this.#listenersByAttemptId.set(attemptId, listener);
  }

  removeListener(attemptId: string): void {
    this.#listenersByAttemptId.delete(attemptId);
    for (const [frameId, id] of this.#attemptIdsByFrameId)
      if (id === attemptId) this.#attemptIdsByFrameId.delete(frameId);
  }

  close(): void {
    const { onBeforeRequest, onHeadersReceived, onCompleted, onErrorOccurred } = browser.webRequest;
    onBeforeRequest.removeListener(this.#onMarker);
    onBeforeRequest.removeListener(this.#onStart);
    onHeadersReceived.removeListener(this.#onHeaders);
    onCompleted.removeListener(this.#onEnd);
    onErrorOccurred.removeListener(this.#onEnd);
  }

  #findListener({ frameId }: RequestDetails): FrameRequestListener | undefined {
    return this.#listenersByAttemptId.get(this.#attemptIdsByFrameId.get(frameId) ?? '');
  }

  readonly #onMarker = ({ url, frameId, tabId }: RequestDetails): void => {
    const attemptId = url.slice(FRAME_MARKER_URL.length);
    const listener = this.#listenersByAttemptId.get(attemptId);
    if (!listener || tabId !== -1) return;
    this.#attemptIdsByFrameId.set(frameId, attemptId);
    listener.onFrameIdentified();
  };

  readonly #onStart = (details: RequestDetails): void =>
    this.#findListener(details)?.onRequestStarted(details.requestId, {
      url: details.url,
      type: details.type as StaticResource['type'],
    });

  readonly #onHeaders = (details: RequestDetails): void =>
    this.#findListener(details)?.onStatusReceived(details.requestId, details.statusCode!);

  readonly #onEnd = (details: RequestDetails): void =>
    this.#findListener(details)?.onRequestEnded(details.requestId, details.error);
}
