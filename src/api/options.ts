// The options of each job are the flags of its command, in camel case. docs/command-line.md describes them.
import type { FailLevel } from '../core/formats/gate/gate.ts';
import type { RateLimitPreset, RenderMode, Settings, UserAgentMode } from '../core/model/settings.ts';

export interface CheckPageOptions {
  /** A bot id such as `bingbot`. The default is `googlebot`. */
  bot?: string;
  /** Requests a URL even if it looks like an action or holds a token. */
  fetchAnyway?: boolean;
  /** Selects the pages whose scripts are run in a browser. The default is `auto`. */
  render?: RenderMode;
  /** The user name for Basic auth. */
  user?: string;
  /** Request headers as `Name: value`, which are sent only to the start URL's origin. */
  header?: string | readonly string[];
  /** `bot` sends the bot's published User-Agent, followed by Crawlsight's token. A crawl requires `pace: 'owner'`. */
  userAgent?: UserAgentMode;
  /** The origin that the requested origin is treated as. It receives no request. */
  production?: string;
  /** Adds a `gate` that fails on findings of this severity or a higher one. */
  failOn?: FailLevel;
  /** Findings to exclude from the report and the gate: an id, or `ID=URL` for one URL or path of it. */
  mute?: string[];
}

export interface RunOptions extends Omit<CheckPageOptions, 'failOn' | 'mute'> {
  /** The rate limit. Use `owner` only for a server of your own. */
  pace?: RateLimitPreset;
  /** An email address for the From header. */
  from?: string;
  /** The path of a file that replaces the site's robots.txt. Requires `pace: 'owner'`. */
  robotsDraft?: string;
  /** Ignores the start page's noindex and nofollow wherever they recur. Requires `pace: 'owner'`. */
  ignoreNoindex?: boolean;
}

/** The paths that exports are written to. */
export interface ExportOptions {
  saveHtml?: string;
  saveCsv?: string;
  saveLinks?: string;
  saveJson?: string;
  saveMarkdown?: string;
  saveSitemap?: string;
}

export interface CrawlSiteOptions extends CheckPageOptions, RunOptions, ExportOptions {
  maxPages?: number;
  maxDepth?: number;
  order?: Settings['order'];
  scope?: Settings['scope'];
  /** Path patterns in robots.txt syntax. */
  exclude?: string[];
  /** A local time range without requests, such as `09:00-17:30`. */
  quietHours?: string;
  probeForms?: boolean;
  maxSubmissions?: number;
  /** After the crawl, requests a missing page, URL variants, and canonical and hreflang targets on other sites. */
  siteChecks?: boolean;
  /** The path of an earlier JSON report. Adds a `gate` that fails on regressions. */
  baseline?: string;
  allowPartial?: boolean;
  /** The paths of Search Console exports, zip or CSV, to join to the crawl. */
  searchConsole?: string[];
  /** The path of an earlier run file, for a quick re-crawl. */
  since?: string;
  /** The path that the run file is written to. */
  saveRun?: string;
  /** The path of a new SQLite file. Each page is stored in it as it is fetched, so that the crawl can be resumed. */
  database?: string;
}

/** Every other option of a crawl is stored in its database. */
export type ResumeCrawlOptions = ExportOptions &
  Pick<CrawlSiteOptions, 'maxPages' | 'user' | 'header' | 'baseline' | 'allowPartial' | 'failOn' | 'mute' | 'saveRun'>;

export interface CheckUrlListOptions extends RunOptions {
  /** The origin that `user`, `header`, `robotsDraft`, `ignoreNoindex` and `production` apply to. */
  staging?: string;
  /** A column's header, or its 1-based number. */
  urlColumn?: string;
  /** A column's header, its 1-based number, or `none`. */
  targetColumn?: string;
  saveCsv?: string;
}

export interface OpenRunOptions extends Pick<CheckPageOptions, 'mute'>, ExportOptions {
  /** The default is the bot of the run. */
  bot?: string;
  /** The paths of Search Console exports, zip or CSV, to join to the crawl. */
  searchConsole?: string[];
}
