import browser, { type Runtime } from 'webextension-polyfill';
import { PRIVATE_WINDOW_CRAWL_MESSAGE } from '../../core/presentation/run-status.ts';

/**
 * Throws if the sender is in a private window. A popup has no `tab` and Chromium runs it in the regular profile, so the
 * focused window, which hosts the popup, is checked instead.
 */
export async function assertNotPrivateWindow({ tab }: Runtime.MessageSender): Promise<void> {
  const { incognito } = tab ?? (await browser.windows.getLastFocused());
  if (incognito) throw new Error(PRIVATE_WINDOW_CRAWL_MESSAGE);
}
