import { expect, test } from 'vitest';
import { formatPageDetailHash } from '../../src/extension/ui/report/pages/page-hash.ts';
import { createPageResponse, createTextResponse, renderLinks, startTestServer } from '../sites/test-server.ts';
import { expectCrawlBarText } from './crawl-driver.ts';
import { clickButton, expectAccessible, expectText, useExtension } from './popup-driver.ts';
import { runCrawlAndOpenReport, startCrawlAndOpenReport, waitForCrawlStop } from './report-harness.ts';

const getHarness = useExtension();
const TOKEN = '3fa94c07be215d68a0c1e7f4b29d8536';

const setHash = (tab, hash: string) => tab.evaluate((value) => void (location.hash = value), hash);

test('"Fetch anyway" adds a skipped action URL to the report and requests no other action URL', async () => {
  await using site = await startTestServer({
    '/': createPageResponse(renderLinks('/unsubscribe/', '/logout')),
    '/unsubscribe/': createPageResponse(),
  });
  const tab = await runCrawlAndOpenReport(getHarness(), site.origin);
  await setHash(tab, formatPageDetailHash(`${site.origin}/unsubscribe/`));
  await expectText(tab, /did not request this URL.*Fetch anyway/s, '.page-detail');
  await expectAccessible(tab);
  expect(site.getPaths()).not.toContain('/unsubscribe/');
  await clickButton(tab, 'Fetch anyway');
  await expectText(tab, 'can index', '.page-detail');
  await waitForCrawlStop(tab);
  expect(site.getPaths().filter((path) => /unsubscribe|logout/.test(path))).toEqual(['/unsubscribe/']);
});

test('a running crawl continues after a skipped URL is fetched', async () => {
  const responseGate = Promise.withResolvers<void>();
  await using site = await startTestServer({
    '/': createPageResponse(renderLinks('/unsubscribe/', '/slow')),
    '/slow': () => responseGate.promise.then(() => createPageResponse(renderLinks('/last'))),
    '/unsubscribe/': createPageResponse(),
    '/last': createPageResponse(),
  });
  const tab = await startCrawlAndOpenReport(getHarness(), site.origin);
  await setHash(tab, formatPageDetailHash(`${site.origin}/unsubscribe/`));
  await clickButton(tab, 'Fetch anyway');
  await expect.poll(site.getPaths).toContain('/unsubscribe/');
  responseGate.resolve();
  await expectCrawlBarText(tab, /Finished/);
  expect(site.getPaths()).toContain('/last');
});

test('a list URL that contains a token is requested only after "Fetch anyway" is clicked', async () => {
  await using site = await startTestServer({ '*': createPageResponse() });
  const tab = await getHarness().browser.newPage();
  await tab.goto(getHarness().getExtensionUrl('src/extension/ui/report/index.html?list'));
  await tab.locator('textarea').click();
  await tab.keyboard.sendCharacter(`${site.origin}/unsubscribe/\n${site.origin}/invite/${TOKEN}`);
  await expectText(tab, '2 URLs');
  await clickButton(tab, 'Check the list');
  await expectText(tab, /Finished.*Unknown 1/s);
  expect(site.getPaths()).toEqual(['/robots.txt', '/unsubscribe/']);
  await clickButton(tab, '/invite/');
  await clickButton(tab, 'Fetch anyway');
  await expectText(tab, /Finished.*Unknown 0/s);
  expect(site.getPaths()).toContain(`/invite/${TOKEN}`);
});

test('"Probe all" submits the search forms but not the login or newsletter form', async () => {
  await using site = await startTestServer({
    '/': createPageResponse(`<form action="/login"><input name="account"><button>Log in</button></form>
      <form action="/subscribe"><input name="to"><button>Notify me</button></form>
      <form action="/find"><select name="kind"><option>cups<option>plates</select></form>
      <form action="/find"><select name="size"><option>small<option>large</select></form>`),
    '/find': createPageResponse(),
  });
  const tab = await runCrawlAndOpenReport(getHarness(), site.origin);
  await setHash(tab, 'forms');
  await expectText(tab, 'could fill in 2 of 4 forms');
  await clickButton(tab, 'Probe all eligible forms');
  await expectCrawlBarText(tab, /Finished.*form submissions? made/);
  expect(site.getPaths().filter((path) => /login|subscribe/.test(path))).toEqual([]);
});

test('the popup fetches an action URL listed in the sitemap and treats equivalent percent-encodings as the same URL', async () => {
  await using site = await startTestServer({
    '/caf%C3%A9/unsubscribe': {
      headers: { 'content-type': 'text/html' },
      body: '<!doctype html><title>Leaving</title><link rel="canonical" href="/caf%c3%a9/unsubscribe"><p>How to leave.',
    },
    '/sitemap.xml': ({ origin }) => createTextResponse(`${origin}/caf%c3%a9/%75nsubscribe`),
  });
  const { popup } = await getHarness().openPopup(`${site.origin}/caf%C3%A9/unsubscribe`);
  await expectText(popup, /can index this page.*Self-referencing/s);
});
