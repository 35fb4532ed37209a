import { expect, test } from 'vitest';
import { createPageResponse, renderLinks, startTestServer } from '../sites/test-server.ts';
import { expectCrawlBarText, readStoredReport } from './crawl-driver.ts';
import { clickButton, expectAccessible, getInnerText, useExtension } from './popup-driver.ts';
import { runCrawlAndOpenReport } from './report-harness.ts';

const getHarness = useExtension();

test('a transient 502 is retried, and a persistently failing page can be refetched from the report', async () => {
  let flakyRequestCount = 0;
  await using site = await startTestServer({
    '/': createPageResponse(renderLinks('/flaky', '/down')),
    '/flaky': () => (++flakyRequestCount === 1 ? { status: 502 } : createPageResponse('<p>Oolong</p>')),
    '/down': { status: 500 },
    '/behind': createPageResponse('<p>Sencha</p>'),
  });
  const tab = await runCrawlAndOpenReport(getHarness(), site.origin);
  const getReasons = async () =>
    Object.fromEntries((await readStoredReport(tab)).pages.map(({ url, reason }) => [new URL(url).pathname, reason]));
  await expectCrawlBarText(tab, '1 page got a server error or no response');
  expect(await getReasons()).toEqual({ '/': 'indexable', '/flaky': 'indexable', '/down': 'server-error' });
  await expectAccessible(tab);

  site.routes['/down'] = createPageResponse(`<p>Back again</p>${renderLinks('/behind')}`);
  site.requests.length = 0;
  await clickButton(tab, 'Refetch 1 failed page');
  await expectCrawlBarText(tab, 'Finished: 4 pages');
  expect(site.getPaths()).toEqual(['/down', '/behind']);
  expect(Object.values(await getReasons())).toEqual(Array(4).fill('indexable'));
  await expect.poll(() => getInnerText(tab)).not.toMatch(/Refetch|Server error/);
});
