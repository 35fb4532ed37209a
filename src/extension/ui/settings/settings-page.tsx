import { useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import browser from 'webextension-polyfill';
import { getErrorMessage } from '../../messages/commands.ts';
import { loadSelectedBotId, saveSelectedBotId } from '../../storage/preferences.ts';
import { BotPicker } from '../components/bot-picker.tsx';
import { IconStatusField } from '../components/icon-status-field.tsx';
import { usePreference } from '../state/use-preference.ts';
import { CrawlDefaultsSection } from './crawl-defaults-section.tsx';
import { ShortcutSection } from './shortcut-section.tsx';
import { StoredDataSection } from './stored-data-section.tsx';

function DefaultBotSection(): JSX.Element {
  const errorMessage = useSignal<string | null>(null);
  const handleError = (error: unknown): void => void (errorMessage.value = getErrorMessage(error));
  const botId = usePreference(loadSelectedBotId, handleError);
  return (
    <section>
      <h2>Bot</h2>
      <div class="row">
        <p>Whose rules judge a page. Choosing a bot in the popup or a report sets this too.</p>
        {botId && <BotPicker value={botId} onChange={(id) => saveSelectedBotId(id).catch(handleError)} />}
      </div>
      {errorMessage.value && <p role="alert">{errorMessage.value}</p>}
    </section>
  );
}

export function SettingsPage({ isErased }: { isErased: boolean }): JSX.Element {
  return (
    <main>
      <h1>
        <img src="/icons/icon-48.png" width={24} height={24} alt="" /> Crawlsight settings
      </h1>
      <DefaultBotSection />
      <CrawlDefaultsSection />
      <section>
        <IconStatusField />
      </section>
      <ShortcutSection />
      <StoredDataSection isErased={isErased} />
      <p class="muted">
        Version {browser.runtime.getManifest().version} · <a href="privacy.html">Privacy</a> ·{' '}
        <a href="/LICENSE.txt">Licence</a> · <a href="/THIRD-PARTY-NOTICES.txt">Third-party notices</a>
      </p>
    </main>
  );
}
