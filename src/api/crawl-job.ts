import { rmSync } from 'node:fs';
import { auditSite } from '../core/audit/audit.ts';
import type { Mute } from '../core/findings/mutes.ts';
import type { Baseline } from '../core/formats/gate/baseline.ts';
import { compareWithBaseline, getBaselineUrlsToFetch } from '../core/formats/gate/baseline-comparison.ts';
import { evaluateGate } from '../core/formats/gate/gate.ts';
import type { Run } from '../core/model/run.ts';
import type { Site } from '../core/model/site.ts';
import { formatDuration } from '../core/text/text-format.ts';
import type { BotProfile } from '../core/verdict/bots/bot-profile.ts';
import { getBotProfile } from '../core/verdict/bots/bot-registry.ts';
import { systemClock as clock } from '../crawler/clock.ts';
import type { Store } from '../crawler/ports.ts';
import { getQuietHoursEnd } from '../crawler/throttle/quiet-hours.ts';
import { isSqliteFile } from '../node/database/database-file.ts';
import { loadBaseline } from './baseline-file.ts';
import { type CrawlSetup, setUpNewCrawl, setUpResumedCrawl } from './crawl-setup.ts';
import type { JobContext } from './job-context.ts';
import type { JobResult } from './job-result.ts';
import { getUnmutedFindings, parseMuteOption } from './mute-option.ts';
import { executeNetworkRun, hasSiteResponded } from './network.ts';
import type { CrawlSiteOptions, OpenRunOptions, ResumeCrawlOptions } from './options.ts';
import { createFileStore, openRunFile } from './run-files.ts';
import { assertOutputPaths, getExportPaths, saveExports } from './save-exports.ts';
import { importSearchConsoleFiles } from './search-console-files.ts';
import { assertBotCanCrawl, selectBotProfile } from './setup/select-bot.ts';

export interface CrawlResult extends JobResult {
  run: Run;
}

async function auditRun(
  { run, site, bot, baseline }: { run: Run; site: Site; bot: BotProfile; baseline: Baseline | null },
  parsedMutes: Mute[],
  options: CrawlSiteOptions,
  context: JobContext,
): Promise<CrawlResult> {
  const audit = auditSite(site, bot);
  const { findings, mutes } = getUnmutedFindings(audit, parsedMutes);
  await saveExports(options, audit, { findings, mutes }, context);
  const gate = evaluateGate(audit, findings, {
    baseline: baseline && compareWithBaseline(baseline, audit),
    level: options.failOn,
    stopCause: run.stopReason?.cause ?? 'interrupted',
    allowPartial: options.allowPartial,
  });
  return { run, audit, findings, mutes, gate };
}

async function runCrawl(
  setUp: (baseline: Baseline | null) => Promise<CrawlSetup>,
  databasePath: string | undefined,
  options: CrawlSiteOptions,
  context: JobContext,
): Promise<CrawlResult> {
  const parsedMutes = parseMuteOption(options.mute);
  const baseline = options.baseline === undefined ? null : await loadBaseline(options.baseline, options.bot, context);
  // Only the run file may replace the `since` file, and only if that is not a database.
  const sinceDatabasePath = options.since !== undefined && isSqliteFile(options.since) ? options.since : undefined;
  assertOutputPaths(getExportPaths(options), [options.since]);
  assertOutputPaths(
    [...getExportPaths(options), options.saveRun, options.database],
    [
      options.baseline,
      options.robotsDraft,
      sinceDatabasePath,
      options.database === undefined ? databasePath : undefined,
      ...(options.searchConsole ?? []),
    ],
  );
  const { parsedRun, initialBatch, credentials, previousRun, database } = await setUp(baseline);
  const { run, site } = parsedRun;
  const fileStore = createFileStore(parsedRun, options.saveRun, context);
  try {
    using _database = database;
    const store: Store = {
      storesText: database !== null || fileStore.storesText,
      async commit(...commitArguments) {
        await database?.commit(...commitArguments);
        await fileStore.commit(...commitArguments);
      },
    };
    if (initialBatch) await store.commit(run, initialBatch);
    // Without a terminal, no progress line explains the delay.
    const now = clock.now();
    const quietEnd = getQuietHoursEnd(run.settings.quietHours, now);
    if (quietEnd)
      context.warn(`These are the quiet hours. The crawl starts in ${formatDuration((quietEnd - now) / 1000)}.`);

    const { startReaderThread } = await import('../node/reader-thread.ts');
    using thread = startReaderThread({ includesText: store.storesText || run.settings.probe !== null });
    const getBaselineUrls = baseline ? () => getBaselineUrlsToFetch(baseline, site) : undefined;
    const sessionOptions = { credentials, getBaselineUrls, previousRun, pageParser: thread.parsePage };
    await executeNetworkRun(run, site, store, sessionOptions, context);
  } catch (error) {
    // A new database without a response holds nothing, and would make the same command fail with "already exists".
    if (options.database !== undefined && !hasSiteResponded(site)) rmSync(options.database, { force: true });
    throw error;
  }
  if (run.stopReason?.cause === 'disk-full')
    context.onSaveError(`${databasePath} could not be written. Free some disk space, and continue with --resume.`);
  await fileStore.saveRun();
  return auditRun({ run, site, bot: getBotProfile(run.settings.botId), baseline }, parsedMutes, options, context);
}

export const runCrawlJob = (url: string, options: CrawlSiteOptions, context: JobContext): Promise<CrawlResult> =>
  runCrawl((baseline) => setUpNewCrawl(url, options, baseline, context), options.database, options, context);

/** Continues the crawl in the database at `path`. */
export const runResumeJob = (path: string, options: ResumeCrawlOptions, context: JobContext): Promise<CrawlResult> =>
  runCrawl(() => setUpResumedCrawl(path, options, context), path, options, context);

/** Audits the run file or the database at `path`. Sends no request. */
export async function runReportJob(path: string, options: OpenRunOptions, context: JobContext): Promise<CrawlResult> {
  assertOutputPaths(getExportPaths(options), [path, ...(options.searchConsole ?? [])]);
  const { run, site } = await openRunFile(path);
  const bot = selectBotProfile(options.bot ?? run.settings.botId, context.warn);
  assertBotCanCrawl(bot.id);
  if (options.searchConsole?.length) await importSearchConsoleFiles(site, options.searchConsole);
  return auditRun({ run, site, bot, baseline: null }, parseMuteOption(options.mute), options, context);
}
