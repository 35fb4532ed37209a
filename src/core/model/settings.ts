export const RATE_LIMIT_PRESETS = ['polite', 'classic', 'owner'] as const;
export type RateLimitPreset = (typeof RATE_LIMIT_PRESETS)[number];

/**
 * The presets that can be saved as a default. `owner` is excluded, because it asserts ownership of one specific server.
 */
export const DEFAULT_RATE_LIMIT_PRESETS = ['polite', 'classic'] as const satisfies RateLimitPreset[];

export const CRAWL_ORDERS = ['breadth', 'connectivity'] as const;
export const CRAWL_SCOPES = ['host', 'folder', 'domain'] as const;

export const RENDER_MODES = ['auto', 'always', 'never'] as const;
export type RenderMode = (typeof RENDER_MODES)[number];

export const MAX_PAGES = 10_000;
export const DEFAULT_MAX_SUBMISSIONS = 50;
export const MAX_SUBMISSIONS = 2000;

/** Draft text that replaces the robots.txt of `origin`. */
export interface RobotsDraft {
  origin: string;
  text: string;
}

export const USER_AGENT_MODES = ['crawlsight', 'bot'] as const;
export type UserAgentMode = (typeof USER_AGENT_MODES)[number];

/** The secrets that are sent to the start URL's origin. They are held only in memory. */
export interface Credentials {
  /** Set, with `password`, for Basic auth. */
  user?: string;
  password?: string;
  /** The custom headers, by lower-case name. */
  headers?: Record<string, string>;
}

/** A user-specified URL, which is fetched regardless of links and the page budget. */
export interface ListRow {
  url: string;
  /** The expected final URL of the redirect chain, or null. */
  expectedUrl: string | null;
  /** The 1-based row number in the user's file. */
  number?: number;
  /** Set if the row has an expected target that could not be parsed. */
  targetError?: CellError;
}

export const CELL_ERROR_CODES = ['empty', 'path', 'not-url', 'replacement-character', 'too-many-cells'] as const;

/** The error code and text of a list cell that could not be parsed. */
export interface CellError {
  code: (typeof CELL_ERROR_CODES)[number];
  text: string;
}

/** A row without a valid URL. It is stored with the list so that the results include every input row. */
export interface UnreadableListRow {
  number: number;
  error: CellError;
  targetText: string;
}

export type StoredListRow = ListRow | UnreadableListRow;

/** The JSON-serializable settings of a run. */
export interface Settings {
  /** `list` fetches only the seed URLs and their redirect targets. */
  mode: 'check' | 'crawl' | 'list';
  /** In list mode, the first URL of the list. */
  startUrl: string;
  botId: string;
  maxPages: number;
  pace: RateLimitPreset;
  /**
   * True if the user owns the server. Its robots.txt rules for Crawlsight are then ignored, and a draft may replace the
   * file.
   */
  ownsServer: boolean;
  order: (typeof CRAWL_ORDERS)[number];
  scope: (typeof CRAWL_SCOPES)[number];
  /** Selects the pages whose scripts are run. See `RenderSampler`. */
  render: RenderMode;
  /** The paths to exclude, in robots.txt pattern syntax. */
  excludePatterns: string[];
  /** The maximum click depth from the start URL, or null for no limit. */
  maxDepth: number | null;
  /** The email address that is sent in the From header. */
  contactEmail: string | null;
  /** The interval, in minutes after local midnight, during which no request is sent. It may span midnight. */
  quietHours: { startMinute: number; endMinute: number } | null;
  /** If true, the start URL is requested even if it looks like an action URL. */
  fetchAnyway: boolean;
  /** Enables form probing: of the form with the key `formKey`, or of all eligible forms if `formKey` is null. */
  probe: { maxSubmissions: number; formKey: string | null } | null;
  /** If true, the site checks follow the crawl. See `getPendingSiteChecks`. Absent in runs stored without it. */
  siteChecks?: boolean;
  /** The previous run, if this run is a recrawl. A quick recrawl only revalidates the previous run's pages. */
  recrawl: { runId: string; isQuick: boolean } | null;
  /** True if the start URL's origin requires Basic auth. The credentials are never stored in the settings. */
  basicAuth: boolean;
  /** True if custom headers are sent to the start URL's origin. Their names and values are never stored. */
  hasCustomHeaders?: boolean;
  /** If true, the start page's noindex and nofollow are ignored wherever they recur. Requires `ownsServer`. */
  ignoreNoindex?: boolean;
  /** `bot` sends the published User-Agent of `botId`, which in a crawl requires `ownsServer`. Default: `crawlsight`. */
  userAgent?: UserAgentMode;
  /** Draft text that replaces the robots.txt of the start URL's origin. Requires `ownsServer`. */
  robotsDraft: string | null;
  /** The production origin that the start URL's origin represents. No request is sent to the production origin. */
  productionOrigin: string | null;
}

/** Returns the settings that selecting `pace` implies: the `owner` preset also sets `ownsServer`. */
export const getPaceSettings = (pace: RateLimitPreset): Pick<Settings, 'pace' | 'ownsServer'> => ({
  pace,
  ownsServer: pace === 'owner',
});

/** Returns true if `settings` allow the site's robots.txt to be replaced by a draft, or ignored for Crawlsight. */
export const canOverrideRobots = ({ ownsServer }: Pick<Settings, 'ownsServer'>): boolean => ownsServer;

/** Returns true if a run with `settings` sends the User-Agent of the bot `botId`. */
export const isBotUserAgentSent = (settings: Settings, botId: string): boolean =>
  settings.userAgent === 'bot' && settings.botId.toLowerCase() === botId.toLowerCase();

export const createSettings = (
  mode: Settings['mode'],
  startUrl: string,
  overrides: Partial<Settings> = {},
): Settings => ({
  mode,
  startUrl,
  botId: 'googlebot',
  maxPages: 100,
  ...getPaceSettings(overrides.pace ?? 'polite'),
  order: 'breadth',
  scope: 'host',
  render: 'auto',
  excludePatterns: [],
  maxDepth: null,
  contactEmail: null,
  quietHours: null,
  fetchAnyway: false,
  probe: null,
  siteChecks: false,
  recrawl: null,
  basicAuth: false,
  robotsDraft: null,
  productionOrigin: null,
  ...overrides,
});

/** Returns the maximum number of discovered but unfetched URLs that an audit lists in `pages`. */
export const getUnfetchedRowLimit = ({ maxPages }: Settings): number => Math.max(1000, maxPages * 10);
