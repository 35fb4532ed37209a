import { getPathAndQuery, getQueryParameters, removeQuery } from './http-url.ts';

export const INDEX_FILE_PATTERN = /(?<=\/)(?:index|default)\.(?:html?|php|aspx?)$/i;

const LOCALE_PREFIX_PATTERN = /^\/([a-z]{2})(?:[_-](?:[a-z]{2}|[a-z]{4}))?(?=\/|$)/i;
const HOME_PATH_PATTERN =
  /^\/?(?:(?:index|default|home(?:-?page)?|front-?page|main(?:_page)?|start(?:seite)?|welcome|accueil|inicio)(?:\.\w+)?\/?)?$/i;
const TRACKING_PARAMETER_PATTERN = /^(?:utm_\w+|(?:g|d|fb|ms|y|tt)cl(?:k?id)|mc_[ce]id|_g[al]|ref|source)$/i;
const PAGE_NUMBER_PARAMETER_PATTERN = /^(?:(?:[\w-]+[_-])?page(?:d|_?n(?:o|um|umber))?|pagen_\d+|pg|seite|pagina)$/i;
const OFFSET_PARAMETER_PATTERN = /^(?:(?:limit)?start|offset|skip)$/i;
const CURSOR_PARAMETER_PATTERN = /^(?:cursor|after|before|(?:page|file|subcat)(?:from|until))$/i;
const PAGE_SEGMENT_PATTERN = /\/(?:comment-)?(?:page|seite|pagina)[/_-]?(\d+)(?:\.html?|\/)?$/i;

export const isTrackingParameter = (name: string): boolean => TRACKING_PARAMETER_PATTERN.test(name);

const getPath = (url: string): string => getPathAndQuery(removeQuery(url));

/** Returns the lower-case first path segment of `url` without its region if it has the form of a locale, or null. */
export const getPathLanguage = (url: string): string | null =>
  LOCALE_PREFIX_PATTERN.exec(getPath(url))?.[1]!.toLowerCase() ?? null;

/** Returns true if the path of `url` is `/`, a locale root, or a conventional alias of either, such as `/index.html`. */
export const hasHomePath = (url: string): boolean =>
  HOME_PATH_PATTERN.test(getPath(url).replace(LOCALE_PREFIX_PATTERN, ''));

/** Returns `url` with a trailing slash added to its path, or removed from it. */
export function toggleTrailingSlash(url: string): string {
  const baseUrl = removeQuery(url);
  return (baseUrl.endsWith('/') ? baseUrl.slice(0, -1) : `${baseUrl}/`) + url.slice(baseUrl.length);
}

/** Returns whether a query parameter selects the first page of a series or a later one, or null if it selects none. */
export function classifyPaginationParameter([name, value]: [string, string]): 'first' | 'later' | null {
  if (CURSOR_PARAMETER_PATTERN.test(name)) return value ? 'later' : 'first';
  if (!/^\d+$/.test(value)) return null;
  if (PAGE_NUMBER_PARAMETER_PATTERN.test(name)) return Number(value) > 1 ? 'later' : 'first';
  if (OFFSET_PARAMETER_PATTERN.test(name)) return Number(value) > 0 ? 'later' : 'first';
  return null;
}

export interface Pagination {
  /** Equal for all pages of one paginated series. */
  seriesKey: string;
  isLaterPage: boolean;
}

export function parsePagination(url: string): Pagination {
  const baseUrl = removeQuery(url);
  const parameters = getQueryParameters(url);
  const otherParameters = parameters.filter((parameter) => !classifyPaginationParameter(parameter));
  const seriesPath = baseUrl.replace(PAGE_SEGMENT_PATTERN, '').replace(INDEX_FILE_PATTERN, '').replace(/\/$/, '');
  return {
    seriesKey: `${seriesPath}?${new URLSearchParams(otherParameters.sort(([first], [second]) => first.localeCompare(second)))}`,
    isLaterPage:
      Number(PAGE_SEGMENT_PATTERN.exec(baseUrl)?.[1]) > 1 ||
      parameters.some((parameter) => classifyPaginationParameter(parameter) === 'later'),
  };
}
