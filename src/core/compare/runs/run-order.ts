import { isDraftRun, type Run, type StopReason } from '../../model/run.ts';
import { getHost } from '../../url/http-url.ts';

/** Returns the host by which a run is grouped. */
export const getRunHost = ({ settings, resolvedStartUrl }: Run): string =>
  getHost(resolvedStartUrl ?? settings.startUrl);

/** Returns true if `run` starts on the host of `url` or redirects to that host. */
export const isRunForHost = (run: Run, url: string): boolean =>
  getRunHost(run) === getHost(url) || getHost(run.settings.startUrl) === getHost(url);

/** Groups `runs` by host, preserving their order. The host of `siteUrl` is first, even if it has no runs. */
export function groupRunsByHost(runs: Run[], siteUrl: string): [host: string, runs: Run[]][] {
  const otherRuns = runs.filter((run) => !isRunForHost(run, siteUrl));
  return [[getHost(siteUrl), runs.filter((run) => isRunForHost(run, siteUrl))], ...Map.groupBy(otherRuns, getRunHost)];
}

/** Stop causes of a crawl that completed as configured. */
const COMPLETED_CAUSES: ReadonlySet<StopReason['cause']> = new Set(['finished', 'budget']);
/** Stop causes of a healthy crawl that the user or the browser ended. */
const STOPPED_CAUSES: ReadonlySet<StopReason['cause']> = new Set(['stopped', 'paused', 'interrupted']);

/** Returns true if the run has stopped with fetched pages, and not because of an outage, a firewall or an exception. */
export const isUsableRun = ({ stopReason, progress, hasStartFailed }: Run): boolean =>
  stopReason !== null &&
  (COMPLETED_CAUSES.has(stopReason.cause) || STOPPED_CAUSES.has(stopReason.cause)) &&
  progress.fetchedCount > 0 &&
  !hasStartFailed;

/** Returns true if two crawls cover the same URLs under the same rules, ignoring their limits. */
function isComparableRun(first: Run, second: Run): boolean {
  const [firstSettings, secondSettings] = [first.settings, second.settings];
  return (
    firstSettings.mode === 'crawl' &&
    secondSettings.mode === 'crawl' &&
    firstSettings.scope === secondSettings.scope &&
    (firstSettings.scope !== 'folder' || firstSettings.startUrl === secondSettings.startUrl) &&
    firstSettings.productionOrigin === secondSettings.productionOrigin &&
    isDraftRun(first) === isDraftRun(second)
  );
}

/**
 * Returns the run to compare `run` with: the run that it recrawls, or else the latest comparable crawl of the site. A
 * completed crawl takes precedence over a stopped one. `runs` is ordered newest first.
 */
export function findPreviousRun(runs: Run[], run: Run): Run | undefined {
  const usableRuns = runs.filter((otherRun) => otherRun.startedAt < run.startedAt && isUsableRun(otherRun));
  const recrawledRun = usableRuns.find(({ id }) => id === run.settings.recrawl?.runId);
  const comparableRuns = usableRuns.filter(
    (otherRun) =>
      isRunForHost(otherRun, run.resolvedStartUrl ?? run.settings.startUrl) && isComparableRun(otherRun, run),
  );
  return (
    recrawledRun ??
    comparableRuns.find(({ stopReason }) => COMPLETED_CAUSES.has(stopReason!.cause)) ??
    comparableRuns[0]
  );
}
