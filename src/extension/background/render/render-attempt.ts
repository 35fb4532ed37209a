import { isErrorStatus } from '../../../core/http/status-codes.ts';
import { RENDER_TIMEOUT_MS, type RenderInput, type RenderResult } from '../../../crawler/ports.ts';
import {
  getRequestKey,
  type HostCommand,
  type HostMessage,
  type PageEnvironment,
  type PageRequest,
  type StaticResource,
} from '../../messages/render-protocol.ts';
import type { FrameRequestListener } from './frame-requests.ts';
import type { HostFrame } from './host-frame.ts';
import type { PageNetwork } from './page-network.ts';

const WATCHDOG_INTERVAL_MS = 250;
/** The time that a page has after the deadline to return its DOM. */
const SERIALIZATION_TIMEOUT_MS = 2000;
/** If a shared thread is blocked for longer, its pages are rendered again one at a time. */
const SHARED_THREAD_TIMEOUT_MS = 3000;
/** The longest wait for a completed request's Resource Timing entry, which appears when a script has been compiled. */
const TIMING_ENTRY_TIMEOUT_MS = 500;
/** A restart waits for pending requests, which may reveal more URLs, for at most this time. */
const MAX_RESTART_DELAY_MS = 1000;
const RESTART_POLL_INTERVAL_MS = 5;

export interface AttemptOptions {
  url: string;
  input: RenderInput;
  environment: PageEnvironment;
  host: HostFrame;
  network: PageNetwork;
  signal: AbortSignal;
  /** True if no other page shares the thread. */
  isExclusive: boolean;
  canRestart: boolean;
}

interface BrowserRequest {
  /** The URL before redirects, which names the Resource Timing entry. */
  initialUrl: string;
  resource: StaticResource;
  status?: number;
}

/**
 * Runs a page once. Manifest V3 cannot pause a request, so a script that no rule allows yet is blocked. If the policy
 * then approves it, the attempt ends with `restart`.
 */
export class RenderAttempt implements FrameRequestListener {
  readonly #id = crypto.randomUUID();
  readonly #options: AttemptOptions;
  readonly #outcome = Promise.withResolvers<RenderResult | 'restart'>();
  readonly #frameIdentified = Promise.withResolvers<void>();
  readonly #requestsById = new Map<string, BrowserRequest>();
  readonly #loadedUrls = new Set<string>();
  readonly #completionTimesByUrl = new Map<string, number>();
  readonly #requestCounts = new Map<string, number>();
  /** The policy decisions and synchronous requests that are in progress. */
  readonly #pendingTasks = new Set<Promise<unknown>>();
  #initiallyAllowedUrls = new Set<string>();
  #navigationUrl: string | null = null;
  #isRestarting = false;
  #hasEnded = false;
  /** `Infinity` while the attempt waits for the policy before the page starts. */
  #deadline = performance.now() + RENDER_TIMEOUT_MS;

  constructor(options: AttemptOptions) {
    this.#options = options;
  }

  async run(): Promise<RenderResult | 'restart'> {
    const { url, input, host, signal } = this.#options;
    const createdAt = performance.now();
    const watchdogTimer = setInterval(() => this.#checkTimeouts(createdAt), WATCHDOG_INTERVAL_MS);
    const onAbort = (): void => this.#outcome.reject(signal.reason);
    try {
      signal.throwIfAborted();
      signal.addEventListener('abort', onAbort);
      host.session.requestObserver.addListener(this.#id, this);
      host.addListener(this.#id, (message) => this.#handleMessage(message).catch(() => this.#fail('crash')));
      this.#sendCommand({ type: 'create', url, html: input.html, charset: input.charset });
      return await this.#outcome.promise;
    } finally {
      this.#hasEnded = true;
      clearInterval(watchdogTimer);
      signal.removeEventListener('abort', onAbort);
      host.session.requestObserver.removeListener(this.#id);
      host.removeListener(this.#id);
      host.sendCommand(this.#id, { type: 'remove' });
    }
  }

  onFrameIdentified(): void {
    this.#frameIdentified.resolve();
  }

  onRequestStarted(requestId: string, resource: StaticResource): void {
    const initialUrl = this.#requestsById.get(requestId)?.initialUrl ?? resource.url;
    this.#requestsById.set(requestId, { initialUrl, resource });
    void this.#trackTask(this.#options.network.approveResource(resource));
  }

  onStatusReceived(requestId: string, status: number): void {
    const request = this.#requestsById.get(requestId);
    if (request) request.status = status;
  }

  onRequestEnded(requestId: string, error: string | undefined): void {
    const request = this.#requestsById.get(requestId);
    if (!request) return;
    this.#requestsById.delete(requestId);
    const { initialUrl, resource, status = null } = request;
    if (error || isErrorStatus(status)) void this.#trackTask(this.#handleFailedRequest(resource, status, error));
    else this.#completionTimesByUrl.set(initialUrl, performance.now());
  }

  async #handleFailedRequest(resource: StaticResource, status: number | null, error?: string): Promise<void> {
    const { network, canRestart } = this.#options;
    if (!(await network.approveResource(resource))) return;
    const lackedRule = error === 'net::ERR_BLOCKED_BY_CLIENT' && !this.#initiallyAllowedUrls.has(resource.url);
    if (lackedRule && canRestart) this.#scheduleRestart();
    else if (isErrorStatus(status)) network.reportFailure(resource, status);
    else if (error !== 'net::ERR_ABORTED') network.reportFailure(resource, null);
  }

  async #handleMessage(message: HostMessage): Promise<void> {
    const { host, network } = this.#options;
    switch (message.type) {
      case 'created':
        return this.#startPage(message.resources);
      case 'loaded':
        for (const url of message.urls) {
          this.#loadedUrls.add(url);
          // A response from the memory cache has no webRequest event.
          const resource = host.allowedResources.get(url);
          if (resource) void this.#trackTask(network.approveResource(resource));
        }
        return;
      case 'fetch': {
        // A page that lacks a script may report errors or request the wrong data.
        await this.#waitForTasks();
        if (this.#isRestarting || this.#hasEnded) return;
        const value = await network.fetchResponse(message.request, this.#requestCounts);
        return this.#sendCommand({ type: 'reply', callId: message.callId, value });
      }
      case 'sync-request':
        return this.#trackTask(this.#loadSyncResponse(message.request));
      case 'check-network':
        return this.#sendCommand({
          type: 'reply',
          callId: message.callId,
          value: !this.#isRestarting && this.#isNetworkIdle(),
        });
      case 'navigate':
        if (/^https?:/.test(message.url)) this.#navigationUrl ??= new URL(message.url).href;
        return;
      case 'result': {
        const { html, finalUrl, isIdle } = message;
        for (const { resource } of this.#requestsById.values()) network.reportFailure(resource, null);
        if (!this.#isRestarting) this.#outcome.resolve({ html, finalUrl, navigationUrl: this.#navigationUrl, isIdle });
        return;
      }
      case 'failure':
        return this.#fail(message.failure);
    }
  }

  async #startPage(resources: StaticResource[]): Promise<void> {
    const { network, environment } = this.#options;
    await this.#frameIdentified.promise;
    this.#deadline = Infinity;
    await Promise.all(resources.map((resource) => network.approveResource(resource)));
    await network.waitForSharedResources();
    this.#initiallyAllowedUrls = new Set(network.allowedUrls);
    this.#deadline = performance.now() + RENDER_TIMEOUT_MS;
    this.#sendCommand({ type: 'start', environment });
  }

  async #loadSyncResponse(request: PageRequest): Promise<void> {
    const { network, canRestart } = this.#options;
    if (!canRestart) return;
    network.syncResponses[getRequestKey(request)] = await network.fetchResponse(request, new Map());
    this.#scheduleRestart();
  }

  async #trackTask(task: Promise<unknown>): Promise<void> {
    this.#pendingTasks.add(task);
    await task.finally(() => this.#pendingTasks.delete(task));
  }

  async #waitForTasks(): Promise<void> {
    while (this.#pendingTasks.size > 0) await Promise.allSettled(this.#pendingTasks);
  }

  #isNetworkIdle(): boolean {
    const now = performance.now();
    for (const [url, completedAt] of this.#completionTimesByUrl)
      if (this.#loadedUrls.has(url) || now - completedAt > TIMING_ENTRY_TIMEOUT_MS)
        this.#completionTimesByUrl.delete(url);
    return this.#requestsById.size + this.#pendingTasks.size + this.#completionTimesByUrl.size === 0;
  }

  #scheduleRestart(): void {
    if (this.#isRestarting) return;
    this.#isRestarting = true;
    const restartAt = performance.now() + MAX_RESTART_DELAY_MS;
    const timer = setInterval(() => {
      if (!this.#isNetworkIdle() && performance.now() < restartAt) return;
      clearInterval(timer);
      this.#outcome.resolve('restart');
    }, RESTART_POLL_INTERVAL_MS);
  }

  #checkTimeouts(createdAt: number): void {
    const { host, isExclusive } = this.#options;
    const now = performance.now();
    const isThreadBlocked = now - Math.max(createdAt, host.lastMessageAt) > SHARED_THREAD_TIMEOUT_MS;
    if (now > this.#deadline + SERIALIZATION_TIMEOUT_MS || (isThreadBlocked && !isExclusive)) this.#fail('timeout');
    else if (now > this.#deadline) this.#sendCommand({ type: 'finish' });
  }

  #fail(failure: 'timeout' | 'crash' | 'limit'): void {
    this.#outcome.resolve({ failure });
  }

  #sendCommand(command: HostCommand): void {
    if (!this.#hasEnded) this.#options.host.sendCommand(this.#id, command);
  }
}
