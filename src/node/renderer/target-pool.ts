import { addAbortListener } from 'node:events';
import type { RenderInput, RenderOptions, RenderResult } from '../../crawler/ports.ts';
import { Semaphore } from '../../crawler/render/semaphore.ts';
import { findDownloadedBrowser } from '../browser/downloaded-browser.ts';
import { findBrowser, INSTALL_HINT } from '../browser/find-browser.ts';
import { BROWSER_TIMEOUT_MS, type HeadlessBrowser, startHeadlessBrowser } from './headless-browser.ts';
import { RenderTarget } from './render-target.ts';

export interface PoolOptions {
  /** Called at most once, with a line that says why no page can be rendered and how to get a browser. */
  onUnavailable(message: string): void;
}

/** A render is repeated once if its target or the browser failed, which another page may have caused. */
const MAX_ATTEMPT_COUNT = 2;

async function startInstalledBrowser(signal: AbortSignal): Promise<HeadlessBrowser> {
  const executablePath = findBrowser() ?? (await findDownloadedBrowser());
  if (!executablePath) throw new Error(`No browser was found. ${INSTALL_HINT}`);
  return startHeadlessBrowser(executablePath, signal).catch((cause: Error) => {
    throw new Error(`Could not start ${executablePath}: ${cause.message}. ${INSTALL_HINT}`, { cause });
  });
}

/** Settles like `promise`, or rejects with `signal.reason` as soon as `signal` aborts. */
async function raceWithAbort<Value>(promise: Promise<Value>, signal: AbortSignal): Promise<Value> {
  const aborted = Promise.withResolvers<never>();
  using _listener = addAbortListener(signal, () => aborted.reject(signal.reason));
  return await Promise.race([promise, aborted.promise]);
}

/** Distributes renders over the targets of one browser, and restarts the browser if it exits. */
export class TargetPool {
  #options: PoolOptions;
  #maxTargetCount: number;
  #activeCount = 0;
  #semaphore: Semaphore;
  #idleTargets: RenderTarget[] = [];
  /** Resolves to null if no browser can be started. */
  #browser: Promise<HeadlessBrowser | null> | undefined;
  #closeController = new AbortController();

  constructor(maxTargetCount: number, options: PoolOptions) {
    this.#maxTargetCount = maxTargetCount;
    this.#semaphore = new Semaphore(maxTargetCount);
    this.#options = options;
  }

  render(url: string, input: RenderInput, options: RenderOptions): Promise<RenderResult> {
    const result = this.#semaphore.runTask(() => {
      options.signal.throwIfAborted();
      this.#activeCount++;
      return this.#renderWithRetry(url, input, options).finally(() => this.#activeCount--);
    });
    return raceWithAbort(result, options.signal);
  }

  async close(): Promise<void> {
    this.#closeController.abort();
    await (await this.#browser)?.close();
  }

  async #getBrowser(): Promise<HeadlessBrowser | null> {
    const { signal } = this.#closeController;
    const previousStart = this.#browser;
    const browser = await previousStart;
    if (browser === null || signal.aborted) return null;
    if (browser?.isConnected()) return browser;
    // A concurrent render may have started the next browser.
    if (this.#browser === previousStart) {
      this.#browser = Promise.resolve(browser?.close())
        .then(() => startInstalledBrowser(signal))
        .catch(({ message }: Error) => {
          if (!signal.aborted) this.#options.onUnavailable(`JavaScript is not rendered. ${message}`);
          return null;
        });
    }
    return this.#browser!;
  }

  /** Removes and returns an idle target for `url`. Otherwise closes one, to make room for a new target. */
  #takeIdleTarget(url: string): RenderTarget | undefined {
    const index = this.#idleTargets.findLastIndex((target) => target.canReuseFor(url));
    if (index >= 0) return this.#idleTargets.splice(index, 1)[0];
    if (this.#idleTargets.length + this.#activeCount > this.#maxTargetCount) this.#idleTargets.shift()?.close();
    return undefined;
  }

  async #renderWithRetry(url: string, input: RenderInput, options: RenderOptions): Promise<RenderResult> {
    for (let attemptIndex = 0; attemptIndex < MAX_ATTEMPT_COUNT; attemptIndex++) {
      const browser = await this.#getBrowser();
      if (!browser) return { failure: 'unavailable' };
      const target = (attemptIndex === 0 ? this.#takeIdleTarget(url) : undefined) ?? (await createTarget(browser));
      if (!target) continue;
      try {
        const result = await target.render(url, input, options);
        if (result && ('html' in result || browser.isConnected())) return result;
      } finally {
        if (target.isReusable) this.#idleTargets.push(target);
        else target.close();
      }
    }
    return { failure: 'crash' };
  }
}

/** Returns null, after closing `browser`, if the browser fails or does not respond. */
async function createTarget(browser: HeadlessBrowser): Promise<RenderTarget | null> {
  try {
    return await raceWithAbort(RenderTarget.create(browser.connection), AbortSignal.timeout(BROWSER_TIMEOUT_MS));
  } catch {
    await browser.close();
    return null;
  }
}
