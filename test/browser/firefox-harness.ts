import { mkdir, writeFile } from 'node:fs/promises';
import { dirname, resolve } from 'node:path';
import type { Page } from 'puppeteer-core';
import { vi } from 'vitest';
import manifest from '../../manifest.json' with { type: 'json' };
import { POLL_TIMEOUT_MS } from '../poll-timeout.ts';
import { createChromeScopeEvaluator, type FirefoxOptions, startFirefox } from './firefox-launch.ts';

const { id: EXTENSION_ID } = manifest['{{firefox}}.browser_specific_settings'].gecko;
const EXTENSION_UUID = '5d0c1e0a-7b1f-4c59-8e53-0f6a2b9d4c71';

// The following JavaScript expressions are evaluated in Firefox's privileged chrome scope.
const buildModuleExpression = (moduleName: string) =>
  `ChromeUtils.importESModule('resource://gre/modules/${moduleName}.sys.mjs').${moduleName}`;
export const EXTENSION_EXPRESSION = `WebExtensionPolicy.getByID('${EXTENSION_ID}').extension`;
const BROWSER_ACTION_EXPRESSION = `${buildModuleExpression('ExtensionParent')}.apiManager.global.browserActionFor(${EXTENSION_EXPRESSION})`;
const POPUP_EXPRESSION = `document.querySelector('.webextension-popup-browser')`;

const IS_PAGE_LOADED_EXPRESSION = `!window.left && location.protocol === 'moz-extension:' && document.readyState === 'complete'`;

export const waitUntilTruthy = <Value>(condition: () => Promise<Value> | Value) =>
  vi.waitUntil(condition, { timeout: POLL_TIMEOUT_MS, interval: 50 });

export type FirefoxHarness = Awaited<ReturnType<typeof launchFirefox>>;

/** Starts a headless Firefox with the built extension installed as a temporary add-on. */
export async function launchFirefox({
  userDataDir,
  prefs,
  extensionDir = resolve(import.meta.dirname, '../../dist/firefox'),
}: FirefoxOptions & { extensionDir?: string } = {}) {
  const uuidPrefs = { 'extensions.webextensions.uuids': JSON.stringify({ [EXTENSION_ID]: EXTENSION_UUID }) };
  const browser = await startFirefox({ userDataDir, prefs: { ...uuidPrefs, ...prefs } });
  const closeBrowser = () => browser.close();
  await browser.installExtension(extensionDir).catch(async (error) => {
    await closeBrowser();
    throw error;
  });
  const evaluateInChromeScope = await createChromeScopeEvaluator(browser);
  await evaluateInChromeScope(
    `CustomizableUI.addWidgetToArea(${BROWSER_ACTION_EXPRESSION}.id, CustomizableUI.AREA_NAVBAR)`,
  );
  const getExtensionUrl = (path: string) => new URL(path, `moz-extension://${EXTENSION_UUID}/`).href;

  /**
   * Opens the extension page at `path` and polls until it has loaded. Firefox emits no navigation event for extension
   * pages, so `goto` would never resolve.
   */
  async function openPage(path: string, tab?: Page): Promise<Page> {
    const targetTab = tab ?? (await browser.newPage());
    await targetTab.bringToFront();
    await targetTab.evaluate('window.left = true');
    await evaluateInChromeScope(`openTrustedLinkIn(${JSON.stringify(getExtensionUrl(path))}, 'current')`);
    await waitUntilTruthy(() => targetTab.evaluate(IS_PAGE_LOADED_EXPRESSION).catch(() => false));
    return targetTab;
  }

  /** An extension page that runs no extension code. Tests call the extension APIs from this page. */
  const extensionPage = await openPage(manifest.icons[16], (await browser.pages())[0]);

  /** The toolbar popup. The remote protocol cannot attach to it, so it is accessed through `extensionPage`. */
  const popup = {
    /** Evaluates `script` like `Page.evaluate`, with `window` and `document` bound to those of the popup. */
    evaluate: <Args extends unknown[], Result>(script: (...args: Args) => Result, ...args: Args) =>
      extensionPage.evaluate(`((window = {}, { document } = window) => (${String(script)})(...${JSON.stringify(args)}))(
        browser.extension.getViews({ type: 'popup' })[0])`) as Promise<Awaited<Result>>,
    /** Sends a trusted Enter key press, which counts as a user gesture. */
    pressEnter: () =>
      evaluateInChromeScope(`(() => {
        ${POPUP_EXPRESSION}.focus();
        const keys = Cc['@mozilla.org/text-input-processor;1'].createInstance(Ci.nsITextInputProcessor);
        keys.beginInputTransactionForTests(window);
        const enter = new KeyboardEvent('', { key: 'Enter', code: 'Enter', keyCode: 13 });
        keys.keydown(enter);
        keys.keyup(enter);
      })()`),
  };

  async function closePopup(): Promise<void> {
    await evaluateInChromeScope(`${POPUP_EXPRESSION}?.closest('panel')?.hidePopup()`);
    await waitUntilTruthy(() => evaluateInChromeScope(`!${POPUP_EXPRESSION}`));
  }

  /** Clicks the toolbar icon with `tab` active and returns the popup. */
  async function clickIcon(tab: Page) {
    await closePopup();
    await tab.bringToFront();
    await evaluateInChromeScope(`${BROWSER_ACTION_EXPRESSION}.triggerAction(window)`);
    await waitUntilTruthy(() => evaluateInChromeScope(`${POPUP_EXPRESSION}?.closest('panel')?.state === 'open'`));
    await waitUntilTruthy(() => popup.evaluate(() => Boolean(document?.querySelector('main'))));
    return popup;
  }

  /**
   * Opens `url` in a new tab and clicks the toolbar icon. If `url` fails to load, the tab shows the browser's error
   * page.
   */
  async function openPopup(url: string) {
    await closePopup();
    const tab = await browser.newPage();
    await tab.goto(url).catch((error) => {
      if (!error.message.includes('NS_ERROR_')) throw error;
    });
    return { tab, popup: await clickIcon(tab) };
  }

  /**
   * Terminates the background page as Firefox does after the idle timeout. The next event starts a new background page.
   */
  async function terminateBackground(): Promise<void> {
    await evaluateInChromeScope(`${EXTENSION_EXPRESSION}.terminateBackground({ disableResetIdleForTest: true })`);
  }

  /** Grants or revokes the add-on's "Access your data for all websites" permission, as about:addons does. */
  const setSiteAccess = (isGranted: boolean) =>
    evaluateInChromeScope(`${buildModuleExpression('ExtensionPermissions')}.${isGranted ? 'add' : 'remove'}('${EXTENSION_ID}',
      { permissions: [], origins: ${JSON.stringify(manifest.host_permissions)} }, ${EXTENSION_EXPRESSION})`);

  const setColorScheme = (scheme: 'light' | 'dark') =>
    evaluateInChromeScope(`Services.prefs.setIntPref('ui.systemUsesDarkTheme', ${Number(scheme === 'dark')})`);

  /**
   * Writes `<pathPrefix>-light.png` and `<pathPrefix>-dark.png` of the popup if it is open, otherwise of the active
   * tab.
   */
  async function saveScreenshots(pathPrefix: string): Promise<void> {
    await mkdir(dirname(pathPrefix), { recursive: true });
    for (const scheme of ['dark', 'light'] as const) {
      await setColorScheme(scheme);
      const isSchemeAppliedExpression = `browser.extension.getViews({ type: 'popup' }).concat(window).every((view) => view.matchMedia('(prefers-color-scheme: ${scheme})').matches)`;
      await waitUntilTruthy(() => extensionPage.evaluate(isSchemeAppliedExpression));
      const pngBase64 =
        await evaluateInChromeScope<string>(`(async ({ browsingContext } = ${POPUP_EXPRESSION} ?? gBrowser.selectedBrowser) => {
        const bitmap = await browsingContext.currentWindowGlobal.drawSnapshot(null, 1, 'white');
        const canvas = Object.assign(document.createElement('canvas'), { width: bitmap.width, height: bitmap.height });
        canvas.getContext('2d').drawImage(bitmap, 0, 0);
        return canvas.toDataURL().split(',')[1];
      })()`);
      await writeFile(`${pathPrefix}-${scheme}.png`, pngBase64, 'base64');
    }
  }

  return {
    browser,
    evaluateInChromeScope,
    popup,
    extensionPage,
    getExtensionUrl,
    openPage,
    openPopup,
    clickIcon,
    closePopup,
    terminateBackground,
    setSiteAccess,
    saveScreenshots,
    close: closeBrowser,
    [Symbol.asyncDispose]: closeBrowser,
  };
}
