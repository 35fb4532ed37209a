/** Replacements for letters that have no Unicode decomposition, and for the typographic apostrophe. */
const CHARACTER_REPLACEMENTS: Record<string, string> = {
  ß: 'ss',
  æ: 'ae',
  œ: 'oe',
  ø: 'o',
  ł: 'l',
  đ: 'd',
  ı: 'i',
  ς: 'σ',
  ё: 'е',
  '’': "'",
};
const REPLACEABLE_CHARACTER_PATTERN = new RegExp(`[${Object.keys(CHARACTER_REPLACEMENTS).join('')}]`, 'g');

/**
 * Matches removable diacritics and invisible characters. In other scripts, such as Thai, Devanagari and kana, combining
 * marks distinguish words.
 */
const DIACRITIC_PATTERN =
  /(?<=[\p{sc=Latin}\p{sc=Greek}\p{sc=Arabic}\p{sc=Hebrew}])\p{Mn}+|[\u00ad\u0640\u200b\u2060]/gu;

/** Normalizes `text` for comparison by folding case, diacritics and character width. */
export const foldText = (text: string): string => text.replace(/[A-Za-z]?\P{ASCII}+/gu, foldNonAsciiRun).toLowerCase();

const foldNonAsciiRun = (run: string): string =>
  run
    .normalize('NFKD')
    .toLowerCase()
    .replace(DIACRITIC_PATTERN, '')
    .normalize('NFC')
    // Recompose the vowel AM, because the Thai and Lao segmentation dictionaries contain only its composed form.
    .replaceAll('\u0e4d\u0e32', '\u0e33')
    .replaceAll('\u0ecd\u0eb2', '\u0eb3')
    .replace(REPLACEABLE_CHARACTER_PATTERN, (letter) => CHARACTER_REPLACEMENTS[letter]!);

/** Converts `foldedIndex`, an index into the folded form of `text`, to the corresponding index in `text`. */
export function toOriginalIndex(text: string, foldedIndex: number): number {
  let [low, high] = [0, text.length];
  while (low < high) {
    const middle = Math.ceil((low + high) / 2);
    if (foldText(text.slice(0, middle)).length <= foldedIndex) low = middle;
    else high = middle - 1;
  }
  return low;
}
