import type { RobotsLine } from './parse-robots.ts';

export const DIALECT_IDS = ['rfc', 'google', 'bing', 'yandex'] as const;
/** `lenient` is not a search engine's dialect: it is RFC 9309 with tolerance for typos. */
export type DialectId = (typeof DIALECT_IDS)[number] | 'lenient';

/** The options in which search engines' robots.txt parsers differ. */
export interface Dialect {
  name: string;
  /** True if the parser accepts misspelled keys, keys with a suffix, and lines without a colon. */
  isLenient: boolean;
  /** Extracts the product token from a User-agent value. */
  tokenPattern: RegExp;
  /** The line kinds that end a sequence of User-agent lines, in addition to Allow and Disallow. */
  agentListTerminators: RobotsLine['kind'][];
  /** True if `%62` equals `b`, and `%2A` and `%24` match a literal `*` and `$` (RFC 9309, sections 2.2.2 and 2.2.3). */
  decodesEscapes: boolean;
  /** True if raw non-ASCII bytes in a rule are percent-encoded. If false, such a rule matches nothing. */
  encodesNonAscii: boolean;
  /** True if `*` and a trailing `$` count towards a rule's length. */
  ranksWildcards: boolean;
  /** True if an empty Disallow is equivalent to `Allow: /`. If false, it is ignored. */
  emptyDisallowAllows: boolean;
  /** True if `Allow: /dir/index.html` also allows `/dir/`. */
  indexAllowsDirectory: boolean;
  /** True if /robots.txt is always allowed (RFC 9309, section 2.2.2). */
  exemptsRobotsTxt: boolean;
  /** True if a file over the size limit allows all URLs. If false, the file is parsed up to the limit. */
  oversizeAllowsAll: boolean;
  /** True if a named group without a Crawl-delay inherits the Crawl-delay of the `*` group. */
  inheritsCrawlDelay: boolean;
  readsCleanParam: boolean;
}

const RFC_DIALECT: Dialect = {
  name: 'RFC 9309',
  isLenient: false,
  // RFC 9309 allows no digits in tokens, but real tokens such as MJ12bot contain them.
  tokenPattern: /^(?:\*(?=[ \t-\r]|$)|[\w-]+)/,
  agentListTerminators: [],
  decodesEscapes: true,
  encodesNonAscii: true,
  ranksWildcards: true,
  emptyDisallowAllows: false,
  indexAllowsDirectory: false,
  exemptsRobotsTxt: true,
  oversizeAllowsAll: false,
  inheritsCrawlDelay: false,
  readsCleanParam: false,
};

const SEARCH_ENGINE_DIALECT: Dialect = { ...RFC_DIALECT, decodesEscapes: false, exemptsRobotsTxt: false };

export const DIALECTS: Record<DialectId, Dialect> = {
  rfc: RFC_DIALECT,
  lenient: { ...RFC_DIALECT, name: 'RFC 9309, with typos', isLenient: true },
  google: {
    ...SEARCH_ENGINE_DIALECT,
    name: 'Google',
    isLenient: true,
    tokenPattern: /^(?:\*(?=[ \t-\r]|$)|[a-z_-]+)/,
    indexAllowsDirectory: true,
  },
  bing: {
    ...SEARCH_ENGINE_DIALECT,
    name: 'Bing',
    isLenient: true,
    encodesNonAscii: false,
    agentListTerminators: ['record'],
    inheritsCrawlDelay: true,
  },
  yandex: {
    ...SEARCH_ENGINE_DIALECT,
    name: 'Yandex',
    tokenPattern: /^(?:\*$|[\w-]+(?=\/|$))/,
    agentListTerminators: ['record', 'blank', 'comment'],
    decodesEscapes: true,
    encodesNonAscii: false,
    ranksWildcards: false,
    emptyDisallowAllows: true,
    oversizeAllowsAll: true,
    readsCleanParam: true,
  },
};
