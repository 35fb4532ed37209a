import type { RobotsClient } from '../../parsers/robots/rule-set.ts';

export type Answer = 'yes' | 'no' | 'unknown';

export type BotPurpose = 'search' | 'ai-search' | 'ai-training' | 'user-triggered' | 'control' | 'other';

/** How a bot handles a robots.txt response that is not a file. Any 4xx status other than 429 allows all URLs. */
export interface RobotsFailurePolicy {
  /** True if the bot parses only a 200 response. Other bots parse any 2xx response. */
  requiresStatus200: boolean;
  on429: 'allow' | 'disallow';
  on5xx: 'allow' | 'disallow';
  /** True if the vendor documents no behaviour, so the policy is that of RFC 9309. */
  isAssumed: boolean;
}

/** How a bot interprets robots meta tags and the X-Robots-Tag header. */
export interface DirectivePolicy {
  /** The lower-case meta names and header prefixes that target the bot, in addition to `robots`. */
  names: readonly string[];
  /** The meta names that target the bot, if they differ from `names`. */
  metaNames?: readonly string[];
  /** The directives that the vendor documents. A noindex or nofollow that is not in this list has an unknown effect. */
  supportedDirectives: readonly string[];
  /** Which directive takes precedence when an allowing and a restricting directive conflict. */
  conflictResolution: 'stricter' | 'permissive';
  /** True if the bot ignores meta tags outside `<head>`. */
  isHeadOnly: boolean;
  /** Whether a tag or header that targets all crawlers applies to the bot, rather than only one that names the bot. */
  readsGeneralTag: Exclude<Answer, 'no'>;
  /** In a staging run, the keys of the tags and header lines whose noindex and nofollow are ignored. */
  ignoredSourceKeys?: ReadonlySet<string>;
}

/** The documented and assumed behaviour of a crawler. */
export interface BotProfile extends RobotsClient {
  /** The lower-case user-agent token. */
  id: string;
  name: string;
  vendor: string;
  purpose: BotPurpose;
  /** `unknown` if the vendor states that the bot may ignore robots.txt, or documents nothing. */
  obeysRobots: Answer;
  robotsFailure: RobotsFailurePolicy;
  /** The maximum number of robots.txt redirects that the bot follows. A longer chain is treated as a missing file. */
  maxRobotsRedirects: number;
  /**
   * The token of another bot whose robots.txt group this bot was observed to obey, contrary to the vendor's
   * documentation.
   */
  observedToken?: string;
  obeysCrawlDelay: Answer;
  directives: DirectivePolicy;
  /** The lower and upper bounds of the number of HTML bytes that the bot reads per page. */
  htmlByteLimitRange: readonly [minBytes: number, maxBytes: number];
  /**
   * The size of the largest document that the bot indexes. The bounds are the decimal and binary values of a limit
   * given in megabytes.
   */
  maxDocumentBytes?: readonly [min: number, max: number];
  /** Set if the bot ignores a canonical URL on another host. A `www.` prefix does not count as a difference. */
  ignoresCrossHostCanonical?: true;
  /** Set if Next.js serves this bot the metadata in `<head>` that it streams into `<body>` for Crawlsight. */
  receivesBlockingMetadata?: true;
  runsScripts: Answer;
  /** True if the bot does not index text inside `<noindex>` and `<noscript>`. */
  hidesNoindexText: boolean;
  /** The usage that a control-only token governs. */
  controlledUsage?: string;
  /** The media types, or media type prefixes, that the bot is known to index in addition to HTML. */
  indexedMediaTypes: readonly string[];
  /** The assumptions of this profile that the vendor does not document. */
  assumptions: readonly string[];
  /** The URL of the bot's documentation, from the vendor if available. */
  sourceUrl: string;
  /** The ISO date on which the profile's data was collected. */
  verifiedDate: string;
}

/** The maximum number of robots.txt redirects that Crawlsight or any bot follows. */
export const ROBOTS_MAX_REDIRECTS = 10;

/** The maximum number of HTML bytes that Crawlsight reads per page. */
export const HTML_MAX_BYTES = 15_000_000;
