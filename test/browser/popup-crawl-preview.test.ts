import { resolve } from 'node:path';
import { expect, test } from 'vitest';
import {
  createPageResponse,
  createRedirectResponse,
  createTextResponse,
  renderLinks,
  startTestServer,
} from '../sites/test-server.ts';
import { launchExtension, waitForVerdict } from './harness.ts';
import { clickButton, expectAccessible, expectText, useExtension } from './popup-driver.ts';

const getHarness = useExtension();

const generatePagePaths = (pathCount: number) => Array.from({ length: pathCount }, (_, index) => `/page/${index}`);

test('a crawl continues while the popup is closed and is shown when the popup reopens', async () => {
  const { promise: responseGate, resolve: releaseResponse } = Promise.withResolvers();
  await using site = await startTestServer({
    '/robots.txt': createTextResponse('User-agent: *\nDisallow: /private'),
    '/': createPageResponse(renderLinks('/slow', '/private', '/hidden', '/gone')),
    '/slow': () => responseGate.then(() => createPageResponse(renderLinks('/last'))),
    '/hidden': createPageResponse('<p>Hidden</p>', { head: '<meta name="robots" content="noindex, nofollow">' }),
    '/last': createPageResponse(),
  });
  const { tab, popup } = await getHarness().openPopup(`${site.origin}/`);
  await clickButton(popup, 'Preview crawl');
  await expectText(popup, /Stop.*1\s+Indexable/s, 'footer');
  await popup.close();
  releaseResponse(null);
  await expect.poll(site.getPaths).toContain('/last');

  const reopenedPopup = await getHarness().clickIcon(tab);
  await expectText(reopenedPopup, /Finished: 5 pages.*3\s+Indexable.*3\s+Non-indexable/s, 'footer');
  await waitForVerdict(reopenedPopup);
  await clickButton(reopenedPopup, 'Non-indexable');
  await clickButton(reopenedPopup, 'Blocked by robots.txt');
  await expectText(reopenedPopup, '/private', 'footer');
  await expectAccessible(reopenedPopup);
  expect(site.getPaths()).not.toContain('/private');

  const { popup: otherSitePopup } = await getHarness().openPopup(`http://other.test:${site.port}/`);
  await waitForVerdict(otherSitePopup);
  await expectText(otherSitePopup, 'Preview crawl', 'footer');
});

test('pauses, resumes and stops a crawl, then applies the selected page limit', async () => {
  await using site = await startTestServer({
    '/': createPageResponse(renderLinks(...generatePagePaths(200))),
    '*': ({ path }) => createPageResponse(`<p>${path}</p>`),
  });
  const { popup } = await getHarness().openPopup(`${site.origin}/`);
  await clickButton(popup, 'Preview crawl');
  await expectText(popup, /seconds left/, 'footer');
  await clickButton(popup, 'Pause');
  await expectText(popup, 'Paused after', 'footer');
  await clickButton(popup, 'Resume');
  await expectText(popup, 'queued', 'footer');
  await clickButton(popup, 'Stop');
  await expectText(popup, 'Stopped by you', 'footer');
  await popup.select('.reach select', '25');
  await clickButton(popup, 'Preview again');
  await expectText(popup, 'limit of 25 pages', 'footer');
});

test('asks for confirmation before a long Crawl-delay', async () => {
  await using site = await startTestServer({
    '/robots.txt': createTextResponse('User-agent: *\nCrawl-delay: 600'),
    '/': createPageResponse(renderLinks('/next')),
  });
  const { popup } = await getHarness().openPopup(`${site.origin}/`);
  await clickButton(popup, 'Preview crawl');
  await expectText(popup, 'asks for a wait of 10 minutes', 'footer');
  await clickButton(popup, 'Wait and continue');
  await expectText(popup, /waiting .* Crawl-delay/, 'footer');
  await clickButton(popup, 'Stop');
  await expectText(popup, 'Stopped by you', 'footer');
  expect(site.getPaths()).not.toContain('/next');
});

test('offers to start from the home page when the start URL redirects to another site', async () => {
  await using site = await startTestServer({ '/': createPageResponse() });
  site.routes['/orders'] = ({ headers }) =>
    /Crawlsight/.test(headers['user-agent']!)
      ? createRedirectResponse(`http://provider.test:${site.port}/`, 302)
      : createPageResponse();
  const { popup } = await getHarness().openPopup(`http://shop.test:${site.port}/orders`);
  await clickButton(popup, 'Preview crawl');
  await expectText(popup, 'provider.test', 'footer');
  await clickButton(popup, 'Start from the home page');
  await expectText(popup, 'Finished: 1 page', 'footer');
});

test('in a private tab, the page check works and crawling is disabled', async () => {
  await using harness = await launchExtension();
  await using site = await startTestServer({
    '/': createPageResponse('<p>Tea</p><form action="/find"><input type="search" name="q"></form>'),
  });
  await harness.browser.installExtension(resolve(import.meta.dirname, '../../dist/chrome'), {
    enabledInIncognito: true,
  });
  const tab = await (await harness.browser.createBrowserContext()).newPage();
  await tab.goto(`${site.origin}/`);
  const popup = await harness.clickIcon(tab);
  expect((await waitForVerdict(popup)).reason).toBe('indexable');
  await expectText(popup, 'No crawl preview in a private tab', 'footer');
  expect(await popup.$('footer button')).toBeNull();
  await clickButton(popup, 'Forms');
  await expectText(popup, /endless URLs.*No probe in a private tab/s);
  expect(await popup.$('.form-probe')).toBeNull();
});

test('the preview and the report state that the start URL returns an error', async () => {
  await using site = await startTestServer({ '/gone': { ...createPageResponse('Gone'), status: 404 } });
  const { tab, popup } = await getHarness().openPopup(`${site.origin}/gone`);
  await clickButton(popup, 'Preview crawl');
  await expectText(popup, 'The start URL returns 404.', 'footer');
  await popup.close();
  await tab.goto(getHarness().getExtensionUrl(`src/extension/ui/report/index.html?site=${site.origin}/`));
  await expectText(tab, 'The start URL returns 404.', '.limits');
});
