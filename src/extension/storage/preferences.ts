import browser from 'webextension-polyfill';
import { isUserAgentToken } from '../../core/parsers/robots/product-token.ts';
import { DEFAULT_BOT } from '../../core/verdict/bots/bot-registry.ts';

/**
 * Returns the last selected bot id, or the default. Never rejects, so that a storage error does not prevent a verdict.
 */
export async function loadSelectedBotId(): Promise<string> {
  const { bot } = await browser.storage.local.get('bot').catch(() => ({ bot: null }));
  return typeof bot === 'string' && isUserAgentToken(bot) ? bot : DEFAULT_BOT.id;
}

export const saveSelectedBotId = (botId: string): Promise<void> => browser.storage.local.set({ bot: botId });

export function watchSelectedBotId(onChange: () => void): void {
  browser.storage.local.onChanged.addListener((changes) => {
    if (changes.bot) onChange();
  });
}
