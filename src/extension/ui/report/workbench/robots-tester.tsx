import type { JSX } from 'preact';
import { useEffect } from 'preact/hooks';
import { formatCount } from '../../../../core/text/text-format.ts';
import { DiffLine } from '../../components/diff-line.tsx';
import { EmptyState } from '../../components/empty-state.tsx';
import { VirtualList } from '../../components/virtual-list.tsx';
import { LoadingIndicator } from '../loading-indicator.tsx';
import { getViewParameter, updateViewParameters } from '../navigation/view-state.ts';
import type { ReportState } from '../report-state.ts';
import { Tabs } from '../tabs.tsx';
import type { ViewProps } from '../view.ts';
import { DiagnosticList } from './diagnostic-list.tsx';
import { DraftBar } from './draft-bar.tsx';
import { LiveRobotsNotes, RequestAccessButton } from './live-robots-notes.tsx';
import { RobotsEditor } from './robots-editor.tsx';
import { type RobotsTesterProps, RobotsTesterState } from './robots-tester-state.ts';
import { TestedUrlList } from './tested-url-list.tsx';
import { VerdictChangeList } from './verdict-change-list.tsx';
import './robots-tester.css';

function DiffList({ tester }: RobotsTesterProps): JSX.Element {
  const rows = tester.diff.value;
  if (rows.length === 0) {
    return (
      <EmptyState icon="info" title="No lines differ">
        <p>Lines that you add to the live file or take out of it are listed here.</p>
      </EmptyState>
    );
  }
  return (
    <div class="diff">
      <VirtualList label="Differences from the live file" rowCount={rows.length} rowHeight={20}>
        {(rowIndex) => <DiffLine {...rows[rowIndex]!} />}
      </VirtualList>
    </div>
  );
}

/** Caches the state while another view is displayed, so that returning to the tester sends no requests. */
const testerStates = new WeakMap<ReportState, RobotsTesterState>();

function ResultTabs({ tester }: RobotsTesterProps): JSX.Element {
  const changedUrlCount = tester.comparison.value?.changedUrlCount;
  const changedLines = tester.diff.value.filter(({ kind }) => kind === 'added' || kind === 'removed');
  const panes = [
    { id: 'flips', title: 'Changed URLs', count: changedUrlCount, Pane: VerdictChangeList },
    { id: 'urls', title: 'URLs', count: tester.urls.value.length, Pane: TestedUrlList },
    { id: 'diff', title: 'Diff', count: changedLines.length, Pane: DiffList },
  ];
  const { id: selectedId, Pane } = panes.find(({ id }) => id === getViewParameter('section')) ?? panes[0]!;
  return (
    <section class="results" aria-label="Effects of the draft">
      <p class="visually-hidden" role="status">
        {changedUrlCount !== undefined && `The draft changes the verdict of ${formatCount(changedUrlCount, 'URL')}.`}
      </p>
      <Tabs
        label="Effects"
        tabs={panes}
        selectedId={selectedId}
        onSelect={(section) => updateViewParameters({ section })}
      >
        <Pane tester={tester} />
      </Tabs>
    </section>
  );
}

function DiagnosticsPane({ tester }: RobotsTesterProps): JSX.Element {
  return (
    <section class="problem-pane" aria-label="Problems">
      <div class="bar">
        <h2>Problems</h2>
        <span class="chip">{tester.diagnostics.value.length.toLocaleString('en')}</span>
        <span class="done muted small">Beside each rule: the URLs it decides for {tester.report.bot.value.name}</span>
      </div>
      <DiagnosticList tester={tester} />
    </section>
  );
}

function RobotsUnavailableState({ tester }: RobotsTesterProps): JSX.Element {
  const { isPermissionDenied, error } = tester.siteLoader;
  if (isPermissionDenied.value) {
    return (
      <EmptyState icon="lock" title="Crawlsight has no access to this site">
        <p>It needs access to read robots.txt and the sitemaps.</p>
        <RequestAccessButton tester={tester} />
      </EmptyState>
    );
  }
  if (!error.value) return <LoadingIndicator>Reading robots.txt…</LoadingIndicator>;
  return (
    <EmptyState icon="warning" title="Crawlsight could not read robots.txt">
      <code class="quote">{error.value}</code>
      <button onClick={() => tester.siteLoader.fetchSite()}>Try again</button>
    </EmptyState>
  );
}

export function RobotsTester({ report }: ViewProps): JSX.Element {
  const tester = testerStates.getOrInsertComputed(report, () => new RobotsTesterState(report));
  useEffect(() => tester.startWorker(), [tester]);
  if (!tester.liveRobots.value) return <RobotsUnavailableState tester={tester} />;
  return (
    <>
      <DraftBar tester={tester} />
      <LiveRobotsNotes tester={tester} />
      <div class="workbench">
        <RobotsEditor tester={tester} />
        <DiagnosticsPane tester={tester} />
        <ResultTabs tester={tester} />
      </div>
    </>
  );
}
