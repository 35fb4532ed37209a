import * as v from 'valibot';
import browser from 'webextension-polyfill';
import { migrateSettings } from '../../core/model/migrations/version-1.ts';
import { settingsSchema } from '../../core/model/schemas/settings-schema.ts';
import { createSettings, type Settings } from '../../core/model/settings.ts';
import { getHost } from '../../core/url/http-url.ts';
import { loadCrawlDefaults } from './crawl-defaults.ts';

const getStorageKey = (url: string): string => `crawl-settings ${getHost(url)}`;

/** Returns the default settings, overridden by those last used for the host of `url`. */
export async function loadLastSettings(url: string): Promise<Settings> {
  const key = getStorageKey(url);
  const [defaults, stored] = await Promise.all([loadCrawlDefaults(), browser.storage.local.get(key)]);
  const defaultSettings = createSettings('crawl', url, defaults);
  return v.parse(v.fallback(settingsSchema, defaultSettings), {
    ...defaultSettings,
    ...(migrateSettings(stored[key]) as Partial<Settings> | undefined),
  });
}

/**
 * Stores only the `settings` that differ from the defaults, so that later changes to the defaults also apply to this
 * host.
 */
export async function saveLastSettings(settings: Settings): Promise<void> {
  const defaults: Partial<Settings> = await loadCrawlDefaults();
  const overrides = Object.entries(settings).filter(
    ([name, value]) => JSON.stringify(value) !== JSON.stringify(defaults[name as keyof Settings]),
  );
  await browser.storage.local.set({ [getStorageKey(settings.startUrl)]: Object.fromEntries(overrides) });
}
