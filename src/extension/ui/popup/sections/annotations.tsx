import { useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import { useEffect } from 'preact/hooks';
import type { Audit } from '../../../../core/audit/audit.ts';
import { createPageAnnotations } from '../../../../core/audit/page-annotations.ts';
import { ANNOTATION_STYLES } from '../../../../core/presentation/annotation-styles.ts';
import { getErrorMessage, sendTabCommand } from '../../../messages/commands.ts';
import { popupSession } from '../session.ts';

function AnnotationToggle({ tabId, audit }: { tabId: number; audit: Audit }): JSX.Element {
  const isEnabled = useSignal(false);
  const errorMessage = useSignal<string | null>(null);
  const handleError = (reason: string): void => {
    isEnabled.value = false;
    errorMessage.value = `The page was not highlighted. ${reason}`;
  };

  // Query the content script for the current state, because annotations persist after the popup closes.
  useEffect(
    () =>
      void sendTabCommand(tabId, 'has-annotations', null).then(
        (hasAnnotations) => hasAnnotations && (isEnabled.value = true),
        () => {},
      ),
    [tabId],
  );
  useEffect(() => {
    if (!isEnabled.value) return;
    sendTabCommand(tabId, 'set-marks', createPageAnnotations(audit)).then(
      (isApplied) => isApplied || handleError('It has navigated to another URL.'),
      (error: unknown) => handleError(getErrorMessage(error)),
    );
  }, [isEnabled.value, audit]);

  function setAnnotationsEnabled(isChecked: boolean): void {
    isEnabled.value = isChecked;
    errorMessage.value = null;
    // Ignore errors: an unreachable tab has been closed or unloaded, so it has no annotations to remove.
    if (!isChecked) sendTabCommand(tabId, 'set-marks', null).catch(() => {});
  }

  return (
    <div class="marks">
      <label>
        <input
          type="checkbox"
          role="switch"
          checked={isEnabled.value}
          onChange={({ currentTarget }) => setAnnotationsEnabled(currentTarget.checked)}
        />
        Highlight links and forms on the page
      </label>
      {errorMessage.value && <p role="alert">{errorMessage.value}</p>}
      {isEnabled.value && (
        <>
          <ul aria-label="Legend">
            {Object.values(ANNOTATION_STYLES).map(({ name, style }) => (
              <li key={name} style={style}>
                {name}
              </li>
            ))}
          </ul>
          <p class="muted">Point at a link, or focus it, for the reason.</p>
        </>
      )}
    </div>
  );
}

export function AnnotationsSection({ audit }: { audit: Audit }): JSX.Element | null {
  const currentSession = popupSession.value;
  const { record, evidence } = audit.start;
  if (
    currentSession.kind !== 'web' ||
    currentSession.id === null ||
    !audit.site.tabSnapshot ||
    !record?.html ||
    evidence.challenge
  )
    return null;
  return <AnnotationToggle tabId={currentSession.id} audit={audit} />;
}
