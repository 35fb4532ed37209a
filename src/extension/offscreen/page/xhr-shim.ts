import { getRequestKey, type PageRequest, type PageResponse } from '../../messages/render-protocol.ts';
import { toPageRequest } from './fetch-shim.ts';
import { overrideProperties } from './override.ts';

const READY_STATES = { UNSENT: 0, OPENED: 1, HEADERS_RECEIVED: 2, LOADING: 3, DONE: 4 };
const EVENT_TYPES = ['readystatechange', 'loadstart', 'progress', 'load', 'error', 'abort', 'timeout', 'loadend'];

interface ReceivedResponse {
  url: string;
  status: number;
  headers: Headers;
  body: Uint8Array<ArrayBuffer>;
}

export interface XhrOptions {
  fetchResponse: typeof fetch;
  /** The responses that earlier attempts have obtained, by `getRequestKey`. */
  syncResponses: Record<string, PageResponse | null>;
  /** Receives a synchronous request that is not in `syncResponses`. */
  onSyncRequest: (request: PageRequest) => void;
}

/** Defines an event handler property, such as `onload`, on `prototype`. */
function defineEventHandler(prototype: EventTarget, type: string): void {
  const handlers = new WeakMap<EventTarget, EventListener | null>();
  Object.defineProperty(prototype, `on${type}`, {
    configurable: true,
    enumerable: true,
    get(this: EventTarget) {
      return handlers.get(this) ?? null;
    },
    set(this: EventTarget, handler: EventListener | null) {
      if (!handlers.has(this)) this.addEventListener(type, (event) => handlers.get(this)?.call(this, event));
      handlers.set(this, handler);
    },
  });
}

/** Replaces `XMLHttpRequest` with an implementation on `fetchResponse`. */
export function installXhr({ fetchResponse, syncResponses, onSyncRequest }: XhrOptions): void {
  class XMLHttpRequest extends EventTarget {
    readonly upload = new EventTarget();
    responseType: XMLHttpRequestResponseType = '';
    timeout = 0;
    withCredentials = false;
    #readyState = READY_STATES.UNSENT;
    #request = { method: 'GET', url: '', isAsync: true, headers: new Headers() };
    #controller: AbortController | null = null;
    #received: ReceivedResponse | null = null;
    #mimeType: string | undefined;
    #parsedResponse: unknown;

    get readyState(): number {
      return this.#readyState;
    }

    get status(): number {
      return this.#received?.status ?? 0;
    }

    get statusText(): string {
      return this.status === 200 ? 'OK' : '';
    }

    get responseURL(): string {
      return this.#received?.url ?? '';
    }

    get responseText(): string {
      const charset = /charset="?([\w-]+)/i.exec(this.#getMimeType())?.[1];
      try {
        return new TextDecoder(charset).decode(this.#received?.body);
      } catch {
        // XMLHttpRequest decodes an unknown charset as UTF-8.
        return new TextDecoder().decode(this.#received?.body);
      }
    }

    get responseXML(): Document | null {
      const isHtml = this.responseType === 'document' && /^text\/html/i.test(this.#getMimeType());
      if (!this.#received || !(isHtml || /[/+]xml/i.test(this.#getMimeType()))) return null;
      return new DOMParser().parseFromString(this.responseText, isHtml ? 'text/html' : 'text/xml');
    }

    get response(): unknown {
      if (this.responseType === '' || this.responseType === 'text') return this.responseText;
      return this.#received && (this.#parsedResponse ??= this.#parseBody(this.#received.body));
    }

    open(method: string, url: string | URL, isAsync = true): void {
      this.#controller?.abort();
      this.#controller = this.#received = this.#parsedResponse = null;
      this.#request = { method, url: new URL(url, document.baseURI).href, isAsync, headers: new Headers() };
      this.#setReadyState(READY_STATES.OPENED);
    }

    setRequestHeader(name: string, value: string): void {
      this.#request.headers.append(name, value);
    }

    overrideMimeType(mimeType: string): void {
      this.#mimeType = mimeType;
    }

    getResponseHeader(name: string): string | null {
      return this.#received?.headers.get(name) ?? null;
    }

    getAllResponseHeaders(): string {
      return [...(this.#received?.headers ?? [])].map(([name, value]) => `${name}: ${value}\r\n`).join('');
    }

    send(body: XMLHttpRequestBodyInit | null = null): void {
      const { method, url, isAsync, headers } = this.#request;
      const requestBody = /^(?:GET|HEAD)$/i.test(method) ? null : body;
      const request = new Request(url, { method, headers, body: requestBody });
      if (isAsync) void this.#sendAsync(request);
      else this.#sendSync(request, requestBody);
    }

    abort(): void {
      if (!this.#controller) return;
      this.#controller.abort();
      this.#endRequest(null, 'abort');
      if (this.#readyState === READY_STATES.DONE) this.#readyState = READY_STATES.UNSENT;
    }

    async #sendAsync(request: Request): Promise<void> {
      const { signal } = (this.#controller = new AbortController());
      this.dispatchEvent(new ProgressEvent('loadstart'));
      let received: ReceivedResponse | null = null;
      try {
        const response = await fetchResponse(request, { signal });
        const { url, status, headers } = response;
        received = { url, status, headers, body: await response.bytes() };
      } catch {
        // `received` is null for a network error.
      }
      if (!signal.aborted) this.#endRequest(received, 'error');
    }

    #sendSync(request: Request, body: XMLHttpRequestBodyInit | null): void {
      // Only a textual body can be read synchronously.
      const isTextual = body === null || typeof body === 'string' || body instanceof URLSearchParams;
      const pageRequest = toPageRequest(request, new TextEncoder().encode(isTextual ? body?.toString() : ''));
      const response = isTextual ? syncResponses[getRequestKey(pageRequest)] : null;
      if (response === undefined) onSyncRequest(pageRequest);
      if (!response) throw new DOMException(`Failed to load '${request.url}'.`, 'NetworkError');
      const { url, status, headers, base64Body } = response;
      this.#endRequest(
        { url, status, headers: new Headers(headers), body: Uint8Array.fromBase64(base64Body) },
        'error',
      );
    }

    #endRequest(received: ReceivedResponse | null, failureEventType: string): void {
      this.#controller = null;
      this.#received = received;
      const byteCount = received?.body.length ?? 0;
      const progress = { lengthComputable: received !== null, loaded: byteCount, total: byteCount };
      if (received && this.#request.isAsync) {
        this.#setReadyState(READY_STATES.HEADERS_RECEIVED);
        this.#setReadyState(READY_STATES.LOADING);
        this.dispatchEvent(new ProgressEvent('progress', progress));
      }
      this.#setReadyState(READY_STATES.DONE);
      this.dispatchEvent(new ProgressEvent(received ? 'load' : failureEventType, progress));
      this.dispatchEvent(new ProgressEvent('loadend', progress));
    }

    #setReadyState(readyState: number): void {
      this.#readyState = readyState;
      this.dispatchEvent(new Event('readystatechange'));
    }

    #getMimeType(): string {
      return this.#mimeType ?? this.#received?.headers.get('content-type') ?? '';
    }

    #parseBody(body: Uint8Array<ArrayBuffer>): unknown {
      if (this.responseType === 'arraybuffer') return body.buffer;
      if (this.responseType === 'blob') return new Blob([body], { type: this.#getMimeType() });
      if (this.responseType === 'document') return this.responseXML;
      try {
        return JSON.parse(new TextDecoder().decode(body));
      } catch {
        return null;
      }
    }
  }

  for (const type of EVENT_TYPES) defineEventHandler(XMLHttpRequest.prototype, type);
  overrideProperties(XMLHttpRequest, READY_STATES);
  overrideProperties(XMLHttpRequest.prototype, READY_STATES);
  overrideProperties(window, { XMLHttpRequest });
}
