import type { JSX } from 'preact';
import { type ArrivalHop, getArrivalHops } from '../../../../core/model/tab-arrival.ts';
import { formatCount } from '../../../../core/text/text-format.ts';
import { sendCommand } from '../../../messages/commands.ts';
import { createRequestedLink } from '../../../storage/requested-link.ts';
import { Disclosure } from '../../components/disclosure.tsx';
import { Note } from '../../components/note.tsx';
import { formatDisplayUrl } from '../../components/url-link.tsx';
import { useAsyncValue } from '../../components/use-async-value.ts';
import { readDocumentLoad } from '../../state/tab-reader.ts';
import { checkArrivalUrl } from '../session.ts';

interface TabRedirectChain {
  hops: ArrivalHop[];
  /** The final URL of the redirect chain. A script may have changed the tab's URL afterwards. */
  finalUrl: string;
  redirectCount: number;
}

async function readTabRedirectChain(tabId: number, url: string): Promise<TabRedirectChain> {
  const redirects = await sendCommand('read-tab-redirects', { tabId });
  const documentLoad = await readDocumentLoad(tabId, redirects);
  return {
    hops: getArrivalHops(url, redirects, documentLoad),
    finalUrl: documentLoad?.url ?? url,
    redirectCount: documentLoad?.redirectCount ?? 0,
  };
}

function getHopLabel(hop: ArrivalHop): string {
  if (hop.kind === 'http') return String(hop.status);
  return hop.refreshSeconds === null ? 'Refresh or JavaScript' : `Refresh, ${hop.refreshSeconds} s`;
}

function HopRow({ hop, tabUrl }: { hop: ArrivalHop; tabUrl: string }): JSX.Element {
  const label = formatDisplayUrl(hop.url, tabUrl);
  const link =
    hop.kind === 'http' && hop.isUserInitiated
      ? { url: hop.url, isPublicOnly: false }
      : createRequestedLink(hop.url, tabUrl);
  return (
    <li>
      <span class="url">{label}</span>
      <span class="chip">{getHopLabel(hop)}</span>
      <button aria-label={`Check ${label}`} onClick={() => checkArrivalUrl(link)}>
        Check
      </button>
      {hop.kind === 'client' && hop.isPathHidden && (
        <p class="muted">The browser shows only this page’s origin. Its path may have been another.</p>
      )}
    </li>
  );
}

/** Renders the redirects that the tab followed to `url`, with a button to check each redirecting URL. */
export function ArrivalSection({ tabId, url }: { tabId: number; url: string }): JSX.Element | null {
  const loadResult = useAsyncValue(url, () => readTabRedirectChain(tabId, url));
  if (!loadResult) return null;
  if ('error' in loadResult)
    return <Note icon="warning">The tab’s redirects could not be read: {loadResult.error}</Note>;
  const { hops, finalUrl, redirectCount } = loadResult.value;
  if (hops.length === 0) {
    return redirectCount === 0 ? null : (
      <Note>
        Your tab arrived through {formatCount(redirectCount, 'redirect')}, from a URL that was not recorded. The verdict
        is for the final URL.
      </Note>
    );
  }
  return (
    <Disclosure title="Your tab was redirected" summary={`from ${formatDisplayUrl(hops[0]!.url, url)}`} isInitiallyOpen>
      <ol class="rows">
        {hops.map((hop, index) => (
          <HopRow key={index} hop={hop} tabUrl={url} />
        ))}
        <li>
          <span class="url">{formatDisplayUrl(finalUrl, url)}</span>
          {finalUrl === url && <span class="muted">The verdict above</span>}
        </li>
      </ol>
    </Disclosure>
  );
}
