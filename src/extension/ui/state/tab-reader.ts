import type { DocumentLoad, TabRedirect } from '../../../core/model/tab-arrival.ts';
import type { ParsedDocument, TabSnapshot } from '../../../core/model/tab-snapshot.ts';
import { getErrorMessage, sendTabCommand } from '../../messages/commands.ts';

/** A tab snapshot, or an `errorMessage` that explains why the tab could not be read. */
export type TabSnapshotResult = { tabSnapshot: TabSnapshot } | { errorMessage: string };

/** Longer than the content script's own timeouts. A frozen page, or a page with an open dialog, never responds. */
const TAB_REPLY_TIMEOUT_MS = 5000;

function describeTabError(message: string): string {
  if (/error page/i.test(message)) return 'It shows the browser’s error page.';
  return /cannot (?:access|be scripted)|permission/i.test(message) ? 'The browser lets no extension read it.' : message;
}

/** Resolves to the value of `reply`, or to null if `reply` rejects or times out. */
const awaitTabReply = <Value>(reply: Promise<Value>): Promise<Value | null> =>
  new Promise((resolve) => {
    setTimeout(() => resolve(null), TAB_REPLY_TIMEOUT_MS);
    reply.then(resolve, () => resolve(null));
  });

export function readTabSnapshot(tabId: number, url: string): Promise<TabSnapshotResult> {
  return new Promise((resolve) => {
    setTimeout(() => resolve({ errorMessage: 'It did not respond in time.' }), TAB_REPLY_TIMEOUT_MS);
    sendTabCommand(tabId, 'read-page', null).then(
      (tabSnapshot) =>
        resolve(tabSnapshot.url === url ? { tabSnapshot } : { errorMessage: 'It has navigated to another URL.' }),
      (error: unknown) => resolve({ errorMessage: describeTabError(getErrorMessage(error)) }),
    );
  });
}

/**
 * Returns the parsed raw HTML of the tab. Resolves to null after a client-side navigation, or if the page is not in the
 * browser cache.
 */
export function readTabRawHtml(
  tabId: number,
  { url, isClientNavigated }: TabSnapshot,
  command: 'read-raw-html' | 'read-unscripted',
): Promise<ParsedDocument | null> {
  return isClientNavigated ? Promise.resolve(null) : awaitTabReply(sendTabCommand(tabId, command, url));
}

/** Returns the load details of the tab's document, or null if the tab cannot be read. */
export const readDocumentLoad = (tabId: number, redirects: TabRedirect[]): Promise<DocumentLoad | null> =>
  awaitTabReply(sendTabCommand(tabId, 'read-load', redirects));
