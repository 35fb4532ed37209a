import { createRun, isDerivedFromImport, type Run } from '../../core/model/run.ts';
import type { Credentials, Settings } from '../../core/model/settings.ts';
import type { Site } from '../../core/model/site.ts';
import { createStagingTransport, getRunHeaders } from '../../crawler/fetch/staging.ts';
import { executeCrawl } from '../../crawler/jobs/crawl.ts';
import type { CrawlOptions } from '../../crawler/jobs/crawl-session.ts';
import { PageChecker, type PageCheckerOptions } from '../../crawler/jobs/page-checker.ts';
import type { Clock, Ports, Transport } from '../../crawler/ports.ts';
import { assertBotCanCrawl, assertUserAgentAvailable } from './select-bot.ts';

/** Wraps `transport` to reject private IP addresses, for URLs that come from a page or a run file. */
const createPublicTransport = (transport: Transport): Transport => ({
  get: (request) => transport.get({ ...request, allowPrivate: false }),
});

/** Returns a new crawl or list run. Throws if its bot never crawls. */
export function prepareRun(settings: Settings, clock: Clock): Run {
  assertBotCanCrawl(settings.botId);
  assertUserAgentAvailable(settings);
  return createRun(crypto.randomUUID(), settings, clock.now());
}

/** Starts or resumes `run`, and resolves once it has stopped. */
export function executeRun(run: Run, site: Site, ports: Ports, options: CrawlOptions): Promise<void> {
  const transport = isDerivedFromImport(run) ? createPublicTransport(ports.transport) : ports.transport;
  return executeCrawl(run, site, { ...ports, transport }, options);
}

interface PageCheckOptions extends Omit<PageCheckerOptions, 'getOriginHeaders'> {
  credentials: Credentials | null;
  onCredentialsRejected?: () => void;
}

/** Set `options.isPublicOnly` if a page, and not the user, supplied the URL. */
export function createPageCheck(
  settings: Settings,
  ports: Omit<Ports, 'store'>,
  options: PageCheckOptions,
): PageChecker {
  const { credentials, isPublicOnly, onCredentialsRejected = () => {} } = options;
  assertUserAgentAvailable(settings);
  const guardedTransport = isPublicOnly ? createPublicTransport(ports.transport) : ports.transport;
  const transport = createStagingTransport(guardedTransport, settings, credentials, onCredentialsRejected);
  return new PageChecker(
    settings,
    { ...ports, transport },
    { ...options, getOriginHeaders: (origin) => getRunHeaders(settings, credentials, origin) },
  );
}
