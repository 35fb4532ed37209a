import type { JSX } from 'preact';
import { findPreviousRun, groupRunsByHost } from '../../../../core/compare/runs/run-order.ts';
import type { Run } from '../../../../core/model/run.ts';
import { formatCount } from '../../../../core/text/text-format.ts';
import { EmptyState } from '../../components/empty-state.tsx';
import { Note } from '../../components/note.tsx';
import { formatRunDate } from '../../components/run-date.ts';
import { NoCrawlState } from '../crawl/no-crawl-state.tsx';
import { useRuns } from '../history/use-runs.ts';
import { LoadingIndicator } from '../loading-indicator.tsx';
import { getViewParameter, updateViewParameters } from '../navigation/view-state.ts';
import type { ViewProps } from '../view.ts';
import { ChangeLists } from './change-lists.tsx';
import { useComparedRun } from './use-compared-run.ts';
import './changes.css';

function RunComparisonPanel({
  report,
  beforeRun,
  afterRun,
}: ViewProps & { beforeRun: Run; afterRun: Run }): JSX.Element {
  const previous = useComparedRun(report, beforeRun);
  const current = useComparedRun(report, afterRun);
  return previous && current ? (
    <ChangeLists previous={previous} current={current} />
  ) : (
    <LoadingIndicator>Comparing the crawls…</LoadingIndicator>
  );
}

interface RunPickerProps {
  label: string;
  sites: [host: string, runs: Run[]][];
  selectedRun: Run | undefined;
  onSelect: (runId: string) => void;
}

function RunPicker({ label, sites, selectedRun, onSelect }: RunPickerProps): JSX.Element {
  return (
    <label>
      {label}{' '}
      <select value={selectedRun?.id ?? ''} onChange={({ currentTarget }) => onSelect(currentTarget.value)}>
        {!selectedRun && <option value="">Choose a crawl</option>}
        {sites.map(([host, runs]) => (
          <optgroup key={host} label={host}>
            {runs.map((run) => (
              <option key={run.id} value={run.id}>
                {formatRunDate(run)}, {formatCount(run.progress.fetchedCount, 'page')} of {host}
              </option>
            ))}
          </optgroup>
        ))}
      </select>
    </label>
  );
}

function RunPairSelector({ report, runs, displayedRun }: ViewProps & { runs: Run[]; displayedRun: Run }): JSX.Element {
  // A selection applies only to the run that was displayed when it was made, so that a recrawl shows its own changes.
  const isSelectionCurrent = getViewParameter('displayed') === displayedRun.id;
  const [before, after] = isSelectionCurrent ? [getViewParameter('before'), getViewParameter('after')] : ['', ''];
  const selectRuns = (changes: { before: string } | { after: string }): void =>
    updateViewParameters({ displayed: displayedRun.id, before, after, ...changes });
  const afterRun = runs.find(({ id }) => id === after) ?? displayedRun;
  const beforeRun = runs.find(({ id }) => id === before) ?? findPreviousRun(runs, afterRun);
  const sites = groupRunsByHost(runs, report.siteUrl);
  return (
    <div class="changes">
      <div class="bar">
        <RunPicker
          label="Earlier"
          sites={sites}
          selectedRun={beforeRun}
          onSelect={(id) => selectRuns({ before: id })}
        />
        <RunPicker label="Later" sites={sites} selectedRun={afterRun} onSelect={(id) => selectRuns({ after: id })} />
      </div>
      {beforeRun && beforeRun.startedAt > afterRun.startedAt && (
        <Note>The crawl chosen as earlier is the newer one.</Note>
      )}
      {beforeRun && beforeRun.id !== afterRun.id ? (
        <RunComparisonPanel report={report} beforeRun={beforeRun} afterRun={afterRun} />
      ) : (
        <EmptyState icon="info" title="It takes two crawls to see a change">
          <p>Press Crawl again once the site has changed, or choose another stored crawl above.</p>
        </EmptyState>
      )}
    </div>
  );
}

export function ChangesView({ report }: ViewProps): JSX.Element | null {
  const runs = useRuns(report.reportError, report.runId.value);
  const displayedRun = report.run.value;
  if (!displayedRun) return <NoCrawlState report={report} />;
  if (!runs) return report.error.value ? null : <LoadingIndicator>Reading the stored crawls…</LoadingIndicator>;
  return <RunPairSelector report={report} runs={runs} displayedRun={displayedRun} />;
}
