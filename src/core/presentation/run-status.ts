import type { IncompleteReason } from '../audit/audit.ts';
import type { CrawlWait, Run, StopReason } from '../model/run.ts';
import { formatCount, formatDuration } from '../text/text-format.ts';

const WAIT_MESSAGES: Record<CrawlWait['cause'], string> = {
  pace: 'to keep to the rate limit',
  'crawl-delay': 'as the site’s Crawl-delay asks',
  'slow-server': 'because the server has slowed',
  'retry-after': 'because the server asked for a pause',
  'quiet-hours': 'until the quiet hours end',
  network: 'for the server or the network to come back',
};

/** A shorter wait is not displayed, because it would end before the user could read the message. */
const MIN_DISPLAYED_WAIT_MS = 1000;

function describeStopReason(stopReason: StopReason, pageCountText: string): string {
  switch (stopReason.cause) {
    case 'finished':
      return `Finished: ${pageCountText} fetched.`;
    case 'budget':
      return `Stopped at the limit of ${pageCountText}, with more of the site left to crawl.`;
    case 'stopped':
      return `Stopped by you after ${pageCountText}.`;
    case 'paused':
      return `Paused after ${pageCountText}.`;
    case 'interrupted':
      return `Interrupted after ${pageCountText}, because the browser closed.`;
    case 'offline':
      return `Stopped after ${pageCountText}, because the server no longer responds or this computer is offline.`;
    case 'withheld':
      return `Stopped after ${pageCountText}, because Crawlsight has no access to the site.`;
    case 'disk-full':
      return `Stopped after ${pageCountText}, because there is no disk space left to store the crawl.`;
    case 'challenged':
      return `Stopped after ${pageCountText}, because a firewall or rate limit keeps blocking Crawlsight.`;
    case 'long-wait':
      return `Stopped after ${pageCountText}, because the site’s ${stopReason.source} asks for a wait of ${formatDuration(stopReason.seconds)}.`;
    case 'left-site':
      return `Stopped, because the start redirects to another site: ${stopReason.target} (if that is a sign-in page: Crawlsight, like a crawler, sends no cookies and cannot get past it).`;
    case 'needs-password':
      return stopReason.isRejected
        ? 'Stopped, because the server rejected the user name or password.'
        : `Paused after ${pageCountText}: the password and custom headers are never stored, and must be given again.`;
    case 'fault':
      return `Stopped after ${pageCountText} by an error in Crawlsight, not in the site: ${stopReason.message}`;
  }
}

/** Returns one or two sentences that describe the status of a crawl at the time `now`. */
export function describeRun(
  { stopReason, progress: { fetchedCount, submissionCount, queuedCount, wait, remainingSeconds } }: Run,
  now: number,
): string {
  const pageCountText = formatCount(fetchedCount, 'page');
  const submissionText = submissionCount > 0 ? ` ${formatCount(submissionCount, 'form submission')} made.` : '';
  if (stopReason)
    return describeStopReason(stopReason, pageCountText) + (stopReason.cause === 'fault' ? '' : submissionText);
  const waitText =
    wait && wait.until - now >= MIN_DISPLAYED_WAIT_MS
      ? `; waiting ${formatDuration((wait.until - now) / 1000)} ${WAIT_MESSAGES[wait.cause]}`
      : '';
  if (fetchedCount === 0) return `Starting with robots.txt${waitText}.`;
  const remainingTimeText = remainingSeconds > 0 ? `, about ${formatDuration(remainingSeconds)} left` : '';
  return `${pageCountText} fetched, ${formatCount(queuedCount, 'URL')} queued${remainingTimeText}${waitText}.${submissionText}`;
}

const INCOMPLETE_REASON_MESSAGES: Record<IncompleteReason, string> = {
  start: 'the crawl did not get past its start',
  robots: 'robots.txt could not be read',
  firewall: 'a firewall or rate limit blocked Crawlsight',
  pending: 'some URLs were still queued',
  'too-deep': 'some URLs lie past the depth limit',
  sitemaps: 'not every sitemap was read',
  overflow: 'the site has more URLs than a crawl can hold',
  submissions: 'a form still had queries left to try',
  'form-errors': 'a form kept returning errors',
};

/** Returns one sentence that lists the `reasons` why a report is partial. */
export const describeIncompleteReasons = (reasons: IncompleteReason[]): string =>
  `The report is partial: ${reasons.map((reason) => INCOMPLETE_REASON_MESSAGES[reason]).join('; ')}.`;

export const describeFailedPages = (pageCount: number): string =>
  `${formatCount(pageCount, 'page')} got a server error or no response, which may have been temporary.`;

export const PRIVATE_WINDOW_CRAWL_MESSAGE =
  'No crawl in a private window: a crawl is saved to disk, and would outlast it.';
