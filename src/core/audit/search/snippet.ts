import type { TextBlock } from '../../parsers/html/html-record.ts';
import { foldText, toOriginalIndex } from '../../text/text-folding.ts';
import { separateAtTagBoundaries } from './tag-boundaries.ts';
import { findTermIndexes } from './word-matching.ts';

export interface SnippetPart {
  text: string;
  isHighlighted: boolean;
}

const LEADING_CONTEXT_LENGTH = 70;
const TRAILING_CONTEXT_LENGTH = 170;

/** Returns the ranges of `text` that match one of `terms`, sorted by start index. */
function findTermRanges(text: string, terms: string[]): [start: number, end: number][] {
  const foldedText = foldText(text);
  return terms
    .flatMap((term) =>
      Array.from(findTermIndexes(term, foldedText), (index): [number, number] => [
        toOriginalIndex(text, index),
        toOriginalIndex(text, index + term.length),
      ]),
    )
    .sort(([a], [b]) => a - b);
}

/** Returns the part of `text` around the first matching term, truncated at spaces if possible. */
function extractExcerpt(text: string, terms: string[]): string {
  const foldedText = foldText(text);
  const firstFoldedIndex = Math.min(...terms.map((term) => findTermIndexes(term, foldedText).next().value ?? Infinity));
  const index = toOriginalIndex(text, firstFoldedIndex);
  const leadingText = text.slice(Math.max(0, index - LEADING_CONTEXT_LENGTH), index);
  const trailingText = text.slice(index, index + TRAILING_CONTEXT_LENGTH);
  return [
    index > LEADING_CONTEXT_LENGTH ? `…${leadingText.replace(/^\S{0,20} |^\p{Cs}/u, '')}` : leadingText,
    index + TRAILING_CONTEXT_LENGTH < text.length
      ? `${trailingText.replace(/ \S{0,20}$|\p{Cs}$/u, '')}…`
      : trailingText,
  ].join('');
}

/**
 * Builds a snippet from the first item of `texts` that contains the most `terms`. Returns an empty array if no term
 * occurs.
 */
export function buildSnippet(texts: string[], terms: string[]): SnippetPart[] {
  let bestCandidate = { text: '', termCount: 0 };
  for (const text of texts) {
    const foldedText = foldText(text);
    const termCount = terms.filter((term) => !findTermIndexes(term, foldedText).next().done).length;
    if (termCount > bestCandidate.termCount) bestCandidate = { text, termCount };
    if (termCount === terms.length) break;
  }
  const excerpt = extractExcerpt(bestCandidate.text, terms);
  const parts: SnippetPart[] = [];
  let consumedLength = 0;
  for (const [start, end] of findTermRanges(excerpt, terms)) {
    if (start < consumedLength) continue;
    parts.push(
      { text: excerpt.slice(consumedLength, start), isHighlighted: false },
      { text: excerpt.slice(start, end), isHighlighted: true },
    );
    consumedLength = end;
  }
  return [...parts, { text: excerpt.slice(consumedLength), isHighlighted: false }].filter(({ text }) => text !== '');
}

/** Returns the texts to pass to `buildSnippet`. Headings come after body text, because they usually repeat the title. */
export const getSnippetCandidates = (blocks: TextBlock[]): string[] =>
  blocks
    .toSorted((a, b) => Math.sign(a.level) - Math.sign(b.level))
    .flatMap((block) => (block.tagBoundaries ? [block.text, separateAtTagBoundaries(block)] : block.text));
