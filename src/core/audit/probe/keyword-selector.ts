import { extractKeywords } from './word-segmentation.ts';

/**
 * Multipliers for the target frequency after a full and a partial result page. It converges where half of the pages are
 * full.
 */
const FULL_PAGE_FACTOR = 0.8;
const PARTIAL_PAGE_FACTOR = 1.25;

/**
 * Selects the next keyword for a text box. A common word returns a full page of known records and a rare word returns
 * few; the best word just fills the page. Words are therefore ranked by how close their document frequency is to a
 * target, which is adjusted after each result. Re-ranking after every result finds more records than ranking in
 * batches.
 */
export class KeywordSelector {
  readonly #seedKeywords: string[];
  /** Maps each untried word to the number of seen records that contain it. */
  readonly #frequencies = new Map<string, number>();
  readonly #triedKeywords = new Set<string>();
  #targetFrequency = 2;

  constructor(seedKeywords: string[]) {
    this.#seedKeywords = seedKeywords;
  }

  /** Counts the keywords in `texts`, which are the texts of newly seen records. */
  collectKeywords(texts: string[]): void {
    for (const text of texts) {
      for (const word of new Set(extractKeywords(text))) {
        if (!this.#triedKeywords.has(word)) this.#frequencies.set(word, (this.#frequencies.get(word) ?? 0) + 1);
      }
    }
  }

  /**
   * Marks `word` as tried and adjusts the target frequency. `isPageFull` means that the site may have truncated the
   * results.
   */
  markKeywordAttempted(word: string, isPageFull: boolean): void {
    const frequency = this.#frequencies.get(word);
    if (frequency !== undefined)
      this.#targetFrequency = Math.max(
        1,
        Math.min(this.#targetFrequency, 2 * frequency) * (isPageFull ? FULL_PAGE_FACTOR : PARTIAL_PAGE_FACTOR),
      );
    this.#triedKeywords.add(word);
    this.#frequencies.delete(word);
  }

  /**
   * Yields the untried words from the results, closest to the target frequency first, and then the untried seed
   * keywords.
   */
  *rankKeywords(): Generator<string> {
    const getDistanceFromTarget = (frequency: number): number =>
      Math.max(frequency / this.#targetFrequency, this.#targetFrequency / frequency);
    const wordsByFrequency = Map.groupBy(this.#frequencies.keys(), (word) => this.#frequencies.get(word)!);
    for (const [, words] of [...wordsByFrequency].sort(
      ([a], [b]) => getDistanceFromTarget(a) - getDistanceFromTarget(b),
    ))
      yield* words.toReversed();
    yield* this.#seedKeywords.filter((word) => !this.#triedKeywords.has(word));
  }
}
