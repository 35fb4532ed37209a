import type { Baseline } from '../core/formats/gate/baseline.ts';
import type { ParsedRunFile } from '../core/formats/run-file/read-run-file.ts';
import { CrawlsightError } from '../core/model/crawlsight-error.ts';
import { getSearchConsoleEntries } from '../core/model/search-console.ts';
import { createSettings, type Credentials, MAX_PAGES } from '../core/model/settings.ts';
import { type RecordBatch, Site } from '../core/model/site.ts';
import { systemClock as clock } from '../crawler/clock.ts';
import type { PreviousRun } from '../crawler/ports.ts';
import { createSqliteStore, openSqliteStore, type SqliteStore } from '../node/database/sqlite-store.ts';
import type { JobContext } from './job-context.ts';
import type { CrawlSiteOptions } from './options.ts';
import {
  formatFlag,
  parseStartUrl,
  resolveCredentials,
  resolveSettings,
  validateSettings,
} from './resolve-settings.ts';
import { configureRecrawlFromFile } from './run-files.ts';
import { importSearchConsoleFiles } from './search-console-files.ts';
import { selectBotProfile } from './setup/select-bot.ts';
import { prepareRun } from './setup/start-job.ts';

/** A crawl that is ready to start or to continue. The caller must dispose of `database`. */
export interface CrawlSetup {
  /** The run, with the records that are already stored. */
  parsedRun: ParsedRunFile;
  /** Records that are in the site, and not yet stored. */
  initialBatch: RecordBatch | null;
  credentials: Credentials | null;
  previousRun: PreviousRun | null;
  database: SqliteStore | null;
}

/** The baseline's URLs are always fetched, so the default page limit applies to new pages only. */
function getDefaultMaxPages(startUrl: string, baseline: Baseline | null): number {
  const baselineCount = baseline?.pages.filter(({ status }) => status !== null).length ?? 0;
  return Math.min(MAX_PAGES, baselineCount + createSettings('crawl', startUrl).maxPages);
}

export async function setUpNewCrawl(
  url: string,
  options: CrawlSiteOptions,
  baseline: Baseline | null,
  context: JobContext,
): Promise<CrawlSetup> {
  const startUrl = parseStartUrl(url);
  const bot = selectBotProfile(options.bot ?? baseline?.botId, context.warn);
  const maxPages = options.maxPages ?? getDefaultMaxPages(startUrl, baseline);
  const { settings, credentials } = await resolveSettings(
    'crawl',
    startUrl,
    { ...options, bot: bot.id, maxPages },
    context,
  );
  const run = prepareRun(settings, clock);
  const previousRun = options.since ? await configureRecrawlFromFile(run, options.since) : null;
  const site = new Site(run.settings);
  const initialBatch = options.searchConsole?.length
    ? await importSearchConsoleFiles(site, options.searchConsole)
    : null;
  // The default page limit grows, so that the imported URLs do not displace those found by links.
  if (initialBatch && options.maxPages === undefined)
    run.settings.maxPages = Math.min(MAX_PAGES, maxPages + getSearchConsoleEntries(site).size);
  const parsedRun: ParsedRunFile = { run, site, batches: [], texts: new Map() };
  // Last, so that an invalid option leaves no file behind.
  const database = options.database === undefined ? null : createSqliteStore(options.database, parsedRun);
  return { parsedRun, initialBatch, credentials, previousRun, database };
}

/** The options that a stored run has already fixed. */
const STORED_OPTION_NAMES = [
  'bot',
  'userAgent',
  'pace',
  'order',
  'scope',
  'exclude',
  'maxDepth',
  'quietHours',
  'from',
  'probeForms',
  'maxSubmissions',
  'siteChecks',
  'render',
  'fetchAnyway',
  'robotsDraft',
  'ignoreNoindex',
  'production',
  'searchConsole',
  'since',
  'database',
] as const satisfies (keyof CrawlSiteOptions)[];

/** Opens the database at `path` to continue its crawl with its stored settings. */
export async function setUpResumedCrawl(
  path: string,
  options: CrawlSiteOptions,
  context: JobContext,
): Promise<CrawlSetup> {
  const storedOptionName = STORED_OPTION_NAMES.find((name) => options[name] !== undefined);
  if (storedOptionName)
    throw new CrawlsightError(
      `--resume continues with the stored settings, so it takes no ${formatFlag(storedOptionName)}.`,
    );
  using stack = new DisposableStack();
  const database = stack.use(openSqliteStore(path, options.saveRun !== undefined));
  const { parsedRun } = database;
  const { settings } = parsedRun.run;
  // Checked before a password is asked for: the settings record whether credentials are sent, and cannot change.
  if (settings.basicAuth !== (options.user !== undefined))
    throw new CrawlsightError(
      settings.basicAuth
        ? `The crawl in ${path} used Basic auth. Give --user again.`
        : `The crawl in ${path} did not use --user.`,
    );
  if (Boolean(settings.hasCustomHeaders) !== [options.header ?? []].flat().length > 0)
    throw new CrawlsightError(
      settings.hasCustomHeaders
        ? `The crawl in ${path} used custom headers, which are never stored. Give --header again.`
        : `The crawl in ${path} did not use --header.`,
    );
  const credentials = await resolveCredentials(settings.startUrl, options, context);
  settings.maxPages = validateSettings({ ...settings, maxPages: options.maxPages ?? settings.maxPages }).maxPages;
  stack.move();
  return { parsedRun, initialBatch: null, credentials, previousRun: null, database };
}
