import type { Page } from 'puppeteer-core';
import { afterAll, expect, test } from 'vitest';
import manifest from '../../manifest.json' with { type: 'json' };
import { REPORT_VIEWS } from '../../src/extension/ui/report/views.ts';
import { CONTROL_CHARACTER_PATTERN, INJECTED_LINE_PATTERN, serveUnsafeTextSite } from '../sites/unsafe-text.ts';
import { ANNOTATIONS_SWITCH_SELECTOR } from './annotations-driver.ts';
import { waitForVerdict } from './harness.ts';
import { createIconDriver } from './icon-driver.ts';
import { clickButton, expandAllDisclosures, expectText, useExtension } from './popup-driver.ts';
import { clickViewLink, runCrawlAndOpenReport, runRecrawl } from './report-harness.ts';

const getHarness = useExtension();
const site = await serveUnsafeTextSite();
afterAll(() => site.close());

async function expectEscapedText(targetPage: Page, assertionLabel: string): Promise<void> {
  await expandAllDisclosures(targetPage);
  const { injectedElementCount, links, texts } = await targetPage.evaluate(() => ({
    injectedElementCount: document.querySelectorAll('.planted').length,
    links: Array.from(
      document.querySelectorAll('a[href]'),
      (link) => new URL(link.getAttribute('href'), location.href).href,
    ),
    texts: [
      ...document.body.innerText.split('\n'),
      ...Array.from(document.querySelectorAll('[title]'), ({ title }) => title),
    ],
  }));
  const violations = {
    injectedElementCount,
    links: links.filter((link) => !/^(?:https?|chrome-extension):/.test(link)),
    texts: texts.filter((text) => CONTROL_CHARACTER_PATTERN.test(text)),
  };
  expect.soft(violations, assertionLabel).toEqual({ injectedElementCount: 0, links: [], texts: [] });
}

test.for(['/', '/noindex', '/header', '/shut'])(
  'the popup renders and copies the content of %s as escaped text',
  async (path) => {
    const { popup } = await getHarness().openPopup(site.origin + path);
    await waitForVerdict(popup);
    await expectText(popup, /Sitemap\s+(?:Lists this page|Unknown)/);
    await expandAllDisclosures(popup);
    await expectText(popup, '<img class=planted');
    await expectEscapedText(popup, path);

    await popup.evaluate(() => {
      navigator.clipboard.writeText = async (text) => void (document.body.dataset.copied = text);
    });
    await clickButton(popup, 'Copy as text');
    const getCopiedText = () => popup.evaluate(() => document.body.dataset.copied ?? '');
    await expect.poll(getCopiedText).toContain('planted');
    expect(await getCopiedText()).not.toMatch(CONTROL_CHARACTER_PATTERN);
    expect(await getCopiedText()).not.toMatch(INJECTED_LINE_PATTERN);
  },
);

test('annotation labels contain only escaped text', async () => {
  const { tab, popup } = await getHarness().openPopup(`${site.origin}/`);
  await (await popup.waitForSelector(ANNOTATIONS_SWITCH_SELECTOR))!.evaluate((checkbox) => checkbox.click());
  const collectAccessibleNames = ({ name = '', children = [] }) => [name, ...children.flatMap(collectAccessibleNames)];
  const getAnnotationLabels = async () =>
    collectAccessibleNames(await tab.accessibility.snapshot()).filter((name) => name.startsWith('. '));
  await expect.poll(async () => (await getAnnotationLabels()).join()).toContain('RLO');
  expect((await getAnnotationLabels()).join()).not.toMatch(CONTROL_CHARACTER_PATTERN);
  expect(site.getPaths()).not.toContain('/planted');
});

test('the icon tooltip contains no control characters or newlines', async () => {
  const { browser, getExtensionUrl } = getHarness();
  const extensionPage = await browser.newPage();
  await extensionPage.goto(getExtensionUrl(manifest.icons[16]));
  const icon = createIconDriver(browser, extensionPage);
  await icon.setIconScope('all');
  for (const path of ['/', '/shut', '/noindex', '/header']) {
    await icon.openTab(site.origin + path);
    await icon.expectIcon(/^\S Crawlsight: /);
    expect(await icon.getIconText()).not.toMatch(CONTROL_CHARACTER_PATTERN);
    expect(await icon.getIconText()).not.toContain('\n');
  }
  await icon.setIconScope('off');
});

test('every report view and page detail renders site content as escaped text', { timeout: 180_000 }, async () => {
  await using changingSite = await serveUnsafeTextSite();
  const homeRoute = changingSite.routes['/'];
  changingSite.routes['/'] = changingSite.routes['*'];
  const tab = await runCrawlAndOpenReport(getHarness(), changingSite.origin);
  changingSite.routes['/'] = homeRoute;
  await clickViewLink(tab, 'history');
  await runRecrawl(tab, 'Crawl again');

  async function openView(hash: string, readySelector: string): Promise<void> {
    await tab.evaluate((hash) => void (location.hash = hash), hash);
    await tab.reload();
    await tab.waitForSelector(readySelector);
  }
  for (const { id } of REPORT_VIEWS) {
    await openView(id, '.view > :not(.loading)');
    if (id === 'search') await tab.locator('.view input').fill('tea');
    if (['search', 'workbench', 'forms', 'changes', 'pages'].includes(id)) await expectText(tab, 'RLO');
    await expectEscapedText(tab, id);
  }
  for (const path of ['/', '/shut', '/noindex', '/header', '/moved', '/refresh', '/type']) {
    await openView(`pages?${new URLSearchParams({ url: changingSite.origin + path })}`, '.page-detail');
    await expectEscapedText(tab, path);
  }
});
