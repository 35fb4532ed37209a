import type { TextBlock } from '../../parsers/html/html-record.ts';
import { foldText } from '../../text/text-folding.ts';
import { getSeparatedWords } from './tag-boundaries.ts';
import { findTermIndexes } from './word-matching.ts';

/** A page's title and text, folded once and reused for all searches. */
export interface SearchablePage {
  foldedText: string;
  /** For each block of a long page, its index in `foldedText` and its byte offset. */
  blockOffsets: [index: number, offset: number][];
}

export interface SearchMatch {
  /** The total number of term occurrences in the page, capped at `MAX_MATCHES_PER_TERM` for each term. */
  matchCount: number;
  /** The number of bytes that a bot must read to reach the first occurrence of every term. */
  offset: number;
}

const MAX_MATCHES_PER_TERM = 20;

export function createSearchablePage(title: string, blocks: TextBlock[]): SearchablePage {
  const lines = [foldText(title)];
  const blockOffsets: SearchablePage['blockOffsets'] = [];
  let index = lines[0]!.length + 1;
  for (const block of blocks) {
    const { text, offset, tagBoundaries } = block;
    // Index both readings, because a tag may be inside a word (a drop cap) or between words (adjacent links).
    const line = foldText(tagBoundaries ? `${text}\n${getSeparatedWords(block)}` : text);
    if (offset !== undefined) blockOffsets.push([index, offset]);
    lines.push(line);
    index += line.length + 1;
  }
  return { foldedText: lines.join('\n'), blockOffsets };
}

/** Matches `terms` against a page. Returns null unless the page contains every term. */
export function matchSearchTerms({ foldedText, blockOffsets }: SearchablePage, terms: string[]): SearchMatch | null {
  let matchCount = 0;
  let maxFirstIndex = 0;
  for (const term of terms) {
    const termIndexes = findTermIndexes(term, foldedText).take(MAX_MATCHES_PER_TERM).toArray();
    if (termIndexes.length === 0) return null;
    matchCount += termIndexes.length;
    maxFirstIndex = Math.max(maxFirstIndex, termIndexes[0]!);
  }
  return matchCount > 0
    ? { matchCount, offset: blockOffsets.findLast(([index]) => index <= maxFirstIndex)?.[1] ?? 0 }
    : null;
}
