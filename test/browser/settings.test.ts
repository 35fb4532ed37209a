import type { Page } from 'puppeteer-core';
import { beforeEach, expect, test } from 'vitest';
import { createSettings } from '../../src/core/model/settings.ts';
import { expectCrawlBarText, servePageTree } from './crawl-driver.ts';
import { waitForVerdict } from './harness.ts';
import { clickButton, expectAccessible, expectText, useExtension } from './popup-driver.ts';
import { waitForCrawlStop } from './report-harness.ts';
import {
  EMPTY_STORAGE_SUMMARY,
  fillSettingsField,
  openSettingsTab,
  SETTINGS_PAGE_PATH,
  STORAGE_SUMMARY_EXPRESSION,
} from './settings-driver.ts';

const getHarness = useExtension();
const CONTACT_EMAIL = 'seo@example.com';
let settingsPage: Page;

beforeEach(async () => {
  await (await getHarness().getWorker()).evaluate('chrome.storage.local.clear()');
  settingsPage = await openSettingsTab(getHarness());
});

const readStoredDefaults = () =>
  settingsPage.evaluate(`chrome.storage.local.get('defaults').then(({ defaults }) => defaults)`);
const getFieldValue = (tab: Page, selector: string) =>
  tab
    .locator(selector)
    .map((field) => (field as HTMLInputElement).value)
    .wait();

async function setDefaults(maxPages: number): Promise<void> {
  await settingsPage.bringToFront();
  await fillSettingsField(settingsPage, 'maxPages', String(maxPages));
  await fillSettingsField(settingsPage, 'contactEmail', CONTACT_EMAIL);
  await expect.poll(readStoredDefaults).toMatchObject({ maxPages, contactEmail: CONTACT_EMAIL });
}

async function openSiteReport(origin: string, viewHash = ''): Promise<Page> {
  const tab = await getHarness().browser.newPage();
  await tab.goto(getHarness().getExtensionUrl(`src/extension/ui/report/index.html?site=${origin}/${viewHash}`));
  return tab;
}

test('the crawl preview in the popup uses the default settings', async () => {
  await using site = await servePageTree(20);
  await settingsPage.select('.bot-picker', 'bingbot');
  await setDefaults(3);
  const { popup } = await getHarness().openPopup(site.origin);
  await waitForVerdict(popup);
  await expectText(popup, 'Bingbot can index');
  await clickButton(popup, 'Preview crawl');
  await expectText(popup, 'Preview again');
  const pageRequests = site.requests.filter(
    ({ path, headers }) => headers.from === CONTACT_EMAIL && !path.includes('.'),
  );
  expect(pageRequests).toHaveLength(3);
});

test('the report crawls with the default settings, and a host stores only its overrides', async () => {
  await using site = await servePageTree(20);
  await setDefaults(2);
  const tab = await openSiteReport(site.origin);
  await expectText(tab, 'up to 2 pages');
  await clickButton(tab, 'Crawl this site');
  await tab.waitForFunction(() => location.search.includes('run='));
  await waitForCrawlStop(tab);
  expect(site.getPaths().filter((path) => !path.includes('.'))).toHaveLength(2);
  expect(new Set(site.requests.map(({ headers }) => headers.from))).toEqual(new Set([CONTACT_EMAIL]));

  await clickButton(tab, 'New crawl');
  expect(await getFieldValue(tab, 'dialog [name=maxPages]')).toBe('2');
  await clickButton(tab, 'Advanced');
  await tab.click('[name=pace][value=owner]');
  await clickButton(tab, 'Start crawl');
  await expectCrawlBarText(tab, 'owner pace');

  await setDefaults(7);
  await settingsPage.select('[name=order]', 'connectivity');
  await settingsPage.click('[name=quietHours]');
  await expect
    .poll(readStoredDefaults)
    .toMatchObject({ pace: 'polite', quietHours: { startMinute: 540, endMinute: 1020 } });
  await tab.bringToFront();
  await clickButton(tab, 'New crawl');
  const fieldSelectors = ['[name=maxPages]', '[name=order]', '[name=pace]:checked', '[name=quietHours]:checked'];
  const values = await Promise.all(fieldSelectors.map((field) => getFieldValue(tab, `dialog ${field}`)));
  expect(values).toEqual(['7', 'connectivity', 'owner', 'on']);
});

test('the owner preset cannot be the default, even if it is stored as such', async () => {
  await settingsPage.click('[value=classic]');
  await expect.poll(readStoredDefaults).toMatchObject({ pace: 'classic' });
  expect(await settingsPage.$('[value=owner]')).toBeNull();
  const tab = await openSiteReport('http://a.test', '#list');
  expect(await getFieldValue(tab, '[name=pace]:checked')).toBe('classic');
  const defaults = { ...((await readStoredDefaults()) as object), pace: 'owner' };
  await tab.evaluate(`chrome.storage.local.set(${JSON.stringify({ defaults })})`);
  await tab.reload();
  expect(await getFieldValue(tab, '[name=pace]:checked')).toBe('polite');
});

test('an invalid value is reported and not saved', async () => {
  await setDefaults(40);
  await fillSettingsField(settingsPage, 'maxPages', '0');
  await expectText(settingsPage, /Not saved[^]*A crawl fetches 1 to/);
  await expectAccessible(settingsPage);
  await settingsPage.reload();
  expect(await getFieldValue(settingsPage, '[name=maxPages]')).toBe('40');
});

test('a value is stored while its field still has focus, and an invalid value reverts to the previous value', async () => {
  await setDefaults(40);
  await settingsPage.locator('[name=maxPages]').click({ count: 3 });
  await settingsPage.keyboard.type('250');
  await expect.poll(readStoredDefaults).toMatchObject({ maxPages: 250 });
  await expectText(settingsPage, 'Saved.');
  await settingsPage.close();
  settingsPage = await openSettingsTab(getHarness());
  expect(await getFieldValue(settingsPage, '[name=maxPages]')).toBe('250');

  await settingsPage.locator('[name=maxPages]').click({ count: 3 });
  await settingsPage.keyboard.type('20000');
  await expectText(settingsPage, 'Not saved');
  expect(await readStoredDefaults()).toMatchObject({ maxPages: 250 });
  await settingsPage.click('[value=classic]');
  await expect.poll(readStoredDefaults).toMatchObject({ maxPages: 250, pace: 'classic' });
});

test('the popup and the report link to the settings page, which links to the privacy page', async () => {
  await using site = await servePageTree(1);
  const { browser, getExtensionUrl } = getHarness();
  for (const openSourcePage of [
    () => openSiteReport(site.origin),
    async () => (await getHarness().openPopup(site.origin)).popup,
  ]) {
    await settingsPage.close();
    // The popup may close before the key is released.
    await clickButton(await openSourcePage(), 'Settings').catch(() => {});
    settingsPage = await (
      await browser.waitForTarget((target) => target.url() === getExtensionUrl(SETTINGS_PAGE_PATH))
    ).asPage();
  }
  await expectText(settingsPage, 'Status on the icon');
  await expectAccessible(settingsPage);
  await Promise.all([settingsPage.waitForNavigation(), settingsPage.locator('a::-p-text(Privacy)').click()]);
  await expectText(settingsPage, /^Privacy[^]*declarativeNetRequestWithHostAccess/);
  await expectAccessible(settingsPage);
});

test('shows the assigned keyboard shortcut and opens the browser’s shortcut settings', async () => {
  await expectText(settingsPage, /(Alt\+Shift\+|⌥⇧)K opens the popup/);
  await clickButton(settingsPage, 'Change in the browser');
  const getTargetUrls = () =>
    getHarness()
      .browser.targets()
      .map((target) => target.url());
  await expect.poll(getTargetUrls).toContain('chrome://extensions/shortcuts');
});

test('erases all data after confirmation, during a crawl and with a draft open', async () => {
  const responseGate = Promise.withResolvers<void>();
  await using site = await servePageTree(50, () => responseGate.promise);
  await setDefaults(40);
  await settingsPage.click('[name=icon-scope][value=sites]');
  const argument = {
    settings: createSettings('crawl', `${site.origin}/`, { basicAuth: true }),
    credentials: { user: 'staging', password: 'secret' },
  };
  await settingsPage.evaluate(`chrome.runtime.sendMessage(${JSON.stringify({ name: 'start-crawl', argument })})`);
  await settingsPage.evaluate(() => localStorage.setItem('any', 'thing'));
  const reportTab = await openSiteReport(site.origin, '#workbench');
  await reportTab.locator('.cm-content').click();
  await reportTab.keyboard.type('# mine');
  await expect.poll(site.getPaths).toContain('/page/2');

  await settingsPage.bringToFront();
  await expectText(settingsPage, /\d crawls?, about \d+ kB/);
  await clickButton(settingsPage, 'Erase everything');
  await settingsPage.waitForSelector('dialog[open]');
  await expectAccessible(settingsPage);
  await clickButton(settingsPage, 'Cancel');
  await settingsPage.waitForSelector('dialog', { hidden: true });
  expect(await settingsPage.evaluate(STORAGE_SUMMARY_EXPRESSION)).toMatchObject({
    local: expect.arrayContaining(['defaults', `draft ${site.origin}`]),
    session: expect.arrayContaining([`password ${site.origin}`]),
    alarms: 1,
  });

  await clickButton(settingsPage, 'Erase everything');
  await clickButton(settingsPage, 'Erase permanently');
  await expectText(settingsPage, /No crawl\. Settings and drafts: 0 kB[^]*Everything was erased/);
  const requestCount = site.requests.length;
  responseGate.resolve();
  expect(await getFieldValue(settingsPage, '[name=maxPages]')).toBe('100');
  expect(await getFieldValue(settingsPage, '[name=icon-scope]:checked')).toBe('off');
  await reportTab.bringToFront();
  await reportTab.waitForSelector('.site-form');
  await reportTab.close();
  expect(await settingsPage.evaluate(STORAGE_SUMMARY_EXPRESSION)).toEqual(EMPTY_STORAGE_SUMMARY);
  expect(site.requests).toHaveLength(requestCount);

  await expectText(await openSiteReport(site.origin), 'This site has not been crawled');
});
