import type { PageAnnotations } from '../../core/audit/page-annotations.ts';
import type { CheckRecord, CheckStage } from '../../core/model/check-record.ts';
import type { RuleOverride, Run } from '../../core/model/run.ts';
import type { SearchConsoleImport } from '../../core/model/search-console.ts';
import type { Credentials, Settings, StoredListRow } from '../../core/model/settings.ts';
import type { DocumentLoad, TabRedirect } from '../../core/model/tab-arrival.ts';
import type { ParsedDocument, TabSnapshot, TabVisit } from '../../core/model/tab-snapshot.ts';
import type { TextBlock } from '../../core/parsers/html/html-record.ts';

/** The name of the port for a page check. The check ends when the port disconnects. */
export const CHECK_PORT_NAME = 'page-check';

/** Requests an isolated render of the checked page under the rules of `botId`. */
export interface RenderRequest {
  type: 'render';
  botId: string;
  /** The tab's resources, whose robots.txt files are fetched if the page cannot be rendered. */
  tabResourceUrls: string[];
}

/** The result of a `RenderRequest` if pages are not rendered. */
export interface RenderFallback {
  cause: 'disabled' | 'unavailable';
  /** The `tabResourceUrls` that may have supplied content. */
  resourceUrls: string[];
}

export type CheckRequest =
  /**
   * The first message on a port. With `isVerdictOnly`, related resources are fetched only after a `continue` message.
   * With `isPublicOnly`, the start URL came from a page instead of the user, so private addresses are blocked.
   */
  | { type: 'check'; settings: Settings; isVerdictOnly?: true; isPublicOnly?: boolean }
  /**
   * Continues from the existing records: fetches more sitemap files, or the redirects and canonical that apply to the
   * rendered DOM or another bot.
   */
  | {
      type: 'continue';
      botId: string;
      maxSitemapFiles: number;
      canonical: string | null;
      storesAllSitemapEntries?: true;
    }
  | RenderRequest
  /** Requests the page's text, which is too large to send with every verdict. */
  | { type: 'text' };

export type CheckEvent =
  | { type: 'record'; checkRecord: CheckRecord }
  | { type: 'text'; blocks: TextBlock[] }
  | { type: 'stage'; stage: CheckStage }
  /** Follows the page record that a render produces, if any. */
  | { type: 'render-end'; botId: string; fallback: RenderFallback | null }
  /** An internal error in Crawlsight. */
  | { type: 'error'; message: string };

/** The commands that extension pages send to the background script, each as an `[argument, response]` tuple. */
export interface BackgroundCommands {
  /** Starts a crawl and returns the run id. */
  'start-crawl': [
    {
      settings: Settings;
      list?: StoredListRow[];
      searchConsole?: readonly SearchConsoleImport[];
      credentials?: Credentials;
    },
    string,
  ];
  'pause-crawl': [{ runId: string }, null];
  'stop-crawl': [{ runId: string }, null];
  /** Replaces the Search Console imports of a run. A running crawl continues with them. */
  'replace-search-console': [{ runId: string; imports: SearchConsoleImport[] }, null];
  /** Fetches a skipped action URL into a run, which then returns to its previous running or stopped state. */
  'fetch-skipped-url': [{ runId: string; url: string }, null];
  /**
   * Resumes a crawl and accepts any pending long wait. An ended crawl can continue with a larger budget or with
   * `ruleOverride`.
   */
  'resume-crawl': [
    {
      runId: string;
      changes?: Partial<Pick<Settings, 'maxPages' | 'pace' | 'probe' | 'render'>>;
      ruleOverride?: RuleOverride | null;
      /** If set, first refetches the pages that returned a server error or no response. */
      shouldRefetchFailed?: true;
      credentials?: Credentials;
    },
    null,
  ];
  /** Stores a run file as a new run. Messages can contain only JSON, so the file is passed as an object URL. */
  'import-run': [{ blobUrl: string }, Run];
  /** Deletes a run, stopping it first if it is active. */
  'delete-run': [{ runId: string }, null];
  'delete-all-runs': [null, null];
  /** Stops every crawl and deletes all stored data. */
  'erase-everything': [null, null];
  'read-tab-redirects': [{ tabId: number }, TabRedirect[]];
  /** Starts the background script, so that a crawl whose worker was terminated is resumed or marked as interrupted. */
  wake: [null, null];
}

/** The commands that extension pages send to the content script. */
export interface TabCommands {
  'read-page': [null, TabSnapshot];
  /** Returns the parsed raw HTML of the given URL from the HTTP cache. */
  'read-raw-html': [string, ParsedDocument | null];
  /** Returns the same HTML, parsed like the tab's DOM but without running scripts. */
  'read-unscripted': [string, ParsedDocument | null];
  'read-visit': [null, TabVisit];
  /** Returns the document's load data, given the tab's recorded HTTP redirects. */
  'read-load': [TabRedirect[], DocumentLoad];
  /**
   * Displays the given annotations, or removes them if the argument is null. Returns true if the page is now annotated.
   */
  'set-marks': [PageAnnotations | null, boolean];
  'has-annotations': [null, boolean];
}

/** The BroadcastChannel on which the background script posts a run's id after each write for that run. */
export const RUN_CHANNEL_NAME = 'run-changed';

/** The BroadcastChannel on which the background script announces that all data was erased. */
export const ERASED_CHANNEL_NAME = 'erased';
