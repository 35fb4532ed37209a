let segmenter: Intl.Segmenter | undefined;

/** Matches a character of a script that is written without spaces between words. */
const UNSPACED_SCRIPT_PATTERN =
  /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]/u;

export const hasUnspacedScript = (text: string): boolean => UNSPACED_SCRIPT_PATTERN.test(text);

export function segmentText(text: string): Intl.Segments {
  segmenter ??= new Intl.Segmenter(undefined, { granularity: 'word' });
  return segmenter.segment(text);
}

function extractWords(text: string): string[] {
  return Array.from(segmentText(text.toLowerCase())).flatMap(({ segment, isWordLike }) =>
    isWordLike ? [segment] : [],
  );
}

/** Returns the words of `text` that are usable as search keywords: 3 to 30 letters, or 2 if one is non-ASCII. */
export const extractKeywords = (text: string): string[] =>
  extractWords(text).filter(
    (word) => /^[\p{L}\p{M}]{2,30}$/u.test(word) && (word.length > 2 || /\P{ASCII}/u.test(word)),
  );
