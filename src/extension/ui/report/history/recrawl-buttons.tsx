import { useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import type { Run } from '../../../../core/model/run.ts';
import { getBotProfile } from '../../../../core/verdict/bots/bot-registry.ts';
import { readRun } from '../../../storage/runs.ts';
import { useExclusiveTask } from '../../components/use-exclusive-task.ts';
import { getCrawlStartError, startReportCrawl } from '../crawl/start-crawl.ts';
import type { ViewProps } from '../view.ts';
import { type DraftConflict, DraftConflictDialog, findDraftConflict } from './draft-conflict-dialog.tsx';

/** Renders the buttons that start a new run with the settings of `run`, and with its URL list if it has one. */
export function RecrawlButtons({ report, run }: ViewProps & { run: Run }): JSX.Element {
  const task = useExclusiveTask(report.reportError);
  const pendingConflict = useSignal<{ isQuick: boolean; conflict: DraftConflict } | null>(null);
  async function startRecrawl(isQuick: boolean, robotsDraft: string | null): Promise<void> {
    const refusalMessage = getCrawlStartError(getBotProfile(run.settings.botId));
    if (refusalMessage) throw new Error(refusalMessage);
    const displayedRun = report.storedRun.peek();
    const storedRun = displayedRun?.run.id === run.id ? displayedRun : await readRun(run.id);
    if (!storedRun) throw new Error('That crawl has been deleted.');
    await startReportCrawl(
      report,
      { ...run.settings, robotsDraft, recrawl: { runId: run.id, isQuick } },
      { list: [...storedRun.site.list, ...storedRun.site.unreadableRows], searchConsole: storedRun.site.searchConsole },
    );
  }
  const requestRecrawl = (isQuick: boolean): Promise<void> =>
    task.runTask(async () => {
      const conflict = await findDraftConflict(run);
      if (conflict) pendingConflict.value = { isQuick, conflict };
      else await startRecrawl(isQuick, run.settings.robotsDraft);
    });
  const unresolvedConflict = pendingConflict.value;
  return (
    <>
      <button title="Fetch every page in full, with the same settings" onClick={() => requestRecrawl(false)}>
        Crawl again
      </button>
      <button title="Download only the pages that the server says have changed" onClick={() => requestRecrawl(true)}>
        Quick re-crawl
      </button>
      {unresolvedConflict && (
        <DraftConflictDialog
          conflict={unresolvedConflict.conflict}
          onSelect={(robotsDraft) => task.runTask(() => startRecrawl(unresolvedConflict.isQuick, robotsDraft))}
          onClose={() => (pendingConflict.value = null)}
        />
      )}
    </>
  );
}
