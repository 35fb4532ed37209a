import { getOrigin, getPathAndQuery, removeQuery } from './http-url.ts';
import { decodeUrlComponent, toUrlPart } from './url-parts.ts';
import { isNonSecretKey, isHighEntropyText, isSecretKey, isSecretParameter, JWT_PATTERN } from './url-secrets.ts';

/**
 * Returns true if `value` is random text, a JWT or an email address. Like a token, an email address identifies a user
 * without a cookie.
 */
const isTokenValue = (value: string): boolean =>
  isHighEntropyText(value) || JWT_PATTERN.test(value) || /[^\s/@]@[\w-]+\.[a-z]/i.test(value);

function isTokenParameter(name: string, value: string): boolean {
  const key = toUrlPart(name);
  return !isNonSecretKey(key) && (isSecretKey(key) || isTokenValue(value) || isSecretParameter([key, value], false));
}

/**
 * Replaces each token in `actionUrl`, a URL that `findActionUrlCause` flags. Every machine-generated path segment or
 * parameter value counts as a token, because the server may accept it without a cookie.
 */
export function replaceTokens(actionUrl: string, replaceToken: (token: string) => string): string {
  const replaceValue = (pair: string, name: string, value: string): string =>
    isTokenParameter(decodeUrlComponent(name), decodeUrlComponent(value)) ? `${name}=${replaceToken(value)}` : pair;
  const urlWithoutQuery = removeQuery(actionUrl);
  const path = getPathAndQuery(urlWithoutQuery)
    .replace(/(?<=\/)[^/;]+/g, (segment) =>
      isTokenValue(decodeUrlComponent(segment)) ? replaceToken(segment) : segment,
    )
    .replace(/(?<=;)([^/;=]*)=([^/;]+)/g, replaceValue);
  const query = actionUrl.slice(urlWithoutQuery.length).replace(/(?<=^\?|&)([^&=]*)=([^&]+)/g, replaceValue);
  return getOrigin(actionUrl) + path + query;
}

/** Returns true if `actionUrl`, a URL that `findActionUrlCause` flags, contains a token. */
export const hasToken = (actionUrl: string): boolean => replaceTokens(actionUrl, () => '') !== actionUrl;
