import type { JSX } from 'preact';
import type { Audit } from '../../../core/audit/audit.ts';
import { Icon } from '../components/icon.tsx';
import { useClipboard } from '../components/use-clipboard.ts';
import type { PageCheck } from '../state/page-check.ts';

export function CopyReportButton({ check }: { check: PageCheck }): JSX.Element {
  const { statusMessage, copyText } = useClipboard();
  const audit = check.audit.value;

  async function copyCheck(displayedAudit: Audit): Promise<void> {
    const { formatCheckAsText } = await import('./check-text.ts');
    await copyText(await formatCheckAsText(check, displayedAudit));
  }

  return (
    <>
      <button
        class="quiet"
        title="Copy as text"
        aria-label="Copy as text"
        disabled={!audit || check.isRendering.value}
        onClick={() => copyCheck(audit!)}
      >
        <Icon name="copy" />
      </button>
      <span class="toast" role="status">
        {statusMessage.value}
      </span>
    </>
  );
}
