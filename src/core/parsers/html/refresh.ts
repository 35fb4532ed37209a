import { normalizeUrl } from '../../url/http-url.ts';
import type { RefreshDirective } from './html-record.ts';

const DELAY_PATTERN = /^[\t\n\f\r ]*(?=[\d.])(\d*)(?!\d)[\d.]*(?:$|(?=[\t\n\f\r ;,])[\t\n\f\r ]*[;,]?[\t\n\f\r ]*)/;
const URL_PREFIX_PATTERN = /^url[\t\n\f\r ]*=[\t\n\f\r ]*/i;

function removeQuotes(target: string): string {
  const quote = target[0];
  if (quote !== '"' && quote !== "'") return target;
  const endIndex = target.indexOf(quote, 1);
  return target.slice(1, endIndex < 0 ? undefined : endIndex);
}

/**
 * Parses the `content` of a refresh meta tag or header (HTML, "shared declarative refresh steps"). Returns null if a
 * browser would ignore it.
 */
export function parseRefresh(content: string, baseUrl: string, pageUrl: string): RefreshDirective | null {
  const delayMatch = DELAY_PATTERN.exec(content);
  if (!delayMatch) return null;
  // Clamp the delay, because JSON cannot represent Infinity.
  const delaySeconds = Math.min(Number(delayMatch[1]), Number.MAX_SAFE_INTEGER);
  const remainder = content.slice(delayMatch[0].length);
  if (!remainder) return { delaySeconds, url: normalizeUrl(pageUrl) };
  const target = removeQuotes(remainder.replace(URL_PREFIX_PATTERN, ''));
  return URL.canParse(target, baseUrl) ? { delaySeconds, url: normalizeUrl(target, baseUrl) } : null;
}
