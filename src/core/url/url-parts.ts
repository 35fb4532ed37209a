import { getPathAndQuery, removeQuery } from './http-url.ts';
import { splitIdentifierWords } from './term-matching.ts';

/** A path segment, parameter name or parameter value, split into words. */
export interface UrlPart {
  text: string;
  words: string[];
  /** The concatenation of `words`, which is the form stored in a term set. */
  term: string;
}

export type QueryParameter = [key: UrlPart, value: string];

export const SCRIPT_EXTENSION_PATTERN = /\.(?:php\d?|as[hp]x?|jsp|cfm|cgi|pl|do|action|json)$/i;
export const HTML_EXTENSION_PATTERN = /\.s?html?$/i;
export const UUID_PATTERN = /[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}/i;
/**
 * Parts are truncated to this length before they are split into words, because no command or parameter name is longer.
 */
const MAX_PART_LENGTH = 80;

export function toUrlPart(fullText: string): UrlPart {
  const text = fullText.slice(0, MAX_PART_LENGTH);
  const words = splitIdentifierWords(text.replace(SCRIPT_EXTENSION_PATTERN, '').replace(HTML_EXTENSION_PATTERN, ''));
  return { text, words, term: words.join('') };
}

export const decodeUrlComponent = (text: string): string =>
  text.includes('%') ? (new URLSearchParams(`=${text.replaceAll('&', '%26')}`).get('') ?? '') : text;

/** Returns the path of `url`, its decoded segments without matrix parameters, and its query parameters. */
export function splitUrl(url: string): { path: string; segments: UrlPart[]; parameters: QueryParameter[] } {
  const urlWithoutQuery = removeQuery(url);
  const path = getPathAndQuery(urlWithoutQuery);
  const segments = path
    .split('/')
    .filter(Boolean)
    .map((segment) => toUrlPart(decodeUrlComponent(segment).replace(/;.*/s, '')));
  const query = url.slice(urlWithoutQuery.length);
  const parameters = (query ? [...new URLSearchParams(query)] : []).map(([key, value]): QueryParameter => [
    toUrlPart(key),
    value,
  ]);
  return { path, segments, parameters };
}
