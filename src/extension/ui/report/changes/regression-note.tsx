import type { JSX } from 'preact';
import { useErrorBoundary, useMemo } from 'preact/hooks';
import { compareRuns } from '../../../../core/compare/runs/compare-runs.ts';
import { findPreviousRun } from '../../../../core/compare/runs/run-order.ts';
import type { Run } from '../../../../core/model/run.ts';
import { formatCount } from '../../../../core/text/text-format.ts';
import type { BotProfile } from '../../../../core/verdict/bots/bot-profile.ts';
import { Note } from '../../components/note.tsx';
import { formatRunDate } from '../../components/run-date.ts';
import { useRuns } from '../history/use-runs.ts';
import type { ViewProps } from '../view.ts';
import { useComparedRun } from './use-compared-run.ts';

type Props = ViewProps & { bot: BotProfile };

function RegressionCount({
  report,
  bot,
  beforeRun,
  afterRun,
}: Props & { beforeRun: Run; afterRun: Run }): JSX.Element | null {
  const previous = useComparedRun(report, beforeRun, bot);
  const current = useComparedRun(report, afterRun, bot);
  const regressionCount = useMemo(
    () => (previous && current ? compareRuns(previous.audit, current.audit).stopped.length : 0),
    [previous, current],
  );
  return regressionCount === 0 ? null : (
    <Note icon="warning">
      <strong>{formatCount(regressionCount, 'page')} regressed</strong> since the crawl of {formatRunDate(beforeRun)}.{' '}
      <a href="#changes">See the changes</a>
    </Note>
  );
}

/**
 * Renders the number of regressions from the Changes view. Renders nothing until the crawl stops, because the
 * comparison also audits the previous crawl.
 */
export function RegressionNote({ report, bot }: Props): JSX.Element | null {
  const runs = useRuns(report.reportError, report.runId.value);
  // An unreadable previous crawl must not crash the Overview. The Changes view reports the error.
  const [loadError] = useErrorBoundary();
  const afterRun = report.run.value;
  const beforeRun = runs && afterRun?.stopReason && findPreviousRun(runs, afterRun);
  return beforeRun && !loadError ? (
    <RegressionCount report={report} bot={bot} beforeRun={beforeRun} afterRun={afterRun} />
  ) : null;
}
