import { signal } from '@preact/signals';
import { createSettings, type Settings } from '../../../core/model/settings.ts';
import { getErrorMessage } from '../../messages/commands.ts';
import { loadSelectedBotId, saveSelectedBotId } from '../../storage/preferences.ts';
import type { RequestedLink } from '../../storage/requested-link.ts';
import { PageCheck } from '../state/page-check.ts';
import { type CurrentTab, getCurrentTab, setRequestedLink, type WebTab } from './current-tab.ts';

export type PopupSession =
  | { kind: 'loading' }
  | { kind: 'error'; message: string }
  | Exclude<CurrentTab, WebTab>
  | (WebTab & { check: PageCheck });

export const popupSession = signal<PopupSession>({ kind: 'loading' });

export const isPrivateSession = (): boolean => popupSession.value.kind === 'web' && popupSession.value.isPrivate;

let selectedBotId = loadSelectedBotId();

export function selectPopupBot(botId: string): void {
  selectedBotId = Promise.resolve(botId);
  const currentSession = popupSession.peek();
  if (currentSession.kind === 'web') currentSession.check.selectBot(botId);
  // Ignore a storage error: the selection still applies to this popup.
  saveSelectedBotId(botId).catch(() => {});
}

/** Closes the previous check and starts a new check of the current tab, with `overrides` applied to the settings. */
export async function startSession(overrides: Partial<Settings> = {}): Promise<void> {
  const previousSession = popupSession.peek();
  if (previousSession.kind === 'web') previousSession.check.close();
  try {
    const tab = await getCurrentTab();
    const newSession: PopupSession =
      tab.kind === 'web'
        ? { ...tab, check: new PageCheck(createSettings('check', tab.url, overrides), tab.id, tab.isPublicOnly) }
        : tab;
    popupSession.value = newSession;
    if (newSession.kind === 'web') newSession.check.selectBot(await selectedBotId);
  } catch (error) {
    popupSession.value = { kind: 'error', message: getErrorMessage(error) };
  }
}

/**
 * True while the popup shows the verdict for a URL that redirected the tab, instead of the verdict for the tab's page.
 */
export const isArrivalCheck = signal(false);

/** Checks `link`, a URL that redirected the tab. Checks the tab's page if `link` is null. */
export async function checkArrivalUrl(link: RequestedLink | null): Promise<void> {
  setRequestedLink(link);
  await startSession();
  isArrivalCheck.value = link !== null;
}
