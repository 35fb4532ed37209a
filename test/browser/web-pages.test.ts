import { expect, test } from 'vitest';
import manifest from '../../manifest.json' with { type: 'json' };
import { createSettings } from '../../src/core/model/settings.ts';
import { createPageResponse, createRedirectResponse, startTestServer } from '../sites/test-server.ts';
import { launchExtension, waitForVerdict } from './harness.ts';
import { createIconDriver } from './icon-driver.ts';
import { expectText, useExtension } from './popup-driver.ts';

const getHarness = useExtension();

/** Returns the robots tester URL for `origin`, the only extension URL that sends a request on load. */
const getRobotsTesterUrl = (origin: string) =>
  getHarness().getExtensionUrl(`src/extension/ui/report/index.html?site=${origin}#workbench`);

test('a web page cannot open the report by link, redirect, refresh, frame or script', async () => {
  await using target = await startTestServer({ '*': createPageResponse() });
  const reportUrl = getRobotsTesterUrl(target.origin);
  await using site = await startTestServer({
    '/link': createPageResponse(`<a href="${reportUrl}">go</a>`),
    '/redirect': createRedirectResponse(reportUrl, 302),
    '/refresh': createPageResponse('', { head: `<meta http-equiv=refresh content="0; url=${reportUrl}">` }),
    '/script': createPageResponse(`<script>location = '${reportUrl}'</script>`),
    '/frame': createPageResponse(`<iframe src="${reportUrl}"></iframe>`),
  });
  for (const path of ['/link', '/redirect', '/refresh', '/script', '/frame']) {
    const tab = await getHarness().browser.newPage();
    await tab.goto(site.origin + path).catch(() => {});
    if (path === '/link') await tab.click('a');
    const getFrameUrl = () => tab.frames().at(-1)!.url();
    await expect.poll(getFrameUrl, { message: path }).toBe('chrome-error://chromewebdata/');
  }
  expect(target.requests).toEqual([]);

  await (await getHarness().browser.newPage()).goto(reportUrl);
  await expect.poll(target.getPaths).toContain('/robots.txt');
});

test('the background ignores messages and ports from web pages and content scripts', async () => {
  await using target = await startTestServer({ '*': createPageResponse() });
  await using site = await startTestServer({ '/': createPageResponse() });
  const { tab, popup } = await getHarness().openPopup(`${site.origin}/`);
  await waitForVerdict(popup);
  expect(await tab.evaluate('typeof chrome.runtime')).toBe('undefined');

  const responses = await popup.evaluate(
    async (settings) => {
      const [{ id: tabId }] = await chrome.tabs.query({ active: true, currentWindow: true });
      const [{ result }] = await chrome.scripting.executeScript({
        target: { tabId },
        args: [JSON.stringify(settings)],
        func: async (json) => {
          const command = await chrome.runtime
            .sendMessage({ name: 'start-crawl', argument: { settings: JSON.parse(json) } })
            .catch(() => null);
          const port = chrome.runtime.connect({ name: 'page-check' });
          port.postMessage({ type: 'check', settings: { ...JSON.parse(json), mode: 'check' } });
          const check = await new Promise((resolve) => {
            port.onMessage.addListener(() => resolve('answered'));
            port.onDisconnect.addListener(() => resolve('closed'));
          });
          return { command: command ?? 'ignored', check };
        },
      });
      return result;
    },
    createSettings('crawl', `${target.origin}/`),
  );
  expect(responses).toEqual({ command: 'ignored', check: 'closed' });
  expect(target.requests).toEqual([]);
});

test('the icon requests robots.txt only for the origin of the tab, not for embedded or linked origins', async () => {
  await using otherSite = await startTestServer({ '*': createPageResponse() });
  await using site = await startTestServer({
    '/': createPageResponse(
      `<iframe src="${otherSite.origin}/frame"></iframe><a href="${otherSite.origin}/link">link</a>`,
      {
        head: `<link rel=canonical href="${otherSite.origin}/canonical">`,
      },
    ),
  });
  const extensionPage = await getHarness().browser.newPage();
  await extensionPage.goto(getHarness().getExtensionUrl(manifest.icons[16]));
  const icon = createIconDriver(getHarness().browser, extensionPage);
  await icon.setIconScope('all');
  await icon.openTab(`${site.origin}/`);
  await icon.expectIcon(/^\S Crawlsight: /);
  const getExtensionRequests = ({ requests }) =>
    requests.filter(({ headers }) => headers['user-agent'].includes('Crawlsight'));
  expect([site, otherSite].map((server) => getExtensionRequests(server).map(({ path }) => path))).toEqual([
    ['/robots.txt'],
    [],
  ]);
  await icon.setIconScope('off');
});

test('the background rejects crawl commands from a private window', async () => {
  await using target = await startTestServer({ '*': createPageResponse() });
  await using site = await startTestServer({ '/': createPageResponse() });
  await using harness = await launchExtension({ enabledInIncognito: true });
  const extensionPage = await harness.browser.newPage();
  await extensionPage.goto(harness.getExtensionUrl(manifest.icons[16]));
  await extensionPage.evaluate(async (url) => {
    const { id } = await chrome.windows.create({ incognito: true, url });
    await chrome.action.openPopup({ windowId: id });
  }, site.origin);
  const popup = await (
    await harness.browser.waitForTarget((candidateTarget) => candidateTarget.url().includes('/popup/'))
  ).asPage();
  await expectText(popup, 'No crawl preview in a private tab');

  const startMessage = { name: 'start-crawl', argument: { settings: createSettings('crawl', `${target.origin}/`) } };
  const sendRuntimeMessage = (senderPage, message) =>
    senderPage.evaluate((payload) => chrome.runtime.sendMessage(payload), message);
  for (const message of [
    startMessage,
    { name: 'resume-crawl', argument: { runId: 'any' } },
    { name: 'import-run', argument: { blobUrl: '' } },
  ]) {
    expect(await sendRuntimeMessage(popup, message)).toEqual({ error: expect.stringContaining('private window') });
  }
  expect(target.requests).toEqual([]);
  expect(await sendRuntimeMessage(extensionPage, startMessage)).toHaveProperty('value');
});
