import type { Page } from 'puppeteer-core';

/** Presses `key` with the platform's shortcut modifier (Meta or Control) in the robots tester's editor. */
export async function pressEditorShortcut(tab: Page, key: 'End' | 'z'): Promise<void> {
  await tab.focus('.cm-content');
  const modifier = process.platform === 'darwin' ? 'Meta' : 'Control';
  await tab.keyboard.down(modifier);
  await tab.keyboard.press(key);
  await tab.keyboard.up(modifier);
}
