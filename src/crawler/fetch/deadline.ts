import type { HttpResult } from '../ports.ts';

/** Registers `cleanup` to run if the request times out or is aborted. */
export type OnCancel = (cleanup: () => void) => void;

/** Runs `performRequest`. Resolves with a `timeout` failure after `timeoutMs`, and rejects if `signal` aborts. */
export function runWithDeadline(
  signal: AbortSignal,
  timeoutMs: number,
  performRequest: (onCancel: OnCancel) => Promise<HttpResult>,
): Promise<HttpResult> {
  if (signal.aborted) return Promise.reject(signal.reason);
  const { promise, resolve, reject } = Promise.withResolvers<HttpResult>();
  const cleanups: (() => void)[] = [];
  const handleAbort = (): void => {
    reject(signal.reason);
    for (const cleanup of cleanups) cleanup();
  };
  const timer = setTimeout(() => {
    resolve({ failure: { kind: 'timeout', detail: '', code: 'deadline', limit: timeoutMs / 1000 } });
    for (const cleanup of cleanups) cleanup();
  }, timeoutMs);
  signal.addEventListener('abort', handleAbort);
  performRequest((cleanup) => cleanups.push(cleanup)).then(resolve, reject);
  return promise.finally(() => {
    clearTimeout(timer);
    signal.removeEventListener('abort', handleAbort);
  });
}
