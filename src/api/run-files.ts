import { existsSync } from 'node:fs';
import { format, parse } from 'node:path';
import { type ParsedRunFile, readRunFile } from '../core/formats/run-file/read-run-file.ts';
import { type RunArchive, RunFileError } from '../core/formats/run-file/run-file.ts';
import { writeRunFile } from '../core/formats/run-file/write-run-file.ts';
import { CrawlsightError } from '../core/model/crawlsight-error.ts';
import type { Run } from '../core/model/run.ts';
import { getHost } from '../core/url/http-url.ts';
import type { PreviousRun, Store } from '../crawler/ports.ts';
import { isSqliteFile, openDatabaseFile } from '../node/database/database-file.ts';
import { readDatabase } from '../node/database/read-database.ts';
import { readInputFile } from '../node/input-file.ts';
import { isStreamPath } from '../node/output-file.ts';
import type { JobContext } from './job-context.ts';
import { saveFile } from './save-exports.ts';

const MAX_FILE_BYTES = 1_000_000_000;

/** Reads the run file or the database at `path`. A database's page texts are read only if `includesTexts` is true. */
export async function openRunFile(path: string, includesTexts = false): Promise<ParsedRunFile> {
  if (isSqliteFile(path)) {
    using file = openDatabaseFile(path, false);
    return readDatabase(path, file.database, includesTexts);
  }
  const bytes = await readInputFile(path, MAX_FILE_BYTES);
  if (bytes.length > MAX_FILE_BYTES)
    throw new CrawlsightError(`${path} is over 1 GB, which is too large for a run file.`);
  return readRunFile(new Blob([bytes])).catch((error: unknown) => {
    throw error instanceof RunFileError ? new CrawlsightError(`${path} could not be read. ${error.message}`) : error;
  });
}

/** Configures `run` as a quick recrawl of the run stored at `path`. No settings are copied from the file. */
export async function configureRecrawlFromFile(run: Run, path: string): Promise<PreviousRun> {
  const { run: previousRun, site, texts } = await openRunFile(path, true);
  const { startUrl } = previousRun.settings;
  const host = getHost(run.settings.startUrl);
  if (![startUrl, previousRun.resolvedStartUrl ?? startUrl].map(getHost).includes(host))
    throw new CrawlsightError(`${path} is a crawl of ${getHost(startUrl)}, not of ${host}.`);
  run.settings.recrawl = { runId: previousRun.id, isQuick: true };
  return { site, getPageText: async (id) => texts.get(id) ?? null };
}

const isRunInterrupted = ({ stopReason }: Run): boolean =>
  stopReason?.cause !== 'finished' && stopReason?.cause !== 'budget';

/** Returns true if `run` is partial and the file at `path` contains a more complete run. */
async function hasMoreCompleteRun(path: string, run: Run): Promise<boolean> {
  if (run.stopReason?.cause === 'finished' || !existsSync(path) || isStreamPath(path)) return false;
  const storedRun = await openRunFile(path).catch(() => null);
  if (!storedRun) return false;
  const hasMorePages = storedRun.run.progress.fetchedCount > run.progress.fetchedCount;
  if (isRunInterrupted(run)) return hasMorePages || !isRunInterrupted(storedRun.run);
  // `--since` copies no settings, so a recrawl without `--max-pages` may fetch far fewer pages than the previous run.
  return hasMorePages && run.settings.recrawl?.runId === storedRun.run.id;
}

/** Returns the first of `NAME.partial.EXT`, `NAME.partial-2.EXT` and so on that does not exist. */
function findPartialRunPath(path: string): string {
  const { dir, name, ext } = parse(path);
  for (let index = 1; ; index++) {
    const candidate = format({ dir, name: `${name}.partial${index > 1 ? `-${index}` : ''}`, ext });
    if (!existsSync(candidate)) return candidate;
  }
}

/** Creates a store that adds to `runData`, which `saveRun` writes to `path`. If `path` is undefined, it discards all batches. */
export function createFileStore(
  runData: RunArchive,
  path: string | undefined,
  context: JobContext,
): Store & { saveRun(): Promise<void> } {
  const { run } = runData;
  return {
    storesText: path !== undefined,
    async commit(_run, batch) {
      if (path === undefined || !batch) return;
      const { texts, ...batchRecords } = batch;
      runData.batches.push(batchRecords);
      for (const [id, text] of texts) runData.texts.set(id, text);
    },
    async saveRun() {
      if (path === undefined) return;
      const savePath = (await hasMoreCompleteRun(path, run)) ? findPartialRunPath(path) : path;
      if (savePath !== path) {
        context.onSaveError(`${path} was not replaced: it holds a more complete run than this partial one.`);
      }
      const bytes = await new Response(writeRunFile(runData)).bytes();
      if (await saveFile(savePath, bytes, context)) context.warn(`Saved ${savePath}.`);
    },
  };
}
