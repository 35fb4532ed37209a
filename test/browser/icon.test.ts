import type { Page } from 'puppeteer-core';
import { afterEach, beforeEach, expect, test } from 'vitest';
import manifest from '../../manifest.json' with { type: 'json' };
import { createPageResponse, createTextResponse, startTestServer } from '../sites/test-server.ts';
import { DATA_RESPONSE, DATA_SHELL_RESPONSE } from './app-shell-responses.ts';
import { type Harness, launchExtension, waitForVerdict } from './harness.ts';
import { defineIconCases, type IconBrowser } from './icon-cases.ts';
import { createIconDriver, DEFAULT_ICON_PATTERN } from './icon-driver.ts';
import { expectAccessible, expectText } from './popup-driver.ts';

let harness: Harness;
let icon: IconBrowser;

async function setSiteAccess(isGranted: boolean): Promise<void> {
  const [activeTab] = (await harness.browser.pages()).slice(-1);
  await harness.setSiteAccess(isGranted);
  await activeTab.bringToFront();
}

beforeEach(async () => {
  harness = await launchExtension();
  const extensionPage: Page = await harness.browser.newPage();
  await extensionPage.goto(harness.getExtensionUrl(manifest.icons[16]));
  // The background responds only after it has finished initializing and has read the stored settings.
  await extensionPage.evaluate(() => chrome.runtime.sendMessage({ name: 'wake', argument: null }));
  icon = {
    ...createIconDriver(harness.browser, extensionPage),
    stopBackground: harness.killWorker,
    isBackgroundRunning: () =>
      extensionPage.evaluate(
        async () => (await chrome.runtime.getContexts({ contextTypes: ['BACKGROUND'] })).length > 0,
      ),
    setSiteAccess,
  };
});
afterEach(() => harness.close());

defineIconCases(() => icon);

test('is disabled after installation, and page loads do not start the background', async () => {
  await using site = await startTestServer({ '*': createPageResponse() });
  await icon.stopBackground();
  for (const path of ['/a', '/b']) await icon.openTab(site.origin + path);
  expect(await icon.isBackgroundRunning()).toBe(false);
  expect(site.getPaths()).not.toContain('/robots.txt');
});

test('the popup switch toggles the icon status, and a popup check refreshes the cached robots.txt', async () => {
  await using site = await startTestServer({ '/robots.txt': createTextResponse(''), '*': createPageResponse() });
  const { tab, popup } = await harness.openPopup(`${site.origin}/`);
  await popup.locator('.icon-switch input').click();
  await icon.expectIcon(/^✓ .*without your cookies/);
  await expectAccessible(popup);
  await popup.close();
  await tab.goto(`${site.origin}/next`);
  await icon.expectIcon(/^✓ .*this page\.$/);

  site.routes['/robots.txt'] = createTextResponse('User-agent: *\nDisallow: /');
  const reopenedPopup = await harness.clickIcon(tab);
  await waitForVerdict(reopenedPopup);
  await icon.expectIcon(/^✕ /);
  await reopenedPopup.locator('.icon-switch input:checked').click();
  await icon.expectIcon(DEFAULT_ICON_PATTERN);
});

test('a popup check refreshes the response cached for the icon', async () => {
  await using site = await startTestServer({ '/': createPageResponse() });
  const tab = await icon.openTab(`${site.origin}/`);
  await icon.setIconScope('all');
  await tab.bringToFront();
  await icon.expectIcon(/^✓ .*without your cookies/);
  site.routes['/'] = createPageResponse(undefined, { headers: { 'X-Robots-Tag': 'noindex' } });
  await harness.clickIcon(tab);
  await icon.expectIcon(/^✕ .*X-Robots-Tag/);
});

test('an app shell is unknown until the popup has rendered it, and again after a reload', async () => {
  await using site = await startTestServer({ '/': DATA_SHELL_RESPONSE, '/api/page': DATA_RESPONSE });
  await icon.setIconScope('all');
  const tab = await icon.openTab(`${site.origin}/`);
  await icon.expectIcon(/^\? .*has not been rendered\. Click to render it/);
  const popup = await harness.clickIcon(tab);
  await icon.expectIcon(/^! .*can index this page.*requires JavaScript.*Rendered in isolation/);
  await popup.close();
  await tab.reload();
  await icon.expectIcon(/^\? .*has not been rendered/);
});

test('the popup switch preserves the sites that were selected before the icon status was disabled', async () => {
  await using site = await startTestServer({ '*': createPageResponse() });
  await icon.setIconScope('off', ['a.test', 'b.test']);
  const { popup } = await harness.openPopup(`${site.origin}/`);
  await expectText(popup, 'and 2 other chosen sites', '.icon-switch');
  await popup.locator('.icon-switch input').click();
  await expect.poll(() => icon.readStorage('local')).toContain(`"sites":["a.test","b.test","127.0.0.1:${site.port}"]`);
  await popup.locator('.icon-switch input:checked').click();
  await expect.poll(() => icon.readStorage('local')).toContain('"sites":["a.test","b.test"]');
});

test('a download does not change the status of the page', async () => {
  const attachmentResponse = { headers: { 'Content-Disposition': 'attachment', 'X-Robots-Tag': 'noindex' }, body: 'x' };
  await using site = await startTestServer({ '/': createPageResponse(), '/file': attachmentResponse });
  await harness.browser.defaultBrowserContext().setDownloadBehavior({ policy: 'deny' });
  await icon.setIconScope('all');
  const tab = await icon.openTab(`${site.origin}/`);
  await icon.expectIcon(/^✓ /);
  await tab.evaluate(`location.href = '/file'`);
  await expect.poll(() => icon.readStorage('session')).toContain('/file');
  // Only a status computed after the download can name the new bot.
  await icon.writeLocalStorage({ bot: 'bingbot' });
  await icon.expectIcon(/^✓ .*Bingbot/);
});

test('a prerendered page does not change the status of the visible page', async () => {
  const speculationRules = '<script type="speculationrules">{"prerender":[{"urls":["/next"]}]}</script>';
  await using site = await startTestServer({
    '/': createPageResponse(`<p>A page.</p>${speculationRules}`),
    '/next': createPageResponse('', { headers: { 'X-Robots-Tag': 'noindex' } }),
  });
  await icon.setIconScope('all');
  const tab = await icon.openTab(`${site.origin}/`);
  await expect.poll(site.getPaths).toContain('/next');
  await icon.writeLocalStorage({ bot: 'bingbot' });
  await icon.expectIcon(/^✓ .*Bingbot/);
  await tab.evaluate(`location.href = '/next'`);
  await icon.expectIcon(/^✕ .*X-Robots-Tag/);
});

test('the settings page normalizes typed sites and rejects invalid ones', async () => {
  const settingsPage = await harness.browser.newPage();
  await settingsPage.goto(harness.getExtensionUrl('src/extension/ui/settings/index.html'));
  await settingsPage.locator('.icon-status-field:enabled [value=sites]').click();
  const addSite = async (input: string) => {
    await settingsPage.locator('[aria-label="Site to add"]').fill(input);
    await settingsPage.keyboard.press('Enter');
  };
  await addSite('https://user:secret@WWW.Shop.test/basket?id=1, localhost:3000 shop.test');
  await addSite('*.shop.test');
  await expectText(settingsPage, '“*.shop.test” is not a site');
  await expect.poll(() => icon.readStorage('local')).toContain('"sites":["shop.test","localhost:3000"]');
  await expectAccessible(settingsPage);
  await settingsPage.locator('[aria-label="Remove shop.test"]').click();
  await expect.poll(() => icon.readStorage('local')).toContain('"sites":["localhost:3000"]');
});
