import type { ProbeContent, ProbeSubmission } from '../../model/probe-steps.ts';
import { hasUnspacedScript } from './word-segmentation.ts';

/** The content of a result page, with the noise removed. */
export interface ProbeResultPage {
  links: Set<string>;
  texts: Set<string>;
  /** True if the page states that nothing was found, or prompts for a query. */
  hasNoResultsMessage: boolean;
}

/**
 * Matches "no results" messages in the seven languages of form-keywords.ts, and in Chinese and Japanese. Labelled by a
 * model.
 */
const NO_RESULTS_PATTERN =
  /(?:^| )(?:no|0|zero) (?:\S+ )?(?:results?|match|records?|items?|products?|hits)|nothing (?:\S+ )?(?:match|found|here)|(?:not|n t) (?:match|find|found)|please (?:enter|choose|select|type)|enter a (?:search|word|query)|nenhum|sem resultados|sin resultados|ningún|no se (?:han )?encontr|keine? (?:\S+ )?(?:treffer|ergebnis)|nichts gefunden|aucun|ничего не|не найден|нет результатов|không (?:tìm thấy|có kết quả)|没有找到|未找到|見つかりません/;
/** Limits the size of an empty result page, because a page with records may also contain "no items in your basket". */
const MAX_EMPTY_PAGE_BLOCKS = 6;
/** The minimum number of links that counts as a result list rather than stray boilerplate links. */
const MIN_LIST_LINKS = 3;
/** A new text block shorter than this many characters does not by itself make a result page new. */
const MIN_NEW_TEXT_LENGTH = 20;

const maskDigits = (item: string): string => item.replace(/\d+/g, '#');
const getPathPrefix = (link: string): string => link.replace(/\?.*|[^/]*\/?$/, '');
const ELAPSED_TIME_PATTERN = /\d (?:ms|s|sec|seconds?|milliseconds?)(?: |$)/;

/**
 * Compares result pages by their records, ignoring order, ads and timestamps. Records are identified by their links or,
 * if the results have no links, by their text.
 */
export class ResultAnalyzer {
  readonly #boilerplate: Set<string>;
  readonly #seenItems = new Set<string>();
  readonly #noisyTextPatterns = new Set<string>();
  readonly #noisyPathPrefixes = new Set<string>();
  /**
   * The number of items that differ between two responses to the same query, excluding those that match a noise
   * pattern.
   */
  #tolerance = { links: 0, texts: 0 };
  #firstLinks: Set<string> | null = null;
  #isComparingLinks = false;

  /** Uses the content of `page`, which contains the form, as the site's boilerplate. */
  constructor(page: ProbeContent) {
    this.#boilerplate = new Set([...page.links, ...page.texts]);
  }

  /** Records the differences between `firstResponse` and `secondResponse`, which are for the same query, as noise. */
  calibrateNoise(firstResponse: ProbeContent, secondResponse: ProbeContent): void {
    const detectNoise = (
      kind: keyof ProbeContent,
      getPattern: (item: string) => string,
      noisyPatterns: Set<string>,
    ): number => {
      const [firstItems, secondItems] = [new Set(firstResponse[kind]), new Set(secondResponse[kind])];
      const stablePatterns = new Set(Array.from(firstItems.intersection(secondItems), getPattern));
      const removedPatterns = new Set(Array.from(firstItems.difference(secondItems), getPattern));
      const addedPatterns = Array.from(secondItems.difference(firstItems), getPattern);
      for (const pattern of addedPatterns)
        if (removedPatterns.has(pattern) && !stablePatterns.has(pattern)) noisyPatterns.add(pattern);
      return addedPatterns.filter((pattern) => !noisyPatterns.has(pattern)).length;
    };
    // If many links differ, the page shows a random sample of records, which must not be treated as ads.
    if (new Set(secondResponse.links).difference(new Set(firstResponse.links)).size < 2 * MIN_LIST_LINKS) {
      this.#tolerance.links = detectNoise('links', getPathPrefix, this.#noisyPathPrefixes);
    }
    this.#tolerance.texts = Math.min(detectNoise('texts', maskDigits, this.#noisyTextPatterns), MAX_EMPTY_PAGE_BLOCKS);
  }

  extractResult({ links, texts, overrides }: ProbeSubmission): ProbeResultPage {
    const stableLinks = links.filter((link) => !this.#noisyPathPrefixes.has(getPathPrefix(link)));
    // In a list, a link that ends in a submitted value (/tags/oak) echoes the query. Without a list, it may be the only
    // record.
    const echoedSegments = Object.values(overrides).flatMap((value) =>
      value && /\D/.test(value) ? [`/${encodeURIComponent(value.toWellFormed())}`] : [],
    );
    const nonEchoLinks = stableLinks.filter(
      (link) => !echoedSegments.some((segment) => link.endsWith(segment) || link.endsWith(`${segment}/`)),
    );
    const isList = nonEchoLinks.filter((link) => !this.#boilerplate.has(link)).length >= MIN_LIST_LINKS;
    const stableTexts = texts.filter(
      (text) => !this.#noisyTextPatterns.has(maskDigits(text)) && !ELAPSED_TIME_PATTERN.test(text),
    );
    const result = {
      links: new Set(isList ? nonEchoLinks : stableLinks),
      texts: new Set(stableTexts),
      hasNoResultsMessage: stableTexts.some((text) => !this.#boilerplate.has(text) && NO_RESULTS_PATTERN.test(text)),
    };
    this.#firstLinks ??= result.links;
    this.#isComparingLinks ||=
      result.links.difference(this.#boilerplate).size >= MIN_LIST_LINKS + this.#tolerance.links ||
      this.#isResultDifferent(result.links, this.#firstLinks, this.#tolerance.links);
    return result;
  }

  /**
   * Returns the number of records in `result`. The form's page may list records too, so boilerplate is subtracted only
   * to test for an empty result.
   */
  countRecords(result: ProbeResultPage): number {
    const contentItemCount = this.#getResultItems(result).difference(this.#boilerplate).size - this.#itemTolerance;
    const minRecordCount = this.#isComparingLinks ? MIN_LIST_LINKS : MAX_EMPTY_PAGE_BLOCKS;
    return contentItemCount <= 0 || (result.hasNoResultsMessage && contentItemCount < minRecordCount)
      ? 0
      : this.#getResultItems(result).size;
  }

  isSameResult(a: ProbeResultPage, b: ProbeResultPage): boolean {
    // Two results can differ without any new link, because a filter may select among the links on the form's own page.
    if (!this.#isComparingLinks && this.countRecords(a) + this.countRecords(b) === 0) return true;
    return (
      (a.hasNoResultsMessage && b.hasNoResultsMessage && this.countRecords(a) + this.countRecords(b) === 0) ||
      !this.#isResultDifferent(this.#getResultItems(a), this.#getResultItems(b), this.#itemTolerance)
    );
  }

  /** Marks the items of `result` as seen, and returns the records that no previous result contained. */
  addResultPage(result: ProbeResultPage): { records: string[]; texts: string[]; areLinks: boolean } {
    const filterNewItems = (items: Set<string>): string[] =>
      [...items].filter((item) => !this.#seenItems.has(item) && !this.#boilerplate.has(item));
    const [records, texts] = [filterNewItems(this.#getResultItems(result)), filterNewItems(result.texts)];
    const isSignificant =
      this.#isComparingLinks ||
      records.some((text) => text.length >= (hasUnspacedScript(text) ? 6 : MIN_NEW_TEXT_LENGTH)) ||
      records.length >= MIN_LIST_LINKS;
    // New records within the noise tolerance are indistinguishable from ads, so they stay unseen until a later result
    // includes them.
    const isNew = this.countRecords(result) > 0 && records.length > this.#itemTolerance && isSignificant;
    if (isNew || this.countRecords(result) === 0)
      for (const item of [...result.links, ...result.texts]) this.#seenItems.add(item);
    return { records: isNew ? records : [], texts: isNew ? texts : [], areLinks: this.#isComparingLinks };
  }

  get #itemTolerance(): number {
    return this.#isComparingLinks ? this.#tolerance.links : this.#tolerance.texts;
  }

  #getResultItems(result: ProbeResultPage): Set<string> {
    return this.#isComparingLinks ? result.links : result.texts;
  }

  #isResultDifferent(a: Set<string>, b: Set<string>, tolerance: number): boolean {
    return Math.max(a.difference(b).size, b.difference(a).size) > tolerance;
  }
}
