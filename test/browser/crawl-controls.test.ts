import type { Page } from 'puppeteer-core';
import { expect, test } from 'vitest';
import { createSettings } from '../../src/core/model/settings.ts';
import {
  createPageResponse,
  createRedirectResponse,
  createTextResponse,
  renderLinks,
  startTestServer,
} from '../sites/test-server.ts';
import { expectCrawlBarText, readStoredReport, servePageTree } from './crawl-driver.ts';
import { clickButton, expectAccessible, expectText, getInnerText, useExtension } from './popup-driver.ts';
import { runCrawlAndOpenReport, startCrawlAndOpenReport } from './report-harness.ts';

const getHarness = useExtension();

async function openCrawlForm(siteUrl: string): Promise<Page> {
  const tab = await getHarness().browser.newPage();
  await tab.goto(
    getHarness().getExtensionUrl(`src/extension/ui/report/index.html?${new URLSearchParams({ site: siteUrl })}`),
  );
  await clickButton(tab, 'New crawl');
  await tab.waitForSelector('dialog[open]');
  return tab;
}

const fillForm = (tab: Page, entries: Record<string, string>) =>
  tab.$eval(
    'dialog form',
    (form, entries) => Object.entries(entries).forEach(([name, value]) => (form[name].value = value)),
    entries,
  );

const getFormEntries = (tab: Page) => tab.$eval('dialog form', (form) => Object.fromEntries(new FormData(form)));

async function selectBot(tab: Page, botId: string): Promise<void> {
  await tab.evaluate(`chrome.storage.local.set({ bot: ${JSON.stringify(botId)} })`);
  await tab.reload();
}

test('the crawl form reports each invalid field, preserves its input, applies valid settings and restores them when reopened', async () => {
  await using site = await servePageTree(40);
  const tab = await openCrawlForm(site.origin);
  const invalidEntries = {
    startUrl: 'ftp://a.test',
    maxPages: '10,001',
    excludePatterns: 'page',
    maxDepth: '1.5',
    contactEmail: 'me',
    quietTo: '',
  };
  expect(await getInnerText(tab, 'dialog')).not.toMatch(/Changed:|Quiet hours/);
  await fillForm(tab, invalidEntries);
  await clickButton(tab, 'Advanced');
  await tab.click('[name=quietHours]');
  await clickButton(tab, 'Advanced');
  await expectText(tab, /Changed: Scope, \w+$/, '.advanced:not([open]) summary');
  await clickButton(tab, 'Start crawl');
  await expectText(tab, /http or https.*fetches 1 to.*exclusion starts.*whole number.*e-mail.*two times/s, 'dialog');
  expect(await tab.evaluate(() => document.activeElement!.getAttribute('name'))).toBe('startUrl');
  expect(await getFormEntries(tab)).toMatchObject(invalidEntries);
  await expectAccessible(tab);
  expect(site.getPaths().filter((path) => path.startsWith('/page'))).toEqual([]);

  const validEntries = {
    startUrl: `${site.origin}/`,
    maxPages: '1000',
    order: 'connectivity',
    pace: 'owner',
    scope: 'folder',
    excludePatterns: '/page/3$',
    maxDepth: '2',
    contactEmail: 'me@example.com',
  };
  await fillForm(tab, validEntries);
  await tab.click('[name=quietHours]');
  await clickButton(tab, 'Start crawl');
  await expectCrawlBarText(tab, /Finished: 9 pages.*owner pace/s);
  expect(site.requests.at(-1)!.headers.from).toBe('me@example.com');
  expect(await getFormEntries(await openCrawlForm(site.origin))).toMatchObject(validEntries);
  expect(await getFormEntries(await openCrawlForm(`http://other.test:${site.port}`))).toMatchObject({
    pace: 'polite',
    contactEmail: '',
  });
});

test('shows the reason for a wait, and pauses, resumes and stops the crawl', async () => {
  await using site = await startTestServer({
    '/robots.txt': createTextResponse('User-agent: *\nCrawl-delay: 50'),
    '/': createPageResponse(),
  });
  const tab = await startCrawlAndOpenReport(getHarness(), site.origin, { pace: 'polite' });
  await expectCrawlBarText(tab, /waiting \d+ seconds as the site’s Crawl-delay asks/);
  const baseline = await getInnerText(tab, '.crawl-bar');
  await expect.poll(() => getInnerText(tab, '.crawl-bar')).not.toBe(baseline);
  await expectAccessible(tab);
  await clickButton(tab, 'Pause');
  await expectCrawlBarText(tab, 'Paused after');
  await clickButton(tab, 'Resume');
  await expectCrawlBarText(tab, 'waiting');
  await clickButton(tab, 'Stop');
  await expectCrawlBarText(tab, 'Stopped by you');
});

test('continues with a higher page limit and fetches no URL twice', async () => {
  await using site = await servePageTree(30);
  const tab = await runCrawlAndOpenReport(getHarness(), site.origin, { maxPages: 10 });
  await expectCrawlBarText(tab, 'limit of 10 pages');
  const baseline = site.getPaths().length;
  await clickButton(tab, 'Continue');
  await expectCrawlBarText(tab, 'Finished: 30 pages');
  expect(
    site
      .getPaths()
      .slice(baseline)
      .filter((path) => path.startsWith('/page')),
  ).toHaveLength(20);
});

const serveSiteWithRobots = (robotsText: string) =>
  startTestServer({
    '/robots.txt': createTextResponse(robotsText),
    '/': createPageResponse(renderLinks('/closed')),
    '/closed': createPageResponse(renderLinks('/inner')),
    '/inner': createPageResponse(),
  });

test('one button fetches the URLs reachable by another bot without changing the bot of the run', async () => {
  await using site = await serveSiteWithRobots('User-agent: Googlebot\nDisallow: /closed');
  const tab = await runCrawlAndOpenReport(getHarness(), site.origin);
  await selectBot(tab, 'bingbot');
  await expectCrawlBarText(tab, 'Bingbot could reach 1 URL');
  expect(site.getPaths()).not.toContain('/closed');
  await clickButton(tab, 'Fetch 1 URL');
  await expectCrawlBarText(tab, /Finished: 3 pages.*by Googlebot’s rules, then by Bingbot’s rules/s);
  const { bot, pages } = await readStoredReport(tab);
  expect([bot, pages.find(({ url }) => url.endsWith('/closed'))!.reason]).toEqual(['googlebot', 'robots-blocked']);
  await selectBot(tab, 'googlebot');
});

test('fetches URLs allowed by the draft only after the user confirms site ownership', async () => {
  await using site = await serveSiteWithRobots('User-agent: *\nDisallow: /closed');
  const tab = await runCrawlAndOpenReport(getHarness(), site.origin, { pace: 'polite' });
  const storageItems = { [`draft ${site.origin}`]: { text: 'User-agent: *\nAllow: /', base: null } };
  await tab.evaluate(`chrome.storage.local.set(${JSON.stringify(storageItems)})`);
  await tab.reload();
  await tab.locator('[role=switch]').click();
  await expectCrawlBarText(tab, 'Under the draft, Googlebot could reach 1 URL');
  expect(await getInnerText(tab, '.crawl-bar button:disabled')).toBe('Fetch 1 URL');
  await expectAccessible(tab);
  await tab.click('.crawl-bar .note input');
  await clickButton(tab, 'Fetch 1 URL');
  await expectCrawlBarText(tab, /Finished: 3 pages.*under a draft, at the owner pace/s);
});

test('the form and the background both reject a control token that does not crawl', async () => {
  await using site = await servePageTree(1);
  const tab = await openCrawlForm(site.origin);
  await selectBot(tab, 'google-extended');
  await clickButton(tab, 'New crawl');
  await expectText(tab, 'never crawls', 'dialog');
  expect(await getInnerText(tab, 'dialog button:disabled')).toBe('Start crawl');
  const settings = createSettings('crawl', `${site.origin}/`, { botId: 'google-extended' });
  const message = JSON.stringify({ name: 'start-crawl', argument: { settings } });
  expect(await tab.evaluate(`chrome.runtime.sendMessage(${message})`)).toEqual({
    error: expect.stringContaining('never crawls'),
  });
  await selectBot(tab, 'googlebot');
});

test('the popup shows a crawl with a different start URL, explains why it is partial, and opens its report', async () => {
  await using site = await servePageTree(30);
  const { popup } = await getHarness().openPopup(`${site.origin}/`);
  await expectText(popup, 'Preview crawl', 'footer');
  const settings = createSettings('crawl', `${site.origin}/page/1`, { pace: 'owner', maxPages: 5 });
  await popup.evaluate(
    `chrome.runtime.sendMessage(${JSON.stringify({ name: 'start-crawl', argument: { settings } })})`,
  );
  await expectText(popup, /limit of 5 pages.*partial: some URLs were still queued/s, 'footer');
  await expectAccessible(popup);
  // Defer the click, because the popup closes when the tab opens and an awaited click would fail.
  await popup.$eval('footer a[href*=report]', (link) => void setTimeout(() => link.click(), 100));
  const reportTarget = await getHarness().browser.waitForTarget((target) => target.url().includes('/report/'));
  await expectCrawlBarText(await reportTarget.asPage(), 'limit of 5 pages');
});

test('a crawl whose start URL redirects to www is found by the www origin', async () => {
  await using site = await startTestServer({
    '/': ({ headers: { host } }) =>
      host.startsWith('www.') ? createPageResponse() : createRedirectResponse(`http://www.${host}/`),
  });
  await runCrawlAndOpenReport(getHarness(), `http://moved.test:${site.port}`);
  await expectCrawlBarText(await openCrawlForm(`http://www.moved.test:${site.port}`), 'Finished: 2 pages');
});

test('a crawl that is still starting is not reported as failed', async () => {
  await using site = await startTestServer({
    '/robots.txt': createTextResponse('User-agent: *\nCrawl-delay: 50'),
    '/': createPageResponse(),
  });
  const tab = await startCrawlAndOpenReport(getHarness(), site.origin, { pace: 'polite' });
  await expectText(tab, /^The crawl is still running/, '.limits');
  await clickButton(tab, 'Stop');
  await expectText(tab, 'did not get past its start', '.limits');
});

// Only Firefox opens extension pages in a private window, so `inIncognitoContext` is stubbed in Chromium.
test('the form cannot start a crawl in a private window', async () => {
  await using site = await servePageTree(1);
  const tab = await getHarness().browser.newPage();
  await tab.goto(
    getHarness().getExtensionUrl(`src/extension/ui/report/index.html?${new URLSearchParams({ site: site.origin })}`),
  );
  await tab.evaluate(`Object.defineProperty(chrome.extension, 'inIncognitoContext', { value: true }); 0`);
  await clickButton(tab, 'New crawl');
  await expectText(tab, 'No crawl in a private window', 'dialog');
  expect(await getInnerText(tab, 'dialog button:disabled')).toBe('Start crawl');
});

test('a new crawl stops only the running crawl of the same site', async () => {
  const { promise: responseGate, resolve: releaseResponses } = Promise.withResolvers<void>();
  await using site = await servePageTree(40, () => responseGate);
  await using otherSite = await servePageTree(4, () => responseGate);
  const otherTab = await startCrawlAndOpenReport(getHarness(), otherSite.origin);
  const firstTab = await startCrawlAndOpenReport(getHarness(), site.origin);
  const tab = await openCrawlForm(site.origin);
  await expectText(tab, 'stops the running one', 'dialog');
  await clickButton(tab, 'Start crawl');
  await tab.waitForSelector('dialog', { hidden: true });
  await expectCrawlBarText(tab, 'polite pace');
  await clickButton(tab, 'Stop');
  await expectCrawlBarText(tab, 'Stopped');
  await firstTab.bringToFront();
  await expectCrawlBarText(firstTab, 'Stopped');
  releaseResponses();
  await otherTab.bringToFront();
  await expectCrawlBarText(otherTab, 'Finished: 4 pages');
});
