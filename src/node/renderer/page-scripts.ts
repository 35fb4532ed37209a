import * as v from 'valibot';
import { installFrameCallbacks } from '../../page/frame-callbacks.ts';
import { installPageGuards } from '../../page/page-guards.ts';
import { MAX_DOM_LENGTH } from '../../page/render-limits.ts';
import { serializeDocument } from '../../page/serialize-document.ts';
import { installClockHolds } from './hold-clock.ts';

/** A property of the page's `window`. It returns a `PageState`. */
const STATE_FUNCTION_NAME = '__crawlsightGetState';

/** The number of tasks, about 2 s of them, for which a page can stop the clock from advancing. */
export const MAX_CLOCK_HOLD_TASK_COUNT = 200_000;

/** The page can modify its state, so the state is validated. */
export const PAGE_STATE_SCHEMA = v.object({
  navigationUrl: v.nullable(v.pipe(v.string(), v.regex(/^https?:/), v.url())),
  /** True if the page accessed storage that only a new browser context clears, or a worker that may have. */
  hasPersistentState: v.boolean(),
  /** The URLs of the loaded resources, including cache hits. */
  resourceUrls: v.array(v.string()),
});
export type PageState = v.InferOutput<typeof PAGE_STATE_SCHEMA>;

/** Runs in each frame before the page's scripts. Injected as source text. */
function initializePage(
  window: Window & typeof globalThis,
  stateFunctionName: string,
  installGuards: typeof installPageGuards,
): void {
  const { top, Navigator, PerformanceObserver } = window;
  const isMainFrame = window === top;
  const state: PageState = isMainFrame
    ? { navigationUrl: null, hasPersistentState: false, resourceUrls: [] }
    : Reflect.get(top!, stateFunctionName)();

  const addResourceUrls = (entries: PerformanceEntry[]): void => {
    for (const { name } of entries) state.resourceUrls.push(name);
  };
  const resourceObserver = new PerformanceObserver((list) => addResourceUrls(list.getEntries()));
  resourceObserver.observe({ type: 'resource' });
  const getState = (): PageState => {
    addResourceUrls(resourceObserver.takeRecords());
    return state;
  };
  Object.defineProperty(window, stateFunctionName, { value: getState });

  if (isMainFrame) {
    window.name = '';
    window.localStorage.clear();
    window.sessionStorage.clear();
  }
  // The next page is already loading when these events fire.
  for (const type of ['beforeunload', 'pagehide', 'unload', 'visibilitychange', 'freeze', 'pageswap'])
    window.addEventListener(type, (event) => event.stopImmediatePropagation(), true);
  installGuards(window, (url) => {
    if (isMainFrame) state.navigationUrl = url;
  });

  const trackAccess = (target: object, name: string): void => {
    const descriptor = Object.getOwnPropertyDescriptor(target, name);
    if (!descriptor) return;
    Object.defineProperty(target, name, {
      get() {
        state.hasPersistentState = true;
        return descriptor.get ? descriptor.get.call(this) : descriptor.value;
      },
      set(value: unknown) {
        Object.defineProperty(this, name, { value, writable: true });
      },
    });
  };
  for (const name of ['indexedDB', 'caches', 'sharedStorage', 'webkitRequestFileSystem', 'Worker'])
    trackAccess(window, name);
  for (const name of ['storage', 'storageBuckets']) trackAccess(Navigator.prototype, name);
}

export const INITIALIZATION_SCRIPT = `(${String(installFrameCallbacks)})(window);
(${String(installClockHolds)})(window, ${MAX_CLOCK_HOLD_TASK_COUNT});
(${String(initializePage)})(window, '${STATE_FUNCTION_NAME}', ${String(installPageGuards)});`;

/** Evaluates to a `PageState` in the page's own world. */
export const STATE_EXPRESSION = `${STATE_FUNCTION_NAME}()`;

export interface DomSnapshot {
  /** Null if the DOM exceeds the size limit. */
  html: string | null;
  finalUrl: string;
}

/** Evaluates to a `DomSnapshot`. For an isolated world, whose prototypes the page cannot modify. */
export const SNAPSHOT_EXPRESSION = `{
  const html = (${String(serializeDocument)})(document);
  ({ html: html.length > ${MAX_DOM_LENGTH} ? null : html, finalUrl: location.href });
}`;
