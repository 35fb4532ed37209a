import { useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import { useEffect } from 'preact/hooks';
import browser from 'webextension-polyfill';

/**
 * Opens the browser's shortcut settings. Shortcuts can be changed only on that page, and a regular link cannot open it.
 */
const openShortcutSettings = (): Promise<unknown> =>
  import.meta.env.MODE === 'firefox'
    ? browser.commands.openShortcutSettings()
    : browser.tabs.create({ url: 'chrome://extensions/shortcuts' });

export function ShortcutSection(): JSX.Element {
  const shortcutKeys = useSignal<string | null>(null);
  useEffect(() => {
    async function loadShortcut(): Promise<void> {
      const commands = await browser.commands.getAll();
      shortcutKeys.value = commands.find(({ name }) => name === '_execute_action')?.shortcut ?? '';
    }
    void loadShortcut();
    // Reload on focus, because Chromium fires no event when a shortcut changes.
    addEventListener('focus', loadShortcut);
    return () => removeEventListener('focus', loadShortcut);
  }, []);
  return (
    <section>
      <h2>Keyboard shortcut</h2>
      <div class="row">
        <p>
          {shortcutKeys.value && (
            <>
              <kbd>{shortcutKeys}</kbd> opens the popup.
            </>
          )}
          {shortcutKeys.value === '' && 'No shortcut is set. Another extension may have taken the keys.'}
        </p>
        <button onClick={openShortcutSettings}>Change in the browser…</button>
      </div>
    </section>
  );
}
