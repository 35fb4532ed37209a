// The entry point of the package. See docs/library.md.
import { MAX_LIST_BYTES } from '../core/formats/url-list/read-url-list.ts';
import { CrawlsightError } from '../core/model/crawlsight-error.ts';
import type { StopReason } from '../core/model/run.ts';
import { toByteString } from '../core/parsers/robots/byte-string.ts';
import { parseRobots, ROBOTS_READ_BYTES } from '../core/parsers/robots/parse-robots.ts';
import { readInputFile } from '../node/input-file.ts';
import { writeOutputFile } from '../node/output-file.ts';
import { runCheckJob } from './check-job.ts';
import { runCrawlJob, runReportJob, runResumeJob } from './crawl-job.ts';
import type { JobContext, ProgressEvent } from './job-context.ts';
import { createReport, type GatedReport } from './job-result.ts';
import { runListJob } from './list-job.ts';
import { createListReport, type ListReport } from './list-report.ts';
import type {
  CheckPageOptions,
  CheckUrlListOptions,
  CrawlSiteOptions,
  OpenRunOptions,
  ResumeCrawlOptions,
} from './options.ts';
import {
  compileRobotsMatcher,
  type RobotsMatch,
  type RobotsMatcherOptions,
  selectRobotsReader,
} from './robots-matcher.ts';

export { CrawlsightError };
export type { ReportPage } from '../core/formats/json-report.ts';
export type {
  CheckPageOptions,
  CheckUrlListOptions,
  CrawlSiteOptions,
  OpenRunOptions,
  ResumeCrawlOptions,
  RobotsMatcherOptions,
};
export type { GatedReport as Report, ListReport, ProgressEvent, RobotsMatch };

/** The options that every asynchronous function takes besides its flags. */
export interface CallOptions {
  /** Stops the requests. The call then rejects with the signal's reason, after saving its files. */
  signal?: AbortSignal;
  /** The Basic auth password for `user`. */
  password?: string;
  onProgress?: (event: ProgressEvent) => void;
  /** Receives the messages that the command line prints on standard error. */
  onMessage?: (message: string) => void;
}

/** Runs `job`, and rejects where the command line would print a partial report or set a failure status. */
async function runJob<Result>(options: CallOptions, job: (context: JobContext) => Promise<Result>): Promise<Result> {
  const { signal, password, onProgress, onMessage = () => {} } = options;
  signal?.throwIfAborted();
  const controller = new AbortController();
  const errors: unknown[] = [];
  const stopJob = (): void => controller.abort({ cause: 'stopped' } satisfies StopReason);
  signal?.addEventListener('abort', stopJob);
  try {
    const result = await job({
      getStopSignal: () => controller.signal,
      async getCredentials(user) {
        if (password === undefined) throw new CrawlsightError('The option `user` requires `password`.');
        return { user, password };
      },
      writeFile: writeOutputFile,
      warn: onMessage,
      onProgress(event) {
        try {
          if (event) onProgress?.(event);
        } catch (error) {
          // A timer calls this, so a throw would be an uncaught exception in the caller's process.
          errors.push(error);
          stopJob();
        }
      },
      onSaveError: (message) => errors.push(new CrawlsightError(message)),
      onInternalError: (error) => errors.push(error),
    });
    if (errors.length === 0 && !signal?.aborted) return result;
  } catch (error) {
    errors.push(error);
  } finally {
    signal?.removeEventListener('abort', stopJob);
  }
  signal?.throwIfAborted();
  throw errors[0];
}

/** Checks one page. The first entry of `pages` is `url`. */
export const checkPage = (url: string, options: CheckPageOptions & CallOptions = {}): Promise<GatedReport> =>
  runJob(options, async (context) => createReport(await runCheckJob(url, options, context)));

/** Crawls the site at `url`. */
export const crawlSite = (url: string, options: CrawlSiteOptions & CallOptions = {}): Promise<GatedReport> =>
  runJob(options, async (context) => createReport(await runCrawlJob(url, options, context)));

/** Continues the crawl that the option `database` stored at `path`. */
export const resumeCrawl = (path: string, options: ResumeCrawlOptions & CallOptions = {}): Promise<GatedReport> =>
  runJob(options, async (context) => createReport(await runResumeJob(path, options, context)));

/** Follows each URL to its final target. `list` is an array of URLs, or the path of a text, CSV or sitemap file. */
export const checkUrlList = (
  list: string | readonly string[],
  options: CheckUrlListOptions & CallOptions = {},
): Promise<ListReport> =>
  runJob(options, async (context) => {
    const input =
      typeof list === 'string'
        ? { path: list, bytes: await readInputFile(list, MAX_LIST_BYTES) }
        : { bytes: new TextEncoder().encode(list.join('\n')) };
    const { audit, results, list: urlList } = await runListJob(input, options, context);
    return createListReport(audit, results, urlList);
  });

/** Returns the report of the run file or the database at `path`. Sends no request. */
export const openRun = (path: string, options: OpenRunOptions & CallOptions = {}): Promise<GatedReport> =>
  runJob(options, async (context) => createReport(await runReportJob(path, options, context)));

/** Returns a function that tests a URL, or a path that starts with `/`, against the content of a robots.txt. */
export function createRobotsMatcher(
  robotsTxt: string | Uint8Array,
  options: RobotsMatcherOptions = {},
): (urlOrPath: string) => RobotsMatch {
  const bytes = typeof robotsTxt === 'string' ? new TextEncoder().encode(robotsTxt) : robotsTxt;
  const file = parseRobots(toByteString(bytes.subarray(0, ROBOTS_READ_BYTES + 1)));
  return compileRobotsMatcher(
    file,
    selectRobotsReader(options, () => {}),
  );
}
