import browser, { type Runtime, type Scripting } from 'webextension-polyfill';
import { isExtensionPage } from '../../messages/commands.ts';
import { type HostLoadedEvent, OFFSCREEN_PORT_NAME, type OpenHostCommand } from '../../messages/render-protocol.ts';
import { FrameRequestObserver } from './frame-requests.ts';
import { createBaseRules, removeRenderRules, RuleWriter } from './render-rules.ts';

declare const chrome: {
  offscreen: {
    createDocument(parameters: { url: string; reasons: string[]; justification: string }): Promise<void>;
    hasDocument(): Promise<boolean>;
    closeDocument(): Promise<void>;
  };
};

export const RENDERED_URL_PATTERNS = ['http://*/*', 'https://*/*'];

const CONTENT_SCRIPT_IDS = ['host', 'page'];

const createContentScript = (id: string): Scripting.RegisteredContentScript => ({
  id,
  js: [`src/extension/offscreen/${id}/main.js`],
  matches: RENDERED_URL_PATTERNS,
  allFrames: true,
  runAt: 'document_start',
  persistAcrossSessions: false,
  matchOriginAsFallback: true,
  world: id === 'page' ? 'MAIN' : 'ISOLATED',
});

const CONNECT_TIMEOUT_MS = 15_000;
/** A content script connects before its frame's load event, but from another process. */
const CONNECT_AFTER_LOAD_TIMEOUT_MS = 2000;

/** Closes the offscreen document, and removes the rules and content scripts of its session, if there is one. */
export async function discardSession(): Promise<void> {
  const filter = { ids: CONTENT_SCRIPT_IDS };
  // The scripts are registered first and unregistered last.
  if ((await browser.scripting.getRegisteredContentScripts(filter)).length === 0) return;
  if (await chrome.offscreen.hasDocument()) await chrome.offscreen.closeDocument();
  await removeRenderRules();
  await browser.scripting.unregisterContentScripts(filter);
}

/** One offscreen document with its rules. Closing it ends its processes and deletes its storage and cache. */
export class RenderSession {
  readonly rules = new RuleWriter();
  readonly requestObserver = new FrameRequestObserver();
  readonly #connections = new Map<string, PromiseWithResolvers<Runtime.Port>>();
  /** Resolves when host frames can be opened. */
  readonly ready: Promise<Runtime.Port>;

  constructor() {
    this.ready = this.#openDocument();
  }

  /** Returns true if this session expects `port`, and takes it. */
  acceptPort(port: Runtime.Port): boolean {
    const connection = this.#connections.get(port.name);
    if (!connection || (port.name === OFFSCREEN_PORT_NAME && !isExtensionPage(port.sender))) return false;
    connection.resolve(port);
    return true;
  }

  /** Navigates a new host frame to `url`, and returns the port of its content script. */
  async openHostFrame(url: string): Promise<Runtime.Port> {
    const offscreenPort = await this.ready;
    const hostId = crypto.randomUUID();
    offscreenPort.postMessage({ hostId, url } satisfies OpenHostCommand);
    return this.#waitForPort(hostId);
  }

  async close(): Promise<void> {
    const offscreenPort = await this.ready.catch(() => null);
    this.requestObserver.close();
    await this.rules.close();
    for (const name of this.#connections.keys()) this.#rejectConnection(name);
    await discardSession();
    offscreenPort?.disconnect();
  }

  async #openDocument(): Promise<Runtime.Port> {
    await browser.scripting.registerContentScripts(CONTENT_SCRIPT_IDS.map(createContentScript));
    const [port] = await Promise.all([
      this.#waitForPort(OFFSCREEN_PORT_NAME),
      this.rules.addRules(createBaseRules()),
      chrome.offscreen.createDocument({
        url: 'src/extension/offscreen/index.html',
        reasons: ['IFRAME_SCRIPTING'],
        justification: "Runs a crawled page's scripts without the user's cookies or storage.",
      }),
    ]);
    port.onMessage.addListener((event) =>
      setTimeout(() => this.#rejectConnection((event as HostLoadedEvent).hostId), CONNECT_AFTER_LOAD_TIMEOUT_MS),
    );
    return port;
  }

  #rejectConnection(portName: string): void {
    this.#connections.get(portName)?.reject(new Error(`The port ${portName} did not connect.`));
  }

  #waitForPort(portName: string): Promise<Runtime.Port> {
    const connection = Promise.withResolvers<Runtime.Port>();
    this.#connections.set(portName, connection);
    const timer = setTimeout(() => this.#rejectConnection(portName), CONNECT_TIMEOUT_MS);
    return connection.promise.finally(() => {
      clearTimeout(timer);
      this.#connections.delete(portName);
    });
  }
}
