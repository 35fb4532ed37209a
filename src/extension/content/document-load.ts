import {
  type ClientRedirect,
  type DocumentLoad,
  findLoadChain,
  type TabRedirect,
} from '../../core/model/tab-arrival.ts';
import { parseHtmlBytes } from '../../core/parsers/html/parse-html.ts';
import { parseRefresh } from '../../core/parsers/html/refresh.ts';
import { getOrigin, normalizeUrl } from '../../core/url/http-url.ts';
import { getNavigationTiming, readCachedResponse } from './capture-tab-snapshot.ts';

/** Returns the epoch milliseconds between which the document's response arrived. */
export function getLoadTimes(): Pick<DocumentLoad, 'startedAt' | 'parsedAt'> {
  const startedAt = Date.now() - performance.now();
  return { startedAt, parsedAt: startedAt + (getNavigationTiming()?.domInteractive ?? 0) };
}

/** Returns the delay with which the cached copy of `sourceUrl` refreshes to `targetUrl`, or null. Sends no request. */
async function findRefreshSeconds(sourceUrl: string, targetUrl: string): Promise<number | null> {
  const cachedResponse = await readCachedResponse(sourceUrl);
  if (!cachedResponse) return null;
  const refresh = cachedResponse.refresh
    ? parseRefresh(cachedResponse.refresh, sourceUrl, sourceUrl)
    : parseHtmlBytes(cachedResponse.bytes, sourceUrl, cachedResponse.contentType).record.refreshes.find(
        ({ inNoscript }) => !inNoscript,
      );
  return refresh?.url === targetUrl ? refresh.delaySeconds : null;
}

/**
 * Returns the client-side redirect that led to this document, or null. `requestedUrl` is the URL at which the
 * navigation began, before any HTTP redirect.
 */
async function findClientRedirect(requestedUrl: string): Promise<ClientRedirect | null> {
  const { navigation } = window as { navigation?: Navigation };
  if (!navigation?.activation) return null;
  const { from, navigationType } = navigation.activation;
  if (navigationType !== 'push' && navigationType !== 'replace') return null;
  const isReplaced = navigationType === 'replace';

  const url = normalizeUrl(from?.url ?? document.referrer);
  if (!url || url === requestedUrl) return null;
  if (from) {
    // A delayed refresh pushes a history entry, as a link does, so only the source page's markup distinguishes them.
    const refreshSeconds = await findRefreshSeconds(url, requestedUrl);
    return isReplaced || refreshSeconds !== null ? { url, refreshSeconds, isPathHidden: false } : null;
  }
  // A link that opens a new tab also replaces an entry, the initial one, and that tab has no other history.
  const hasEarlierEntries = history.length > navigation.entries().length;
  const isPathHidden = url === `${getOrigin(url)}/`;
  return isReplaced && hasEarlierEntries ? { url, refreshSeconds: null, isPathHidden } : null;
}

/** Returns the document's load times and redirect data. `redirects` are the tab's recorded HTTP redirects. */
export async function collectDocumentLoad(redirects: TabRedirect[]): Promise<DocumentLoad> {
  const timing = getNavigationTiming();
  const url = normalizeUrl(timing?.name ?? location.href);
  if (!url) throw new Error('The document was not loaded over HTTP.');
  const load = { url, ...getLoadTimes(), redirectCount: timing?.redirectCount ?? 0 };
  return { ...load, clientRedirect: await findClientRedirect(findLoadChain(redirects, load)[0]?.url ?? url) };
}
