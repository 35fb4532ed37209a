import browser, { type Runtime } from 'webextension-polyfill';
import { getRegistrableDomain } from '../../../core/url/domain.ts';
import type { Renderer, RenderInput, RenderOptions, RenderResult } from '../../../crawler/ports.ts';
import { HostFrame } from './host-frame.ts';
import { type RenderJob, renderPage } from './render-page.ts';
import { discardSession, RENDERED_URL_PATTERNS, RenderSession } from './render-session.ts';

const MAX_CONCURRENT_RENDERS = 6;
/** A session is replaced at any of these limits, which bound its memory, processes and rules. */
const MAX_SESSION_RENDERS = 500;
const MAX_SESSION_HOSTS = 8;
const MAX_SESSION_RULES = 2500;
/** Shorter than the worker's idle timeout. */
const SESSION_IDLE_TIMEOUT_MS = 20_000;

interface QueuedJob extends RenderJob {
  result: PromiseWithResolvers<RenderResult>;
}

/** A session and the jobs that it has been given. */
class SessionState {
  readonly session = new RenderSession();
  readonly hostsByOrigin = new Map<string, HostFrame>();
  /** The origins of one site share a process, its memory cache and their rules, so they must belong to one run. */
  readonly runKeysBySite = new Map<string, RenderOptions['runKey']>();
  renderCount = 0;
  /** True if the session must accept no more jobs. */
  isRetired = false;

  canAcceptJob({ url, options, isExclusive }: RenderJob): boolean {
    const site = getRegistrableDomain(url);
    if (this.isRetired || (isExclusive && this.renderCount > 0)) return false;
    if (this.runKeysBySite.has(site) && this.runKeysBySite.get(site) !== options.runKey) return false;
    if (this.renderCount >= MAX_SESSION_RENDERS || this.session.rules.ruleCount >= MAX_SESSION_RULES) return false;
    return this.hostsByOrigin.size < MAX_SESSION_HOSTS || this.hostsByOrigin.has(new URL(url).origin);
  }

  async runJob(job: RenderJob): Promise<RenderResult | 'retry-alone'> {
    const { url, options, isExclusive } = job;
    this.renderCount++;
    this.isRetired ||= isExclusive;
    this.runKeysBySite.set(getRegistrableDomain(url), options.runKey);
    const host = this.hostsByOrigin.getOrInsertComputed(
      new URL(url).origin,
      () => new HostFrame(this.session, url, options),
    );
    const result = await renderPage(job, host);
    this.isRetired ||= result === 'retry-alone';
    return result;
  }
}

/** Renders pages in credentialless frames of an offscreen document. Create it once, at the top level of the worker. */
export class OffscreenRenderer implements Renderer {
  #queue: QueuedJob[] = [];
  #state: SessionState | null = null;
  #activeCount = 0;
  /** True while a session closes, which at first is that of a terminated worker. */
  #isClosing = false;
  #idleTimer: ReturnType<typeof setTimeout> | undefined;

  constructor() {
    void this.#closeSession();
    // Rules do not apply to hosts without permission, so running pages must stop.
    browser.permissions.onRemoved.addListener(() => void this.#closeSession());
  }

  /** Returns true if `port` belongs to the renderer. */
  acceptPort(port: Runtime.Port): boolean {
    return this.#state?.session.acceptPort(port) ?? false;
  }

  render(url: string, input: RenderInput, options: RenderOptions): Promise<RenderResult> {
    const { signal } = options;
    const job: QueuedJob = { url, input, options, isExclusive: false, result: Promise.withResolvers() };
    const onAbort = (): void => {
      this.#queue = this.#queue.filter((queuedJob) => queuedJob !== job);
      job.result.reject(signal.reason);
    };
    signal.addEventListener('abort', onAbort);
    void this.#enqueueJob(job);
    return job.result.promise.finally(() => signal.removeEventListener('abort', onAbort));
  }

  async #enqueueJob(job: QueuedJob): Promise<void> {
    const { signal } = job.options;
    const canBlockAllHosts = await browser.permissions.contains({ origins: RENDERED_URL_PATTERNS });
    if (signal.aborted) job.result.reject(signal.reason);
    else if (!canBlockAllHosts) job.result.resolve({ failure: 'unavailable' });
    else if (job.isExclusive) this.#queue.unshift(job);
    else this.#queue.push(job);
    this.#startJobs();
  }

  #startJobs(): void {
    clearTimeout(this.#idleTimer);
    if (this.#isClosing) return;
    while (this.#queue.length > 0 && this.#activeCount < MAX_CONCURRENT_RENDERS) {
      const state = (this.#state ??= new SessionState());
      if (!state.canAcceptJob(this.#queue[0]!)) break;
      void this.#runJob(this.#queue.shift()!, state);
    }
    if (this.#activeCount > 0 || !this.#state) return;
    if (this.#queue.length > 0 || this.#state.isRetired) void this.#closeSession();
    else this.#idleTimer = setTimeout(() => void this.#closeSession(), SESSION_IDLE_TIMEOUT_MS);
  }

  async #runJob(job: QueuedJob, state: SessionState): Promise<void> {
    this.#activeCount++;
    try {
      const result = await state.runJob(job);
      if (result === 'retry-alone') await this.#enqueueJob(Object.assign(job, { isExclusive: true }));
      else job.result.resolve(result);
    } catch (error) {
      // An aborted page may still block its thread.
      state.isRetired = true;
      job.result.reject(error);
    }
    this.#activeCount--;
    this.#startJobs();
  }

  async #closeSession(): Promise<void> {
    if (this.#isClosing) return;
    this.#isClosing = true;
    try {
      await (this.#state?.session.close() ?? discardSession());
    } finally {
      this.#state = null;
      this.#isClosing = false;
      this.#startJobs();
    }
  }
}
