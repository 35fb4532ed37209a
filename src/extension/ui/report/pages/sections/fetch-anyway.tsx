import { useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import { sendCommand } from '../../../../messages/commands.ts';
import { Note } from '../../../components/note.tsx';
import { useExclusiveTask } from '../../../components/use-exclusive-task.ts';
import type { PageSectionProps } from './section-props.ts';

function FetchAnywayNote({ runId, url }: { runId: string; url: string }): JSX.Element {
  const errorMessage = useSignal<string | null>(null);
  const { isBusy, runTask } = useExclusiveTask((error) => (errorMessage.value = (error as Error).message));
  return (
    <Note icon="unknown">
      {errorMessage.value ?? 'The request is sent without your cookies, but it may use up a one-time link.'}{' '}
      <button disabled={isBusy.value} onClick={() => runTask(() => sendCommand('fetch-skipped-url', { runId, url }))}>
        Fetch anyway
      </button>
    </Note>
  );
}

/** Renders a button that fetches a skipped action URL and adds it to the stored run. */
export function FetchAnywaySection({ page, runId }: PageSectionProps): JSX.Element | null {
  return page.skipReason === 'action-url' ? <FetchAnywayNote key={page.url} runId={runId} url={page.url} /> : null;
}
