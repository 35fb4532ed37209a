import { CrawlsightError } from '../core/model/crawlsight-error.ts';
import type { Run } from '../core/model/run.ts';
import { type Site, START_ID } from '../core/model/site.ts';
import { describeFailedRequest, FAILURE_FIXES } from '../core/presentation/failure-messages.ts';
import { describeRun } from '../core/presentation/run-status.ts';
import { getOrigin } from '../core/url/http-url.ts';
import { systemClock as clock } from '../crawler/clock.ts';
import type { CrawlOptions } from '../crawler/jobs/crawl-session.ts';
import type { Ports, Store } from '../crawler/ports.ts';
import type { RateLimitersByHost } from '../crawler/throttle/rate-limiter.ts';
import { createNodeTransport } from '../node/node-transport.ts';
import { createNodeRenderer } from '../node/renderer/node-renderer.ts';
import type { JobContext } from './job-context.ts';
import { executeRun } from './setup/start-job.ts';

const PROGRESS_INTERVAL_MS = 200;

/** A host's rate limit applies across all runs of this process. */
const rateLimiters: RateLimitersByHost = new Map();

/** Opens a transport and a renderer. Disposing of them closes connections and the browser, and ends progress events. */
export function openNodePorts(context: JobContext): Omit<Ports, 'store'> & AsyncDisposable {
  const transport = createNodeTransport({ env: process.env });
  const renderer = createNodeRenderer({ onUnavailable: context.warn });
  return {
    transport,
    renderer,
    clock,
    async [Symbol.asyncDispose]() {
      transport.close();
      context.onProgress(null);
      await renderer[Symbol.asyncDispose]();
    },
  };
}

export const createCredentialsError = ({ settings }: Site): CrawlsightError =>
  new CrawlsightError(`${getOrigin(settings.startUrl)} rejected the user name or password.`);

export const hasSiteResponded = (site: Site): boolean =>
  [...site.robots.values(), ...site.pages.values()].some(({ status }) => status !== null);

/** Throws if `site` holds no response at all. `stopMessage` is the cause if no request failed. */
export function assertSiteResponded(site: Site, stopMessage: string): void {
  if (hasSiteResponded(site)) return;
  const origin = getOrigin(site.settings.startUrl);
  const pageFailure = site.pages.get(START_ID)?.failure;
  const failure = pageFailure ?? site.robots.get(origin)?.failure;
  const subject = pageFailure ? 'this site' : 'its robots.txt';
  const cause = failure ? `${describeFailedRequest(subject, failure)} ${FAILURE_FIXES[failure.kind]}` : stopMessage;
  throw new CrawlsightError(`${origin} was not reached. ${cause}`);
}

/** Executes a crawl or list run over the network. Throws if the result cannot be reported. */
export async function executeNetworkRun(
  run: Run,
  site: Site,
  store: Store,
  options: Omit<CrawlOptions, 'signal'>,
  context: JobContext,
): Promise<void> {
  await using ports = openNodePorts(context);
  const emitProgress = (): void =>
    context.onProgress({
      fetchedCount: run.progress.fetchedCount,
      queuedCount: run.progress.queuedCount,
      message: describeRun(run, clock.now()),
    });
  using _timer = setInterval(emitProgress, PROGRESS_INTERVAL_MS);
  const signal = context.getStopSignal();
  await executeRun(
    run,
    site,
    { ...ports, store },
    { ...options, signal, rateLimiters, onError: context.onInternalError },
  );
  emitProgress();
  if (run.stopReason?.cause === 'needs-password') throw createCredentialsError(site);
  // A long Retry-After is a response, although it may leave no record.
  if (run.stopReason?.cause !== 'long-wait') assertSiteResponded(site, describeRun(run, clock.now()));
}
