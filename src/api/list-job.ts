import { type Audit, auditSite } from '../core/audit/audit.ts';
import { maskTokens } from '../core/formats/exports/token-mask.ts';
import {
  formatListAsCsv,
  getListResults,
  type ListResult,
  mergeUnreadableRows,
} from '../core/formats/url-list/list-results.ts';
import { readUrlList, type UrlList } from '../core/formats/url-list/read-url-list.ts';
import { createStagingList, inferStagingOrigin, type StagingList } from '../core/formats/url-list/staging-list.ts';
import { CrawlsightError } from '../core/model/crawlsight-error.ts';
import type { Run } from '../core/model/run.ts';
import type { ListRow } from '../core/model/settings.ts';
import { createEmptyBatch, Site } from '../core/model/site.ts';
import { systemClock as clock } from '../crawler/clock.ts';
import type { Store } from '../crawler/ports.ts';
import type { JobContext } from './job-context.ts';
import { formatListProblem, getColumnLines } from './list-report.ts';
import { executeNetworkRun } from './network.ts';
import type { CheckUrlListOptions } from './options.ts';
import { parseOrigin, resolveSettings } from './resolve-settings.ts';
import { assertOutputPaths, saveFile } from './save-exports.ts';
import { selectBotProfile } from './setup/select-bot.ts';
import { prepareRun } from './setup/start-job.ts';

const NULL_STORE: Store = { storesText: false, commit: async () => {} };

/** Maps production URLs to the staging origin. `startUrl` is on the origin that the staging options apply to. */
function mapRowsToStaging(listRows: ListRow[], options: CheckUrlListOptions): StagingList {
  const productionOrigin = parseOrigin(options.production, '--production') ?? null;
  if (!options.user && !options.header?.length && !productionOrigin && !options.robotsDraft && !options.ignoreNoindex) {
    if (options.staging)
      throw new CrawlsightError(
        '--staging requires --user, --header, --robots-draft, --ignore-noindex or --production.',
      );
    return { rows: listRows, startUrl: listRows[0]!.url };
  }
  const stagingOrigin = parseOrigin(options.staging, '--staging') ?? inferStagingOrigin(listRows, productionOrigin);
  if (!stagingOrigin) {
    throw new CrawlsightError('The staging origin cannot be inferred from the list. Specify it with --staging ORIGIN.');
  }
  return createStagingList(listRows, stagingOrigin, productionOrigin);
}

/** `path` is the file that `bytes` were read from, if any. No export may replace it. */
export async function runListJob(
  { bytes, path }: { bytes: Uint8Array<ArrayBuffer>; path?: string },
  options: CheckUrlListOptions,
  context: JobContext,
): Promise<{ run: Run; audit: Audit; list: UrlList; results: ListResult[] }> {
  const { saveCsv, urlColumn, targetColumn } = options;
  const bot = selectBotProfile(options.bot, context.warn);
  assertOutputPaths([saveCsv], [path, options.robotsDraft]);
  const list = await readUrlList(bytes, { url: urlColumn, target: targetColumn === 'none' ? null : targetColumn });
  for (const problem of list.problems) context.warn(formatListProblem(problem));
  if (list.rows.length === 0)
    throw new CrawlsightError(['There is no URL to check.', ...getColumnLines(list)].join(' '));

  const { rows, startUrl } = mapRowsToStaging(list.rows, options);
  const listOptions = { ...options, bot: bot.id, maxPages: rows.length };
  const { settings, credentials } = await resolveSettings('list', startUrl, listOptions, context);
  const run = prepareRun(settings, clock);
  const site = new Site(settings);
  site.applyBatch({ ...createEmptyBatch(), list: rows });
  await executeNetworkRun(run, site, NULL_STORE, { credentials }, context);

  const audit = auditSite(site, bot);
  const results = getListResults(audit);
  if (saveCsv) {
    await saveFile(
      saveCsv,
      maskTokens(audit, formatListAsCsv(mergeUnreadableRows(results, list.unreadableRows))),
      context,
    );
  }
  return { run, audit, list, results };
}
