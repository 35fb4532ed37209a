import type { Challenge } from '../../http/challenge.ts';
import type { FormRecord } from '../forms/form-record.ts';

/** The source text and position of a tag in the document. */
export interface SourceTag {
  /** The tag's source text, truncated to 300 characters, for quoting as evidence. */
  source: string;
  /** The byte offset of the end of the tag, which is compared with each bot's page size limit. */
  offset: number;
  /**
   * False after content that is invalid in `<head>` has closed the head. Content inside `<noscript>` never closes it.
   */
  inHead: boolean;
}

/** A `<meta name content>` tag that may target a crawler, because of its name or because it contains a directive. */
export interface MetaTag extends SourceTag {
  /** The trimmed, lower-case `name` attribute. */
  name: string;
  content: string;
}

export interface CanonicalTag extends SourceTag {
  /** Null if `href` is missing or is not an http(s) URL. */
  url: string | null;
  /** True if the tag has an `hreflang`, `lang`, `media` or `type` attribute, in which case Google ignores it. */
  isQualified: boolean;
}

export interface AlternateTag extends Omit<SourceTag, 'source'> {
  hreflang: string;
  url: string | null;
  /** True if `href` includes a scheme and host. */
  isAbsolute: boolean;
}

export interface RefreshDirective {
  delaySeconds: number;
  /** The target URL. It is the page URL if no target is given, and null if the target is not an http(s) URL. */
  url: string | null;
}

export interface RefreshTag extends SourceTag, RefreshDirective {
  inNoscript: boolean;
}

/** An element that navigates without an `<a href>` that a crawler can follow. */
export interface UncrawlableLink {
  /** `script` is a `javascript:` URL or an `onclick` handler. `attribute` is one such as `routerLink`. */
  kind: 'script' | 'attribute';
  /** The target, or null if it has no URL. */
  url: string | null;
  source: string;
}

/** The crawler-relevant data of an HTML document. It is JSON-serializable and independent of the bot. */
export interface HtmlRecord {
  charset: string;
  lang: string | null;
  title: string | null;
  description: string | null;
  h1: string | null;
  /** The start of the first heading or text block. Absent if the page has an `<h1>`, and in version 1 records. */
  leadText?: string;
  /** The URL against which relative URLs are resolved. */
  baseUrl: string;
  metaTags: MetaTag[];
  canonicals: CanonicalTag[];
  alternates: AlternateTag[];
  refreshes: RefreshTag[];
  /** The source text of robots and canonical tags that are invalid because they use curly quotes. */
  curlyQuotedTags: string[];
  /** The token that closed the head before `</head>` or `<body>`, such as `<div>` or `text`. */
  headEndedBy: string | null;
  /** The deduplicated URLs of scripts and stylesheets. */
  resourceUrls: string[];
  /** The number of executable scripts, inline, external or in `<body onload>`. JSON-LD and other data blocks are not counted. */
  scriptCount: number;
  /** The fragments of links that a client-side router uses as paths, such as `#/install`. Absent if there is none. */
  hashRoutes?: string[];
  /** Excludes targets to which the page also has a crawlable link. Absent if there is none. */
  uncrawlableLinks?: UncrawlableLink[];
  /**
   * The software that the page names as its producer: the content of each generator meta tag, and the class of each
   * JSON-LD script, which SEO plugins set. Absent if there is none.
   */
  generators?: string[];
  /** Set if the page is Next.js's `notFound()`, streamed after a 2xx status. */
  isStreamedNotFound?: true;
  /** The number of `<span>`, `<div>` and `<section>` elements with `data-nosnippet`. Absent if there is none. */
  nosnippetCount?: number;
  forms: FormRecord[];
  /** The character count of the body text, excluding `<noscript>`, with whitespace collapsed. */
  textLength: number;
  /**
   * The kind of visible media and frames. `placeholder` means only a logo, a spinner or inline graphics. Absent in
   * version 1 records.
   */
  media?: 'none' | 'placeholder' | 'content';
  /**
   * True if a `<noscript>` contains media, or text other than an "enable JavaScript" notice. Absent in version 1
   * records.
   */
  hasNoscriptContent?: boolean;
  /** Set if a firewall or rate limiter responded in place of the site. */
  challenge?: Challenge;
  /** The character count of the body text that `<noindex>` or `<!--noindex-->` excludes from Yandex's index. */
  noindexLength: number;
  /** A 53-bit hash of the body text, used to detect pages with identical text. */
  textHash: number;
  /**
   * The character count of the prose, which is the body text outside links, `<nav>`, `<aside>` and `<footer>`,
   * excluding whitespace. In a serialized DOM, dialogs and consent banners are excluded too.
   */
  proseLength: number;
  /** The bottom-k hashes of the prose, in ascending order. Near-duplicate pages share most of these hashes. */
  proseSketch: number[];
}

/** One of the two readings of a rendered page. */
export type DocumentSource = 'raw' | 'rendered';

/** The bit flags of `HtmlLink.flags`. */
export const LINK_FLAGS = { nofollow: 1, ugc: 2, sponsored: 4 } as const;

/**
 * An `<a href>` or `<area href>` link. Each combination of `url` and `flags` is listed once, with the `offset` of its
 * first occurrence.
 */
export interface HtmlLink {
  url: string;
  flags: number;
  offset: number;
  /** The number of occurrences of this `url` and `flags` combination in the document. */
  count: number;
  /**
   * The distinct, non-empty anchor texts of the occurrences, one per line. A link without text has the `alt` of its
   * image. Absent if the link comes from a run that recorded no anchor text.
   */
  anchorTexts?: string;
  /** Set if the link is in both readings, and rendering changed its `anchorTexts`. */
  renderedAnchorTexts?: string;
  /** Set if the page was rendered, and the link is in only this reading. */
  source?: DocumentSource;
}

/** A run of body text between block boundaries. */
export interface TextBlock {
  /** The heading level from 1 to 6, or 0 for other text. */
  level: number;
  text: string;
  /**
   * The byte offset of the end of the last start tag before the block. Set only if the page may exceed a bot's size
   * limit.
   */
  offset?: number;
  /**
   * The indexes in `text` at which a tag separates two letters or digits, as in `<a>Tea</a><a>Coffee</a>`. Only CSS
   * determines whether a word ends there.
   */
  tagBoundaries?: number[];
  /** Set on every block of a page whose text was changed by rendering. */
  source?: DocumentSource;
}

export interface HtmlDocument {
  record: HtmlRecord;
  links: HtmlLink[];
  blocks: TextBlock[];
  /** The unresolved URLs of visible media and frames. */
  mediaSources: string[];
}
