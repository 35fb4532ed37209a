import { deleteDB } from 'idb';
import browser from 'webextension-polyfill';
import { sendCommandIfInjected } from '../messages/commands.ts';
import { ERASED_CHANNEL_NAME } from '../messages/protocol.ts';
import { DATABASE_NAME } from '../storage/database.ts';

const ERASE_LOCK_NAME = 'erasing';
const erasedChannel = new BroadcastChannel(ERASED_CHANNEL_NAME);

/**
 * Runs `task`, which stores a result, under the shared lock. `eraseAllStores` waits for it and so deletes that result
 * too.
 */
export const runWithSharedEraseLock = <Result>(task: () => Promise<Result>): Promise<Result> =>
  navigator.locks.request(ERASE_LOCK_NAME, { mode: 'shared' }, task);

async function removeAllAnnotations(): Promise<void> {
  // Do not await the responses: a frozen tab responds only when it resumes, and most tabs have no content script.
  for (const { id } of await browser.tabs.query({})) sendCommandIfInjected(id!, 'set-marks', null).catch(() => {});
}

/** Clears each store entirely instead of by key, so that keys added by new features are also deleted. */
export const eraseAllStores = (): Promise<void> =>
  navigator.locks.request(ERASE_LOCK_NAME, async () => {
    await Promise.all([
      deleteDB(DATABASE_NAME),
      browser.storage.local.clear(),
      browser.storage.session.clear(),
      browser.alarms.clearAll(),
      removeAllAnnotations(),
    ]);
    erasedChannel.postMessage(null);
  });
