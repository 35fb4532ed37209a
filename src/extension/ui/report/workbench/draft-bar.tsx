import { useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import { hasSiteResponse } from '../../../../core/compare/draft/live-robots-text.ts';
import { getErrorMessage } from '../../../messages/commands.ts';
import { downloadFile } from '../download.ts';
import type { RobotsTesterProps } from './robots-tester-state.ts';

const DATE_FORMAT = new Intl.DateTimeFormat('en', { dateStyle: 'medium', timeStyle: 'medium' });

export function DraftBar({ tester }: RobotsTesterProps): JSX.Element {
  const { report, siteLoader } = tester;
  const [liveRobots, draft, text] = [tester.liveRobots.value, report.draft.value, tester.text.value];
  /** The status message of the last action, displayed until the editor text changes. */
  const lastAction = useSignal({ message: '', text });
  const showStatus = (message: string): void => void (lastAction.value = { message, text: tester.text.peek() });
  const copyDraft = (): Promise<void> =>
    navigator.clipboard.writeText(text).then(
      () => showStatus('Copied.'),
      (error: unknown) => showStatus(`Not copied: ${getErrorMessage(error)}`),
    );
  function resetDraft(): void {
    if (!draft) return;
    report.replaceDraft(null);
    showStatus('Reset to the live file.');
  }
  const previousDraft = report.previousDraft.value;
  const isRestorable = previousDraft !== null && previousDraft.text !== draft?.text;
  function restoreDraft(): void {
    if (!isRestorable) return;
    report.replaceDraft(previousDraft);
    showStatus('Restored.');
  }
  return (
    <div class="bar">
      <h2>robots.txt</h2>
      <span class="chip">{draft ? 'Draft' : 'Unedited'}</span>
      <span class="muted">
        {liveRobots &&
          hasSiteResponse(liveRobots) &&
          `${siteLoader.latestResult.value ? 'Fetched' : 'From the crawl of'} ${DATE_FORMAT.format(liveRobots.fetchedAt)}`}
      </span>
      <button aria-disabled={siteLoader.isBusy.value} onClick={() => siteLoader.fetchSite()}>
        {siteLoader.isBusy.value ? 'Fetching…' : 'Fetch again'}
      </button>
      <span class="done" role="status">
        {lastAction.value.text === text && lastAction.value.message}
      </span>
      <button onClick={copyDraft}>Copy</button>
      <button onClick={() => downloadFile('robots.txt', text, 'text/plain')}>Download</button>
      <button aria-disabled={!draft} onClick={resetDraft}>
        Reset
      </button>
      {previousDraft && (
        <button aria-disabled={!isRestorable} onClick={restoreDraft}>
          Restore previous draft
        </button>
      )}
    </div>
  );
}
