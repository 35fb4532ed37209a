import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { Audit } from '../../../core/audit/audit.ts';
import { findChangeSinceCrawl, type PreviousPageRecords } from '../../../core/compare/runs/change-since-crawl.ts';
import { isRunForHost, isUsableRun } from '../../../core/compare/runs/run-order.ts';
import { requiresCredentials } from '../../../core/model/credentials.ts';
import { isDraftRun, type Run } from '../../../core/model/run.ts';
import { getPageLabel } from '../../../core/presentation/labels.ts';
import { describeRegression } from '../../../core/presentation/regression-messages.ts';
import type { Verdict } from '../../../core/verdict/verdict.ts';
import { readPreviousPage } from '../../storage/previous-page.ts';
import { listRuns } from '../../storage/runs.ts';
import { Note } from '../components/note.tsx';
import { formatRunDate } from '../components/run-date.ts';
import { buildReportUrl } from '../state/report-url.ts';

/** Returns true for a crawl without staging settings. A staging crawl is not comparable with a page check. */
const isNonStagingCrawl = (run: Run): boolean =>
  run.settings.mode === 'crawl' &&
  !requiresCredentials(run.settings) &&
  !run.settings.ignoreNoindex &&
  run.settings.userAgent !== 'bot' &&
  !isDraftRun(run) &&
  !run.settings.productionOrigin;

async function findLatestCrawl(url: string): Promise<{ run: Run; previousPage: PreviousPageRecords } | null> {
  const run = (await listRuns()).find(
    (candidate) => isRunForHost(candidate, url) && isNonStagingCrawl(candidate) && isUsableRun(candidate),
  );
  return run ? { run, previousPage: await readPreviousPage(run.id, url) } : null;
}

/** Renders a note if the page has regressed or its verdict has changed since the site's latest crawl. */
export function ChangeSinceCrawl({ audit }: { audit: Audit }): JSX.Element | null {
  const { url } = audit.start;
  const [latestCrawl, setLatestCrawl] = useState<Awaited<ReturnType<typeof findLatestCrawl>>>(null);
  // Ignore storage read errors, which the crawl preview already reports.
  useEffect(() => void findLatestCrawl(url).then(setLatestCrawl, () => {}), [url]);
  const change = latestCrawl && findChangeSinceCrawl(latestCrawl.previousPage, audit);
  if (!latestCrawl || !change) return null;
  const { before, after, regression } = change;
  const regressionMessage =
    regression && describeRegression(regression, before.evidence.redirect?.targetUrl ?? null, after);
  const formatVerdict = ({ reason, index, follow }: Verdict): string =>
    `“${getPageLabel({ reason, skipReason: null })}”${before.reason === after.reason ? ` (index: ${index}, follow: ${follow})` : ''}`;
  return (
    <Note icon={regression ? 'warning' : 'info'}>
      Changed since{' '}
      <a href={buildReportUrl({ siteUrl: url, runId: latestCrawl.run.id, view: 'history' })} target="_blank">
        the crawl of {formatRunDate(latestCrawl.run)}
      </a>
      {regressionMessage
        ? `. ${regressionMessage}`
        : `: it was ${formatVerdict(before)}, and is now ${formatVerdict(after)}.`}
    </Note>
  );
}
