import { expect, test } from 'vitest';
import { createPageResponse, startTestServer } from '../sites/test-server.ts';
import { launchExtension, waitForVerdict } from './harness.ts';
import { checkLinkFromContextMenu } from './link-menu-driver.ts';
import { clickButton, expectAccessible, expectText, getInnerText, useExtension } from './popup-driver.ts';

const getHarness = useExtension();
const NOINDEX_RESPONSE = createPageResponse('<p>Hidden.</p>', { head: '<meta name="robots" content="noindex">' });

test('checks the link instead of the tab, strips its credentials, and stores nothing', async () => {
  await using site = await startTestServer({ '/': createPageResponse(), '/hidden': NOINDEX_RESPONSE });
  const { tab, popup } = await checkLinkFromContextMenu(
    getHarness(),
    `${site.origin}/`,
    `http://user:hunter2@127.0.0.1:${site.port}/hidden#part`,
  );
  expect((await waitForVerdict(popup)).reason).toBe('noindex');
  await expectText(popup, /Link.*\/hidden.*not opened.*leaves out what scripts change.*Forms/s);
  expect(await popup.content()).not.toMatch(/hunter2|Highlight links|Preview crawl/);
  expect(site.requests.filter(({ headers }) => headers.authorization)).toEqual([]);
  expect(popup.url()).not.toContain('hidden');
  expect(
    await popup.evaluate(async () =>
      JSON.stringify([await chrome.storage.session.get(), await chrome.storage.local.get()]),
    ),
  ).not.toContain('hidden');
  await expectAccessible(popup);

  await popup.close();
  expect((await waitForVerdict(await getHarness().clickIcon(tab))).reason).toBe('indexable');
});

test('requests an action URL only after "Fetch anyway" is clicked', async () => {
  await using site = await startTestServer({ '/': createPageResponse(), '/logout': NOINDEX_RESPONSE });
  const { popup } = await checkLinkFromContextMenu(
    getHarness(),
    `http://shop.test:${site.port}/`,
    `http://shop.test:${site.port}/logout`,
  );
  expect((await waitForVerdict(popup)).reason).toBe('not-fetched');
  expect(site.getPaths()).not.toContain('/logout');
  await clickButton(popup, 'Fetch anyway');
  await popup.waitForSelector('[data-reason=noindex]');
});

test.each(['page', 'frame'])(
  'a link in a public %s cannot trigger a request to a private address',
  async (linkContext) => {
    await using site = await startTestServer({ '/': createPageResponse() });
    await using privateSite = await startTestServer({ '/': createPageResponse() });
    const publicUrl = `http://public.test:${site.port}/`;
    const { popup } = await (linkContext === 'page'
      ? checkLinkFromContextMenu(getHarness(), publicUrl, `${privateSite.origin}/`)
      : checkLinkFromContextMenu(getHarness(), `${site.origin}/`, `${privateSite.origin}/`, publicUrl));
    await expectText(popup, 'private address');
    await clickButton(popup, 'robots.txt');
    await expectText(popup, 'No response:');
    expect(await getInnerText(popup)).not.toMatch(/workbench|Preview crawl/);
    expect(privateSite.requests).toEqual([]);
  },
);

test('discards the response from a hostname that resolves to a private address', async () => {
  await using site = await startTestServer({ '/': createPageResponse(), '/hidden': NOINDEX_RESPONSE });
  const { popup } = await checkLinkFromContextMenu(
    getHarness(),
    `http://public.test:${site.port}/`,
    `http://intranet.test:${site.port}/hidden`,
  );
  expect((await waitForVerdict(popup)).reason).toBe('no-response');
  await expectText(popup, 'private address');
});

test('the context menu item exists exactly once after the background restarts', async () => {
  await using site = await startTestServer({ '/': createPageResponse() });
  await getHarness().killWorker();
  const { popup } = await getHarness().openPopup(`${site.origin}/`);
  await waitForVerdict(popup);
  await expect(popup.evaluate(() => chrome.contextMenus.remove('check-link'))).resolves.toBeUndefined();
  await expect(popup.evaluate(() => chrome.contextMenus.remove('check-link'))).rejects.toThrow('Cannot find');
});

test('in a private window, the popup and its links open in that window', async () => {
  await using site = await startTestServer({ '/': createPageResponse(), '/hidden': NOINDEX_RESPONSE });
  await using harness = await launchExtension({ enabledInIncognito: true });
  const { browser } = harness;
  const worker = await harness.getWorker();
  await expect
    .poll(() => worker.evaluate('chrome.contextMenus.onClicked.hasListeners()').catch(() => false))
    .toBe(true);
  await worker.evaluate(async (origin) => {
    const { tabs } = await chrome.windows.create({ incognito: true, url: origin });
    chrome.contextMenus.onClicked.dispatch(
      { menuItemId: 'check-link', pageUrl: origin, linkUrl: `${origin}/hidden` },
      tabs[0],
    );
  }, site.origin);
  const popup = await (await browser.waitForTarget((target) => target.url().includes('/popup/'))).asPage();
  expect((await waitForVerdict(popup)).reason).toBe('noindex');
  await clickButton(popup, 'robots.txt');
  const link = (await popup.waitForSelector('.fold a.url'))!;
  expect(await getInnerText(popup)).not.toContain('workbench');
  await link.evaluate((anchor) => anchor.click());
  const getIncognitoFlags = () =>
    worker.evaluate(async () => (await chrome.tabs.query({ url: '*://*/robots.txt' })).map((tab) => tab.incognito));
  await expect.poll(getIncognitoFlags).toEqual([true]);
});
