import browser from 'webextension-polyfill';
import type { Run, StopReason } from '../../core/model/run.ts';

// On a full disk, even the run record may fail to save. Session storage is in memory and survives worker restarts.

const getStorageKey = (runId: string): string => `halt ${runId}`;

export const storeUnsavedStopReason = (runId: string, stopReason: StopReason): Promise<void> =>
  browser.storage.session.set({ [getStorageKey(runId)]: stopReason });

export const deleteUnsavedStopReason = (runId: string): Promise<void> =>
  browser.storage.session.remove(getStorageKey(runId));

/** Returns `run` with the stop reason from session storage, if one could not be saved to the database. */
export async function applyUnsavedStopReason(run: Run): Promise<Run> {
  const key = getStorageKey(run.id);
  const stopReason = (await browser.storage.session.get(key))[key] as StopReason | undefined;
  return stopReason ? { ...run, stopReason } : run;
}
