import browser from 'webextension-polyfill';
import { getHost, getHostname } from '../../core/url/http-url.ts';
import { isPrivateHost } from '../../core/url/private-address.ts';

/** A link that the user selected in the context menu or from the tab's redirects. */
export interface RequestedLink {
  url: string;
  /** True if the linking page is untrusted, so that the check must not request private addresses. */
  isPublicOnly: boolean;
}

/**
 * Creates the request for `url`. `pageUrl` is the page on which the user selected it, or null if that is not a web
 * page.
 */
export function createRequestedLink(url: string, pageUrl: string | null): RequestedLink {
  const isTrusted = pageUrl !== null && (isPrivateHost(getHostname(pageUrl)) || getHost(pageUrl) === getHost(url));
  return { url, isPublicOnly: !isTrusted };
}

// Session storage is in memory, and is inaccessible to web pages and content scripts.

const getStorageKey = (windowId: number): string => `link ${windowId}`;

export const storeRequestedLink = (windowId: number, link: RequestedLink): Promise<void> =>
  browser.storage.session.set({ [getStorageKey(windowId)]: link });

/** Removes and returns the link stored for the popup of `windowId`, or returns null. */
export async function consumeRequestedLink(windowId: number): Promise<RequestedLink | null> {
  const key = getStorageKey(windowId);
  const link = (await browser.storage.session.get(key))[key] as RequestedLink | undefined;
  if (link) await browser.storage.session.remove(key);
  return link ?? null;
}
