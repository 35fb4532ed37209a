import type { JSX } from 'preact';
import browser from 'webextension-polyfill';
import { Icon } from './icon.tsx';

export function SettingsButton(): JSX.Element {
  return (
    <button class="quiet" title="Settings" aria-label="Settings" onClick={() => browser.runtime.openOptionsPage()}>
      <Icon name="settings" />
    </button>
  );
}
