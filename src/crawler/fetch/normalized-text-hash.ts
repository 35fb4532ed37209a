import { hashString } from '../../core/parsers/html/body-text-collector.ts';
import type { TextBlock } from '../../core/parsers/html/html-record.ts';
import { getPathAndQuery, getQueryParameters, removeQuery } from '../../core/url/http-url.ts';

const LANGUAGES = ['en', 'pt', 'es', 'de', 'fr', 'ru', 'vi'];
const WORD_PATTERN = /[\p{L}\p{N}]+(?:[.,]\d+)*/gu;
const DATE_URL_PATTERN =
  /(?<![\p{L}\d])(?:1[89]|2\d)\d\d[-/_]?(?:0?[1-9]|1[0-2]|[-/_]?w\d\d?)(?:[0-3]\d)?(?![\p{L}\d])|[?&][\w-]*(?:year|month|week|date)=|\/(?:calendar|kalender|calendario|calendrier)[^?]*[/?=][-+]?\d/iu;
/** Matches a date such as 05-01-2027, a Unix timestamp, or a calendar's offset parameter. */
const ALTERNATE_DATE_URL_PATTERN =
  /[/=]\d\d?[-.]\d\d?[-.]2\d{3}(?!\d)|[?&](?:t|ts|time|timestamp|day|start|from)=[12]\d{9}(?:\d{3})?(?!\d)|\/(?:calendar|kalender|agenda|schedule).*[?&]offset=/i;
/** Limits the scanned length, because the patterns take quadratic time on a path that repeats their first word. */
const MAX_DATE_SCAN_LENGTH = 1000;
const DAY_OR_YEAR_PATTERN = /^(?:\d\d?|[12]\d{3}|\d\d?\.\d\d?\.[12]\d{3})(?:st|nd|rd|th)?$/;
/** Pagination and id parameters, whose values distinguish legitimate pages. */
const PAGINATION_PARAMETER = /page|pag|seite|^p$|offset|start|from|skip|id$/i;

/** Query parameters that select a media file. Any other may be a cache buster or a session id. */
const MEDIA_PARAMETER = /^(?:id|(?:photo|image|img|pic|file|media)(?:_?id)?|name|path|src|url)$/i;
/** Media that is generated for each request or URL, and so is new on every page of a trap. */
const GENERATED_MEDIA = /^data:|captcha|pixel|beacon|(?<![a-z])(?:qr|qrcode|ads?|track(?:er|ing)?)(?![a-z\d])/i;

const tokenizeWords = (text: string): string[] => text.toLowerCase().match(WORD_PATTERN) ?? [];

let calendarWords: Set<string> | undefined;

function getMonthAndWeekdayNames(): Set<string> {
  const formats: Intl.DateTimeFormatOptions[] = [
    { dateStyle: 'full' },
    { month: 'long' },
    { month: 'short', weekday: 'short' },
  ];
  const dates = Array.from({ length: 12 }, (_, month) => new Date(2027, month, 1));
  const formatters = LANGUAGES.flatMap((language) =>
    formats.map((format) => new Intl.DateTimeFormat(language, format)),
  );
  return new Set(formatters.flatMap((formatter) => dates.flatMap((date) => tokenizeWords(formatter.format(date)))));
}

export const isDateUrl = (url: string): boolean =>
  [DATE_URL_PATTERN, ALTERNATE_DATE_URL_PATTERN].some((pattern) =>
    pattern.test(getPathAndQuery(url).slice(0, MAX_DATE_SCAN_LENGTH)),
  );

/** Rewrites /list/page/3 to /list/page/?page=3, so that trap detection treats both pagination styles identically. */
export const normalizePaginationUrl = (url: string): string => url.replace(/^([^?]*\/page\/)(\d+)\/?$/, '$1?page=$2');

/**
 * Returns a hash of the text in `blocks`, excluding the words of the query and, for a date URL, days, months and years.
 * Returns null if `url` has neither a query nor a date, because it cannot belong to a query or calendar trap.
 */
export function computeNormalizedTextHash(url: string, blocks: TextBlock[]): number | null {
  const hasDate = isDateUrl(url);
  if (!hasDate && !normalizePaginationUrl(url).includes('?')) return null;
  const queryWords = new Set(
    getQueryParameters(url).flatMap(([name, value]) =>
      PAGINATION_PARAMETER.test(name) ? [] : tokenizeWords(`${name} ${value}`),
    ),
  );
  const isDateWord = (word: string): boolean =>
    DAY_OR_YEAR_PATTERN.test(word) || (calendarWords ??= getMonthAndWeekdayNames()).has(word);
  const words = tokenizeWords(blocks.map(({ text }) => text).join(' '));
  return hashString(words.filter((word) => !queryWords.has(word) && !(hasDate && isDateWord(word))).join(' '));
}

/** Returns a hash for each distinct media file among `sources`. */
export function hashMediaSources(sources: string[]): number[] {
  const fileKeys = sources.flatMap((source) => {
    if (GENERATED_MEDIA.test(source)) return [];
    const selectors = getQueryParameters(source).filter(([name]) => MEDIA_PARAMETER.test(name));
    return `${removeQuery(source)} ${selectors.join(' ')}`;
  });
  return [...new Set(fileKeys)].map(hashString);
}
