/** Splits a name, label or slug at punctuation and camelCase boundaries into lower-case words without diacritics. */
export function splitIdentifierWords(text: string): string[] {
  // Fast path: most URL parts are lower-case ASCII, which needs no folding.
  if (/^[a-z\d._-]*$/.test(text)) return text.match(/[a-z]+|\d+/g) ?? [];
  const foldedText = text
    .normalize('NFD')
    .replace(/\p{M}/gu, '')
    .replace(/(\p{Ll})(\p{Lu})/gu, '$1 $2')
    .toLowerCase()
    .replaceAll('đ', 'd')
    .replaceAll('ß', 'ss');
  return foldedText.match(/\p{L}+|\d+/gu) ?? [];
}

/**
 * Creates a set from the whitespace-separated `terms`, in which `-` joins the words of a phrase. Each term is stored
 * with its words concatenated, so `log-out` also matches `logout`, `LogOut` and `log_out`.
 */
export const createTermSet = (terms: string): ReadonlySet<string> =>
  new Set(terms.split(/\s+/).map((term) => splitIdentifierWords(term).join('')));

const MAX_PHRASE_WORDS = 5;

/** Returns true if the concatenation of some consecutive `words` is in `terms`. */
export function containsTerm(words: string[], terms: ReadonlySet<string>): boolean {
  return words.some((_, startIndex) => {
    let phrase = '';
    return words.slice(startIndex, startIndex + MAX_PHRASE_WORDS).some((word) => terms.has((phrase += word)));
  });
}
