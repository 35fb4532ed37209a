import { foldText } from '../../text/text-folding.ts';
import { hasUnspacedScript, segmentText } from '../probe/word-segmentation.ts';

/** Matches a final character in a script in which compounds and particles attach to the end of a word. */
const SUFFIXING_SCRIPT_PATTERN = /[\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}\p{sc=Hangul}]$/u;
const WORD_CHARACTER_PATTERN = /[\p{L}\p{M}\p{N}]/u;
/** The number of characters on each side of an index that the segmenter receives to detect a word boundary. */
const SEGMENTER_CONTEXT_LENGTH = 24;

/** Matches the symbols that end a name such as C++, C# or A+, but not the operator in `a+b` or `page#top`. */
const SYMBOL_SUFFIX_PATTERN = /\+\+|[+#](?![\p{L}\p{N}])/uy;

function getSymbolSuffix(text: string, index: number): string {
  SYMBOL_SUFFIX_PATTERN.lastIndex = index;
  return SYMBOL_SUFFIX_PATTERN.exec(text)?.[0] ?? '';
}

/** Returns the distinct folded words of `query`. A word retains a leading dot (.NET) and a symbol suffix (C++). */
export function parseSearchTerms(query: string): string[] {
  const text = foldText(query);
  const terms = Array.from(segmentText(text))
    .filter(({ isWordLike }) => isWordLike)
    .map(({ segment, index }) => {
      const prefix = /(?:^|[\s"“(/])\.$/.test(text.slice(0, index)) ? '.' : '';
      return prefix + segment + getSymbolSuffix(text, index + segment.length);
    });
  return [...new Set(terms)];
}

function isWordBoundary(text: string, index: number): boolean {
  const [previousCharacter = '', nextCharacter = ''] = [text[index - 1], text[index]];
  if (!WORD_CHARACTER_PATTERN.test(previousCharacter) || !WORD_CHARACTER_PATTERN.test(nextCharacter)) return true;
  if (!hasUnspacedScript(previousCharacter + nextCharacter))
    return SUFFIXING_SCRIPT_PATTERN.test(previousCharacter) !== SUFFIXING_SCRIPT_PATTERN.test(nextCharacter);
  const contextStart = Math.max(0, index - SEGMENTER_CONTEXT_LENGTH);
  return (
    segmentText(text.slice(contextStart, index + SEGMENTER_CONTEXT_LENGTH)).containing(index - contextStart)!.index ===
    index - contextStart
  );
}

/** Yields each index at which `term` occurs as a word in `foldedText`. */
export function* findTermIndexes(term: string, foldedText: string): Generator<number, undefined> {
  const allowsSuffix = SUFFIXING_SCRIPT_PATTERN.test(term);
  for (let index = foldedText.indexOf(term); index >= 0; index = foldedText.indexOf(term, index + 1)) {
    // C++ and C# are not C, but Disney+ is still Disney.
    if (/^[a-z]$/.test(term) && getSymbolSuffix(foldedText, index + 1)) continue;
    if (isWordBoundary(foldedText, index) && (allowsSuffix || isWordBoundary(foldedText, index + term.length)))
      yield index;
  }
}
