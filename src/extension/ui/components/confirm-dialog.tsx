import type { ComponentChildren, JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import './confirm-dialog.css';

interface Props {
  question: string;
  /** The label of the confirmation button. */
  confirmLabel: string;
  /** An optional second action button. `onSelect` is called before `onClose(false)`. */
  secondaryAction?: { label: string; onSelect: () => void };
  onClose: (isConfirmed: boolean) => void;
  children: ComponentChildren;
}

/** Renders a modal confirmation dialog for a delete or replace operation. The Cancel button has the initial focus. */
export function ConfirmDialog({ question, confirmLabel, secondaryAction, onClose, children }: Props): JSX.Element {
  const dialogRef = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => dialogRef.current?.showModal(), []);
  return (
    <dialog
      ref={dialogRef}
      class="confirm-delete"
      aria-labelledby="confirm-delete"
      onClose={({ currentTarget }) => onClose(currentTarget.returnValue === 'delete')}
    >
      <form method="dialog">
        <h2 id="confirm-delete">{question}</h2>
        <p>{children}</p>
        <div class="crawl-actions">
          <button>Cancel</button>
          {secondaryAction && <button onClick={secondaryAction.onSelect}>{secondaryAction.label}</button>}
          <button class="primary" value="delete">
            {confirmLabel}
          </button>
        </div>
      </form>
    </dialog>
  );
}
