import browser from 'webextension-polyfill';
import { normalizeUrl } from '../../../core/url/http-url.ts';
import { hasHostPermission } from '../../storage/host-permission.ts';
import { consumeRequestedLink, type RequestedLink } from '../../storage/requested-link.ts';

export interface WebTab {
  kind: 'web';
  /** The tab ID, or null for a link, which is checked without opening a tab. */
  id: number | null;
  url: string;
  isPrivate: boolean;
  isPublicOnly: boolean;
}

/** The kind is `hidden` if the browser does not expose the tab's URL, as for internal pages and local files. */
export type CurrentTab = WebTab | { kind: 'hidden' | 'file' | 'browser-page' | 'permission-denied' };

const getAllHostPermissions = (): { origins: string[] } => ({
  origins: browser.runtime.getManifest().host_permissions ?? [],
});

export const requestSiteAccess = (): Promise<boolean> => browser.permissions.request(getAllHostPermissions());

/** The link to check instead of the tab. It remains set while this popup is open. */
let requestedLink: RequestedLink | null = null;

/** Sets `link` as the target of the next check. If `link` is null, the next check targets the tab. */
export function setRequestedLink(link: RequestedLink | null): void {
  requestedLink = link;
}

/** Returns the target of the check: the link selected in the context menu if there is one, otherwise the active tab. */
export async function getCurrentTab(): Promise<CurrentTab> {
  const [[tab], hasFullAccess] = await Promise.all([
    browser.tabs.query({ active: true, currentWindow: true }),
    browser.permissions.contains(getAllHostPermissions()),
  ]);
  if (tab?.windowId !== undefined) requestedLink ??= await consumeRequestedLink(tab.windowId);
  const rawUrl = requestedLink?.url ?? tab?.url;
  if (!rawUrl || tab?.id === undefined) return { kind: hasFullAccess ? 'hidden' : 'permission-denied' };
  const url = normalizeUrl(rawUrl);
  if (!url) return { kind: rawUrl.startsWith('file:') ? 'file' : 'browser-page' };
  if (!hasFullAccess && !(await hasHostPermission(new URL(url)))) return { kind: 'permission-denied' };
  return {
    kind: 'web',
    id: requestedLink ? null : tab.id,
    url,
    isPrivate: tab.incognito,
    isPublicOnly: requestedLink?.isPublicOnly ?? false,
  };
}
