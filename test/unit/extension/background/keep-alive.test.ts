import { afterEach, expect, test, vi } from 'vitest';
import { createKeepAliveTimer } from '../../../../src/extension/background/keep-alive.ts';

const getPlatformInfo = vi.hoisted(() => vi.fn());
vi.mock('webextension-polyfill', () => ({ default: { runtime: { getPlatformInfo } } }));
afterEach(() => vi.useRealTimers());

test('keeps the background script alive until the latest deadline, then clears its timers', () => {
  vi.useFakeTimers();
  const extendKeepAlive = createKeepAliveTimer();
  extendKeepAlive(50_000);
  vi.advanceTimersByTime(40_000);
  extendKeepAlive(50_000);
  vi.advanceTimersByTime(600_000);
  expect(getPlatformInfo).toHaveBeenCalledTimes(4);
  expect(vi.getTimerCount()).toBe(0);
});
