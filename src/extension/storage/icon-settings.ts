import * as v from 'valibot';
import browser, { type Storage } from 'webextension-polyfill';
import { getHostWithoutWww, parseTypedUrl } from '../../core/url/http-url.ts';

const STORAGE_KEY = 'icon-status';

const iconSettingsSchema = v.object({
  scope: v.picklist(['off', 'sites', 'all']),
  /** Hosts as returned by `parseSiteHost`. They apply only if `scope` is `sites`. */
  sites: v.array(v.string()),
});

/** Specifies the sites on which the toolbar icon shows the page status. */
export type IconSettings = v.InferOutput<typeof iconSettingsSchema>;

const parseIconSettings = (storedValue: unknown): IconSettings =>
  v.is(iconSettingsSchema, storedValue) ? storedValue : { scope: 'off', sites: [] };

export const loadIconSettings = async (): Promise<IconSettings> =>
  parseIconSettings((await browser.storage.local.get(STORAGE_KEY))[STORAGE_KEY]);

export const saveIconSettings = (iconSettings: IconSettings): Promise<void> =>
  browser.storage.local.set({ [STORAGE_KEY]: iconSettings });

/** Calls `onChange` on every change, including erasure. Returns a function that unsubscribes. */
export function watchIconSettings(onChange: (iconSettings: IconSettings) => void): () => void {
  const handleStorageChange = (changes: Record<string, Storage.StorageChange>): void => {
    if (changes[STORAGE_KEY]) onChange(parseIconSettings(changes[STORAGE_KEY].newValue));
  };
  browser.storage.local.onChanged.addListener(handleStorageChange);
  return () => browser.storage.local.onChanged.removeListener(handleStorageChange);
}

/** Returns the host and port of `input`, without scheme or `www`, or null if `input` has no valid host. */
export function parseSiteHost(input: string): string | null {
  const url = parseTypedUrl(input);
  // The URL parser accepts characters such as `*`, which have a special meaning in a match pattern.
  return url && /^(?:[\w.-]+|\[[\da-f:]+\])(?::\d+)?$/.test(getHostWithoutWww(url)) ? getHostWithoutWww(url) : null;
}

export const isIconEnabledForUrl = ({ scope, sites }: IconSettings, url: string): boolean =>
  scope === 'all' || (scope === 'sites' && sites.includes(getHostWithoutWww(url)));
