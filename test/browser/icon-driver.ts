import type { Browser, Page } from 'puppeteer-core';
import { assert, vi } from 'vitest';
import type { IconSettings } from '../../src/extension/storage/icon-settings.ts';
import { POLL_TIMEOUT_MS } from '../poll-timeout.ts';

/** A counter that makes each stored value unique, because writing an unchanged value fires no storage event. */
let writeCount = 0;

export type IconDriver = ReturnType<typeof createIconDriver>;

/** Creates a driver for the toolbar icon. `extensionPage` must be an extension page that runs no extension code. */
export function createIconDriver(browser: Browser, extensionPage: Page) {
  const writeLocalStorage = (items: object) =>
    extensionPage.evaluate((items) => chrome.storage.local.set(items), items);

  /** Returns the badge text and tooltip of the active tab as one line. */
  const getIconText = () =>
    extensionPage.evaluate(async () => {
      const [{ id: tabId }] = await chrome.tabs.query({ active: true });
      const parts = [await chrome.action.getBadgeText({ tabId }), await chrome.action.getTitle({ tabId })];
      return parts.join(' ').replace('\n', '. ');
    });

  const expectIcon = (expected: RegExp) =>
    vi.waitFor(async () => {
      const text = await getIconText();
      assert.match(text, expected, text);
    }, POLL_TIMEOUT_MS);

  async function openTab(url: string): Promise<Page> {
    const tab = await browser.newPage();
    await tab.bringToFront();
    await tab.goto(url);
    return tab;
  }

  /**
   * Stores `scope` and `sites`, then waits until the background has applied them, which is detected by the reset of the
   * tooltip.
   */
  async function setIconScope(scope: IconSettings['scope'], sites: string[] = []): Promise<void> {
    await extensionPage.bringToFront();
    await extensionPage.evaluate(async () => {
      const [{ id: tabId }] = await chrome.tabs.query({ active: true });
      await chrome.action.setTitle({ tabId, title: 'Before' });
    });
    await writeLocalStorage({ 'icon-status': { scope, sites, written: ++writeCount } });
    await expectIcon(/Crawlsight/);
  }

  const readStorage = (area: 'local' | 'session') =>
    extensionPage.evaluate(async (area) => JSON.stringify(await chrome.storage[area].get(null)), area);

  return { writeLocalStorage, getIconText, expectIcon, openTab, setIconScope, readStorage };
}

export const DEFAULT_ICON_PATTERN = /^ Crawlsight$/;
