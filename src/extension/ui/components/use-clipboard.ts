import { type ReadonlySignal, useSignal } from '@preact/signals';

const FEEDBACK_DURATION_MS = 2000;

/**
 * Returns `copyText`, which writes to the clipboard, and `statusMessage`, which reports the result for
 * `FEEDBACK_DURATION_MS`.
 */
export function useClipboard(): { statusMessage: ReadonlySignal<string>; copyText: (text: string) => Promise<void> } {
  const statusMessage = useSignal('');
  async function copyText(text: string): Promise<void> {
    statusMessage.value = await navigator.clipboard.writeText(text).then(
      () => 'Copied',
      () => 'The browser refused to copy',
    );
    setTimeout(() => (statusMessage.value = ''), FEEDBACK_DURATION_MS);
  }
  return { statusMessage, copyText };
}
