import { expect, test } from 'vitest';
import { createPageResponse, startTestServer } from '../sites/test-server.ts';
import { waitForVerdict } from './harness.ts';
import { clickButton, expectText, useExtension } from './popup-driver.ts';
import { defineTabHistoryCases, type PopupBrowser } from './tab-history-cases.ts';

const getHarness = useExtension();

const chromiumDriver: PopupBrowser = {
  canRender: true,
  async openTab(url) {
    const tab = await getHarness().browser.newPage();
    await tab.goto(url);
    return tab;
  },
  stopBackground: () => getHarness().killWorker(),
  readLocalStorage: async () =>
    (await getHarness().getWorker()).evaluate(async () => JSON.stringify(await chrome.storage.local.get())),
  async clickIcon(tab) {
    const popup = await getHarness().clickIcon(tab);
    return {
      getReason: async () => (await waitForVerdict(popup)).reason,
      expectText: (expected, selector) => expectText(popup, expected, selector),
      clickButton: (name) => clickButton(popup, name),
    };
  },
};

defineTabHistoryCases(() => chromiumDriver);

test.each([
  ['on the same origin', false, '_self'],
  ['from another origin', true, '_self'],
  ['that opens a new tab', true, '_blank'],
])('a link %s is not reported as a redirect', async (_name, isCrossOrigin, target) => {
  await using site = await startTestServer({ '/new': createPageResponse() });
  const url = `http://${isCrossOrigin ? 'b' : 'a'}.test:${site.port}/new`;
  site.routes['/'] = createPageResponse(`<a href="${url}" target="${target}">Next</a>`);
  await (await chromiumDriver.openTab(`http://a.test:${site.port}/`)).click('a');
  const tab = await (
    await getHarness().browser.waitForTarget((candidateTarget) => candidateTarget.url() === url)
  ).page();
  const popup = await getHarness().clickIcon(tab!);
  await waitForVerdict(popup);
  const response = await popup.evaluate(async () => {
    const [{ id }] = await chrome.tabs.query({ active: true, currentWindow: true });
    return chrome.tabs.sendMessage(id, { name: 'read-load', argument: [] });
  });
  expect(response.value).toMatchObject({ url, redirectCount: 0, clientRedirect: null });
});
