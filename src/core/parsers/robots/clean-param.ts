import { getPathAndQuery, removeQuery } from '../../url/http-url.ts';
import { normalizeUrlEscapes } from '../../url/url-identity.ts';
import type { RobotsFile } from './parse-robots.ts';
import { compilePattern, matchesPattern } from './path-pattern.ts';

export const CLEAN_PARAM_MAX_LENGTH = 500;

export interface CleanParamResult {
  url: string;
  /** The number of the first Clean-param line that removed a parameter. */
  line: number;
}

/**
 * Creates a function that applies Yandex's `Clean-param: a&b [prefix]` directives, which are valid anywhere in `file`.
 * The function returns null if no parameter is removed from `url`.
 */
export function createCleanParamFilter(file: RobotsFile): (url: string) => CleanParamResult | null {
  const directives = file.lines
    .filter(({ key, hasColon, value }) => key === 'clean-param' && hasColon && value.length <= CLEAN_PARAM_MAX_LENGTH)
    .map(({ value, lineNumber }) => {
      const [names = '', prefix = ''] = value.split(/[ \t]+/);
      return {
        names: new Set(normalizeUrlEscapes(names).split('&').filter(Boolean)),
        pattern: compilePattern(normalizeUrlEscapes(prefix)),
        line: lineNumber,
      };
    });
  return (url) => {
    const urlWithoutQuery = removeQuery(url);
    if (urlWithoutQuery === url) return null;
    const matchingDirectives = directives.filter(({ pattern }) =>
      matchesPattern(pattern, normalizeUrlEscapes(getPathAndQuery(urlWithoutQuery))),
    );
    let line = 0;
    const remainingPairs = url
      .slice(urlWithoutQuery.length + 1)
      .split('&')
      .filter((pair) => {
        const directive = matchingDirectives.find(({ names }) =>
          names.has(normalizeUrlEscapes(pair.split('=', 1)[0]!)),
        );
        line ||= directive?.line ?? 0;
        return !directive;
      });
    return line === 0
      ? null
      : { url: remainingPairs.length > 0 ? `${urlWithoutQuery}?${remainingPairs.join('&')}` : urlWithoutQuery, line };
  };
}
