import punycode from 'punycode/punycode.js';
import { getHostname } from './http-url.ts';

/**
 * Formats an internationalized `domain` in Unicode, followed by `originalText` so that a homograph is detectable.
 * Returns `originalText` for any other domain.
 */
export function formatDomain(domain: string, originalText = domain): string {
  let unicodeDomain: string;
  try {
    unicodeDomain = punycode.toUnicode(domain);
  } catch {
    return originalText;
  }
  return unicodeDomain !== domain && /^[\p{L}\p{M}\p{N}.-]+$/u.test(unicodeDomain)
    ? `${unicodeDomain} (${originalText})`
    : originalText;
}

export const formatOrigin = (origin: string): string => formatDomain(getHostname(`${origin}/`), origin);
