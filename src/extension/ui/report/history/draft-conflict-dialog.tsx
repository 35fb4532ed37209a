import type { JSX } from 'preact';
import { isDraftRun, type Run } from '../../../../core/model/run.ts';
import { getOrigin } from '../../../../core/url/http-url.ts';
import { loadTesterState } from '../../../storage/drafts.ts';
import { ConfirmDialog } from '../../components/confirm-dialog.tsx';

/** The robots.txt drafts available to a recrawl of a draft run. A field is null if that draft does not exist. */
export interface DraftConflict {
  runDraft: string | null;
  currentDraft: string | null;
}

/** Returns the conflicting drafts, or null if `run` used the live robots.txt or the current draft of its origin. */
export async function findDraftConflict(run: Run): Promise<DraftConflict | null> {
  if (!isDraftRun(run)) return null;
  const runDraft = run.settings.robotsDraft;
  const currentDraft = (await loadTesterState(getOrigin(run.settings.startUrl))).draft?.text ?? null;
  return runDraft !== null && runDraft === currentDraft ? null : { runDraft, currentDraft };
}

interface Props {
  conflict: DraftConflict;
  /** Called with the selected draft text, or with null for the live robots.txt. */
  onSelect: (draft: string | null) => void;
  onClose: () => void;
}

export function DraftConflictDialog({ conflict: { runDraft, currentDraft }, onSelect, onClose }: Props): JSX.Element {
  // An imported run does not retain the `owner` rate limit, which a draft requires.
  const isImported = runDraft === null;
  const defaultDraft = isImported ? null : currentDraft;
  return (
    <ConfirmDialog
      question="Which robots.txt should the new crawl follow?"
      confirmLabel={defaultDraft === null ? 'Use the live file' : 'Use the current draft'}
      secondaryAction={isImported ? undefined : { label: 'Use the earlier draft', onSelect: () => onSelect(runDraft) }}
      onClose={(isConfirmed) => {
        if (isConfirmed) onSelect(defaultDraft);
        onClose();
      }}
    >
      {isImported
        ? 'This imported crawl followed a draft, which is not reused. To follow a draft, start a new crawl.'
        : `This crawl followed a draft that has since been ${currentDraft === null ? 'reset' : 'edited'}.`}
    </ConfirmDialog>
  );
}
