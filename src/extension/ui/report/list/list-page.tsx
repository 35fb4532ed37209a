import { useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import { useEffect, useMemo } from 'preact/hooks';
import { DEFAULT_BOT, getBotProfile } from '../../../../core/verdict/bots/bot-registry.ts';
import { loadSelectedBotId, saveSelectedBotId } from '../../../storage/preferences.ts';
import { BotPicker } from '../../components/bot-picker.tsx';
import { SettingsButton } from '../../components/settings-button.tsx';
import { ListPanel } from './list.tsx';

/** Renders the List view as a standalone page, without a site report. */
export function ListPage(): JSX.Element {
  const botId = useSignal(DEFAULT_BOT.id);
  const bot = useMemo(() => getBotProfile(botId.value), [botId.value]);
  useEffect(() => {
    document.title = 'List of URLs · Crawlsight';
    void loadSelectedBotId().then((id) => (botId.value = id));
  }, []);
  function selectBot(id: string): void {
    botId.value = id;
    // Ignore a storage error: the selection still applies to this page.
    saveSelectedBotId(id).catch(() => {});
  }
  return (
    <>
      <header class="masthead">
        <img src="/icons/icon-32.png" width={16} height={16} alt="Crawlsight" />
        <h1>List of URLs</h1>
        <a href={location.pathname}>Open a site</a>
        <BotPicker value={bot.id} onChange={selectBot} />
        <SettingsButton />
      </header>
      <main>
        <ListPanel bot={bot} />
      </main>
    </>
  );
}
