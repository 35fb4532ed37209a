import { getOrigin, getPathAndQuery, removeQuery } from './http-url.ts';

/** A trait that the URLs of one template share. Names, values and paths are percent-encoded as in the URL. */
export interface UrlPattern {
  /**
   * `parameter`: has the parameter `name`. `value`: its value equals `text`. `value-prefix`: its value starts with
   * `text`. `path-prefix` and `path-suffix`: the path starts or ends with `text`.
   */
  kind: 'parameter' | 'value' | 'value-prefix' | 'path-prefix' | 'path-suffix';
  /** Empty for a path pattern. */
  name: string;
  text: string;
  /** Identifies the pattern, including its origin. */
  key: string;
}

export interface UrlPatternGroup {
  pattern: UrlPattern;
  urls: string[];
}

/** The minimum number of URLs that establishes a pattern. */
export const MIN_PATTERN_URL_COUNT = 3;
/** These limits bound the number of patterns of one URL. */
const MAX_PARAMETER_COUNT = 12;
const MAX_PREFIX_COUNT = 4;
/** Bounds the number of patterns that one call of `groupUrlsByPattern` offers to `isAccepted`. */
const MAX_TESTED_PATTERN_COUNT = 80;
/** Matches a value that names a mode, such as `edit`. A value with a digit is usually an id. */
const KEYWORD_PATTERN = /^[a-z][a-z_:-]{0,39}$/i;

/** Returns the `name=value` pairs of the query of `url`, without decoding them. */
export function getRawParameters(url: string): [name: string, value: string][] {
  return url
    .slice(removeQuery(url).length + 1)
    .split('&', MAX_PARAMETER_COUNT)
    .flatMap((pair): [string, string][] => {
      const separatorIndex = pair.indexOf('=');
      return separatorIndex > 0 ? [[pair.slice(0, separatorIndex), pair.slice(separatorIndex + 1)]] : [];
    });
}

/** Returns the prefixes of `text` that end in a directory or namespace separator, such as `/tag/` and `Special:`. */
const getPrefixes = (text: string): string[] =>
  text
    .matchAll(/(?!^)[/:](?!$)/g)
    .take(MAX_PREFIX_COUNT)
    .map(({ index }) => text.slice(0, index + 1))
    .toArray();

export function getUrlPatterns(url: string): UrlPattern[] {
  const origin = getOrigin(url);
  const path = getPathAndQuery(removeQuery(url));
  const patterns = new Map<string, UrlPattern>();
  const addPattern = (kind: UrlPattern['kind'], name: string, text: string): void => {
    const key = `${origin} ${kind} ${name} ${text}`;
    patterns.set(key, { kind, name, text, key });
  };
  const parameters = getRawParameters(url);
  for (const [name, value] of parameters) {
    addPattern('parameter', name, '');
    if (KEYWORD_PATTERN.test(value)) addPattern('value', name, value);
    for (const prefix of getPrefixes(value)) addPattern('value-prefix', name, prefix);
  }
  // The verdict on a URL with a query says little about its directory, which may also hold indexable pages.
  for (const prefix of getPrefixes(path))
    if (parameters.length === 0 || prefix.endsWith(':')) addPattern('path-prefix', '', prefix);
  const lastSegment = parameters.length === 0 && /(?!^)\/[a-z][a-z._-]{0,39}\/?$/i.exec(path)?.[0];
  if (lastSegment) addPattern('path-suffix', '', lastSegment);
  return [...patterns.values()];
}

export function describeUrlPattern({ kind, name, text }: UrlPattern): string {
  if (kind === 'parameter') return `the parameter “${name}”`;
  if (kind === 'path-prefix') return `a path that starts with “${text}”`;
  if (kind === 'path-suffix') return `a path that ends with “${text}”`;
  return `“${name}=${text}${kind === 'value' ? '' : '…'}” in the query`;
}

/** Returns every pattern of `urls` with the URLs that have it. A URL is in several groups. */
function indexUrlsByPattern(urls: Iterable<string>): UrlPatternGroup[] {
  const groups = new Map<string, UrlPatternGroup>();
  for (const url of urls)
    for (const pattern of getUrlPatterns(url)) groups.getOrInsert(pattern.key, { pattern, urls: [] }).urls.push(url);
  return [...groups.values()];
}

/** Returns true if the parameter mostly precedes others, as `title` in `?title=Tea&action=edit`, and so selects the page. */
function isSelectorParameter({ pattern, urls }: UrlPatternGroup): boolean {
  if (pattern.kind !== 'parameter') return false;
  const leadingUrls = urls.filter((url) => url.includes(`?${pattern.name}=`) && url.includes('&'));
  return leadingUrls.length * 2 > urls.length;
}

/**
 * Partitions `urls` by parameter or path, largest group first. Of two patterns with equally many URLs, the more specific
 * one is used. URLs that are in no group of `MIN_PATTERN_URL_COUNT` for which `isAccepted` returns true are omitted.
 */
export function groupUrlsByPattern(
  urls: Iterable<string>,
  isAccepted: (group: UrlPatternGroup) => boolean = () => true,
): UrlPatternGroup[] {
  const groups: UrlPatternGroup[] = [];
  const filterBySize = (candidates: UrlPatternGroup[]): UrlPatternGroup[] =>
    candidates.filter((candidate) => candidate.urls.length >= MIN_PATTERN_URL_COUNT);
  const sortByPreference = (candidates: UrlPatternGroup[]): UrlPatternGroup[] => {
    const selectors = new Set(candidates.filter(isSelectorParameter));
    return candidates.sort(
      (a, b) =>
        Number(selectors.has(a)) - Number(selectors.has(b)) ||
        b.urls.length - a.urls.length ||
        b.pattern.text.length - a.pattern.text.length ||
        (a.pattern.key < b.pattern.key ? -1 : 1),
    );
  };
  let candidates = sortByPreference(filterBySize(indexUrlsByPattern(urls)));
  for (let testCount = 0; candidates.length > 0 && testCount < MAX_TESTED_PATTERN_COUNT; testCount++) {
    const group = candidates.shift()!;
    if (!isAccepted(group)) continue;
    groups.push(group);
    const groupedUrls = new Set(group.urls);
    for (const candidate of candidates) candidate.urls = candidate.urls.filter((url) => !groupedUrls.has(url));
    candidates = sortByPreference(filterBySize(candidates));
  }
  return groups.sort((a, b) => b.urls.length - a.urls.length);
}
