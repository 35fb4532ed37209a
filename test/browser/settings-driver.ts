import type { Page } from 'puppeteer-core';
import manifest from '../../manifest.json' with { type: 'json' };
import type { Harness } from './harness.ts';

export const SETTINGS_PAGE_PATH = manifest.options_ui.page;

export async function openSettingsTab({ browser, getExtensionUrl }: Harness): Promise<Page> {
  const tab = await browser.newPage();
  await tab.goto(getExtensionUrl(SETTINGS_PAGE_PATH));
  await tab.waitForSelector('[name=maxPages]');
  return tab;
}

/** Replaces the value of the field named `fieldName` with `text`, then presses Tab to blur the field. */
export async function fillSettingsField(tab: Page, fieldName: string, text: string): Promise<void> {
  await tab.locator(`[name=${fieldName}]`).click({ count: 3 });
  await tab.keyboard.type(text);
  await tab.keyboard.press('Tab');
}

/** An expression that summarizes all data stored by the extension. It must be evaluated in an extension page. */
export const STORAGE_SUMMARY_EXPRESSION = `(async () => ({
  local: Object.keys(await chrome.storage.local.get()),
  session: Object.keys(await chrome.storage.session.get()),
  alarms: (await chrome.alarms.getAll()).length,
  localStorage: localStorage.length,
  records: await new Promise((counted) => (indexedDB.open('crawlsight').onsuccess = async ({ target: { result: db } }) => {
    const counts = await Promise.all([...db.objectStoreNames].map((name) => new Promise((done) =>
      (db.transaction(name).objectStore(name).count().onsuccess = ({ target }) => done(target.result)))));
    db.close();
    counted(counts.reduce((sum, count) => sum + count, 0));
  })),
}))()`;

export const EMPTY_STORAGE_SUMMARY = {
  local: [],
  session: ['browser-session-seen'],
  alarms: 0,
  localStorage: 0,
  records: 0,
};
