export type SitemapFormat = 'urlset' | 'index' | 'rss' | 'atom' | 'text';

export type SitemapProblemKind =
  /** The file is an HTML page or has another unsupported format. */
  | 'not-a-sitemap'
  | 'empty'
  /**
   * Invalid or truncated XML or gzip data, a wrong namespace, text before the XML declaration, or an encoding other
   * than UTF-8.
   */
  | 'malformed'
  /** An entry has no valid absolute URL. */
  | 'bad-url'
  | 'bad-lastmod'
  | 'too-many-urls'
  | 'too-large';

export const SITEMAP_PROBLEM_CODES = [
  'invalid-line',
  'wrong-encoding',
  'binary',
  'file-too-large',
  'truncated-response',
  'corrupt-gzip',
  'doctype-entities',
  'empty-file',
  'html-page',
  'unknown-root',
  'unknown-format',
  'stray-loc',
  'entry-too-large',
  'unclosed-root',
  'undecodable-url',
  'url-too-long',
  'unescaped-url',
  'no-entries',
  'missing-url',
  'invalid-url',
  'invalid-alternate',
  'broken-entry',
  'missing-start-tag',
  'missing-end-tag',
  'too-many-entries',
  'invalid-feed-date',
  'invalid-date',
  'wrong-namespace',
  'missing-namespace',
  'not-well-formed',
  'verbatim',
] as const;
export type SitemapProblemCode = (typeof SITEMAP_PROBLEM_CODES)[number];

/** The position and the XML parser's own error text, or the encoding in which the file's bytes are invalid. */
export type XmlErrorDetails = { line: number; column: number; parserMessage: string } | { encoding: string };

/** All occurrences of one problem in a file. */
export interface SitemapProblem {
  kind: SitemapProblemKind;
  code: SitemapProblemCode;
  count: number;
  /** The start of the first occurrence. For the code `verbatim`, the sentence that a version 1 record stored. */
  excerpt?: string;
  syntaxError?: XmlErrorDetails;
}

/** The JSON-serializable result of parsing one sitemap file. */
export interface SitemapContents {
  /** Null if the file is not a sitemap. */
  format: SitemapFormat | null;
  /** The page URLs in file order. Empty for a sitemap index. */
  urls: string[];
  /** For each item of `urls`, its lastmod in epoch milliseconds, or 0 if it is missing or invalid. */
  lastmods: number[];
  /** The hreflang alternates, each as an index into `urls`, a language code and a URL. */
  alternates: [entryIndex: number, hreflang: string, url: string][];
  /** The sitemap URLs that a sitemap index lists. */
  childSitemapUrls: string[];
  /** False if entries may be missing because the file is truncated, malformed or over a limit. */
  isComplete: boolean;
  problems: SitemapProblem[];
}

export const SITEMAP_NAMESPACE = 'http://www.sitemaps.org/schemas/sitemap/0.9';
