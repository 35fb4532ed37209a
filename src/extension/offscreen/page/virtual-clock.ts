import { overrideProperties } from './override.ts';

/** Browsers clamp the delay of timers that are nested more deeply (HTML, "timer initialization steps"). */
const MAX_UNCLAMPED_NESTING = 5;
const CLAMPED_DELAY_MS = 4;
/** Each reading advances the clock, so that a loop that waits for a time ends. */
const READING_COST_MS = 0.002;

interface Timer {
  callback: () => void;
  delayMs: number;
  dueMs: number;
  nestingLevel: number;
  isRepeating: boolean;
}

/**
 * Replaces the page's timers, `Date` and `performance.now`. The time does not depend on the real time, so a URL that
 * contains it is the same in every attempt.
 */
export class VirtualClock {
  readonly #timers = new Map<number, Timer>();
  readonly #onTimerAdded: () => void;
  #lastTimerId = 0;
  #nestingLevel = 0;
  #readingCount = 0;
  /** The due time of the last timer that ran, relative to the start of the page. */
  elapsedMs = 0;

  constructor(startTime: number, onTimerAdded: () => void) {
    this.#onTimerAdded = onTimerAdded;
    const readElapsedMs = (): number => this.elapsedMs + ++this.#readingCount * READING_COST_MS;
    const now = (): number => Math.floor(startTime + readElapsedMs());
    const clearTimer = (timerId: unknown): void => void this.#timers.delete(Number(timerId));
    const VirtualDate = new Proxy(Date, {
      apply: (NativeDate) => new NativeDate(now()).toString(),
      construct: (NativeDate, args, newTarget) =>
        Reflect.construct(NativeDate, args.length > 0 ? args : [now()], newTarget),
    });
    overrideProperties(Date, { now });
    overrideProperties(Date.prototype, { constructor: VirtualDate });
    overrideProperties(Performance.prototype, { now: readElapsedMs });
    Object.assign(window, {
      Date: VirtualDate,
      setTimeout: this.#createTimerFunction(false),
      setInterval: this.#createTimerFunction(true),
      clearTimeout: clearTimer,
      clearInterval: clearTimer,
    });
  }

  /** Returns the id and due time of the timer that runs next. The due time is `Infinity` if there is none. */
  findNextTimer(): { timerId: number; dueMs: number } {
    let next = { timerId: 0, dueMs: Infinity };
    for (const [timerId, { dueMs }] of this.#timers) if (dueMs < next.dueMs) next = { timerId, dueMs };
    return next;
  }

  /** Advances the clock to the due time of `timerId`, and runs that timer. */
  runTimer(timerId: number): void {
    const timer = this.#timers.get(timerId)!;
    this.elapsedMs = timer.dueMs;
    this.#nestingLevel = timer.nestingLevel;
    this.#timers.delete(timerId);
    if (timer.isRepeating) this.#scheduleTimer(timerId, timer.callback, timer.delayMs, true);
    try {
      timer.callback();
    } catch (error) {
      reportError(error);
    }
  }

  /** Call after the microtasks of a timer have run, because timers that they add are nested in it. */
  resetNestingLevel(): void {
    this.#nestingLevel = 0;
  }

  #scheduleTimer(timerId: number, callback: () => void, delayMs: number, isRepeating: boolean): void {
    const nestingLevel = this.#nestingLevel + 1;
    const dueMs = this.elapsedMs + Math.max(delayMs, nestingLevel > MAX_UNCLAMPED_NESTING ? CLAMPED_DELAY_MS : 0);
    this.#timers.set(timerId, { callback, delayMs, dueMs, nestingLevel, isRepeating });
  }

  #createTimerFunction(isRepeating: boolean): (handler: unknown, delayMs?: number, ...args: unknown[]) => number {
    return (handler, delayMs = 0, ...args) => {
      const callback = (): void =>
        // oxlint-disable-next-line no-eval
        typeof handler === 'function' ? handler.apply(window, args) : window.eval(handler as string);
      this.#scheduleTimer(++this.#lastTimerId, callback, delayMs | 0, isRepeating);
      this.#onTimerAdded();
      return this.#lastTimerId;
    };
  }
}
