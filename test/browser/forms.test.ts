import { expect, test } from 'vitest';
import { archiveRoutes, harvests } from '../sites/demo/archive.ts';
import { startDemoSite } from '../sites/demo/demo-site.ts';
import {
  createPageResponse,
  createTextResponse,
  renderLinks,
  type RouteHandler,
  startTestServer,
} from '../sites/test-server.ts';
import { expectCrawlBarText, readStoredReport } from './crawl-driver.ts';
import { clickButton, expectAccessible, expectText, getInnerText, useExtension } from './popup-driver.ts';
import { runCrawlAndOpenReport, startCrawlAndOpenReport, waitForCrawlStop } from './report-harness.ts';

const getHarness = useExtension();
const getSubmittedPaths = (site) =>
  site.getPaths().filter((path) => path.includes('/find?') || path.startsWith('/search'));
const archiveSiteRoutes = { ...archiveRoutes, '/': archiveRoutes['/archive']! };

test('the popup previews and probes the form of the demo site', async () => {
  await using demoSite = await startDemoSite();
  const { tab, popup } = await getHarness().openPopup(`${demoSite.origin}/archive`);
  await clickButton(popup, 'Forms');
  await expectText(popup, /endless URLs.*\/archive\/find\?region=Assam/s);
  expect(getSubmittedPaths(demoSite)).toEqual([]);
  await popup.$$eval('.form-probe button', (buttons) => buttons.at(-1)!.click());
  await expectText(popup, 'See the probe in the report');
  await popup.close();

  const reopenedPopup = await getHarness().clickIcon(tab);
  await clickButton(reopenedPopup, 'Forms');
  await expect
    .poll(() => getInnerText(reopenedPopup), { timeout: 90_000 })
    .toMatch(/9 pages could be reached through it/);
  await expectAccessible(reopenedPopup);
  expect(demoSite.getPaths().filter((path) => path.startsWith('/search'))).toEqual([]);
  const reportUrl = await reopenedPopup.$eval('.form-probe a', ({ href }) => href);
  const reportTab = await getHarness().browser.newPage();
  await reportTab.goto(reportUrl);
  await clickButton(reportTab, 'Pages found through it');
  await expectText(reportTab, harvests[0]!.path);
});

test('the report probes a form after the page limit is reached and shows the results', async () => {
  await using site = await startTestServer({
    ...archiveSiteRoutes,
    '/robots.txt': createTextResponse('User-agent: *\nDisallow: /staff/\n'),
  });
  const tab = await runCrawlAndOpenReport(getHarness(), site.origin, { maxPages: 1 });
  await tab.evaluate(() => (location.hash = 'forms'));
  await expectText(tab, 'could fill in 2 of 2 forms');
  expect(getSubmittedPaths(site)).toEqual([]);
  await tab.$$eval('.forms li button', (buttons) => buttons.at(-1)!.click());
  await expectCrawlBarText(tab, /Finished.*form submissions made/);
  await expectText(tab, /9 pages could be reached only through a form.*Region\s+region\s+Mattered.*layout\s+Dropped/s);
  for (const disclosureTitle of ['As text', 'Words tried', 'Pages reachable only through a form'])
    await clickButton(tab, disclosureTitle);
  await expectAccessible(tab);
});

test('the Disallow rule for a linked result page is appended to the live rules and preserves draft edits', async () => {
  await using site = await startTestServer({
    ...archiveSiteRoutes,
    '/robots.txt': createTextResponse('User-agent: *\nDisallow: /staff/\n'),
    '/start': createPageResponse(
      renderLinks('/', '/archive/find?region=&amp;taste=brisk', ...harvests.map(({ path }) => path)),
    ),
  });
  const tab = await runCrawlAndOpenReport(getHarness(), `${site.origin}/start`);
  await tab.evaluate(() => (location.hash = 'forms'));
  await clickButton(tab, 'Open as a robots.txt draft');
  await expectText(tab, /Disallow: \/staff\/\s+Disallow: \/archive\/find\?\*&taste=/, '.cm-content');

  await tab.type('.cm-content', '# mine\n');
  await tab.evaluate(() => (location.hash = 'forms'));
  await expectText(tab, /Disallow: \/archive\/find.*Tested against this crawl: blocks/s, '.suggested-rules');
  await expectAccessible(tab);
  await clickButton(tab, 'Open as a robots.txt draft');
  await expectText(tab, /# mine/, '.cm-content');
  expect((await getInnerText(tab, '.cm-content')).match(/taste=/g)).toHaveLength(1);
});

test('a probe whose service worker is killed produces the same report as an uninterrupted probe', async () => {
  await using site = await startTestServer({ ...archiveSiteRoutes });
  const overrides = { probe: { maxSubmissions: 30, formKey: null } };
  const uninterruptedReport = await readStoredReport(await runCrawlAndOpenReport(getHarness(), site.origin, overrides));
  const findHandler = archiveRoutes['/archive/find'] as RouteHandler;
  const requestBlocked = Promise.withResolvers<void>();
  let requestCount = 0;
  site.routes['/archive/find'] = (request, response) => {
    if (++requestCount !== 6) return findHandler(request, response);
    requestBlocked.resolve();
    return new Promise(() => {});
  };
  const tab = await startCrawlAndOpenReport(getHarness(), site.origin, overrides);
  await requestBlocked.promise;
  await getHarness().killWorker();
  await waitForCrawlStop(tab);
  expect(uninterruptedReport.forms.at(-1)!.probe!.pages).toHaveLength(harvests.length);
  expect(await readStoredReport(tab)).toEqual(uninterruptedReport);
});
