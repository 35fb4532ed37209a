import { mkdtempDisposable, readFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Page } from 'puppeteer-core';
import { expect, test } from 'vitest';
import {
  createPageResponse,
  createTextResponse,
  createUrlsetResponse,
  renderLinks,
  startTestServer,
} from '../sites/test-server.ts';
import { pressEditorShortcut } from './editor-driver.ts';
import { clickButton, expectAccessible, expectText, getInnerText, useExtension } from './popup-driver.ts';

const getHarness = useExtension();

const LIVE_ROBOTS_TEXT = 'User-agent: *\r\nDisallow: /private\r\n';

const serveShopSite = (sitemapPaths = ['/tea/green', '/tea/black', '/about']) =>
  startTestServer({
    '/robots.txt': createTextResponse(LIVE_ROBOTS_TEXT),
    '/': createPageResponse(renderLinks('/private/notes', '/more')),
    '/more': createPageResponse(renderLinks('/deep')),
    '/sitemap.xml': ({ origin }) => createUrlsetResponse(sitemapPaths.map((path) => origin + path)),
  });

async function openRobotsTester(query: Record<string, string>): Promise<Page> {
  const tab = await getHarness().browser.newPage();
  await tab.goto(
    getHarness().getExtensionUrl(`src/extension/ui/report/index.html?${new URLSearchParams(query)}#workbench`),
  );
  return tab;
}

async function appendToDraft(tab: Page, lines: string): Promise<void> {
  await pressEditorShortcut(tab, 'End');
  await tab.keyboard.type(lines);
}

test('an edit changes the verdicts of the expected URLs and bots without a request, and persists after a reload', async () => {
  await using site = await serveShopSite();
  const tab = await openRobotsTester({ site: site.origin });
  await expectText(tab, 'Fetch again');
  const initialPaths = site.getPaths();
  await tab.click('.results [role=tab]:nth-child(2)');
  await tab.type('#pasted', '/tea/pasted\nhttp://other.test/a');
  await expectText(tab, /Line 2 has another.*1 pasted, 3 in sitemaps.*\/private\/notes\s+Blocked\s+Line 2/s);
  await expectAccessible(tab);

  await clickButton(tab, 'Changed URLs');
  await appendToDraft(tab, '\nUser-agent: GPTBot\nDisallow: /tea');
  const expectedVerdictChanges =
    /^3 URLs\s+Blocked\s+for GPTBot, was allowed\s+\/tea\/pasted\s+\/tea\/green\s+\/tea\/black\s+1 URL\s+Allowed\s+for GPTBot, was blocked\s+\/private\/notes$/;
  await expectText(tab, expectedVerdictChanges, '.flips');
  await expectText(tab, /Line 4.*Fix:/s, '.problems');
  await expectText(tab, /^1$/, '.counts');
  await expectAccessible(tab);
  await tab.keyboard.press('Tab');
  expect(await tab.evaluate(() => document.activeElement!.closest('.editor'))).toBeNull();
  await clickButton(tab, 'Diff');
  await expectText(tab, '+ Disallow: /tea', '.diff');
  await expectAccessible(tab);
  expect(site.getPaths()).toEqual(initialPaths);

  await tab.reload();
  await expectText(tab, '+ Disallow: /tea', '.diff');
  await clickButton(tab, 'Changed URLs');
  await expectText(tab, expectedVerdictChanges, '.flips');
  expect(await getInnerText(tab)).not.toContain('has changed');
  site.routes['/robots.txt'] = createTextResponse(`${LIVE_ROBOTS_TEXT}Disallow: /new`);
  await clickButton(tab, 'Fetch again');
  await expectText(tab, 'The live file has changed');
  await clickButton(tab, 'Reset');
  await expectText(tab, /Disallow: \/new$/, '.cm-content');
  await pressEditorShortcut(tab, 'z');
  await expectText(tab, expectedVerdictChanges, '.flips');
});

test('a draft is compared with a robots.txt that returns 503, and is downloaded unmodified', async () => {
  await using site = await startTestServer({
    '/robots.txt': createTextResponse('Down', { status: 503 }),
    '/': createPageResponse(),
  });
  await using directory = await mkdtempDisposable(join(tmpdir(), 'crawlsight-'));
  const tab = await openRobotsTester({ site: site.origin });
  await expectText(tab, 'robots.txt returns 503');
  await appendToDraft(tab, 'User-agent: *\nDisallow: /café');
  await expectText(tab, /1 URL\s+Allowed\s+for Googlebot.*was blocked/, '.flips');
  const session = await getHarness().browser.target().createCDPSession();
  await session.send('Browser.setDownloadBehavior', { behavior: 'allow', downloadPath: directory.path });
  await clickButton(tab, 'Download');
  await expect.poll(() => readFile(join(directory.path, 'robots.txt'), 'utf8')).toBe('User-agent: *\nDisallow: /café');
});

test('two tabs on one origin share a draft', async () => {
  await using site = await serveShopSite();
  const firstTab = await openRobotsTester({ site: site.origin });
  await expectText(firstTab, 'Fetch again');
  const secondTab = await openRobotsTester({ site: `${site.origin}/more` });
  await expectText(secondTab, 'Fetch again');
  await appendToDraft(secondTab, 'Disallow: /about');
  await firstTab.bringToFront();
  await expectText(firstTab, /^1 URL\s+Blocked.*\/about/s, '.flips');
});

test('uses the URLs of the latest crawl, and its robots.txt when the site is unreachable', async () => {
  await using site = await serveShopSite([]);
  const { popup } = await getHarness().openPopup(`${site.origin}/`);
  await clickButton(popup, 'Preview crawl');
  await expectText(popup, 'Finished', 'footer');
  site.routes['/robots.txt'] = (_, response) => void response.destroy();
  const tab = await openRobotsTester({ site: site.origin });
  await expectText(tab, /From the crawl of.*compared with an earlier copy/s);
  await appendToDraft(tab, 'Disallow: /deep');
  await expectText(tab, /^1 URL\s+Blocked.*\/deep\s+Line 3/s, '.flips');
});

test('a list of 50,000 changed URLs scrolls to the end without rendering every row', async () => {
  await using site = await serveShopSite(Array.from({ length: 50_000 }, (_, index) => `/tea/${index}`));
  const tab = await openRobotsTester({ site: site.origin });
  await expectText(tab, 'Fetch again');
  await appendToDraft(tab, 'Disallow: /tea');
  await expectText(tab, /^50,000 URLs/, '.flips');
  await tab.$eval('.virtual-list', (list) => list.scrollTo(0, list.scrollHeight));
  await expectText(tab, '/tea/49999', '.flips');
  expect((await tab.$$('.virtual-list li')).length).toBeLessThan(100);
});

test('the report prompts for a site when none is given, and reports a run that is no longer stored', async () => {
  await using site = await serveShopSite();
  const tab = await openRobotsTester({});
  await tab.type('#site', 'no site\n');
  await expectText(tab, 'Type an http or https URL');
  await expectAccessible(tab);
  await tab.locator('#site').fill(`127.0.0.1:${site.port}`);
  await Promise.all([tab.waitForNavigation(), tab.keyboard.press('Enter')]);
  await expectText(tab, 'Disallow: /private');
  await expectText(await openRobotsTester({ site: site.origin, run: 'gone' }), 'no longer stored');
});
