import type { Page } from 'puppeteer-core';
import { expect, test } from 'vitest';
import {
  createPageResponse,
  createTextResponse,
  createTypedResponse,
  renderLinks,
  startTestServer,
} from '../sites/test-server.ts';
import { UNSAFE_TEXT } from '../sites/unsafe-text.ts';
import { servePageTree } from './crawl-driver.ts';
import {
  clickButton,
  expandAllDisclosures,
  expectAccessible,
  expectText,
  getInnerText,
  useExtension,
} from './popup-driver.ts';
import { runCrawlAndOpenReport, waitForCrawlStop } from './report-harness.ts';

const getHarness = useExtension();

const createProse = (topic: string) => `<p>${`This sentence says something about ${topic}. `.repeat(6)}</p>`;
const createScript = (code: string) => `<script>${code}</script>`;
const toScriptLiteral = (text: string) => JSON.stringify(text).replaceAll('<', '\\u003c');
const createAppendScript = (html: string) =>
  createScript(`document.body.insertAdjacentHTML('beforeend', ${toScriptLiteral(html)})`);

const serveScriptedSite = () =>
  startTestServer({
    '/robots.txt': createTextResponse('User-agent: *\nDisallow: /api/'),
    '/app.js': createTypedResponse('text/javascript', `fetch('/api/prices').catch(() => {}); fetch('/missing.json');`),
    '/': createPageResponse(
      `${createProse('home')}${renderLinks('/shell', '/docs')}<script src="/app.js"></script>${createAppendScript(renderLinks('/menu'))}`,
    ),
    '/shell': createPageResponse(
      `<p id="app">Loading…</p><script src="/app.js"></script>${createAppendScript(createProse('oolong'))}${createScript(
        `app.textContent = document.title = ${toScriptLiteral(UNSAFE_TEXT)}`,
      )}`,
    ),
    '/docs': createPageResponse(createProse('docs') + createAppendScript(renderLinks('#/install', '#/usage'))),
    '/menu': createPageResponse(createProse('menu')),
  });

const openHash = (tab: Page, hash: string) => tab.evaluate((hash) => void (location.hash = hash), hash);
const selectBot = (tab: Page, botId: string) => tab.select('.bot-picker', botId);

test('the JavaScript view, the page detail and the search show what depends on JavaScript', async () => {
  await using site = await serveScriptedSite();
  const tab = await runCrawlAndOpenReport(getHarness(), site.origin);
  const requestCount = site.requests.length;
  await expectText(tab, 'Rendered 3 of 3 pages with scripts.');
  await tab.locator('a::-p-text(See what depends on JavaScript)').click();
  await expectText(
    tab,
    /AI crawlers get 2 of your 4 pages.*without JavaScript: 2.*needs JavaScript: 1.*rendered links: 1/s,
    '.javascript',
  );
  await expectText(tab, /\/shell\s+Title, Text · Content needs JavaScript/, '.javascript .list');
  await expectAccessible(tab);
  await clickButton(tab, 'Rendered links only');
  await expectText(tab, /^\/menu\s+From \//, '.javascript .list');
  await clickButton(tab, 'Hash routes');
  await expectText(tab, /\/docs.*#\/install\s+#\/usage/s, '.javascript .list');
  await clickButton(tab, 'Resources not loaded');
  await expectText(tab, /\/missing\.json\s+Data request returns 404/, '.javascript .list');
  await expandAllDisclosures(tab);
  await expectAccessible(tab);
  await tab.locator('.javascript input').fill('prices');
  await tab.reload();
  await expectText(
    tab,
    /^\/api\/prices.*Line 2: Disallow: \/api\/\s+Used by\s+2 pages\s+\/\s+Indexable\s+\/shell\s+Indexable\s*$/s,
    '.javascript .list',
  );

  await openHash(tab, `pages?url=${site.origin}/menu`);
  await expectText(tab, 'From 1 page', '.page-detail');
  await expandAllDisclosures(tab);
  await expectText(tab, 'Only after rendering', '.page-detail');
  await openHash(tab, `pages?url=${site.origin}/`);
  await expectText(tab, 'Changes: Links', '.page-detail');
  await expandAllDisclosures(tab);
  await expectText(tab, /Outlinks.*\/menu\s+Only after rendering.*Links added\s+1 link\s+\/menu/s, '.page-detail');
  await openHash(tab, `pages?url=${site.origin}/shell`);
  await expectText(tab, /Loading…/, '.lines-changed');
  await expectText(tab, /<img class=planted.*oolong/s, '.lines-changed');
  await expectText(tab, /Shown after rendering.*oolong/s, '.crawler-view');
  expect(await getInnerText(tab, '.crawler-view')).not.toContain('Loading…');
  expect(await tab.$('.planted')).toBeNull();
  await tab.$eval('.difference-table', (table) => table.closest('details')!.scrollIntoView());
  await expectAccessible(tab);
  await selectBot(tab, 'gptbot');
  await expectText(tab, /No script has run.*Loading…/s, '.crawler-view');
  expect(await getInnerText(tab, '.crawler-view')).not.toContain('oolong');

  await openHash(tab, 'search');
  await tab.locator('.search input').fill('oolong');
  await expectText(tab, 'No fetched page holds this word');
  await selectBot(tab, 'googlebot');
  await expectText(tab, /could return: 1 page.*\/shell.*oolong/s, '[data-returned=yes]');
  expect(site.requests).toHaveLength(requestCount);
});

test('a crawl for a bot that runs no scripts is rendered after a switch to Googlebot', async () => {
  await using site = await serveScriptedSite();
  const tab = await runCrawlAndOpenReport(getHarness(), site.origin, { botId: 'gptbot' });
  await selectBot(tab, 'gptbot');
  await openHash(tab, 'javascript');
  await expectText(tab, 'GPTBot runs no JavaScript', '.empty-state');
  await clickButton(tab, 'Switch to Googlebot');
  await expectText(tab, /Rendered 0 of 3 pages.*No page was rendered/s, '.javascript');
  await expectAccessible(tab);
  expect(site.getPaths()).not.toContain('/app.js');
  await clickButton(tab, 'Render the rest');
  await expectText(tab, /Rendered 3 of 3 pages.*AI crawlers get 2 of your 4 pages/s, '.javascript');
});

test('the default render mode applies to a new crawl and a list, which can render the rest', async () => {
  await using site = await serveScriptedSite();
  const worker = await getHarness().getWorker();
  // Host settings that lack `render` take it from the defaults.
  const hostSettings = { [`crawl-settings ${new URL(site.origin).host}`]: { pace: 'owner' } };
  await worker.evaluate(`chrome.storage.local.set(${JSON.stringify(hostSettings)})`);
  const tab = await getHarness().browser.newPage();
  const getSelectedMode = async () =>
    (await tab.waitForSelector('[name=render]:checked'))!.evaluate((input) => (input as HTMLInputElement).value);
  await tab.goto(getHarness().getExtensionUrl('src/extension/ui/settings/index.html'));
  expect(await getSelectedMode()).toBe('auto');
  await tab.locator('[name=render][value=never]').click();
  await expectText(tab, 'Saved.');
  await expectAccessible(tab);

  await tab.goto(getHarness().getExtensionUrl(`src/extension/ui/report/index.html?site=${site.origin}/`));
  await clickButton(tab, 'New crawl');
  expect(await getSelectedMode()).toBe('never');
  await expectAccessible(tab);
  await tab.locator('[name=render][value=always]').click();
  await clickButton(tab, 'Start crawl');
  await expectText(tab, 'Rendered 3 of 3 pages with scripts.');
  await waitForCrawlStop(tab);

  await openHash(tab, 'list');
  expect(await getSelectedMode()).toBe('never');
  await tab.locator('#list-urls').fill(`${site.origin}/shell`);
  await expectText(tab, '1 URL on 1 host');
  await clickButton(tab, 'Check the list');
  await expectText(tab, /Rendered 0 of 1 page with scripts.*Render the rest/s);
  await expectAccessible(tab);
  await clickButton(tab, 'Render the rest');
  await expectText(tab, 'Rendered 1 of 1 page with scripts.');
  await worker.evaluate(`chrome.storage.local.remove('defaults')`);
});

test('the view says so if no page has scripts', async () => {
  await using site = await servePageTree(2);
  const tab = await runCrawlAndOpenReport(getHarness(), site.origin);
  await openHash(tab, 'javascript');
  await expectText(tab, 'No fetched page has scripts', '.empty-state');
});
