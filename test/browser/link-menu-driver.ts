import type { Page } from 'puppeteer-core';
import type { Harness } from './harness.ts';

/**
 * Opens `pageUrl` and dispatches the context menu click event for `linkUrl`, because a headless browser shows no
 * context menu. Returns the tab and the popup.
 */
export async function checkLinkFromContextMenu(
  { browser, getWorker }: Harness,
  pageUrl: string,
  linkUrl: string,
  frameUrl?: string,
): Promise<{ tab: Page; popup: Page }> {
  const tab = await browser.newPage();
  await tab.goto(pageUrl);
  const existingTargets = new Set(browser.targets());
  await (
    await getWorker()
  ).evaluate(
    async (clickInfo) => {
      const [activeTab] = await chrome.tabs.query({ active: true, lastFocusedWindow: true });
      chrome.contextMenus.onClicked.dispatch({ menuItemId: 'check-link', ...clickInfo }, activeTab);
    },
    { pageUrl, linkUrl, frameUrl },
  );
  const popupTarget = await browser.waitForTarget(
    (target) => !existingTargets.has(target) && target.url().includes('/popup/'),
  );
  return { tab, popup: await popupTarget.asPage() };
}
