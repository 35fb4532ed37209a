import { expect, test } from 'vitest';
import { createHtmlResponse } from '../sites/responses.ts';
import { startTestServer } from '../sites/test-server.ts';
import { expectCrawlBarText } from './crawl-driver.ts';
import { clickButton, expectAccessible, expectText, useExtension } from './popup-driver.ts';
import { runCrawlAndOpenReport } from './report-harness.ts';

const getHarness = useExtension();
const createPage = (title: string, markup = '') =>
  createHtmlResponse(`<!doctype html><title>${title}</title>${markup}<p>${`${title} is a page about tea. `.repeat(5)}`);

test('New crawl enables site checks, and the Overview lists their results', async () => {
  await using otherSite = await startTestServer({ '/original': createPage('Copy') });
  await using site = await startTestServer({
    '/': createPage('Home', '<a href="/tea/">Tea</a> <a href="/copy.html">Copy</a>'),
    '/tea/': createPage('Tea'),
    '/tea': createPage('Tea'),
    '/copy.html': createPage('Copy', `<link rel="canonical" href="${otherSite.origin}/original">`),
  });
  const tab = await runCrawlAndOpenReport(getHarness(), site.origin, { maxPages: 4 });
  expect(site.getPaths()).not.toContain('/tea');
  await clickButton(tab, 'New crawl');
  await clickButton(tab, 'Advanced');
  await tab.click('[name=siteChecks]');
  await clickButton(tab, 'Start crawl');
  await expectText(tab, /Missing page.*Passed.*\/tea\s+Failed.*External canonical.*Passed/s, '.overview');
  await expectCrawlBarText(tab, /Finished: 3 pages/);
  await expectText(tab, 'trailing-slash variants', '.site-findings');
  await expectAccessible(tab);
});
