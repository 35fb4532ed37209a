/**
 * Disables the APIs of `window` that have side effects or open connections outside the renderer's request policy, and
 * cancels cross-document navigations. Must run in the page's own world, in every frame, before any page script. The
 * replacements do not throw where a browser would not. A page can circumvent them, so a renderer must also block the
 * requests.
 *
 * `onNavigate` receives the URL of the first navigation that is a redirect by script.
 *
 * The function is injected as source text, so it must not reference other bindings of this module.
 */
export function installPageGuards(window: Window & typeof globalThis, onNavigate: (url: string) => void): void {
  const { document, location, Event, EventTarget, URL } = window;
  const define = (target: object, properties: object): void => {
    for (const [name, value] of Object.entries(properties))
      Object.defineProperty(target, name, { value, writable: true, configurable: true });
  };
  const doNothing = (): void => {};

  /** Returns a class whose instances stay in the connecting state, so that a page starts no reconnection loop. */
  const createInertClass = (members: object, constants: object = {}): object => {
    class InertConnection extends EventTarget {}
    define(InertConnection, constants);
    define(InertConnection.prototype, { ...constants, ...members });
    return InertConnection;
  };
  const connectionMembers = { readyState: 0, url: '', close: doNothing };
  define(window, {
    WebSocket: createInertClass(
      { ...connectionMembers, send: doNothing, bufferedAmount: 0, protocol: '' },
      { CONNECTING: 0, OPEN: 1, CLOSING: 2, CLOSED: 3 },
    ),
    EventSource: createInertClass(connectionMembers, { CONNECTING: 0, OPEN: 1, CLOSED: 2 }),
    // Pages that render concurrently must not exchange messages.
    BroadcastChannel: createInertClass({ postMessage: doNothing, close: doNothing }),
    open: () => null,
    close: doNothing,
    print: doNothing,
    alert: doNothing,
    confirm: () => false,
    prompt: () => null,
  });
  // Pages feature-detect these APIs, because some browsers lack them.
  for (const name of [
    'RTCPeerConnection',
    'webkitRTCPeerConnection',
    'WebTransport',
    'WebSocketStream',
    'SharedWorker',
    'fetchLater',
  ])
    Reflect.deleteProperty(window, name);

  define(window.Navigator.prototype, { sendBeacon: () => true });
  if ('ServiceWorkerContainer' in window) {
    define(window.ServiceWorkerContainer.prototype, {
      register: () => Promise.reject(new DOMException('Service workers are disabled.', 'SecurityError')),
    });
  }
  define(window.HTMLFormElement.prototype, { submit: doNothing });
  // The native setter throws in a sandboxed document.
  Object.defineProperty(window.Document.prototype, 'domain', { set: doNothing });

  // Google reads closed shadow roots too, and the serializer can reach only open ones.
  const attachShadow = Reflect.get(window.Element.prototype, 'attachShadow');
  define(window.Element.prototype, {
    attachShadow(this: Element, init: ShadowRootInit) {
      return attachShadow.call(this, { ...init, mode: 'open' });
    },
  });

  /** Records in the DOM that the page relies on something that is not run. `mergeRendering` reads the attribute. */
  const markIncomplete = (): void => document.documentElement?.setAttribute('data-crawlsight-incomplete', '');
  define(window, {
    Worker: new Proxy(window.Worker, {
      construct(target, constructorArguments: [string | URL], newTarget) {
        markIncomplete();
        return Reflect.construct(target, constructorArguments, newTarget) as Worker;
      },
    }),
  });

  // Bound now, because the page may replace the prototype's methods.
  // oxlint-disable-next-line typescript/unbound-method
  const preventDefault = Function.prototype.call.bind(Event.prototype.preventDefault);
  window.addEventListener('submit', preventDefault, true);

  /** Returns true if a refresh meta tag targets `url`. The tag is evaluated from the DOM, with its delay. */
  const isRefreshTarget = (url: string): boolean =>
    [...document.querySelectorAll<HTMLMetaElement>('meta[http-equiv="refresh" i]')].some(({ content }) => {
      const target = content.replace(/^[\s\d.]*[;,]?\s*(?:url\s*=\s*)?['"]?|['"]?\s*$/gi, '');
      return URL.parse(target, document.baseURI)?.href === url;
    });

  const isScriptRedirect = ({ destination: { url }, downloadRequest, sourceElement }: NavigateEvent): boolean =>
    /^https?:/.test(url) &&
    url !== location.href &&
    downloadRequest === null &&
    !['form', 'button', 'input'].includes(sourceElement?.localName ?? '') &&
    !isRefreshTarget(url);

  let hasNavigated = false;
  window.navigation.addEventListener('navigate', (event) => {
    if (event.destination.sameDocument) return;
    preventDefault(event);
    if (event.destination.url === location.href) markIncomplete();
    if (hasNavigated || !isScriptRedirect(event)) return;
    hasNavigated = true;
    onNavigate(event.destination.url);
  });
  // A traversal to another document cannot be cancelled, and a first visit has no earlier entry.
  define(window.History.prototype, { back: doNothing, forward: doNothing, go: doNothing });
}
