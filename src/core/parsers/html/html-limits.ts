/** Limits on the data stored per page. They far exceed real pages, but allow 10,000 pages to fit in memory. */
export const HTML_LIMITS = {
  /** The maximum character count of a tag's stored source text. */
  maxSourceLength: 300,
  /** The maximum character count of a title, description, heading or attribute value. */
  maxTextLength: 1000,
  /** The maximum character count of a label or an anchor text. */
  maxLabelLength: 200,
  /** The maximum number of distinct anchor texts of a link that a page repeats. */
  maxAnchorTextCount: 8,
  /**
   * The maximum number of meta, canonical and refresh tags, each. A meta tag that restricts crawlers is stored beyond
   * this limit.
   */
  maxTagCount: 100,
  /** The maximum number of text blocks, such as paragraphs and headings. Further text is appended to the last block. */
  maxBlockCount: 200_000,
  maxAlternateCount: 1000,
  maxGeneratorCount: 10,
  maxResourceCount: 500,
  maxMediaSourceCount: 64,
  maxFormCount: 100,
  /**
   * The maximum number of fields per form. The first field of each type is stored beyond this limit, so a password
   * field is never dropped.
   */
  maxFieldCount: 500,
  /** The maximum number of options per select. The selected option is stored beyond this limit. */
  maxOptionsPerSelect: 500,
  maxOptionsPerPage: 5000,
  /**
   * The maximum product of the base URL length and the number of resolved references, because every link copies the
   * base URL.
   */
  maxBaseUrlCharacters: 64_000_000,
} as const;
