import { getOrigin, getPathAndQuery } from '../url/http-url.ts';

/** Avoids `Intl.NumberFormat`, whose first use takes about 12 ms and would delay the popup and the CLI. */
export const addThousandsSeparators = (count: number): string => String(count).replace(/\B(?=(?:\d{3})+$)/g, ',');

/** Formats `count` with a pluralised `noun`, such as "1 page" or "1,200 pages". */
export const formatCount = (count: number, noun: string): string =>
  `${addThousandsSeparators(count)} ${noun}${count === 1 ? '' : 's'}`;

/** Formats `seconds` in seconds, minutes or hours, rounded up. */
export function formatDuration(seconds: number): string {
  if (seconds < 120) return formatCount(Math.max(1, Math.ceil(seconds)), 'second');
  return seconds < 7200
    ? formatCount(Math.ceil(seconds / 60), 'minute')
    : formatCount(Math.ceil(seconds / 3600), 'hour');
}

/** Returns the path and query of `url` if it has the same origin as `baseUrl`, and the full URL otherwise. */
export const shortenUrl = (url: string, baseUrl: string): string =>
  getOrigin(url) === getOrigin(baseUrl) ? getPathAndQuery(url) : url;

const MAX_INLINE_URL_LENGTH = 300;

/**
 * Shortens `url` and truncates it to `MAX_INLINE_URL_LENGTH` characters, so that a sentence containing it stays
 * readable.
 */
export function formatInlineUrl(url: string, baseUrl: string): string {
  const text = shortenUrl(url, baseUrl);
  return text.length > MAX_INLINE_URL_LENGTH ? `${text.slice(0, MAX_INLINE_URL_LENGTH)}…` : text;
}

/** Collapses whitespace in `text`, so that untrusted text cannot inject a line break. */
export const collapseToSingleLine = (text: string): string => text.replace(/\s+/g, ' ').trim();
