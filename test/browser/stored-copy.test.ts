import { expect, test } from 'vitest';
import { serveFixtureSite } from '../fixtures/fixture-site.ts';
import { createPageResponse, createUrlsetResponse } from '../sites/test-server.ts';
import { waitForVerdict } from './harness.ts';
import { clickButton, expectAccessible, expectText, useExtension } from './popup-driver.ts';
import { clickViewLink, runCrawlAndOpenReport } from './report-harness.ts';

const getHarness = useExtension();

const OVERSIZED_PAGE = createPageResponse(
  `<h1>Menu</h1><p>Early</p><!--${'é'.repeat(1_200_000)}--><p>Late café</p><a href="/ja">More</a>`,
  {
    title: 'Long',
  },
);
const TRUNCATED_TEXT_PATTERN =
  /H1\s+Menu\s+Early\s+Googlebot stops reading about here, after 2 MB of 2.4 MB.*Late café.*Past the size limit/s;

test('search separates indexable from non-indexable matches and links to the stored page text', async () => {
  await using site = await serveFixtureSite();
  site.routes['/long'] = OVERSIZED_PAGE;
  site.routes['/sitemap.xml'] = createUrlsetResponse([`${site.origin}/long`]);
  const tab = await runCrawlAndOpenReport(getHarness(), site.origin);
  await clickViewLink(tab, 'search');
  await expectText(tab, '4 pages to search');
  await expectAccessible(tab);
  await tab.locator('.search input').fill('Cafe');
  await expectText(tab, /could return: 1 page.*A café for <b>tea<\/b>\./s, '[data-returned=yes]');
  await expectText(tab, /Noindex\s+The CAFE is closed/, '[data-returned=no]');
  await expectText(tab, /past what Googlebot reads\s+Late café/, '[data-returned=no]');
  expect(await tab.$$eval('mark', (marks) => marks.map((mark) => mark.textContent).sort())).toEqual([
    'CAFE',
    'café',
    'café',
  ]);
  await expectAccessible(tab);
  await tab.locator('.search a::-p-text(Long)').click();
  await clickButton(tab, 'What the crawler sees');
  await expectText(tab, TRUNCATED_TEXT_PATTERN, '.crawler-view');
  await expectAccessible(tab);
});

test('the popup shows the text of the extension’s response without an additional request', async () => {
  await using site = await serveFixtureSite();
  site.routes['/long'] = ({ headers }) =>
    headers['user-agent']!.includes('Crawlsight') ? OVERSIZED_PAGE : createPageResponse('<p>Signed in</p>');
  const { popup } = await getHarness().openPopup(`${site.origin}/long`);
  await waitForVerdict(popup);
  await clickButton(popup, 'What the crawler sees');
  await expectText(popup, TRUNCATED_TEXT_PATTERN, '.crawler-view');
  await expectAccessible(popup);
  expect(
    site.requests.filter(({ path, headers }) => path === '/long' && headers['user-agent']!.includes('Crawlsight')),
  ).toHaveLength(1);
});
