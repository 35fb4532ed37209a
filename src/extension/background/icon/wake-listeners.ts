import browser from 'webextension-polyfill';
import { IS_FIREFOX } from '../request-observer.ts';

const STORAGE_KEY = 'icon-listens';
const RESTART_DELAY_MS = 1000;

/**
 * Returns a function that sets, through `setListenersEnabled`, whether navigation wakes the background script. Call it
 * synchronously at start-up: only listeners added then wake the script, and `browser.storage` cannot be read that
 * early.
 */
export function createWakeListenerToggle(
  setListenersEnabled: (shouldListen: boolean) => void,
): (shouldListen: boolean) => void {
  if (!IS_FIREFOX) {
    // Chromium unregisters a wake listener that is removed after start-up.
    setListenersEnabled(true);
    return setListenersEnabled;
  }
  // Firefox persists the start-up listeners regardless of later changes (bug 1899767). The setting is therefore
  // mirrored in `localStorage` for start-up, and after a change an alarm restarts the background script once it is
  // suspended.
  const wasListeningAtStartup = localStorage.getItem(STORAGE_KEY) !== null;
  let isListening = wasListeningAtStartup;
  setListenersEnabled(wasListeningAtStartup);
  browser.runtime.onSuspend.addListener(() => {
    if (isListening !== wasListeningAtStartup)
      void browser.alarms.create(STORAGE_KEY, { when: Date.now() + RESTART_DELAY_MS });
  });
  return (shouldListen) => {
    setListenersEnabled((isListening = shouldListen));
    if (shouldListen) localStorage.setItem(STORAGE_KEY, 'yes');
    else localStorage.removeItem(STORAGE_KEY);
  };
}
