import { MAX_DOM_LENGTH } from '../../../page/render-limits.ts';
import {
  FRAME_MARKER_URL,
  type HostCommand,
  type HostMessage,
  type PageEnvironment,
  type PageMessage,
} from '../../messages/render-protocol.ts';
import { appendFrame, FROM_PAGE_EVENT, TO_PAGE_EVENT } from '../frames.ts';
import type { PageCommand } from '../page/page-channel.ts';
import { findStaticResources } from './find-static-resources.ts';

type CreateCommand = Extract<HostCommand, { type: 'create' }>;

/** A page frame's global in the isolated world. The serializer must run there, because it uses `instanceof`. */
export interface IsolatedPageWindow extends Window {
  serializePage(): string;
}

/** The message types that a page may send to the background script. */
const RELAYED_MESSAGE_TYPES = new Set<string>(['fetch', 'sync-request', 'check-network', 'navigate']);
/** A page ends when its messages exceed this total length, so that it cannot exhaust the background script's memory. */
const MAX_RELAYED_LENGTH = 16_000_000;
/** The length that is counted for a message besides its JSON. */
const MESSAGE_OVERHEAD_LENGTH = 2000;

/** A same-origin child of the host frame, into which a page's markup is written without a second request. */
export class PageFrame {
  readonly #frame = document.createElement('iframe');
  readonly #container: HTMLElement;
  readonly #page: CreateCommand;
  readonly #postMessage: (message: HostMessage) => void;
  #relayedLength = 0;
  #resourceObserver: PerformanceObserver | undefined;

  constructor(attemptId: string, page: CreateCommand, postMessage: (message: HostMessage) => void) {
    this.#page = page;
    this.#postMessage = postMessage;
    // Unlike about:blank, a blob document has a working Navigation API and the given encoding.
    const blobUrl = URL.createObjectURL(new Blob([], { type: `text/html;charset=${page.charset}` }));
    this.#frame.src = blobUrl;
    this.#frame.addEventListener(FROM_PAGE_EVENT, (event) => this.#handlePageMessage((event as CustomEvent).detail));
    const onLoad = (): void => {
      this.#frame.contentWindow!.fetch(FRAME_MARKER_URL + attemptId, { mode: 'no-cors' }).catch(() => {});
      postMessage({ type: 'created', resources: findStaticResources(page.html, page.url) });
    };
    this.#frame.addEventListener('load', onLoad, { once: true });
    this.#container = appendFrame(this.#frame);
    URL.revokeObjectURL(blobUrl);
  }

  handleCommand(command: Exclude<HostCommand, CreateCommand>): void {
    if (!this.#container.isConnected) return;
    if (command.type === 'start') this.#startPage(command.environment);
    else if (command.type === 'reply') this.#sendToPage(command);
    else if (command.type === 'finish') this.#finishPage(false);
    else this.#container.remove();
  }

  #sendToPage(command: PageCommand): void {
    this.#frame.dispatchEvent(new CustomEvent(TO_PAGE_EVENT, { detail: command }));
  }

  #startPage(environment: PageEnvironment): void {
    const { document: pageDocument, PerformanceObserver } = this.#frame.contentWindow as typeof window;
    // `open` replaces the blob URL with the caller's URL. The page's own world must write the markup, because the
    // isolated world's Content Security Policy would apply to it here.
    pageDocument.open();
    this.#resourceObserver = new PerformanceObserver((list) => this.#reportLoadedUrls(list.getEntries()));
    this.#resourceObserver.observe({ type: 'resource' });
    this.#sendToPage({ type: 'start', url: this.#page.url, html: this.#page.html, environment });
  }

  #reportLoadedUrls(entries = this.#resourceObserver?.takeRecords() ?? []): void {
    if (entries.length > 0) this.#postMessage({ type: 'loaded', urls: entries.map(({ name }) => name) });
  }

  #handlePageMessage(message: PageMessage): void {
    if (!this.#container.isConnected) return;
    this.#reportLoadedUrls();
    this.#relayedLength += JSON.stringify(message).length + MESSAGE_OVERHEAD_LENGTH;
    if (message.type === 'idle') this.#finishPage(true);
    else if (this.#relayedLength > MAX_RELAYED_LENGTH) this.#finishPage(false);
    else if (RELAYED_MESSAGE_TYPES.has(message.type)) this.#postMessage(message);
  }

  #readResult(isIdle: boolean): HostMessage {
    try {
      const pageWindow = this.#frame.contentWindow as IsolatedPageWindow;
      const html = pageWindow.serializePage();
      if (html.length > MAX_DOM_LENGTH) return { type: 'failure', failure: 'limit' };
      return { type: 'result', html, finalUrl: pageWindow.location.href, isIdle };
    } catch (error) {
      // The DOM exceeds the maximum stack depth or string length, or an error page has replaced it.
      return { type: 'failure', failure: (error as Error).name === 'RangeError' ? 'limit' : 'crash' };
    }
  }

  #finishPage(isIdle: boolean): void {
    this.#reportLoadedUrls();
    const result = this.#readResult(isIdle);
    // Remove the frame first, so that an endless unload handler fails this render and not the next one.
    this.#container.remove();
    this.#postMessage(result);
  }
}
