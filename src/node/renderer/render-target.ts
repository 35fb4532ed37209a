import { addAbortListener } from 'node:events';
import type { Protocol } from 'puppeteer-core';
import { type CDPSession, CDPSessionEvent } from 'puppeteer-core/internal/api/CDPSession.js';
import type { Connection } from 'puppeteer-core/internal/cdp/Connection.js';
import * as v from 'valibot';
import { getOrigin } from '../../core/url/http-url.ts';
import { RENDER_TIMEOUT_MS, type RenderInput, type RenderOptions, type RenderResult } from '../../crawler/ports.ts';
import { VIEWPORT, VIRTUAL_TIME_BUDGET_MS } from '../../page/render-limits.ts';
import { CachedResources } from './cached-resources.ts';
import {
  createDocumentFulfillment,
  type Fulfillment,
  getResourceFulfillment,
  NO_CONTENT,
} from './intercept-request.ts';
import {
  MAX_CLOCK_HOLD_TASK_COUNT,
  type DomSnapshot,
  INITIALIZATION_SCRIPT,
  PAGE_STATE_SCHEMA,
  type PageState,
  SNAPSHOT_EXPRESSION,
  STATE_EXPRESSION,
} from './page-scripts.ts';

/** The time before the deadline at which timers stop waiting for pending requests. */
const TIMER_FLUSH_MS = 1000;
/** The time after the deadline within which a busy page must return its DOM. */
const SNAPSHOT_TIMEOUT_MS = 1000;
/** The time within which the previous document of a reused target must give way to the next. */
const COMMIT_TIMEOUT_MS = 3000;
/** Bounds the memory that a renderer process accumulates, and the drift of its virtual clock. */
const MAX_RENDER_COUNT = 100;

const ignoreError = (): void => {};

interface TargetIds {
  targetId: string;
  browserContextId: string;
}

interface ActiveRender {
  input: RenderInput;
  options: RenderOptions;
  isDocumentSent: boolean;
  endWaiting(isIdle: boolean): void;
  fail(failure: 'timeout' | 'crash'): void;
}

/** A page in its own browser context and process. It renders one document at a time. */
export class RenderTarget {
  /** False once the target must be closed instead of rendering another document. */
  isReusable = true;
  #connection: Connection;
  #session: CDPSession;
  #ids: TargetIds;
  #activeRender: ActiveRender | null = null;
  #cachedResources = new CachedResources();
  #renderCount = 0;
  #documentUrl = '';
  #userAgentOverride = '';

  private constructor(connection: Connection, session: CDPSession, ids: TargetIds) {
    this.#connection = connection;
    this.#session = session;
    this.#ids = ids;
    session.on('Fetch.requestPaused', (event) => this.#handleRequest(event));
    session.on('Emulation.virtualTimeBudgetExpired', () => this.#activeRender?.endWaiting(true));
    session.on('Inspector.targetCrashed', () => this.#handleCrash());
    session.on(CDPSessionEvent.Disconnected, () => this.#handleCrash());
  }

  static async create(connection: Connection): Promise<RenderTarget> {
    const { browserContextId } = await connection.send('Target.createBrowserContext');
    // A hidden target has no window or tab and is never painted.
    const { targetId } = await connection.send('Target.createTarget', {
      url: 'about:blank',
      browserContextId,
      hidden: true,
      background: true,
    });
    const { sessionId } = await connection.send('Target.attachToTarget', { targetId, flatten: true });
    const session = connection.session(sessionId)!;
    const target = new RenderTarget(connection, session, { targetId, browserContextId });
    await Promise.all([
      session.send('Fetch.enable'),
      session.send('Page.enable'),
      session.send('Page.addScriptToEvaluateOnNewDocument', { source: INITIALIZATION_SCRIPT }),
      session.send('Emulation.setDeviceMetricsOverride', { ...VIEWPORT, deviceScaleFactor: 1, mobile: false }),
      session.send('Emulation.setVirtualTimePolicy', { policy: 'pause' }),
    ]);
    return target;
  }

  /**
   * Returns true if `url` loads as a new document in the current process. A navigation to the current URL would keep
   * the history state, or only scroll.
   */
  canReuseFor(url: string): boolean {
    return (
      this.isReusable &&
      getOrigin(url) === getOrigin(this.#documentUrl) &&
      url.split('#')[0] !== this.#documentUrl.split('#')[0]
    );
  }

  #handleCrash(): void {
    this.isReusable = false;
    this.#activeRender?.fail('crash');
  }

  /** Ends the target's process and deletes its storage. Disposing of a context does not close its hidden targets. */
  close(): void {
    const { targetId, browserContextId } = this.#ids;
    this.#connection
      .send('Target.closeTarget', { targetId })
      .finally(() => this.#connection.send('Target.disposeBrowserContext', { browserContextId }))
      .catch(ignoreError);
  }

  /**
   * Returns null if a new target must render the document: this one failed before the scripts ran, or used a cached
   * resource that is no longer valid. Rejects only if `options.signal` aborts.
   */
  async render(url: string, input: RenderInput, options: RenderOptions): Promise<RenderResult | null> {
    options.signal.throwIfAborted();
    const waiting = Promise.withResolvers<boolean>();
    const outcome = Promise.withResolvers<RenderResult | null>();
    let isCommitted = false;
    const fail: ActiveRender['fail'] = (failure) => outcome.resolve(isCommitted ? { failure } : null);
    this.#activeRender = { input, options, isDocumentSent: false, endWaiting: waiting.resolve, fail };
    this.isReusable = false;

    let isOverdue = false;
    using commitTimer = this.#renderCount > 0 ? setTimeout(fail, COMMIT_TIMEOUT_MS, 'timeout') : undefined;
    using _flushTimer = setTimeout(() => {
      isOverdue = true;
      // The low task count lets timers run in a page that loops on messages.
      this.#session
        .send('Emulation.setVirtualTimePolicy', { policy: 'advance', maxVirtualTimeTaskStarvationCount: 100 })
        .catch(ignoreError);
    }, RENDER_TIMEOUT_MS - TIMER_FLUSH_MS);
    using _deadlineTimer = setTimeout(waiting.resolve, RENDER_TIMEOUT_MS, false);
    using snapshotTimer = setTimeout(fail, RENDER_TIMEOUT_MS + SNAPSHOT_TIMEOUT_MS, 'timeout');
    using _abortListener = addAbortListener(options.signal, () => outcome.reject(options.signal.reason));

    const runPage = async (): Promise<RenderResult | null> => {
      await this.#setUserAgent(options.getOriginHeaders(getOrigin(url))['user-agent'] ?? '');
      const frameId = await this.#navigate(url);
      isCommitted = true;
      clearTimeout(commitTimer);
      await this.#session.send('Emulation.setVirtualTimePolicy', {
        policy: 'pauseIfNetworkFetchesPending',
        budget: VIRTUAL_TIME_BUDGET_MS,
        maxVirtualTimeTaskStarvationCount: MAX_CLOCK_HOLD_TASK_COUNT,
      });
      const isIdle = (await waiting.promise) && !isOverdue;
      const [{ html, finalUrl }, { navigationUrl, hasPersistentState, resourceUrls }] = await this.#readPage(frameId);
      if (html === null) return { failure: 'limit' };
      clearTimeout(snapshotTimer);
      if (!(await this.#cachedResources.revalidateUrls(resourceUrls, options))) return null;
      this.#documentUrl = finalUrl;
      this.isReusable = isIdle && !hasPersistentState && ++this.#renderCount < MAX_RENDER_COUNT;
      return { html, finalUrl, navigationUrl, isIdle };
    };
    runPage().then(outcome.resolve, () => fail('crash'));
    try {
      return await outcome.promise;
    } finally {
      this.#activeRender = null;
    }
  }

  /** Sets `navigator.userAgent`. An empty `userAgent` restores Crawlsight's own. */
  async #setUserAgent(userAgent: string): Promise<void> {
    if (userAgent !== this.#userAgentOverride)
      await this.#session.send('Emulation.setUserAgentOverride', { userAgent });
    this.#userAgentOverride = userAgent;
  }

  /** Commits the document and returns its frame's id. The clock is paused, so the previous document runs no timers. */
  async #navigate(url: string): Promise<string> {
    if (this.#renderCount > 0)
      await this.#connection.send('Storage.clearCookies', { browserContextId: this.#ids.browserContextId });
    // `Page.navigate` returns before the previous document has unloaded.
    const committed = new Promise((resolve) => this.#session.once('Page.frameNavigated', resolve));
    const { frameId, errorText } = await this.#session.send('Page.navigate', { url });
    if (errorText) throw new Error(`Page.navigate failed with ${errorText}.`);
    await committed;
    return frameId;
  }

  async #evaluate<Value>(expression: string, contextId?: number): Promise<Value> {
    const { result, exceptionDetails } = await this.#session.send('Runtime.evaluate', {
      expression,
      contextId,
      returnByValue: true,
    });
    if (exceptionDetails) throw new Error(exceptionDetails.exception?.description);
    return result.value;
  }

  async #readPage(frameId: string): Promise<[DomSnapshot, PageState]> {
    const { executionContextId } = await this.#session.send('Page.createIsolatedWorld', {
      frameId,
      worldName: 'crawlsight',
    });
    return Promise.all([
      this.#evaluate<DomSnapshot>(SNAPSHOT_EXPRESSION, executionContextId),
      this.#evaluate(STATE_EXPRESSION).then((state) => v.parse(PAGE_STATE_SCHEMA, state)),
    ]);
  }

  async #getFulfillment(event: Protocol.Fetch.RequestPausedEvent): Promise<Fulfillment | null> {
    const render = this.#activeRender;
    if (event.resourceType === 'Document') {
      if (!render || render.isDocumentSent) return NO_CONTENT;
      render.isDocumentSent = true;
      return createDocumentFulfillment(render.input);
    }
    if (!render?.isDocumentSent) return null;
    return getResourceFulfillment(event, render.input, (request) =>
      this.#cachedResources.loadResource(request, render.options),
    );
  }

  async #handleRequest(event: Protocol.Fetch.RequestPausedEvent): Promise<void> {
    const { requestId } = event;
    const fulfillment = await this.#getFulfillment(event);
    const failRequest = (): Promise<void> =>
      this.#session.send('Fetch.failRequest', { requestId, errorReason: 'BlockedByClient' });
    try {
      await (fulfillment
        ? this.#session.send('Fetch.fulfillRequest', { requestId, ...fulfillment }).catch(failRequest)
        : failRequest());
    } catch {
      // The page has cancelled the request, or the target has closed.
    }
  }
}
