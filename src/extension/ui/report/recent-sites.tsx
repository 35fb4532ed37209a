import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { getRunHost } from '../../../core/compare/runs/run-order.ts';
import type { Run } from '../../../core/model/run.ts';
import { addThousandsSeparators } from '../../../core/text/text-format.ts';
import { formatOrigin } from '../../../core/url/domain-format.ts';
import { getOrigin } from '../../../core/url/http-url.ts';
import { getErrorMessage } from '../../messages/commands.ts';
import { Note } from '../components/note.tsx';
import { formatRunDate } from '../components/run-date.ts';
import { buildReportUrl } from '../state/report-url.ts';
import { getRunStateLabel } from './history/run-labels.ts';
import { useRuns } from './history/use-runs.ts';

const INITIAL_SITE_COUNT = 8;

function RecentSiteRow({ run }: { run: Run }): JSX.Element {
  const siteUrl = run.resolvedStartUrl ?? run.settings.startUrl;
  return (
    <tr>
      <th scope="row">
        <a href={buildReportUrl({ siteUrl, runId: run.id })}>{formatOrigin(getOrigin(siteUrl))}</a>
      </th>
      <td>{formatRunDate(run)}</td>
      <td>{getRunStateLabel(run)}</td>
      <td>{addThousandsSeparators(run.progress.fetchedCount)}</td>
    </tr>
  );
}

/** Renders the latest crawl of each host, newest first. Renders nothing if no crawl is stored. */
export function RecentSites(): JSX.Element | null {
  const [errorMessage, setErrorMessage] = useState<string | null>(null);
  const [maxSiteCount, setMaxSiteCount] = useState(INITIAL_SITE_COUNT);
  const crawls = useRuns((error) => setErrorMessage(getErrorMessage(error)))?.filter(
    ({ settings }) => settings.mode === 'crawl',
  );
  if (errorMessage) return <Note icon="warning">{errorMessage}</Note>;
  if (!crawls?.length) return null;
  const latestCrawls = [...Map.groupBy(crawls, getRunHost).values()].map(([latestCrawl]) => latestCrawl!);
  return (
    <section class="recent-sites" aria-labelledby="recent-sites">
      <h2 id="recent-sites">Recent sites</h2>
      <table>
        <thead>
          <tr>
            {['Site', 'Last crawl', 'State', 'Pages'].map((title) => (
              <th key={title} scope="col">
                {title}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {latestCrawls.slice(0, maxSiteCount).map((run) => (
            <RecentSiteRow key={run.id} run={run} />
          ))}
        </tbody>
      </table>
      {latestCrawls.length > maxSiteCount && (
        <button onClick={() => setMaxSiteCount(Infinity)}>Show all {latestCrawls.length} sites</button>
      )}
    </section>
  );
}
