import { expect, test } from 'vitest';
import { createSettings } from '../../src/core/model/settings.ts';
import { servePageTree } from './crawl-driver.ts';
import { useFirefox } from './firefox-driver.ts';
import { waitUntilTruthy } from './firefox-harness.ts';
import { expectText } from './popup-driver.ts';
import { EMPTY_STORAGE_SUMMARY, SETTINGS_PAGE_PATH, STORAGE_SUMMARY_EXPRESSION } from './settings-driver.ts';

const getFirefox = useFirefox();
const buildClickExpression = (label: string) =>
  `[...document.querySelectorAll('button')].find((button) => button.textContent.includes('${label}')).click()`;

test('the keyboard shortcut opens the popup, and the settings page shows the shortcut and links to about:addons', async () => {
  const { evaluateInChromeScope, openPage, closePopup } = getFirefox();
  const settingsPage = await openPage(SETTINGS_PAGE_PATH);
  await expectText(settingsPage, 'Alt+Shift+K opens the popup');
  await evaluateInChromeScope(`(() => {
    const keys = Cc['@mozilla.org/text-input-processor;1'].createInstance(Ci.nsITextInputProcessor);
    keys.beginInputTransactionForTests(window);
    const chord = [{ key: 'Alt' }, { key: 'Shift' }, { key: 'K', code: 'KeyK', keyCode: 75 }];
    for (const key of chord) keys.keydown(new KeyboardEvent('', key));
    for (const key of chord.reverse()) keys.keyup(new KeyboardEvent('', key));
  })()`);
  await waitUntilTruthy(() =>
    evaluateInChromeScope(`document.querySelector('.webextension-popup-browser')?.closest('panel')?.state === 'open'`),
  );
  await closePopup();
  await settingsPage.evaluate(buildClickExpression('Change in the browser'));
  await expect.poll(() => evaluateInChromeScope('gBrowser.currentURI.spec')).toBe('about:addons');
});

test('saves a default setting, then erases it together with a running crawl', async () => {
  const responseGate = Promise.withResolvers<void>();
  await using site = await servePageTree(50, () => responseGate.promise);
  const settingsPage = await getFirefox().openPage(SETTINGS_PAGE_PATH);
  await expectText(settingsPage, 'Classic');
  await settingsPage.evaluate(`document.querySelector('[value=classic]').click()`);
  await expectText(settingsPage, 'Saved.');
  const message = { name: 'start-crawl', argument: { settings: createSettings('crawl', `${site.origin}/`) } };
  await settingsPage.evaluate(`browser.runtime.sendMessage(${JSON.stringify(message)})`);
  await expectText(settingsPage, /1 crawl, about \d+ kB\. Settings and drafts: 1 kB/);
  await settingsPage.evaluate(buildClickExpression('Erase everything'));
  await expectText(settingsPage, 'Erase permanently');
  await settingsPage.evaluate(buildClickExpression('Erase permanently'));
  await expectText(settingsPage, /No crawl[^]*Everything was erased/);
  responseGate.resolve();
  expect(await settingsPage.evaluate(STORAGE_SUMMARY_EXPRESSION)).toEqual(EMPTY_STORAGE_SUMMARY);
});
