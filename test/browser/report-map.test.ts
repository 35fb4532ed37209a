import type { Page } from 'puppeteer-core';
import { expect, test } from 'vitest';
import { startDemoSite } from '../sites/demo/demo-site.ts';
import { createPageResponse, renderLinks, startTestServer } from '../sites/test-server.ts';
import { clickButton, expectAccessible, expectText, getInnerText, useExtension } from './popup-driver.ts';
import { runCrawlAndOpenReport, startCrawlAndOpenReport } from './report-harness.ts';

const getHarness = useExtension();

const showView = (tab: Page, view: string) => tab.evaluate((view) => void (location.hash = view), view);
const SELECTED_ROW_SELECTOR = '[role=treeitem][aria-selected=true]';

test('the Map and Sitemaps views render the demo site', async () => {
  await using site = await startDemoSite();
  const tab = await runCrawlAndOpenReport(getHarness(), site.origin, { maxPages: 500 });
  await showView(tab, 'map');
  await expectText(tab, 'Blocked by robots.txt', '[role=tree]');
  await expectAccessible(tab);

  await tab.focus('[role=tree]');
  await tab.keyboard.press('End');
  await expectText(tab, 'No link path', SELECTED_ROW_SELECTOR);
  await tab.keyboard.press('ArrowRight');
  await tab.keyboard.press('ArrowRight');
  await expectText(tab, '/brewing/cold', SELECTED_ROW_SELECTOR);
  await tab.keyboard.press('Enter');
  expect(decodeURIComponent(await tab.evaluate(() => location.hash))).toContain(`${site.origin}/brewing/cold`);
  await tab.goBack();
  await expectText(tab, '/brewing/cold', SELECTED_ROW_SELECTOR);

  await clickButton(tab, 'By directory');
  await clickButton(tab, 'Blocked');
  await expectText(tab, /\/trade\/.*Blocked by robots.txt/s, '[role=tree]');
  expect(await getInnerText(tab, '[role=tree]')).not.toContain('/teas');
  await expectAccessible(tab);

  await showView(tab, 'sitemaps');
  await expectText(tab, /sitemap.xml\s+Index, 2 files.*sitemap-teas.xml\s+XML, \d+ URLs/s);
  await clickButton(tab, 'Possible orphan URLs');
  await expectText(tab, /Possible orphan URLs.*\/brewing\/cold/s);
  await clickButton(tab, 'Non-indexable URLs in sitemap');
  await expectText(tab, /\/offers\/winter\s+in \/sitemap-pages.xml/);
  await expectAccessible(tab);
});

test('rows inserted by a running crawl do not change the selection, focus or scroll position', async () => {
  const responseGate = Promise.withResolvers<void>();
  const generatePaths = (pathPrefix: string) => Array.from({ length: 200 }, (_, index) => `/${pathPrefix}/${index}`);
  await using site = await startTestServer({
    '/': createPageResponse(renderLinks('/a', ...generatePaths('z'))),
    '/a': () => responseGate.promise.then(() => createPageResponse(renderLinks(...generatePaths('a')))),
    '*': createPageResponse(),
  });
  const tab = await startCrawlAndOpenReport(getHarness(), site.origin, { maxPages: 10 });
  await showView(tab, 'map');
  await expectText(tab, '/z/1', '[role=tree]');
  await clickButton(tab, 'Expand all');
  await tab.focus('[role=tree]');
  for (let pressCount = 0; pressCount < 4; pressCount++) await tab.keyboard.press('PageDown');
  const getSelectionState = () =>
    tab.$eval(SELECTED_ROW_SELECTOR, async (row) => {
      await new Promise(requestAnimationFrame);
      return [row.id, row.getBoundingClientRect().top, document.activeElement!.role];
    });
  const initialState = await getSelectionState();
  responseGate.resolve();
  await expectText(tab, /Not yet\s+392/);
  expect(await getSelectionState()).toEqual(initialState);
  expect((await tab.$$('[role=treeitem]')).length).toBeLessThan(100);
});

test('external links are grouped by domain with their source pages, can be filtered by suffix, and are never requested', async () => {
  await using externalSite = await startTestServer();
  const [shopUrl, adsUrl] = [`http://www.shop.br.test:${externalSite.port}/`, `http://ads.test:${externalSite.port}/`];
  await using site = await startTestServer({
    '/': createPageResponse(`${renderLinks('/about', shopUrl)}<a rel="nofollow" href="${adsUrl}">Ad</a>`),
    '/about': createPageResponse(renderLinks(shopUrl)),
  });
  const tab = await runCrawlAndOpenReport(getHarness(), site.origin);
  await showView(tab, 'other-sites');
  await expectText(tab, /2 URLs on 2 domains.*ads.test\s+1 URL\s+1 by nofollow links only/s);
  await clickButton(tab, 'ads.test');
  await clickButton(tab, 'br.test');
  await clickButton(tab, 'and 1 more');
  await expectText(tab, /Only nofollow links.*Linked from \/about/s);
  await expectAccessible(tab);
  await tab.type('.other-sites input', '.br.test');
  await expectText(tab, '1 URL on 1 domain');
  await tab.type('.other-sites input', '/');
  await expectText(tab, 'That is not a domain suffix');
  expect(externalSite.getPaths()).toEqual([]);
});
