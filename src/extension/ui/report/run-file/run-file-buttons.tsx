import { useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import { useRef } from 'preact/hooks';
import browser from 'webextension-polyfill';
import { RUN_FILE_EXTENSION } from '../../../../core/formats/run-file/run-file.ts';
import { writeRunFile } from '../../../../core/formats/run-file/write-run-file.ts';
import type { Run } from '../../../../core/model/run.ts';
import { getHost, getOrigin } from '../../../../core/url/http-url.ts';
import { getErrorMessage, sendCommand } from '../../../messages/commands.ts';
import { readFullRun } from '../../../storage/full-runs.ts';
import { useExclusiveTask } from '../../components/use-exclusive-task.ts';
import { buildListUrl, buildReportUrl } from '../../state/report-url.ts';
import { downloadFile } from '../download.ts';
import type { ReportState } from '../report-state.ts';
import './run-file.css';

/** Runs one file operation at a time. `errorAlert` displays the error message if the last operation failed. */
function useFileTask(): {
  isBusy: boolean;
  errorAlert: JSX.Element;
  runTask: (operation: () => Promise<void>) => Promise<void>;
} {
  const errorMessage = useSignal('');
  const task = useExclusiveTask((cause) => (errorMessage.value = getErrorMessage(cause)));
  const runTask = (operation: () => Promise<void>): Promise<void> =>
    task.runTask(() => {
      errorMessage.value = '';
      return operation();
    });
  return { isBusy: task.isBusy.value, errorAlert: <span role="alert">{errorMessage.value}</span>, runTask };
}

async function exportRun({ id, settings, startedAt }: Run): Promise<void> {
  const completeRun = await readFullRun(id);
  if (!completeRun) throw new Error('That crawl has been deleted.');
  const baseName = `${getHost(settings.startUrl)}-${new Date(startedAt).toISOString().slice(0, 16)}`.replace(
    /[^\w.]+|T/g,
    '-',
  );
  downloadFile(
    baseName + RUN_FILE_EXTENSION,
    await new Response(writeRunFile(completeRun)).blob(),
    'application/octet-stream',
  );
}

export function ExportRunButton({ run }: { run: Run }): JSX.Element {
  const { isBusy, errorAlert, runTask } = useFileTask();
  return (
    <span class="run-file">
      <button aria-disabled={isBusy} onClick={() => runTask(() => exportRun(run))}>
        {isBusy ? 'Exporting…' : 'Export run'}
      </button>
      {errorAlert}
    </span>
  );
}

async function importRun(file: File, report: ReportState | undefined): Promise<void> {
  if (browser.extension.inIncognitoContext) throw new Error('Nothing is stored from a private window.');
  const blobUrl = URL.createObjectURL(file);
  try {
    const { id, settings } = await sendCommand('import-run', { blobUrl });
    if (settings.mode === 'list') location.assign(buildListUrl(id));
    else if (report?.origin === getOrigin(settings.startUrl)) report.showRun(id);
    else location.assign(buildReportUrl({ siteUrl: settings.startUrl, runId: id }));
  } catch (error) {
    throw new Error(`${file.name} was not imported. ${getErrorMessage(error)}`, { cause: error });
  } finally {
    URL.revokeObjectURL(blobUrl);
  }
}

/** Renders a button that imports a run file and opens the run in the report of its site. */
export function ImportRunButton({ report }: { report?: ReportState }): JSX.Element {
  const { isBusy, errorAlert, runTask } = useFileTask();
  const fileInputRef = useRef<HTMLInputElement>(null);
  function handleFileChange(): void {
    const file = fileInputRef.current!.files?.[0];
    // Reset the input so that selecting the same file fires another change event.
    fileInputRef.current!.value = '';
    if (file) void runTask(() => importRun(file, report));
  }
  return (
    <span class="run-file">
      <button aria-disabled={isBusy} onClick={() => isBusy || fileInputRef.current!.click()}>
        {isBusy ? 'Importing…' : 'Import a run…'}
      </button>
      <input ref={fileInputRef} type="file" hidden onChange={handleFileChange} />
      {errorAlert}
    </span>
  );
}
