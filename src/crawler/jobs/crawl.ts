import { areCredentialsMissing } from '../../core/model/credentials.ts';
import { getRefetchIds } from '../../core/model/failed-pages.ts';
import type { Run, StopReason } from '../../core/model/run.ts';
import type { Site } from '../../core/model/site.ts';
import type { Ports } from '../ports.ts';
import { type CrawlOptions, CrawlSession, getStopReasonFromError } from './crawl-session.ts';
import { fetchImportedUrls } from './fetch-imported-urls.ts';
import { fetchSkippedUrl } from './fetch-skipped-url.ts';
import { crawlSeedUrls } from './list-crawler.ts';
import { refetchFailedPages } from './refetch-failed.ts';
import { renderPendingPages } from './render-pending.ts';
import { resolveStartUrl } from './resolve-start.ts';
import { SiteChecker } from './site-checker.ts';
import { SiteCrawler } from './site-crawler.ts';

async function runCrawlPhases(session: CrawlSession, ports: Ports, options: CrawlOptions): Promise<StopReason> {
  const { skippedUrlRequest } = options;
  const { site, signal } = session;
  if (skippedUrlRequest) await fetchSkippedUrl(session, skippedUrlRequest.url);
  if (skippedUrlRequest?.stopReason) return skippedUrlRequest.stopReason;
  if (site.settings.mode === 'list') {
    // A page that is rendered later may redirect to a URL that is not fetched yet.
    do await crawlSeedUrls(session);
    while ((await renderPendingPages(session)).length > 0);
    return { cause: 'finished' };
  }
  const resolvedStartId = site.resolvedStart && site.getUrlId(site.resolvedStart.url)!;
  // A start page that previously failed may now redirect, which changes the crawl's scope.
  const isStartResolved = resolvedStartId !== null && !getRefetchIds(session.run, site).includes(resolvedStartId);
  await refetchFailedPages(session);
  const offSiteStopReason = isStartResolved ? null : await resolveStartUrl(session);
  signal.throwIfAborted();
  if (session.getBaselineUrls) session.batchWriter.addSeedUrls(session.getBaselineUrls(site));
  if (!offSiteStopReason) await fetchImportedUrls(session);
  const isFrontierEmpty = !offSiteStopReason && (await new SiteCrawler(session).crawlPages());
  await crawlSeedUrls(session);
  if (site.settings.siteChecks) await new SiteChecker(session, ports, options).runPendingChecks();
  return offSiteStopReason ?? { cause: isFrontierEmpty ? 'finished' : 'budget' };
}

/**
 * Starts or resumes the crawl from the records in `site`, and sets `run.stopReason` when it ends. Rejects only if the
 * store cannot save the stop reason.
 */
export async function executeCrawl(run: Run, site: Site, ports: Ports, crawlOptions: CrawlOptions): Promise<void> {
  const options = { ...crawlOptions, rateLimiters: crawlOptions.rateLimiters ?? new Map() };
  const session = new CrawlSession(run, site, ports, options);
  run.stopReason = null;
  try {
    await session.batchWriter.commit();
    const isPasswordMissing = areCredentialsMissing(run.settings, options.credentials);
    session.stop(
      isPasswordMissing
        ? { cause: 'needs-password', isRejected: false }
        : await runCrawlPhases(session, ports, options),
    );
  } catch (error) {
    session.stopWithError(error);
  }
  run.stopReason = session.signal.reason as StopReason;
  try {
    await session.batchWriter.commit();
  } catch (error) {
    run.stopReason = getStopReasonFromError(error);
    run.progress.fetchedCount = session.batchWriter.storedPageCount;
    await ports.store.commit(run, null);
  }
}
