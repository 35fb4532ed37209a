/** An HTTP redirect of a tab's top-level navigation. It is never persisted. */
export interface TabRedirect {
  tabId: number;
  /** The request id, which all redirects of one navigation share. */
  requestId: string;
  url: string;
  target: string;
  /** Null if a crawler would not get this redirect: the browser generated it, or it is the response to a POST. */
  status: number | null;
  /** True if the user typed `url` or opened a bookmark, so that no page or server referenced it. */
  isUserInitiated: boolean;
  receivedAt: number;
}

/** A page that redirected the tab by a refresh or a script. */
export interface ClientRedirect {
  url: string;
  /** Null if no refresh was found, in which case a script may have redirected. */
  refreshSeconds: number | null;
  /** True if the browser exposed only the origin of a cross-origin page. `url` is then the root of that origin. */
  isPathHidden: boolean;
}

/** The details that a document reports about the navigation that loaded it. Times are epoch milliseconds. */
export interface DocumentLoad {
  url: string;
  startedAt: number;
  parsedAt: number;
  /** 0 if any of the redirects was cross-origin. */
  redirectCount: number;
  clientRedirect: ClientRedirect | null;
}

export type ArrivalHop = (TabRedirect & { kind: 'http' }) | (ClientRedirect & { kind: 'client' });

/** The tolerance for comparing page and browser timestamps, which are rounded independently. */
export const CLOCK_TOLERANCE_MS = 100;
/** The time allowed for a page to load and redirect, beyond its refresh delay. */
const CLIENT_REDIRECT_TIMEOUT_MS = 5000;

/** Returns the last redirect chain that ended at `url` between `minTime` and `maxTime`, or an empty array. */
function findRedirectChain(redirects: TabRedirect[], url: string, minTime: number, maxTime: number): TabRedirect[] {
  const chains = [...Map.groupBy(redirects, ({ requestId }) => requestId).values()];
  const isMatch = ({ target, receivedAt }: TabRedirect): boolean =>
    target === url && receivedAt >= minTime && receivedAt <= maxTime;
  return chains.findLast((chain) => isMatch(chain.at(-1)!)) ?? [];
}

/** Returns the HTTP redirects of the navigation that loaded a document. */
export const findLoadChain = (
  redirects: TabRedirect[],
  { url, startedAt, parsedAt }: Pick<DocumentLoad, 'url' | 'startedAt' | 'parsedAt'>,
): TabRedirect[] => findRedirectChain(redirects, url, startedAt - CLOCK_TOLERANCE_MS, parsedAt + CLOCK_TOLERANCE_MS);

const toHttpHops = (chain: TabRedirect[]): ArrivalHop[] =>
  chain.filter(({ status }) => status !== null).map((redirect) => ({ ...redirect, kind: 'http' }));

/** Returns the hops that led a tab to `url`, in order. `load` is null if the tab cannot be read, as on an error page. */
export function getArrivalHops(url: string, redirects: TabRedirect[], load: DocumentLoad | null): ArrivalHop[] {
  if (!load) return toHttpHops(findRedirectChain(redirects, url, redirects.at(-1)?.receivedAt ?? 0, Infinity));
  const { startedAt, clientRedirect } = load;
  const lastHops = toHttpHops(findLoadChain(redirects, load));
  if (!clientRedirect) return lastHops;

  const earliestTime = startedAt - (clientRedirect.refreshSeconds ?? 0) * 1000 - CLIENT_REDIRECT_TIMEOUT_MS;
  const firstHops = toHttpHops(
    findRedirectChain(redirects, clientRedirect.url, earliestTime, startedAt + CLOCK_TOLERANCE_MS),
  );
  return [...firstHops, { ...clientRedirect, kind: 'client' }, ...lastHops];
}
