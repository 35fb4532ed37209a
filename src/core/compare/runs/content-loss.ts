import type { PageRecord } from '../../model/page-record.ts';
import type { HtmlRecord } from '../../parsers/html/html-record.ts';
import { removeQuery } from '../../url/http-url.ts';
import { classifyPlaceholder, type PlaceholderKind } from '../../verdict/placeholder-page.ts';
import type { Verdict } from '../../verdict/verdict.ts';
import { type ContentFingerprint, encodeSample, type PageSnapshot } from './page-snapshot.ts';
import { ProseIndex } from './prose-index.ts';

/** The ways in which a page can lose its content while its status and directives still allow indexing. */
export type ContentLoss = PlaceholderKind | 'same-page' | 'content-removed' | 'content-replaced' | 'media-type';

export interface PagePair {
  before: PageSnapshot;
  after: Verdict;
}

/** Text shorter than this many characters may be only a heading and a timestamp. */
const MIN_CONTENT_LENGTH = 100;
/**
 * The maximum length of a notice, in characters. A notice has a different title or heading from the page that it
 * replaces.
 */
const MAX_NOTICE_LENGTH = 400;
/** Content counts as removed only if it also shrank by this factor. */
const SHRINK_FACTOR = 3;
/** After content shrinks by this factor, the remaining text may be a notice even if the title is unchanged. */
const SEVERE_SHRINK_FACTOR = 10;
/**
 * The number of smallest samples to test. The sketch of a long page contains only the few smallest samples of its
 * template.
 */
const TEMPLATE_SAMPLE_COUNT = 6;
const MIN_NAVIGATION_LINK_COUNT = 3;

/** Returns true if the text is identical, or at least half of the page's unique samples are still in it. */
function hasSameContent({ textHash, samples }: ContentFingerprint, html: HtmlRecord): boolean {
  if (textHash === html.textHash) return true;
  if (samples === '') return false;
  const storedSamples = new Set(samples.split(' '));
  return storedSamples.intersection(new Set(html.proseSketch.map(encodeSample))).size * 2 >= storedSamples.size;
}

/** Returns true if the text shrank from `previousLength` to `length` characters by too much to be an edit. */
function isContentMostlyRemoved(length: number, previousLength: number, isRetitled: boolean): boolean {
  const mayBeNotice = isRetitled || length * SEVERE_SHRINK_FACTOR < previousLength;
  return length < (mayBeNotice ? MAX_NOTICE_LENGTH : MIN_CONTENT_LENGTH) && length * SHRINK_FACTOR < previousLength;
}

function hasOtherMediaType({ mediaType, title, content }: PageSnapshot, record: PageRecord): boolean {
  if (mediaType === undefined) return title !== null && !record.html;
  return content ? !record.html : mediaType !== record.mediaType;
}

/** Distinguishes lost content from edited content. `pairs` are the pages that satisfy `isContentPage` in both runs. */
export class ContentLossDetector {
  readonly #proseIndex: ProseIndex;
  /** Maps each current text hash to the previous text hashes of its pages, or to their titles if no hash was stored. */
  readonly #previousTextsByHash = new Map<number, Set<number | string | null>>();
  /** Maps each current text hash to the URLs that have it, without their query strings. */
  readonly #urlsByTextHash = new Map<number, Set<string>>();
  /** Maps each current title to the previous titles of its pages. */
  readonly #previousTitlesByTitle = new Map<string | null, Set<string | null>>();

  constructor(pairs: PagePair[]) {
    // The http and https URLs of a baseline can map to one page. Deduplicate it so that its prose does not count as
    // shared.
    this.#proseIndex = new ProseIndex([...new Set(pairs.map(({ after }) => after))]);
    for (const { before, after } of pairs) {
      const html = after.record?.html;
      if (!html || after.index !== 'yes') continue;
      const previousText = before.content?.textHash ?? before.title;
      this.#previousTextsByHash.getOrInsertComputed(html.textHash, () => new Set()).add(previousText);
      this.#urlsByTextHash.getOrInsertComputed(html.textHash, () => new Set()).add(removeQuery(after.url));
      this.#previousTitlesByTitle.getOrInsertComputed(html.title, () => new Set()).add(before.title);
    }
  }

  /** Returns true if a page of the current run has the given `textHash`. */
  hasText({ textHash }: HtmlRecord): boolean {
    return this.#previousTextsByHash.has(textHash);
  }

  detectLoss({ before, after }: PagePair): ContentLoss | null {
    const record = after.record!;
    if (hasOtherMediaType(before, record)) return 'media-type';
    const { html } = record;
    const { content } = before;
    if (!html) return null;
    if (content && hasSameContent(content, html)) {
      // The prose of a link listing is only its heading, which remains when the links are removed.
      const isListing = content.uniqueProseLength < MIN_CONTENT_LENGTH && after.index === 'yes';
      return isListing && isContentMostlyRemoved(html.textLength, content.textLength, false) ? 'content-removed' : null;
    }
    const hasNewTitle = html.title !== before.title;
    const placeholder = classifyPlaceholder(html);
    // Without a fingerprint or a title change, the placeholder may predate this run. It counts only if several URLs
    // serve it.
    if (!content && !hasNewTitle) return (this.#urlsByTextHash.get(html.textHash)?.size ?? 0) > 1 ? placeholder : null;
    // Adding a sign-in form to a page without prose preserves the page's title, text and links.
    const isAddition =
      placeholder === 'sign-in-page' &&
      content &&
      !hasNewTitle &&
      html.h1 === content.h1 &&
      html.textLength >= content.textLength &&
      record.linkCount >= Math.max(content.linkCount, MIN_NAVIGATION_LINK_COUNT) &&
      content.uniqueProseLength < MIN_CONTENT_LENGTH;
    if (placeholder && placeholder !== content?.placeholder && !isAddition) return placeholder;
    if (after.index !== 'yes') return null;
    if (this.#isMergedWithOtherPage(before, html)) return 'same-page';
    if (!content) return null;
    if (this.#hasContentShrunk(content, html, hasNewTitle || html.h1 !== content.h1)) return 'content-removed';
    const hasLostNavigation =
      content.linkCount >= MIN_NAVIGATION_LINK_COUNT && record.linkCount * 5 <= content.linkCount;
    return hasNewTitle && hasLostNavigation ? 'content-replaced' : null;
  }

  /** Returns true if pages that differed are now identical, or differ only by a timestamp or an echoed URL. */
  #isMergedWithOtherPage({ title, content }: PageSnapshot, html: HtmlRecord): boolean {
    const hasMergedTitle = this.#previousTitlesByTitle.get(html.title)!.size > 1;
    // Two URLs of one page may differ by a rotating widget in only one of the crawls.
    const wasDistinct = hasMergedTitle || content?.samples !== '';
    if (wasDistinct && this.#previousTextsByHash.get(html.textHash)!.size > 1) return true;
    const isListing = html.proseLength * SHRINK_FACTOR < html.textLength;
    const uniqueLength = this.#proseIndex.measureUniqueProse(html).length;
    const isMostlyShared = uniqueLength < MIN_CONTENT_LENGTH && uniqueLength * 2 < html.proseLength;
    return hasMergedTitle && html.title !== title && !isListing && isMostlyShared;
  }

  #hasContentShrunk(content: ContentFingerprint, html: HtmlRecord, isRetitled: boolean): boolean {
    if (isContentMostlyRemoved(html.textLength, content.textLength, isRetitled)) return true;
    if (content.uniqueProseLength < MIN_CONTENT_LENGTH) return false;
    const uniqueLength = this.#proseIndex.measureUniqueProse(html).length;
    // For a near-duplicate of another page, `uniqueProseLength` is based on one or two samples and needs confirmation.
    const isEstimateReliable =
      content.uniqueProseLength * 4 >= content.proseLength ||
      (content.proseLength - html.proseLength) * 2 >= content.uniqueProseLength;
    if (isEstimateReliable && isContentMostlyRemoved(uniqueLength, content.uniqueProseLength, isRetitled)) return true;
    // `uniqueLength` misclassifies the template as unique prose when all other pages are much longer.
    const sharedSamples = html.proseSketch
      .slice(0, TEMPLATE_SAMPLE_COUNT)
      .filter((sample) => this.#proseIndex.isSharedSample(sample));
    return html.proseLength * SHRINK_FACTOR < content.proseLength && sharedSamples.length >= TEMPLATE_SAMPLE_COUNT - 1;
  }
}
