import { getPathAndQuery, removeQuery } from '../../url/http-url.ts';
import { getRawParameters, MIN_PATTERN_URL_COUNT, type UrlPatternGroup } from '../../url/url-patterns.ts';

/** A parameter with at most this many values gets one rule for each value. */
const MAX_ENUMERATED_VALUE_COUNT = 3;

export const escapeWildcards = (text: string): string => text.replaceAll('*', '%2A').replaceAll('$', '%24');

/** Returns the path of `urls` if they share one, or else their longest common directory followed by a wildcard. */
function getCommonPathPattern(urls: string[]): string {
  const paths = urls.map((url) => escapeWildcards(getPathAndQuery(removeQuery(url))));
  if (paths.every((path) => path === paths[0])) return paths[0]!;
  let directory = paths[0]!.replace(/[^/]*$/, '');
  for (const path of paths) while (!path.startsWith(directory)) directory = directory.replace(/[^/]*\/$/, '');
  return `${directory}*`;
}

/** Returns true if the values of the parameter `name` are a few keywords that each recur, such as `edit` and `history`. */
function hasEnumeratedValues(urls: string[], name: string): boolean {
  const urlsByValue = Map.groupBy(urls, (url) => getRawParameters(url).find(([key]) => key === name)![1]);
  return (
    urlsByValue.size <= MAX_ENUMERATED_VALUE_COUNT &&
    urlsByValue.entries().every(([value, { length }]) => /^[a-z_-]+$/i.test(value) && length >= MIN_PATTERN_URL_COUNT)
  );
}

/** Returns the narrowest robots.txt path patterns that match every URL of `group`. */
export function getDisallowPatterns({ pattern: { kind, name, text }, urls }: UrlPatternGroup): string[] {
  if (kind === 'path-prefix') return [escapeWildcards(text)];
  const pathPattern = getCommonPathPattern(urls);
  if (kind === 'path-suffix') return [`${pathPattern.endsWith('*') ? pathPattern : '/*'}${text}$`];
  const isEnumerated = kind === 'parameter' && hasEnumeratedValues(urls, name);
  const patterns = urls.map((url) => {
    const parameters = getRawParameters(url);
    const [, value] = parameters.find(([key]) => key === name)!;
    const pair = `${name}=${isEnumerated ? value : text}`;
    // The name is anchored to its delimiter, because `?*action=` would also match `?transaction=`.
    if (!url.startsWith(`${removeQuery(url)}?${pair}`)) return `${pathPattern}?*&${escapeWildcards(pair)}`;
    // A leading value may be a page name, so `?title=Login` must not match `?title=Login_help`.
    const terminator = kind === 'value' ? (url.includes('&') ? '&' : '$') : '';
    return `${pathPattern}?${escapeWildcards(pair)}${terminator}`;
  });
  return [...new Set(patterns)].sort();
}
