import { mkdtempDisposable, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Page } from 'puppeteer-core';
import { expect, test } from 'vitest';
import { createPageResponse, createTextResponse, renderLinks, startTestServer } from '../sites/test-server.ts';
import { expectCrawlBarText } from './crawl-driver.ts';
import { pressEditorShortcut } from './editor-driver.ts';
import { clickButton, expectAccessible, expectText, getInnerText, useExtension } from './popup-driver.ts';
import { runCrawlAndOpenReport, waitForCrawlStop } from './report-harness.ts';
import { downloadRunFile, importRunInBrowser } from './run-file-driver.ts';

const getHarness = useExtension();
const DRAFT = 'User-agent: *\nDisallow: /a\n';
const DRAFT_FIELD_SELECTOR = 'dialog [name=draftText]';
const DRAFT_WARNING = 'followed a draft robots.txt';

const serveSite = () =>
  startTestServer({
    '/robots.txt': createTextResponse('User-agent: *\nDisallow: /live'),
    '/': createPageResponse(renderLinks('/a', '/b', '/live')),
    '/a': createPageResponse(),
    '/b': createPageResponse(),
    '/live': createPageResponse(),
  });

const showView = (tab: Page, view: string) => tab.evaluate((hash) => void (location.hash = hash), view);

/**
 * Opens the robots tester for a finished crawl that used `DRAFT`, which is also stored as the current draft of
 * `origin`.
 */
async function openDraftRun(origin: string): Promise<Page> {
  const storageItems = { [`draft ${origin}`]: { text: DRAFT, base: null } };
  await (await getHarness().getWorker()).evaluate(`chrome.storage.local.set(${JSON.stringify(storageItems)})`);
  const tab = await runCrawlAndOpenReport(getHarness(), origin, { robotsDraft: DRAFT });
  await showView(tab, 'workbench');
  await expectText(tab, 'Disallow: /a', '.cm-content');
  return tab;
}

async function editDraftInDialog(tab: Page, draft: string): Promise<void> {
  await clickButton(tab, 'New crawl');
  await clickButton(tab, 'Advanced');
  await tab.select('dialog [name=robotsDraft]', 'draft');
  await tab.waitForSelector(DRAFT_FIELD_SELECTOR);
  expect(await tab.$eval(DRAFT_FIELD_SELECTOR, (field) => field.value)).toBe(DRAFT);
  await tab.$eval(DRAFT_FIELD_SELECTOR, (field) => field.select());
  await tab.type(DRAFT_FIELD_SELECTOR, draft);
}

/** Clicks the button labelled `buttonLabel` and waits until the crawl that it starts has stopped. */
async function startCrawlByButton(tab: Page, buttonLabel: string): Promise<void> {
  const previousSearch = await tab.evaluate(() => location.search);
  await clickButton(tab, buttonLabel);
  await tab.waitForFunction((search) => location.search !== search, { polling: 50 }, previousSearch);
  await waitForCrawlStop(tab);
  // Until the new run has loaded, the crawl bar shows the previous run, whose status is also "Finished".
  await tab.reload();
  await expectCrawlBarText(tab, 'Finished');
}

test('New crawl changes the draft only when the crawl starts, and the replaced draft can be restored', async () => {
  await using site = await serveSite();
  const tab = await openDraftRun(site.origin);
  for (const cancelDialog of [() => clickButton(tab, 'Cancel'), () => tab.keyboard.press('Escape')]) {
    await editDraftInDialog(tab, '# discarded');
    await cancelDialog();
    await tab.waitForSelector('dialog', { hidden: true });
    await tab.reload();
    await expectText(tab, /Disallow: \/a\s*$/, '.cm-content');
  }
  await editDraftInDialog(tab, 'User-agent: *\nDisallow: /b');
  await tab.click('[value=owner]');
  await startCrawlByButton(tab, 'Start crawl');
  await expectText(tab, 'Disallow: /b', '.cm-content');
  expect(site.getPaths()).toContain('/a');
  await clickButton(tab, 'Restore previous draft');
  await expectText(tab, 'Disallow: /a', '.cm-content');
  await clickButton(tab, 'Restore previous draft');
  await expectText(tab, 'Disallow: /b', '.cm-content');
});

test('Reset can be undone after a change of view and after a reload', async () => {
  await using site = await serveSite();
  const tab = await openDraftRun(site.origin);
  await clickButton(tab, 'Reset');
  await showView(tab, 'pages');
  await tab.waitForSelector('.cm-content', { hidden: true });
  await showView(tab, 'workbench');
  await expectText(tab, 'Disallow: /live', '.cm-content');
  await pressEditorShortcut(tab, 'z');
  await expectText(tab, 'Disallow: /a', '.cm-content');

  await clickButton(tab, 'Reset');
  await expectText(tab, 'Unedited');
  await tab.reload();
  await expectText(tab, 'Disallow: /live', '.cm-content');
  await expectAccessible(tab);
  await clickButton(tab, 'Restore previous draft');
  await expectText(tab, 'Disallow: /a', '.cm-content');
});

test('Crawl again prompts for the robots.txt to use after the draft has changed', async () => {
  await using site = await serveSite();
  const tab = await openDraftRun(site.origin);
  async function recrawlAndGetPaths(buttonLabel: string): Promise<string[]> {
    const requestCount = site.requests.length;
    await clickButton(tab, 'Crawl again');
    await expectText(tab, 'Which robots.txt', 'dialog');
    await expectAccessible(tab);
    await startCrawlByButton(tab, buttonLabel);
    const paths = site.getPaths().slice(requestCount);
    return ['/a', '/b', '/live'].filter((path) => paths.includes(path));
  }
  await startCrawlByButton(tab, 'Crawl again');
  await tab.waitForSelector('.cm-content');

  await pressEditorShortcut(tab, 'End');
  await tab.keyboard.type('Disallow: /b');
  expect(await recrawlAndGetPaths('Use the earlier draft')).toEqual(['/b', '/live']);
  expect(await recrawlAndGetPaths('Use the current draft')).toEqual(['/live']);
  await clickButton(tab, 'Reset');
  expect(await recrawlAndGetPaths('Use the live file')).toEqual(['/a', '/b']);
  expect(await getInnerText(tab, '[aria-label=Crawl]')).not.toContain(DRAFT_WARNING);
});

test('an imported run shows its draft warning in the report and the popup, and requires confirmation before a recrawl', async () => {
  await using site = await serveSite();
  await using directory = await mkdtempDisposable(join(tmpdir(), 'crawlsight-'));
  const runFile = join(directory.path, 'staging.crawlsight');
  const originalTab = await openDraftRun(site.origin);
  await writeFile(runFile, await downloadRunFile(originalTab));
  // The popup shows the latest run, which must be the imported one.
  const deleteButtonSelector = 'tr:has(.chip) button::-p-text(Delete…)';
  await originalTab.locator(deleteButtonSelector).click();
  await clickButton(originalTab, 'Delete permanently');
  await originalTab.waitForSelector(deleteButtonSelector, { hidden: true });
  const tab = await importRunInBrowser(getHarness(), runFile);
  await expectCrawlBarText(tab, new RegExp(`imported from a file.*${DRAFT_WARNING}`, 's'));
  await clickButton(tab, 'Quick re-crawl');
  await expectText(tab, 'This imported crawl followed a draft', 'dialog');
  const { popup } = await getHarness().openPopup(`${site.origin}/a`);
  await expectText(popup, DRAFT_WARNING, 'footer');
});
