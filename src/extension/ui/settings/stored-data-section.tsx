import { useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import browser from 'webextension-polyfill';
import { formatCount } from '../../../core/text/text-format.ts';
import { getErrorMessage, sendCommand } from '../../messages/commands.ts';
import { ConfirmDialog } from '../components/confirm-dialog.tsx';
import { formatRunsSize, formatStorageSize } from '../report/history/run-labels.ts';
import { useRuns } from '../report/history/use-runs.ts';
import { usePreference } from '../state/use-preference.ts';

const getPreferenceByteCount = (): Promise<number> => browser.storage.local.getBytesInUse(null);
const focusElement = (element: HTMLElement | null): void => element?.focus();

export function StoredDataSection({ isErased }: { isErased: boolean }): JSX.Element {
  const isConfirming = useSignal(false);
  const statusMessage = useSignal(isErased ? 'Everything was erased.' : '');
  const handleError = (error: unknown): void => void (statusMessage.value = getErrorMessage(error));
  const runs = useRuns(handleError);
  const preferenceByteCount = usePreference(getPreferenceByteCount, handleError);

  function onClose(isConfirmed: boolean): void {
    isConfirming.value = false;
    if (!isConfirmed) return;
    statusMessage.value = 'Erasing…';
    sendCommand('erase-everything', null).catch(handleError);
  }

  return (
    <section class="stored-data">
      <h2>Stored on this computer</h2>
      <div class="row">
        <p>
          {runs &&
            (runs.length > 0 ? `${formatCount(runs.length, 'crawl')}, about ${formatRunsSize(runs)}. ` : 'No crawl. ')}
          {preferenceByteCount !== null && `Settings and drafts: ${formatStorageSize(preferenceByteCount)}.`}
        </p>
        <button onClick={() => (isConfirming.value = true)}>Erase everything…</button>
      </div>
      {/* Focus the status after an erase, because remounting the page removed the focus from the button. */}
      <p role="status" tabIndex={-1} ref={isErased ? focusElement : undefined}>
        {statusMessage}
      </p>
      {isConfirming.value && (
        <ConfirmDialog question="Erase everything?" confirmLabel="Erase permanently" onClose={onClose}>
          This stops running crawls, and deletes every crawl, robots.txt draft, mute, password and setting. Open reports
          are emptied. It cannot be undone.
        </ConfirmDialog>
      )}
    </section>
  );
}
