import type { JSX } from 'preact';
import { getFailedPageIds } from '../../../../core/model/failed-pages.ts';
import { hasQueuedUrls, isPaused, type Run } from '../../../../core/model/run.ts';
import { describeFailedPages } from '../../../../core/presentation/run-status.ts';
import { formatCount } from '../../../../core/text/text-format.ts';
import { sendCommand } from '../../../messages/commands.ts';
import type { StoredRun } from '../../../storage/runs.ts';
import { Note } from '../../components/note.tsx';

interface RefetchFailedNoteProps {
  run: Run;
  storedRun: StoredRun | null;
  onError: (error: unknown) => void;
}

/** Renders a button that refetches the pages of an ended run that returned 5xx, 429 or no response. */
export function RefetchFailedNote({ run, storedRun, onError }: RefetchFailedNoteProps): JSX.Element | null {
  if (run.stopReason === null || isPaused(run) || storedRun?.run.id !== run.id) return null;
  const failedCount = getFailedPageIds(storedRun.site).length;
  if (failedCount === 0) return null;
  return (
    <Note icon="warning">
      {describeFailedPages(failedCount)}{' '}
      <button onClick={() => sendCommand('resume-crawl', { runId: run.id, shouldRefetchFailed: true }).catch(onError)}>
        Refetch {formatCount(failedCount, 'failed page')}
        {hasQueuedUrls(run) && ' and continue'}
      </button>
    </Note>
  );
}
