import browser from 'webextension-polyfill';
import { renderPage } from '../components/render-page.ts';
import { Popup } from './popup.tsx';
import { isPrivateSession, startSession } from './session.ts';

/**
 * Opens a clicked link in the current window if that window is private. By default, Chromium opens popup links in a
 * regular window, which adds them to the browser history.
 */
function openLinkInPrivateWindow(event: MouseEvent): void {
  const link = (event.target as Element).closest('a');
  if (!link || event.button > 1 || !isPrivateSession()) return;
  event.preventDefault();
  void browser.tabs.create({ url: link.href, windowId: browser.windows.WINDOW_ID_CURRENT });
}

void startSession();
addEventListener('click', openLinkInPrivateWindow);
addEventListener('auxclick', openLinkInPrivateWindow);
renderPage(<Popup />);

// Firefox does not close the popup when one of its links opens a tab, so close it explicitly.
const closePopup = (): void => window.close();
document.addEventListener('click', ({ target }) => {
  if (target instanceof Element && target.closest('a[target]')) browser.tabs.onActivated.addListener(closePopup);
});
