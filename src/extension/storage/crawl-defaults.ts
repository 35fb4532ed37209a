import * as v from 'valibot';
import browser from 'webextension-polyfill';
import { migrateSettings } from '../../core/model/migrations/version-1.ts';
import { defaultsSchema } from '../../core/model/schemas/settings-schema.ts';
import { createSettings } from '../../core/model/settings.ts';

/** The settings that can apply to every site. Exclusions, form probing and staging are configured per site. */
export type CrawlDefaults = v.InferOutput<typeof defaultsSchema>;

const BUILT_IN_DEFAULTS: CrawlDefaults = v.parse(defaultsSchema, createSettings('crawl', ''));

/** Returns the default settings for a new crawl. */
export async function loadCrawlDefaults(): Promise<CrawlDefaults> {
  const { defaults } = await browser.storage.local.get('defaults');
  return v.parse(v.fallback(defaultsSchema, BUILT_IN_DEFAULTS), migrateSettings(defaults));
}

export const saveCrawlDefaults = (defaults: CrawlDefaults): Promise<void> => browser.storage.local.set({ defaults });
