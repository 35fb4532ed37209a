import { normalizeUrl, removeQuery } from './http-url.ts';
import { isOpaqueValue } from './url-secrets.ts';

/** Matches the parameter names that PHP, Java, ASP, ColdFusion, osCommerce and Zen Cart use only for session ids. */
const SESSION_KEY = /^(?:phpsessid|jsessionid|aspsessionid[a-z]*|asp\.net_sessionid|cfid|cftoken|oscsid|zenid)$/i;
/**
 * Matches parameter names that may also identify a story or a conference session. They count only if the value is
 * opaque.
 */
const AMBIGUOUS_SESSION_KEY = /^(?:(?:force_)?sid|sess(?:ion)?[_-]?id)$/i;
/** Matches the session parameter of vBulletin and Invision. */
const FORUM_SESSION_PARAMETER = /^s=[\da-f]{32}$/;

function isSessionParameter(parameter: string): boolean {
  const [key = '', value = ''] = parameter.split('=', 2);
  if (SESSION_KEY.test(key) || FORUM_SESSION_PARAMETER.test(parameter)) return true;
  return AMBIGUOUS_SESSION_KEY.test(key) && isOpaqueValue(value);
}

/** Removes session ids from the query and the matrix parameters of `url`. The rest of `url` is unchanged. */
export function removeSessionId(url: string): string {
  if (!url.includes('=')) return url;
  const urlWithoutQuery = removeQuery(url);
  const removeSemicolonSessionIds = (text: string): string =>
    text.replace(/;([^/;&]*)/g, (match, parameter: string) => (isSessionParameter(parameter) ? '' : match));
  // Normalize the URL again, because `/..;jsessionid=1` becomes a dot segment.
  const path = urlWithoutQuery.includes(';')
    ? (normalizeUrl(removeSemicolonSessionIds(urlWithoutQuery)) ?? urlWithoutQuery)
    : urlWithoutQuery;
  if (urlWithoutQuery === url) return path;
  // Simple Machines Forum separates query parameters with semicolons too.
  const parameters = removeSemicolonSessionIds(url.slice(urlWithoutQuery.length + 1))
    .split('&')
    .flatMap((parameter) => {
      const [firstPart = '', ...otherParts] = parameter.split(';');
      if (!isSessionParameter(firstPart)) return parameter;
      return otherParts.length > 0 ? otherParts.join(';') : [];
    });
  const query = parameters.join('&');
  // Preserve a trailing `?` that the original `url` has, because it is part of the URL's identity.
  return query === '' && !url.endsWith('?') ? path : `${path}?${query}`;
}
