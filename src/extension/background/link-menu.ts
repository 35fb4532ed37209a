import browser, { type Windows } from 'webextension-polyfill';
import { normalizeUrl } from '../../core/url/http-url.ts';
import {
  consumeRequestedLink,
  createRequestedLink,
  type RequestedLink,
  storeRequestedLink,
} from '../storage/requested-link.ts';

const MENU_ITEM_ID = 'check-link';

/**
 * Opens the popup for `link` in window `windowId`. The popup is used because it has no URL that a page can open or the
 * history can record, and Chromium shows no other extension page in a private window. Nothing is awaited before
 * `openPopup`, because Firefox would lose the user activation.
 */
async function openPopupInWindow(windowId: number, link: RequestedLink): Promise<void> {
  const pendingWrite = storeRequestedLink(windowId, link);
  try {
    await Promise.all([pendingWrite, browser.action.openPopup({ windowId })]);
  } catch (error) {
    await consumeRequestedLink(windowId);
    throw error;
  }
}

/** Opens the popup for `link` in a normal window. Web app windows and script-opened windows have no toolbar. */
async function openPopupInNormalWindow(incognito: boolean, link: RequestedLink): Promise<void> {
  const isMatchingWindow = (window: Windows.Window): boolean =>
    window.type === 'normal' && window.incognito === incognito;
  const { id } =
    (await browser.windows.getAll()).find(isMatchingWindow) ?? (await browser.windows.create({ incognito }));
  await browser.windows.update(id!, { focused: true });
  await openPopupInWindow(id!, link);
}

/** Registers the link context menu item. Call it once, at the top level of the background script. */
export function registerLinkContextMenu(): void {
  // Browsers differ in whether an item survives a restart or update, so create it at every start. The id prevents
  // duplicates.
  browser.contextMenus.create(
    {
      id: MENU_ITEM_ID,
      title: 'Check this link with Crawlsight',
      contexts: ['link'],
      targetUrlPatterns: ['http://*/*', 'https://*/*'],
    },
    // Reading `lastError` suppresses the log entry about a duplicate id.
    () => browser.runtime.lastError,
  );
  browser.contextMenus.onClicked.addListener((clickInfo, tab) => {
    const url = normalizeUrl(clickInfo.linkUrl ?? '');
    if (clickInfo.menuItemId !== MENU_ITEM_ID || !url || tab?.windowId === undefined) return;
    const link = createRequestedLink(url, normalizeUrl(clickInfo.frameUrl ?? clickInfo.pageUrl ?? ''));
    void openPopupInWindow(tab.windowId, link).catch(() => openPopupInNormalWindow(tab.incognito, link));
  });
}
