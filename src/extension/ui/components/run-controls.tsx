import type { JSX } from 'preact';
import type { Run } from '../../../core/model/run.ts';
import { sendCommand } from '../../messages/commands.ts';

/**
 * Renders the Pause, Resume and Stop buttons of a running or paused crawl. A run that needs a password is resumed from
 * `PasswordPrompt` instead.
 */
export function RunControls({ run, onError }: { run: Run; onError: (error: unknown) => void }): JSX.Element {
  const sendRunCommand = (command: 'pause-crawl' | 'resume-crawl' | 'stop-crawl'): Promise<unknown> =>
    sendCommand(command, { runId: run.id }).catch(onError);
  const resumeLabel = run.stopReason?.cause === 'long-wait' ? 'Wait and continue' : 'Resume';
  return (
    <>
      {run.stopReason?.cause !== 'needs-password' && (
        <button
          class={run.stopReason ? 'primary' : undefined}
          onClick={() => sendRunCommand(run.stopReason ? 'resume-crawl' : 'pause-crawl')}
        >
          {run.stopReason ? resumeLabel : 'Pause'}
        </button>
      )}
      <button onClick={() => sendRunCommand('stop-crawl')}>Stop</button>
    </>
  );
}
