/**
 * Resolves `reference` against `baseUrl` to the form in which URLs are stored: WHATWG-serialized, without a fragment or
 * `user:password@`. Returns null if it is not a valid http or https URL.
 */
export function normalizeUrl(reference: string, baseUrl?: string): string | null {
  const url = URL.parse(reference, baseUrl);
  if (!url || (url.protocol !== 'http:' && url.protocol !== 'https:')) return null;
  if (url.username || url.password) url.username = url.password = '';
  const { href } = url;
  const fragmentIndex = href.indexOf('#');
  return fragmentIndex < 0 ? href : href.slice(0, fragmentIndex);
}

/** Parses a URL typed by the user. A missing scheme defaults to https, or to http for localhost and IP addresses. */
export function parseTypedUrl(input: string): string | null {
  const text = input.trim();
  if (/^[a-z][a-z\d+.-]*:(?!\d+(?:[/?#]|$))/i.test(text)) return normalizeUrl(text);
  if (/^(?:localhost|\d+(?:\.\d+){3}|\[[\da-f:]+\])(?:[:/?#]|$)/i.test(text)) return normalizeUrl(`http://${text}`);
  return /^[^\s/?#.@]+(?:\.[^\s/?#.@]+)+(?:[/?#]|$)/.test(text) ? normalizeUrl(`https://${text}`) : null;
}

// The functions below require a URL returned by `normalizeUrl`, and slice it instead of parsing it again.

const findPathStart = (url: string): number => url.indexOf('/', 8);

export const getOrigin = (url: string): string => url.slice(0, findPathStart(url));

/** Returns the hostname and port of `url`. */
export const getHost = (url: string): string => url.slice(url.indexOf(':') + 3, findPathStart(url));

/** Returns the host of `url` without a `www.` prefix, which is equal for the http, https and www variants of a site. */
export const getHostWithoutWww = (url: string): string => getHost(url).replace(/^www\./, '');

export const getHostname = (url: string): string => getHost(url).replace(/:\d+$/, '');

/** Returns the path and query of `url`, including a trailing `?`. robots.txt rules are matched against this string. */
export const getPathAndQuery = (url: string): string => url.slice(findPathStart(url));

export function removeQuery(url: string): string {
  const queryIndex = url.indexOf('?');
  return queryIndex < 0 ? url : url.slice(0, queryIndex);
}

export const getQueryParameters = (url: string): [name: string, value: string][] => [
  ...new URLSearchParams(url.slice(removeQuery(url).length)),
];
