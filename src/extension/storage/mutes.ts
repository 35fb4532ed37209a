import * as v from 'valibot';
import browser from 'webextension-polyfill';
import type { Audit } from '../../core/audit/audit.ts';
import { isSameMute, type Mute } from '../../core/findings/mutes.ts';
import { getHostWithoutWww } from '../../core/url/http-url.ts';

const STORAGE_KEY = 'mutes';
const storedMutesSchema = v.array(v.object({ host: v.string(), id: v.string(), url: v.nullable(v.string()) }));

export type StoredMute = v.InferOutput<typeof storedMutesSchema>[number];

/** Returns the key of the site of `audit`. The http, https and www variants of a site share their mutes. */
export const getMuteHost = ({ view }: Audit): string => getHostWithoutWww(view.resolvedStartUrl);

export const selectSiteMutes = (storedMutes: readonly StoredMute[], audit: Audit): Mute[] =>
  storedMutes.filter(({ host }) => host === getMuteHost(audit));

/** Returns the mutes of all sites. */
export async function loadMutes(): Promise<StoredMute[]> {
  const { [STORAGE_KEY]: storedValue } = await browser.storage.local.get(STORAGE_KEY);
  return v.is(storedMutesSchema, storedValue) ? storedValue : [];
}

/** Adds or removes `mute`. The lock prevents a lost update if two extension pages write at the same time. */
export async function saveMute({ host, id, url }: StoredMute, isMuted: boolean): Promise<void> {
  if (browser.extension.inIncognitoContext) throw new Error('Nothing is stored from a private window.');
  await navigator.locks.request(STORAGE_KEY, async () => {
    const otherMutes = (await loadMutes()).filter((other) => other.host !== host || !isSameMute(other, { id, url }));
    const mutes = isMuted ? [...otherMutes, { host, id, url }] : otherMutes;
    await (mutes.length > 0
      ? browser.storage.local.set({ [STORAGE_KEY]: mutes })
      : browser.storage.local.remove(STORAGE_KEY));
  });
}

export function watchMutes(onChange: () => void): void {
  browser.storage.local.onChanged.addListener((changes) => {
    if (changes[STORAGE_KEY]) onChange();
  });
}
