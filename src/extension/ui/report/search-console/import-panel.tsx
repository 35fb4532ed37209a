import { useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import { useRef } from 'preact/hooks';
import type { SearchConsoleImport } from '../../../../core/model/search-console.ts';
import type { Run } from '../../../../core/model/run.ts';
import { describeImport } from '../../../../core/presentation/search-console-messages.ts';
import { getErrorMessage, sendCommand } from '../../../messages/commands.ts';
import { Note } from '../../components/note.tsx';
import { useExclusiveTask } from '../../components/use-exclusive-task.ts';
import { readExportFiles } from './read-export-files.ts';

/** Renders the `imports` of `run`, with the controls that add and remove one. */
export function ImportPanel({ run, imports }: { run: Run; imports: readonly SearchConsoleImport[] }): JSX.Element {
  const errorMessage = useSignal('');
  const task = useExclusiveTask((error) => (errorMessage.value = getErrorMessage(error)));
  const fileInputRef = useRef<HTMLInputElement>(null);
  const importButtonRef = useRef<HTMLButtonElement>(null);
  const storeImports = (getImports: () => Promise<SearchConsoleImport[]>): Promise<void> =>
    task.runTask(async () => {
      errorMessage.value = '';
      await sendCommand('replace-search-console', { runId: run.id, imports: await getImports() });
    });

  function handleFileChange(): void {
    const files = [...fileInputRef.current!.files!];
    // Reset the input so that selecting the same file fires another change event.
    fileInputRef.current!.value = '';
    if (files.length > 0) void storeImports(() => readExportFiles(files, run.settings, imports));
  }

  function removeImport(removedImport: SearchConsoleImport): void {
    importButtonRef.current!.focus();
    void storeImports(async () => imports.filter((source) => source !== removedImport));
  }

  const isBusy = task.isBusy.value;
  return (
    <section class="imports" aria-label="Imported exports">
      <ul>
        {imports.map((source, index) => (
          <li key={index}>
            <bdi>{source.fileName}</bdi> <span class="muted">{describeImport(source)}</span>{' '}
            <button aria-label={`Remove ${source.fileName}`} onClick={() => removeImport(source)}>
              Remove
            </button>
          </li>
        ))}
      </ul>
      <button
        ref={importButtonRef}
        class={imports.length === 0 ? 'primary' : undefined}
        aria-disabled={isBusy}
        onClick={() => isBusy || fileInputRef.current!.click()}
      >
        Import exports…
      </button>
      <input ref={fileInputRef} type="file" multiple hidden onChange={handleFileChange} />
      <div role="alert">{errorMessage.value && <Note icon="warning">{errorMessage.value}</Note>}</div>
    </section>
  );
}
