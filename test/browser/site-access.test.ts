import { afterEach, expect, test } from 'vitest';
import { createPageResponse, startTestServer } from '../sites/test-server.ts';
import { expectCrawlBarText, readStoredReport, servePageTree } from './crawl-driver.ts';
import { waitForVerdict } from './harness.ts';
import { checkLinkFromContextMenu } from './link-menu-driver.ts';
import { clickButton, expectAccessible, expectText, useExtension } from './popup-driver.ts';
import { startCrawlAndOpenReport } from './report-harness.ts';

const getHarness = useExtension();
afterEach(() => getHarness().setSiteAccess(true));

const getRequestedPaths = (site: { getPaths(): string[] }) => site.getPaths().filter((path) => path !== '/favicon.ico');

test('the popup sends no request while host permission is denied, and checks the page once it is granted', async () => {
  await using site = await startTestServer({ '/': createPageResponse() });
  await getHarness().setSiteAccess(false);
  const { tab, popup } = await getHarness().openPopup(`${site.origin}/`);
  await expectText(popup, 'Allow access to sites');
  await expectAccessible(popup);
  expect(getRequestedPaths(site)).toEqual(['/']);
  await popup.close();
  await getHarness().setSiteAccess(true);
  expect((await waitForVerdict(await getHarness().clickIcon(tab))).reason).toBe('indexable');
});

test('a link check sends no request while host permission is denied, and works once it is granted', async () => {
  await using site = await startTestServer({ '/': createPageResponse() });
  await using targetSite = await startTestServer({
    '/': createPageResponse('', { headers: { 'X-Robots-Tag': 'noindex' } }),
  });
  const openLinkPopup = async () =>
    (await checkLinkFromContextMenu(getHarness(), `${site.origin}/`, `${targetSite.origin}/`)).popup;
  await getHarness().setSiteAccess(false);
  const popup = await openLinkPopup();
  await expectText(popup, 'Allow access to sites');
  expect(targetSite.getPaths()).toEqual([]);
  await popup.close();
  await getHarness().setSiteAccess(true);
  expect((await waitForVerdict(await openLinkPopup())).reason).toBe('noindex');
});

test('a crawl stops when host permission is revoked, records no page errors, and resumes once it is granted', async () => {
  const responseGate = Promise.withResolvers<void>();
  await using site = await servePageTree(13, () => responseGate.promise);
  const tab = await startCrawlAndOpenReport(getHarness(), site.origin);
  await expect.poll(site.getPaths).toContain('/page/3');
  await getHarness().setSiteAccess(false);
  responseGate.resolve();
  await tab.bringToFront();
  await expectCrawlBarText(tab, 'has no access to the site');
  await expectAccessible(tab);
  expect(site.getPaths()).not.toContain('/page/4');
  await getHarness().setSiteAccess(true);
  await tab.bringToFront();
  await clickButton(tab, 'Resume');
  await expectCrawlBarText(tab, 'Finished');
  expect((await readStoredReport(tab)).pages.map(({ reason }) => reason)).toEqual(Array(13).fill('indexable'));
});

test('the form starts no crawl if the user denies host permission, and starts one once it is granted', async () => {
  await using site = await servePageTree(1);
  await getHarness().setSiteAccess(false);
  const tab = await getHarness().browser.newPage();
  await tab.goto(
    getHarness().getExtensionUrl(`src/extension/ui/report/index.html?${new URLSearchParams({ site: site.origin })}`),
  );
  // A test cannot interact with the browser's permission prompt, so only the result of `permissions.request` is
  // stubbed.
  await tab.evaluate(`chrome.permissions.request = (_, reply) => reply?.(false) ?? Promise.resolve(false)`);
  await clickButton(tab, 'New crawl');
  await clickButton(tab, 'Start crawl');
  await expectText(tab, 'has no access to', 'dialog');
  await expectAccessible(tab);
  expect(site.getPaths()).toEqual([]);
  await getHarness().setSiteAccess(true);
  await tab.bringToFront();
  await clickButton(tab, 'Start crawl');
  await expectCrawlBarText(tab, 'Finished');
});
