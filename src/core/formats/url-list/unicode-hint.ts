import type { ListRow } from '../../model/settings.ts';

/**
 * Matches a sequence of percent-encoded non-ASCII bytes, with any preceding ASCII letter that a combining mark may
 * modify.
 */
const NON_ASCII_SEQUENCE = /(?:(?<!%.?)[a-z])?(?:%[89a-f][\da-f])+/gi;

function composeSequence(sequence: string): string {
  try {
    const decoded = decodeURIComponent(sequence);
    const composed = decoded.normalize('NFC');
    return composed === decoded ? sequence : encodeURIComponent(composed);
  } catch {
    // Percent-encoded bytes in a legacy encoding are not valid UTF-8, and cannot be normalized.
    return sequence;
  }
}

/**
 * Returns a hint if the row's URL or expected target is not in NFC, or null. Servers treat NFD and NFC as different
 * URLs, so the row is still checked as written.
 */
export function getUnicodeHint({ url, expectedUrl }: ListRow): string | null {
  const hints = Object.entries({ URL: url, 'expected target': expectedUrl }).flatMap(([name, originalUrl]) => {
    const composed = originalUrl?.replace(NON_ASCII_SEQUENCE, composeSequence) ?? null;
    if (composed === originalUrl) return [];
    return `The ${name} has decomposed Unicode characters (NFD), as macOS file names do. Most sites use the composed form (NFC): ${composed}`;
  });
  return hints.join(' ') || null;
}
