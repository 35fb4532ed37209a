import { HTML_LIMITS } from './html-limits.ts';
import type { TextBlock } from './html-record.ts';

/** A range of body text fragments, such as the text of one element. */
export interface TextRange {
  startIndex: number;
  endIndex: number;
}

/**
 * Precedes each block and is followed by the block's heading level. Body text contains no NUL, because the parser
 * removes it.
 */
const BLOCK_SEPARATOR = '\0';
const BLOCK_PREFIXES = [0, 1, 2, 3, 4, 5, 6].map((level) => BLOCK_SEPARATOR + level);
/** Marks a tag between two word characters. It is removed from the text before that is hashed. */
const TAG_BOUNDARY = `${BLOCK_SEPARATOR}|`;
const BLOCK_START_PATTERN = new RegExp(`${BLOCK_SEPARATOR}(?=\\d)`);
const MAX_TAG_BOUNDARY_COUNT = 10_000;
const WORD_CHARACTER_PATTERN = /[\p{L}\p{M}\p{N}]/u;

const isWordCharacter = (character = ' '): boolean => character !== ' ' && WORD_CHARACTER_PATTERN.test(character);

/** Parses `source`, which is a heading level followed by text that may contain `TAG_BOUNDARY`. */
function parseBlock(source: string): TextBlock {
  const level = Number(source[0]);
  const parts = source.slice(1).trim().split(TAG_BOUNDARY);
  if (parts.length === 1) return { level, text: parts[0]! };
  let index = 0;
  return { level, text: parts.join(''), tagBoundaries: parts.slice(0, -1).map(({ length }) => (index += length)) };
}

export const collapseWhitespace = (text: string): string => text.replace(/[^\S ]\s*| \s+/g, ' ').trim();

/** Returns a 53-bit hash of `text`, combined from two independent 32-bit multiplicative hashes. */
export function hashString(text: string): number {
  let low = 0x811c9dc5 | 0;
  let high = 0x9e3779b9 | 0;
  for (let index = 0; index < text.length; index++) {
    const charCode = text.charCodeAt(index);
    low = Math.imul(low ^ charCode, 0x01000193);
    high = Math.imul(high ^ (high >>> 15) ^ charCode, 0x5bd1e995);
  }
  return (high >>> 11) * 2 ** 32 + (low >>> 0);
}

const MAX_LEAD_TEXT_LENGTH = 100;

/** Returns the start of the first heading in `blocks`, or of the first block if there is no heading. */
export const getLeadText = (blocks: TextBlock[]): string =>
  (blocks.find(({ level }) => level > 0) ?? blocks[0])?.text.slice(0, MAX_LEAD_TEXT_LENGTH) ?? '';

/** Collects the visible text of a document. */
export class BodyTextCollector {
  private readonly fragments: string[] = [];
  private readonly noindexFragments: string[] = [];
  private readonly blockOffsets: number[] = [];
  private isAtBlockBoundary = true;
  private remainingBlockCount: number = HTML_LIMITS.maxBlockCount;
  private remainingTagBoundaryCount = MAX_TAG_BOUNDARY_COUNT;
  /** True inside `<noindex>` or `<!--noindex-->`, which may overlap other elements. */
  isInNoindex = false;

  addText(text: string, headingLevel: number, offset: number | null): void {
    if (!text) return;
    if (this.isAtBlockBoundary) {
      if (!text.trim()) return;
      this.isAtBlockBoundary = false;
      const startsNewBlock = this.remainingBlockCount-- > 0;
      this.fragments.push(startsNewBlock ? BLOCK_PREFIXES[headingLevel]! : ' ');
      if (startsNewBlock && offset !== null) this.blockOffsets.push(offset);
      if (this.isInNoindex) this.noindexFragments.push(' ');
    } else if (
      isWordCharacter(text[0]) &&
      isWordCharacter(this.fragments.at(-1)!.at(-1)) &&
      this.remainingTagBoundaryCount-- > 0
    ) {
      this.fragments.push(TAG_BOUNDARY);
    }
    this.fragments.push(text);
    if (this.isInNoindex) this.noindexFragments.push(text);
  }

  endBlock(): void {
    this.isAtBlockBoundary = true;
  }

  get position(): number {
    return this.fragments.length;
  }

  /**
   * Returns the first `maxLength` characters of a range's text. The work per call is bounded, because ranges can nest
   * and repeat without limit.
   */
  getRangeText({ startIndex, endIndex }: TextRange, maxLength: number): string {
    let text = '';
    for (let index = startIndex; index < endIndex && text.length < maxLength + HTML_LIMITS.maxTextLength; index++) {
      const fragment = this.fragments[index]!;
      if (fragment === TAG_BOUNDARY) continue;
      text += fragment[0] === BLOCK_SEPARATOR ? ' ' : fragment.slice(0, maxLength + HTML_LIMITS.maxTextLength);
    }
    return collapseWhitespace(text).slice(0, maxLength);
  }

  buildResult(): { blocks: TextBlock[]; textLength: number; noindexLength: number; textHash: number } {
    const blocks = collapseWhitespace(this.fragments.join('')).split(BLOCK_START_PATTERN).slice(1).map(parseBlock);
    this.blockOffsets.forEach((offset, index) => (blocks[index]!.offset = offset));
    const text = blocks.map((block) => block.text).join(' ');
    return {
      blocks,
      textLength: text.length,
      noindexLength: collapseWhitespace(this.noindexFragments.join('')).length,
      textHash: hashString(text),
    };
  }
}
