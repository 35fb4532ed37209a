import type { JSX } from 'preact';
import { isDraftRun, isPaused, type Run } from '../../../../core/model/run.ts';
import { getStagingNotes } from '../../../../core/presentation/staging-notes.ts';
import { formatCount } from '../../../../core/text/text-format.ts';
import { getHost } from '../../../../core/url/http-url.ts';
import { sendCommand } from '../../../messages/commands.ts';
import { Note } from '../../components/note.tsx';
import { PasswordPrompt } from '../../components/password-prompt.tsx';
import { RunControls } from '../../components/run-controls.tsx';
import { RunProgress } from '../../components/run-progress.tsx';
import { RefetchFailedNote } from '../crawl/refetch-failed-note.tsx';
import type { ListProps } from './list-state.ts';

const DATE_FORMAT = new Intl.DateTimeFormat('en', { dateStyle: 'medium', timeStyle: 'short' });

export function ListBar({ list, run }: ListProps & { run: Run }): JSX.Element {
  const isActive = run.stopReason === null || isPaused(run);
  return (
    <section class="crawl-bar list-bar" aria-label="List">
      <div class="bar">
        <div class="standing">
          <RunProgress run={run} />
        </div>
        {isActive && <RunControls run={run} onError={list.reportError} />}
        {!isActive && run.stopReason?.cause !== 'finished' && (
          <button onClick={() => sendCommand('resume-crawl', { runId: run.id }).catch(list.reportError)}>
            Continue
          </button>
        )}
        <select
          aria-label="Stored lists"
          value={run.id}
          onChange={({ currentTarget }) => list.showRun(currentTarget.value)}
        >
          {list.runs.value?.map(({ id, startedAt, settings }) => (
            <option key={id} value={id}>
              {DATE_FORMAT.format(startedAt)}: {formatCount(settings.maxPages, 'URL')}, including{' '}
              {getHost(settings.startUrl)}
            </option>
          ))}
        </select>
        <button onClick={() => (list.isEditing.value = true)}>New list…</button>
      </div>
      <PasswordPrompt run={run} onError={list.reportError} />
      <RefetchFailedNote run={run} storedRun={list.watcher.storedRun.value} onError={list.reportError} />
      {getStagingNotes(run.settings, isDraftRun(run)).map((note) => (
        <Note key={note}>{note}</Note>
      ))}
    </section>
  );
}
