import type { JSX } from 'preact';
import { useEffect } from 'preact/hooks';
import { isDraftRun, isPaused, type Run, type StopReason } from '../../../../core/model/run.ts';
import { START_ID } from '../../../../core/model/site.ts';
import { getStagingNotes } from '../../../../core/presentation/staging-notes.ts';
import { hasBasicAuthChallenge } from '../../../../core/verdict/basic-auth.ts';
import { Note } from '../../components/note.tsx';
import { PasswordPrompt } from '../../components/password-prompt.tsx';
import { RunControls } from '../../components/run-controls.tsx';
import { RunProgress } from '../../components/run-progress.tsx';
import { buildReportUrl } from '../../state/report-url.ts';
import { RecrawlButtons } from '../history/recrawl-buttons.tsx';
import type { ViewProps } from '../view.ts';
import { ContinueCrawlForm } from './continue-crawl-form.tsx';
import { FetchPendingNote } from './fetch-pending-note.tsx';
import { NewCrawlDialog } from './new-crawl-dialog.tsx';
import { RefetchFailedNote } from './refetch-failed-note.tsx';
import { RunSettingsSummary } from './run-settings-summary.tsx';
import './crawl.css';

function StagingNotes({ report, run }: ViewProps & { run: Run }): JSX.Element {
  const storedRun = report.storedRun.value;
  // For a run imported by version 0.1.0, only the robots.txt record indicates that a draft was used.
  const hasDraftRecord = storedRun?.run.id === run.id && storedRun.site.robots.values().some(({ isDraft }) => isDraft);
  const notes = getStagingNotes(run.settings, isDraftRun(run) || hasDraftRecord);
  const requiresAuth = !run.settings.basicAuth && hasBasicAuthChallenge(storedRun?.site.pages.get(START_ID));
  return (
    <>
      {notes.length > 0 && <Note>{notes.join(' ')}</Note>}
      {requiresAuth && <Note icon="lock">The site asks for a password. Give it under Advanced in a new crawl.</Note>}
    </>
  );
}

/** Stop causes that leave URLs in the queue. */
const CONTINUABLE_STOP_CAUSES: StopReason['cause'][] = ['budget', 'stopped', 'challenged'];

function DraftSwitch({ report: { isDraftApplied } }: ViewProps): JSX.Element {
  return (
    <label>
      <input
        type="checkbox"
        role="switch"
        checked={isDraftApplied.value}
        onChange={({ currentTarget }) => (isDraftApplied.value = currentTarget.checked)}
      />{' '}
      Apply the draft
    </label>
  );
}

function StopReasonAdvice({ stopReason }: { stopReason: StopReason }): JSX.Element | null {
  switch (stopReason.cause) {
    case 'disk-full':
      return <Note icon="warning">The pages stored so far are safe. Free some disk space, and press Resume.</Note>;
    case 'offline':
      return <Note icon="warning">Check the network, and that the server is running. Then press Resume.</Note>;
    case 'withheld':
      return <Note icon="warning">Click Crawlsight’s icon on the site, and allow access. Then press Resume.</Note>;
    case 'left-site':
      return (
        <Note>
          If the site has moved,{' '}
          <a href={buildReportUrl({ siteUrl: stopReason.target })}>open the report for its new URL</a>. If that is a
          sign-in page, start a new crawl from a public page.
        </Note>
      );
    default:
      return null;
  }
}

/** Renders the status of the crawl and all crawl controls. */
export function CrawlBar({ report }: ViewProps): JSX.Element {
  const run = report.run.value;
  const isRunning = run?.stopReason === null;
  // Clear the error of a failed Resume once the crawl is running again.
  useEffect(() => {
    if (isRunning) report.error.value = null;
  }, [isRunning]);
  return (
    <section class="crawl-bar" aria-label="Crawl">
      <div class="bar">
        <div class="standing">
          {run && <RunProgress run={run} />}
          {run && <RunSettingsSummary run={run} baseUrl={report.siteUrl} />}
          {!report.runId.value && <p class="muted">No crawl yet.</p>}
        </div>
        {run && report.draft.value && <DraftSwitch report={report} />}
        {run && (isRunning || isPaused(run)) && <RunControls run={run} onError={report.reportError} />}
        {run?.stopReason && CONTINUABLE_STOP_CAUSES.includes(run.stopReason.cause) && (
          <ContinueCrawlForm report={report} run={run} />
        )}
        {run && !isRunning && !isPaused(run) && <RecrawlButtons report={report} run={run} />}
        <button onClick={() => (report.isNewCrawlOpen.value = true)}>New crawl…</button>
      </div>
      {run && <PasswordPrompt run={run} onError={report.reportError} />}
      {run && <StagingNotes report={report} run={run} />}
      {run?.stopReason && <StopReasonAdvice stopReason={run.stopReason} />}
      {run && <RefetchFailedNote run={run} storedRun={report.storedRun.value} onError={report.reportError} />}
      {run?.stopReason && <FetchPendingNote report={report} run={run} />}
      {report.isNewCrawlOpen.value && <NewCrawlDialog report={report} />}
    </section>
  );
}
