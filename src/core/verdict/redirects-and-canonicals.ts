import { getHeaderValue } from '../http/headers.ts';
import { isPermanentRedirect, isRedirect, isSuccess } from '../http/status-codes.ts';
import type { PageRecord } from '../model/page-record.ts';
import type { CanonicalTag, HtmlRecord, RefreshDirective } from '../parsers/html/html-record.ts';
import { getHostname } from '../url/http-url.ts';
import { isSameUrl } from '../url/url-identity.ts';
import type { BotProfile } from './bots/bot-profile.ts';
import { isReadInHead } from './head-position.ts';

export interface Redirect {
  /** Null if the response has no valid redirect target. */
  targetUrl: string | null;
  isPermanent: boolean;
  source: string;
}

/** Returns the first refresh that `bot` reads in a response. Later refreshes have no effect. */
const findRefresh = (
  { headers, headerRefresh, html }: PageRecord,
  bot: BotProfile,
): (RefreshDirective & { source: string }) | undefined =>
  headerRefresh
    ? { ...headerRefresh, source: `Refresh: ${getHeaderValue(headers, 'refresh')}` }
    : html?.refreshes.find(
        ({ inNoscript, offset }) => offset <= bot.htmlByteLimitRange[1] && (!inNoscript || bot.runsScripts === 'no'),
      );

/** Returns the delay and target of a 2xx page's delayed refresh to another URL, or null. */
export function findDelayedRefresh(record: PageRecord, bot: BotProfile): { seconds: number; url: string } | null {
  const refresh = isSuccess(record.status) && !record.challenge ? findRefresh(record, bot) : undefined;
  if (!refresh?.url || refresh.delaySeconds === 0 || isSameUrl(refresh.url, record.url)) return null;
  return { seconds: refresh.delaySeconds, url: refresh.url };
}

export function findRedirect(record: PageRecord, bot: BotProfile): Redirect | null {
  const { status, headers, url } = record;
  if (isRedirect(status)) {
    const source = `HTTP ${status}, Location: ${getHeaderValue(headers, 'location') ?? '(none)'}`;
    return { targetUrl: record.location, isPermanent: isPermanentRedirect(status), source };
  }
  if (!isSuccess(status)) return null;
  const refresh = findRefresh(record, bot);
  if (refresh?.delaySeconds !== 0 || !refresh.url || isSameUrl(refresh.url, url)) return null;
  return { targetUrl: refresh.url, isPermanent: true, source: refresh.source };
}

/** Returns the redirect that a script made during rendering, which Google treats as permanent, or null. */
export const findScriptRedirect = ({ rendering }: PageRecord): Redirect | null =>
  rendering?.redirectUrl
    ? {
        targetUrl: rendering.redirectUrl,
        isPermanent: true,
        source: `JavaScript navigation to ${rendering.redirectUrl}`,
      }
    : null;

export interface Canonical {
  url: string;
  source: string;
}

const filterUsableCanonicals = (tags: CanonicalTag[], html: HtmlRecord | null, bot: BotProfile): Canonical[] =>
  tags.flatMap((tag) => {
    const { url, source, isQualified, offset } = tag;
    return url && isReadInHead(tag, html, bot) && !isQualified && offset <= bot.htmlByteLimitRange[1]
      ? [{ url, source }]
      : [];
  });

const getHostnameWithoutWww = (url: string): string => getHostname(url).replace(/^www\./, '');

/** Returns true if `bot` ignores `canonical` on the page at `pageUrl` because it points to another host. */
export const isIgnoredForHost = (canonical: Canonical, pageUrl: string, bot: BotProfile): boolean =>
  bot.ignoresCrossHostCanonical === true && getHostnameWithoutWww(canonical.url) !== getHostnameWithoutWww(pageUrl);

export const getHtmlCanonicals = (html: HtmlRecord | null, bot: BotProfile): Canonical[] =>
  filterUsableCanonicals(html?.canonicals ?? [], html, bot);

/**
 * Returns the canonicals that `bot` reads from the Link header and the head. They apply only if they all have the same
 * URL.
 */
export const getCanonicals = (record: PageRecord, bot: BotProfile): Canonical[] => [
  ...filterUsableCanonicals(record.headerCanonicals, null, bot),
  ...getHtmlCanonicals(record.html, bot),
];

export const resolveCanonical = ([first, ...others]: Canonical[]): Canonical | null =>
  first && others.every(({ url }) => isSameUrl(url, first.url)) ? first : null;
