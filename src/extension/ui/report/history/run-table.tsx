import type { JSX } from 'preact';
import { isRunForHost } from '../../../../core/compare/runs/run-order.ts';
import type { Run } from '../../../../core/model/run.ts';
import { describeRun } from '../../../../core/presentation/run-status.ts';
import { getPathAndQuery } from '../../../../core/url/http-url.ts';
import { decodeUrlForDisplay } from '../../../../core/url/url-display.ts';
import { getBotProfile } from '../../../../core/verdict/bots/bot-registry.ts';
import { formatRunDate } from '../../components/run-date.ts';
import { buildListUrl, buildReportUrl } from '../../state/report-url.ts';
import { ExportRunButton } from '../run-file/run-file-buttons.tsx';
import type { ViewProps } from '../view.ts';
import { RecrawlButtons } from './recrawl-buttons.tsx';
import { formatRunsSize, getRunStateLabel, getRunTypeLabel } from './run-labels.ts';

interface Props extends ViewProps {
  onDelete: (run: Run) => void;
}

function RunRow({ report, run, onDelete }: Props & { run: Run }): JSX.Element {
  const { startUrl, botId, mode } = run.settings;
  const date = formatRunDate(run);
  return (
    <tr>
      <th scope="row">
        <a
          href={
            mode === 'list'
              ? buildListUrl(run.id)
              : buildReportUrl({
                  siteUrl: isRunForHost(run, report.siteUrl) ? report.siteUrl : startUrl,
                  runId: run.id,
                  view: 'overview',
                })
          }
        >
          {date}
        </a>{' '}
        {run.id === report.runId.value && <span class="chip">Shown</span>}
      </th>
      <td>
        {getRunTypeLabel(run)}
        {mode === 'crawl' &&
          getPathAndQuery(startUrl) !== '/' &&
          ` from ${decodeUrlForDisplay(getPathAndQuery(startUrl))}`}
        {run.imported && ', imported'}
      </td>
      <td>{getBotProfile(botId).name}</td>
      <td title={describeRun(run, Date.now())}>{getRunStateLabel(run)}</td>
      <td class="figure">{run.progress.fetchedCount.toLocaleString('en')}</td>
      <td class="figure">{run.storedBytes === undefined ? 'Unknown' : formatRunsSize([run])}</td>
      <td>
        <div class="crawl-actions" role="group" aria-label={date}>
          {run.stopReason && <RecrawlButtons report={report} run={run} />}
          <ExportRunButton run={run} />
          <button onClick={() => onDelete(run)}>Delete…</button>
        </div>
      </td>
    </tr>
  );
}

export function RunTable({ host, runs, ...rowProps }: Props & { host: string; runs: Run[] }): JSX.Element {
  return (
    <table aria-label={`Crawls of ${host}`}>
      <thead>
        <tr>
          {['Started', 'Kind', 'Bot', 'State'].map((title) => (
            <th key={title}>{title}</th>
          ))}
          <th class="figure">Pages</th>
          <th class="figure">Size</th>
          <th>
            <span class="visually-hidden">Actions</span>
          </th>
        </tr>
      </thead>
      <tbody>
        {runs.map((run) => (
          <RunRow key={run.id} run={run} {...rowProps} />
        ))}
      </tbody>
    </table>
  );
}
