import { useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import { getRunHost, groupRunsByHost } from '../../../../core/compare/runs/run-order.ts';
import type { Run } from '../../../../core/model/run.ts';
import { formatCount } from '../../../../core/text/text-format.ts';
import { sendCommand } from '../../../messages/commands.ts';
import { ConfirmDialog } from '../../components/confirm-dialog.tsx';
import { formatRunDate } from '../../components/run-date.ts';
import { buildReportUrl } from '../../state/report-url.ts';
import { LoadingIndicator } from '../loading-indicator.tsx';
import { ImportRunButton } from '../run-file/run-file-buttons.tsx';
import type { ViewProps } from '../view.ts';
import { formatRunsSize } from './run-labels.ts';
import { RunTable } from './run-table.tsx';
import { useRuns } from './use-runs.ts';
import './history.css';

interface Props {
  runs: Run[];
  onClose: (isConfirmed: boolean) => void;
}

function DeleteRunsDialog({ runs, onClose }: Props): JSX.Element {
  const singleRun = runs.length === 1 ? runs[0] : undefined;
  const targetDescription = singleRun
    ? `the crawl of ${getRunHost(singleRun)} from ${formatRunDate(singleRun)}`
    : `all ${formatCount(runs.length, 'crawl')} of ${formatCount(new Set(runs.map(getRunHost)).size, 'site')}`;
  return (
    <ConfirmDialog question={`Delete ${targetDescription}?`} confirmLabel="Delete permanently" onClose={onClose}>
      This frees about {formatRunsSize(runs)} and cannot be undone.
      {runs.some(({ stopReason }) => !stopReason) && ' A running crawl is stopped first.'}
    </ConfirmDialog>
  );
}

export function HistoryView({ report }: ViewProps): JSX.Element | null {
  const runs = useRuns(report.reportError, report.runId.value);
  const pendingDeletion = useSignal<Run | 'all' | null>(null);
  if (!runs) return report.error.value ? null : <LoadingIndicator>Reading the stored crawls…</LoadingIndicator>;

  async function deleteRuns(target: Run | 'all'): Promise<void> {
    const displayedRunId = report.runId.peek();
    await (target === 'all' ? sendCommand('delete-all-runs', null) : sendCommand('delete-run', { runId: target.id }));
    if (displayedRunId === null || (target !== 'all' && target.id !== displayedRunId)) return;
    // A report URL without the `run` parameter opens the site's latest remaining run, if any.
    history.replaceState(null, '', buildReportUrl({ siteUrl: report.siteUrl, view: 'history' }));
    location.reload();
  }

  const target = pendingDeletion.value;
  return (
    <div class="history">
      <div class="bar">
        <p role="status">
          {runs.length > 0
            ? `${formatCount(runs.length, 'crawl')} stored, about ${formatRunsSize(runs)}. Each is kept until you delete it.`
            : 'No crawl is stored.'}
        </p>
        <ImportRunButton report={report} />
        {runs.length > 0 && <button onClick={() => (pendingDeletion.value = 'all')}>Delete all…</button>}
      </div>
      {groupRunsByHost(runs, report.siteUrl).map(([host, hostRuns]) => (
        <section key={host}>
          <h2>{host}</h2>
          {hostRuns.length > 0 ? (
            <RunTable report={report} host={host} runs={hostRuns} onDelete={(run) => (pendingDeletion.value = run)} />
          ) : (
            <p class="muted">This site has not been crawled.</p>
          )}
        </section>
      ))}
      {target && (
        <DeleteRunsDialog
          runs={target === 'all' ? runs : [target]}
          onClose={(isConfirmed) => {
            pendingDeletion.value = null;
            if (isConfirmed) deleteRuns(target).catch(report.reportError);
          }}
        />
      )}
    </div>
  );
}
