import { VIRTUAL_TIME_BUDGET_MS } from '../../../page/render-limits.ts';
import { wrapMethods } from './override.ts';
import { VirtualClock } from './virtual-clock.ts';

/** The clock skips at most this far without confirming that no script is loading. */
const MAX_UNCHECKED_SKIP_MS = 250;
const NETWORK_POLL_INTERVAL_MS = 10;
/** The time for browser tasks that cannot be observed, such as the evaluation of a cached module. */
const FINAL_DELAY_MS = 10;

/** Runs a page's timers in real time while the page is busy, and without delay while it is idle. */
export class EventLoop {
  // Read before the clock replaces them, and before a page can.
  readonly #setTimeout = setTimeout.bind(window);
  readonly #clearTimeout = clearTimeout.bind(window);
  readonly #getRealTime = performance.now.bind(performance);
  readonly #Promise = Promise;
  readonly #taskChannel = new MessageChannel();
  readonly #postTask = this.#taskChannel.port2.postMessage.bind(this.#taskChannel.port2);
  readonly #clock: VirtualClock;
  #pendingCount = 0;
  /** True if the page has started or finished asynchronous work since this flag was reset. */
  #hasActivity = false;
  #wake: (() => void) | undefined;
  #onTask: (() => void) | undefined;

  constructor(startTime: number) {
    this.#clock = new VirtualClock(startTime, () => this.#wake?.());
    this.#taskChannel.port1.onmessage = () => this.#onTask?.();
    this.#observeAsyncApis();
    void this.#trackEvents(window, ['load']);
  }

  /** Counts the page as busy until `promise` settles. */
  async trackPromise<Value>(promise: Promise<Value>): Promise<Value> {
    this.#pendingCount++;
    try {
      return await promise;
    } finally {
      this.#pendingCount--;
      this.#hasActivity = true;
      this.#wake?.();
    }
  }

  /** Resolves when the page is idle and no timer is due within the budget, which excludes the time spent busy. */
  async runUntilIdle(isNetworkIdle: () => Promise<boolean>): Promise<void> {
    const clock = this.#clock;
    let deadlineMs = VIRTUAL_TIME_BUDGET_MS;
    let checkedUntilMs = -1;
    // The real time for which the page has been busy while `busyTimerId` was the next timer.
    let busyMs = 0;
    let busyTimerId = 0;
    for (;;) {
      await this.#yieldToTasks();
      clock.resetNestingLevel();
      const { timerId, dueMs } = clock.findNextTimer();
      const remainingMs = dueMs - clock.elapsedMs;
      if (timerId !== busyTimerId) busyMs = 0;
      busyTimerId = timerId;
      if (remainingMs <= busyMs) {
        busyMs = 0;
        deadlineMs += remainingMs;
        clock.runTimer(timerId);
      } else if (this.#pendingCount > 0 || this.#hasActivity) {
        const startedAt = this.#getRealTime();
        this.#hasActivity = false;
        await (this.#pendingCount > 0 ? this.#waitForChange(remainingMs - busyMs) : this.#yieldToTasks());
        busyMs += this.#getRealTime() - startedAt;
      } else if (dueMs <= Math.min(checkedUntilMs, deadlineMs)) {
        busyMs = 0;
        clock.runTimer(timerId);
      } else {
        const isFinalCheck = dueMs > deadlineMs;
        if (isFinalCheck) await this.#sleep(FINAL_DELAY_MS);
        if (!(await isNetworkIdle())) void this.trackPromise(this.#sleep(NETWORK_POLL_INTERVAL_MS));
        if (this.#pendingCount > 0 || this.#hasActivity || clock.findNextTimer().timerId !== timerId) continue;
        if (isFinalCheck) return;
        checkedUntilMs = dueMs + MAX_UNCHECKED_SKIP_MS;
      }
    }
  }

  #sleep(durationMs: number): Promise<void> {
    return new this.#Promise((resolve) => this.#setTimeout(resolve, durationMs));
  }

  #yieldToTasks(): Promise<void> {
    return new this.#Promise((resolve) => {
      this.#onTask = resolve;
      this.#postTask(null);
    });
  }

  /** Resolves when a timer is added or tracked work ends, or after `timeoutMs`. */
  async #waitForChange(timeoutMs: number): Promise<void> {
    let timerId: number | undefined;
    await new this.#Promise<void>((resolve) => {
      this.#wake = resolve;
      if (timeoutMs !== Infinity) timerId = this.#setTimeout(this.#wake as TimerHandler, timeoutMs);
    });
    this.#clearTimeout(timerId);
  }

  #trackEvents(target: EventTarget, eventTypes: string[]): Promise<unknown> {
    return this.trackPromise(
      new this.#Promise((resolve) => {
        for (const type of eventTypes) target.addEventListener(type, resolve, { once: true });
      }),
    );
  }

  /** Wraps the APIs through which a page continues its work without a timer or a request. */
  #observeAsyncApis(): void {
    const bodyMethods = ['arrayBuffer', 'blob', 'bytes', 'formData', 'json', 'text'];
    const promiseMethods: [target: object | undefined, methodNames: string[]][] = [
      [Response.prototype, bodyMethods],
      [Blob.prototype, bodyMethods],
      [WebAssembly, ['compile', 'compileStreaming', 'instantiate', 'instantiateStreaming']],
      [
        window.SubtleCrypto?.prototype,
        ['decrypt', 'deriveKey', 'digest', 'encrypt', 'generateKey', 'importKey', 'sign'],
      ],
      [window.CacheStorage?.prototype, ['has', 'keys', 'match', 'open']],
      [window.Cache?.prototype, ['keys', 'match', 'put']],
      [window.Scheduler?.prototype, ['postTask', 'yield']],
    ];
    for (const [target, methodNames] of promiseMethods)
      wrapMethods(target, methodNames, (callOriginal, args) => this.trackPromise(callOriginal(args) as Promise<void>));

    const eventMethods: [target: object, methodNames: string[], endEventTypes: string[]][] = [
      [IDBFactory.prototype, ['open', 'deleteDatabase'], ['success', 'error', 'blocked']],
      [IDBDatabase.prototype, ['transaction'], ['complete', 'abort']],
    ];
    for (const [target, methodNames, endEventTypes] of eventMethods) {
      wrapMethods(target, methodNames, (callOriginal, args) => {
        const operation = callOriginal(args) as EventTarget;
        void this.#trackEvents(operation, endEventTypes);
        return operation;
      });
    }

    // React schedules its rendering with messages.
    wrapMethods(MessagePort.prototype, ['postMessage'], (callOriginal, args) => {
      this.#hasActivity = true;
      return callOriginal(args);
    });
    window.addEventListener('message', () => (this.#hasActivity = true));
  }
}
