import browser from 'webextension-polyfill';

/**
 * The browser terminates a background script after 30 s without an extension API call. `fetch` does not reset that
 * timer.
 */
const HEARTBEAT_INTERVAL_MS = 20_000;

/** Keeps the background running until the returned function is called. */
export function acquireKeepAlive(): () => void {
  const timer = setInterval(() => void browser.runtime.getPlatformInfo(), HEARTBEAT_INTERVAL_MS);
  return () => clearInterval(timer);
}

/**
 * Returns a function that keeps the background script alive for `durationMs` from now, replacing any previous deadline.
 */
export function createKeepAliveTimer(): (durationMs: number) => void {
  let releaseKeepAlive: (() => void) | undefined;
  let timer: ReturnType<typeof setTimeout> | undefined;
  return (durationMs) => {
    releaseKeepAlive ??= acquireKeepAlive();
    clearTimeout(timer);
    timer = setTimeout(() => {
      releaseKeepAlive?.();
      releaseKeepAlive = undefined;
    }, durationMs);
  };
}
