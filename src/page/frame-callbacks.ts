/**
 * Makes a document that is never painted behave like a visible one. Replaces the APIs that the browser calls once a
 * frame with implementations on `window.setTimeout`, so that they follow a virtual clock. Must run in the page's own
 * world before any page script.
 *
 * The function is injected as source text, so it must not reference other bindings of this module.
 */
export function installFrameCallbacks(window: Window & typeof globalThis): void {
  const FRAME_INTERVAL_MS = 16;
  const OBSERVER_INTERVAL_MS = 200;
  // oxlint-disable-next-line typescript/unbound-method
  const { setTimeout, clearTimeout, reportError, performance, Document, DOMRect, Element } = window;

  /** Calls `measure` for each target in the next frame and then periodically, and passes its entries to `callback`. */
  abstract class PollingObserver<Entry> {
    /** The value last reported for each target. */
    #states = new Map<Element, string>();
    #callback: (entries: Entry[], observer: unknown) => void;
    #timerId: number | undefined;
    #isFramePending = false;

    constructor(callback: (entries: Entry[], observer: unknown) => void) {
      this.#callback = callback;
    }

    protected abstract measure(target: Element): { state: string; entry: Entry };

    observe(target: Element): void {
      if (this.#states.has(target)) return;
      this.#states.set(target, '');
      if (this.#isFramePending) return;
      this.#isFramePending = true;
      clearTimeout(this.#timerId);
      this.#timerId = setTimeout(() => this.#poll(), FRAME_INTERVAL_MS);
    }

    unobserve(target: Element): void {
      this.#states.delete(target);
    }

    disconnect(): void {
      this.#states.clear();
    }

    takeRecords(): Entry[] {
      return [];
    }

    #poll(): void {
      this.#isFramePending = false;
      if (this.#states.size === 0) return;
      this.#timerId = setTimeout(() => this.#poll(), OBSERVER_INTERVAL_MS);
      const entries: Entry[] = [];
      for (const [target, previousState] of this.#states) {
        if (!(target instanceof Element)) continue;
        const { state, entry } = this.measure(target);
        this.#states.set(target, state);
        if (state !== previousState) entries.push(entry);
      }
      if (entries.length > 0) this.#callback.call(this, entries, this);
    }
  }

  class IntersectionObserver extends PollingObserver<IntersectionObserverEntry> {
    root: Element | Document | null;
    rootMargin: string;
    thresholds: number[];

    constructor(callback: () => void, options?: IntersectionObserverInit) {
      super(callback);
      this.root = options?.root ?? null;
      this.rootMargin = options?.rootMargin || '0px';
      this.thresholds = [options?.threshold ?? 0].flat();
    }

    #getRootBounds(): DOMRect {
      const { x, y, width, height } =
        this.root instanceof Element
          ? this.root.getBoundingClientRect()
          : new DOMRect(0, 0, window.innerWidth, window.innerHeight);
      const [top = '0', right = top, bottom = top, left = right] = this.rootMargin.trim().split(/\s+/);
      const toPixels = (margin: string, size: number): number =>
        Number.parseFloat(margin) * (margin.endsWith('%') ? size / 100 : 1);
      const [leftPx, topPx] = [toPixels(left, width), toPixels(top, height)];
      return new DOMRect(
        x - leftPx,
        y - topPx,
        width + leftPx + toPixels(right, width),
        height + topPx + toPixels(bottom, height),
      );
    }

    protected override measure(target: Element): { state: string; entry: IntersectionObserverEntry } {
      const rootBounds = this.#getRootBounds();
      const bounds = target.getBoundingClientRect();
      const [x, y] = [Math.max(bounds.left, rootBounds.left), Math.max(bounds.top, rootBounds.top)];
      const width = Math.min(bounds.right, rootBounds.right) - x;
      const height = Math.min(bounds.bottom, rootBounds.bottom) - y;
      const hasOverlap = width >= 0 && height >= 0 && target.getClientRects().length > 0;
      const area = bounds.width * bounds.height;
      const intersectionRatio = hasOverlap ? (area > 0 ? (width * height) / area : 1) : 0;
      const thresholdCount = hasOverlap ? this.thresholds.filter((value) => value <= intersectionRatio).length : 0;
      const entry = {
        target,
        time: performance.now(),
        rootBounds,
        boundingClientRect: bounds,
        intersectionRect: hasOverlap ? new DOMRect(x, y, width, height) : new DOMRect(),
        intersectionRatio,
        isIntersecting: thresholdCount > 0,
      };
      return { state: String(thresholdCount), entry };
    }
  }

  class ResizeObserver extends PollingObserver<ResizeObserverEntry> {
    protected override measure(target: Element): { state: string; entry: ResizeObserverEntry } {
      const { width, height } = target.getBoundingClientRect();
      const style = window.getComputedStyle(target);
      const [left = 0, right = 0, top = 0, bottom = 0] = ['left', 'right', 'top', 'bottom'].map(
        (side) => Number.parseFloat(style.getPropertyValue(`padding-${side}`)) || 0,
      );
      const contentRect = new DOMRect(
        left,
        top,
        Math.max(0, target.clientWidth - left - right),
        Math.max(0, target.clientHeight - top - bottom),
      );
      const contentBoxSize = [{ inlineSize: contentRect.width, blockSize: contentRect.height }];
      const entry = {
        target,
        contentRect,
        contentBoxSize,
        devicePixelContentBoxSize: contentBoxSize,
        borderBoxSize: [{ inlineSize: width, blockSize: height }],
      };
      return { state: `${width}x${height}`, entry };
    }
  }

  const frameCallbacks = new Map<number, FrameRequestCallback>();
  let lastCallbackId = 0;
  let isFrameScheduled = false;

  function runFrameCallbacks(): void {
    isFrameScheduled = false;
    const time = performance.now();
    const maxCallbackId = lastCallbackId;
    for (const [id, callback] of frameCallbacks) {
      if (id > maxCallbackId) break;
      frameCallbacks.delete(id);
      try {
        callback(time);
      } catch (error) {
        reportError(error);
      }
    }
  }

  function requestAnimationFrame(callback: FrameRequestCallback): number {
    if (!isFrameScheduled) setTimeout(runFrameCallbacks, FRAME_INTERVAL_MS);
    isFrameScheduled = true;
    frameCallbacks.set(++lastCallbackId, callback);
    return lastCallbackId;
  }

  /** Skips the transition, as a browser does in a hidden document, but runs its update. */
  function startViewTransition(options?: ViewTransitionUpdateCallback | StartViewTransitionOptions): object {
    const done = Promise.resolve().then(typeof options === 'function' ? options : options?.update);
    return { updateCallbackDone: done, ready: done, finished: done, types: new Set(), skipTransition: () => {} };
  }

  // oxlint-disable-next-line typescript/unbound-method
  const startAnimation = Element.prototype.animate;
  function animate(this: Element, ...args: Parameters<Element['animate']>): Animation {
    const animation = startAnimation.apply(this, args);
    const durationMs = Number(animation.effect?.getComputedTiming().endTime);
    const finishAnimation = (): void => {
      if (animation.playState === 'idle' || animation.playState === 'paused' || animation.playbackRate === 0) return;
      animation.finish();
      animation.dispatchEvent(new Event('finish'));
    };
    if (Number.isFinite(durationMs)) setTimeout(finishAnimation, durationMs);
    return animation;
  }

  Object.assign(Document.prototype, { startViewTransition });
  Object.assign(Element.prototype, { animate });
  Object.assign(window, {
    IntersectionObserver,
    ResizeObserver,
    requestAnimationFrame,
    cancelAnimationFrame: (id: number) => void frameCallbacks.delete(id),
    requestIdleCallback: (callback: IdleRequestCallback) =>
      setTimeout(() => callback({ didTimeout: false, timeRemaining: () => 50 }), FRAME_INTERVAL_MS),
    cancelIdleCallback: (id: number) => clearTimeout(id),
  });
  Object.defineProperties(Document.prototype, {
    hidden: { get: () => false },
    visibilityState: { get: () => 'visible' },
  });
}
