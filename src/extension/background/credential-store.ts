import browser from 'webextension-polyfill';
import { requiresCredentials } from '../../core/model/credentials.ts';
import type { Run } from '../../core/model/run.ts';
import type { Credentials, Settings } from '../../core/model/settings.ts';
import { getOrigin } from '../../core/url/http-url.ts';

// Session storage is in memory, survives worker restarts, is cleared when the browser exits, and is inaccessible to
// content scripts.

const getStorageKey = (originOrRunId: string): string => `password ${originOrRunId}`;

async function readCredentials(originOrRunId: string): Promise<Credentials | undefined> {
  const key = getStorageKey(originOrRunId);
  return (await browser.storage.session.get(key))[key] as Credentials | undefined;
}

/** Stores `credentials` for `run`, and for later re-crawls and page checks of its origin. */
export async function storeCredentials({ id, settings }: Run, credentials: Credentials): Promise<void> {
  const origin = getOrigin(settings.startUrl);
  await browser.storage.session.set({
    [getStorageKey(id)]: { ...(await getStoredCredentials(settings, id)), ...credentials },
    [getStorageKey(origin)]: { ...(await readCredentials(origin)), ...credentials },
  });
}

/** Returns the credentials of the run `runId`, or else the latest for the origin, if `settings` require any. */
export async function getStoredCredentials(settings: Settings, runId?: string): Promise<Credentials | null> {
  if (!requiresCredentials(settings)) return null;
  const runCredentials = runId === undefined ? undefined : await readCredentials(runId);
  return runCredentials ?? (await readCredentials(getOrigin(settings.startUrl))) ?? null;
}
