import { expect, test } from 'vitest';
import {
  createPageResponse,
  createRedirectResponse,
  createTextResponse,
  createTypedResponse,
  type ResponseSpec,
  type RouteHandler,
  startTestServer,
} from '../sites/test-server.ts';
import { waitForVerdict } from './harness.ts';
import { clickButton, expectText, getInnerText, useExtension } from './popup-driver.ts';

const getHarness = useExtension();

const NOINDEX_TAG = '<meta name="robots" content="noindex">';
const BODY_HTML = `<p>${'Enough words to be a page of its own. '.repeat(20)}</p>`;
const buildHeadInsertionScript = (markup: string) => `document.head.insertAdjacentHTML('beforeend', '${markup}');`;
const createScriptedPage = (script: string, options = {}) =>
  createPageResponse(`${BODY_HTML}<script>${script}</script>`, options);

/**
 * Creates a handler that sets a session cookie on `?sign-in`, then returns `userResponse` to requests with a cookie and
 * `crawlerResponse` to all others.
 */
const createSessionHandler =
  (userResponse: ResponseSpec, crawlerResponse: ResponseSpec): RouteHandler =>
  ({ path, headers }) => {
    if (path.endsWith('?sign-in')) return { status: 302, headers: { Location: '/', 'Set-Cookie': 'session=1' } };
    return headers.cookie ? userResponse : crawlerResponse;
  };

async function checkUrlInPopup(url: string) {
  const { popup } = await getHarness().openPopup(url);
  return { popup, reason: (await waitForVerdict(popup)).reason };
}

test.each([
  ['a script adds a noindex', createScriptedPage(buildHeadInsertionScript(NOINDEX_TAG)), 'noindex'],
  [
    'a script removes the noindex',
    createScriptedPage('document.querySelector("meta").remove()', { head: NOINDEX_TAG }),
    'noindex',
  ],
  [
    'the tab’s HTML is not in the cache',
    createScriptedPage(buildHeadInsertionScript(NOINDEX_TAG), { headers: { 'Cache-Control': 'no-store' } }),
    'noindex',
  ],
  [
    'the tab got here by script',
    createScriptedPage(`history.pushState(null, '', '/next');${buildHeadInsertionScript(NOINDEX_TAG)}`),
    'noindex',
  ],
  [
    'the fragment changed, as for a hash route',
    createScriptedPage(`history.pushState(null, '', '#part');${buildHeadInsertionScript(NOINDEX_TAG)}`),
    'noindex',
  ],
  [
    'a script puts a div in the head before a canonical',
    createScriptedPage(buildHeadInsertionScript('<div>Hi</div><link rel="canonical" href="/other">')),
    'canonicalised',
  ],
  [
    'a noindex stands only in a script’s text',
    createScriptedPage(
      `document.head.append(Object.assign(document.createElement('script'), { type: 'text/plain', text: '<\\/script>${NOINDEX_TAG}' }))`,
    ),
    'indexable',
  ],
])('reports the expected reason when %s', async (_, response, expected) => {
  await using site = await startTestServer({ '/': response, '/next': response });
  const { popup, reason } = await checkUrlInPopup(`${site.origin}/`);
  expect(reason).toBe(expected);
  expect(await getInnerText(popup)).not.toContain('was not read');
});

test('ignores a noindex that is served only to the logged-in user', async () => {
  await using site = await startTestServer({
    '/': createSessionHandler(createPageResponse(BODY_HTML, { head: NOINDEX_TAG }), createPageResponse(BODY_HTML)),
  });
  const { popup, reason } = await checkUrlInPopup(`http://members.test:${site.port}/?sign-in`);
  expect(reason).toBe('indexable');
  await expectText(popup, /signed in.*noindex/);
});

test('shows the redirect chain that a crawler receives on a page where the user is logged in', async () => {
  await using site = await startTestServer({
    '/': createSessionHandler(createPageResponse(BODY_HTML), createRedirectResponse('/welcome', 302)),
    '/welcome': createPageResponse(BODY_HTML),
  });
  const { popup, reason } = await checkUrlInPopup(`http://account.test:${site.port}/?sign-in`);
  expect(reason).toBe('redirect');
  await expectText(popup, /without cookies too.*signed in.*1 hop.*302.*\/welcome.*200/s);
});

test('warns when a crawler receives a login form at the same URL', async () => {
  await using site = await startTestServer({
    '/': createSessionHandler(
      createPageResponse(BODY_HTML),
      createPageResponse('<form><input type="password"></form>'),
    ),
  });
  const { popup } = await checkUrlInPopup(`http://wall.test:${site.port}/?sign-in`);
  await expectText(popup, /signed in.*asks for a password/);
});

test('warns when a client-side route returns 404 from the server', async () => {
  await using site = await startTestServer({ '/': createScriptedPage(`history.pushState(null, '', '/route')`) });
  const { popup } = await checkUrlInPopup(`${site.origin}/`);
  await expectText(popup, /A script brought your tab.*gets 404/);
});

test('checks the target of a canonical added by JavaScript', async () => {
  await using site = await startTestServer({
    '/': createScriptedPage(buildHeadInsertionScript('<link rel="canonical" href="/gone">')),
  });
  const { popup } = await checkUrlInPopup(`${site.origin}/`);
  await expectText(popup, /Canonical.*\/gone.*404/s);
});

test('waits for the deferred scripts of a page that is still loading', async () => {
  const { promise: responseGate, resolve: releaseResponse } = Promise.withResolvers();
  await using site = await startTestServer({
    '/': createPageResponse(BODY_HTML, { head: '<script defer src="/late.js"></script>' }),
    '/late.js': () =>
      responseGate.then(() => createTypedResponse('text/javascript', buildHeadInsertionScript(NOINDEX_TAG))),
  });
  const tab = await getHarness().browser.newPage();
  const navigation = tab.goto(`${site.origin}/`);
  await expect.poll(site.getPaths).toContain('/late.js');
  const popup = await getHarness().clickIcon(tab);
  await expectText(popup, 'Reading the page in your tab');
  releaseResponse(null);
  await navigation;
  expect((await waitForVerdict(popup)).reason).toBe('noindex');
});

test('reports a page that never finishes loading', async () => {
  await using site = await startTestServer({
    '/': createPageResponse(BODY_HTML, { head: '<script defer src="/never.js"></script>' }),
    '/never.js': () => {},
  });
  const tab = await getHarness().browser.newPage();
  await tab.evaluate((url) => void (location.href = url), `${site.origin}/`);
  await expect.poll(site.getPaths).toContain('/never.js');
  await expectText(await getHarness().clickIcon(tab), /tab was not read.*still loading/);
});

test('evaluates a form in a shadow root and labels it as present only in the rendered DOM', async () => {
  const form = '<form action="/find"><input name="q"><input name="childNodes"><input name="attributes"></form>';
  await using site = await startTestServer({
    '/robots.txt': createTextResponse(''),
    '/': createScriptedPage(
      `document.body.appendChild(document.createElement('div')).attachShadow({ mode: 'open' }).innerHTML = '${form}'`,
    ),
  });
  const { popup } = await checkUrlInPopup(`${site.origin}/`);
  await clickButton(popup, 'Forms');
  await expectText(popup, /GET \/find.*Only in your tab.*Eligible/s);
});

test('the tab snapshot contains no user input', async () => {
  const mirrorValueAttribute = `oninput="this.setAttribute('value', this.value); this.textContent = this.value"`;
  await using site = await startTestServer({
    '/': createPageResponse(
      `<form><input name="a" ${mirrorValueAttribute}><textarea name="b" ${mirrorValueAttribute}></textarea></form><h1 contenteditable>Title</h1>`,
    ),
  });
  const tab = await getHarness().browser.newPage();
  await tab.goto(`${site.origin}/`);
  for (const field of ['input', 'textarea', 'h1']) await tab.type(field, 'hunter2');
  const popup = await getHarness().clickIcon(tab);
  await waitForVerdict(popup);
  const response = await popup.evaluate(async () => {
    const [{ id }] = await chrome.tabs.query({ active: true, currentWindow: true });
    return chrome.tabs.sendMessage(id, { name: 'read-page', argument: null });
  });
  expect(response.value.renderedDom.record.forms[0].fields).toHaveLength(2);
  expect(JSON.stringify(response)).not.toContain('hunter2');
});

test('does not trigger another page request by the site’s service worker', async () => {
  await using site = await startTestServer({
    '/': createScriptedPage(`document.cookie = 'session=1';${buildHeadInsertionScript(NOINDEX_TAG)}`),
    '/sw.js': createTypedResponse(
      'text/javascript',
      `addEventListener('activate', (event) => event.waitUntil(clients.claim()));
      addEventListener('fetch', (event) => event.respondWith(fetch(event.request.url)));`,
    ),
  });
  const tab = await getHarness().browser.newPage();
  await tab.goto(`${site.origin}/`);
  await tab.evaluate(`navigator.serviceWorker.register('/sw.js').then(() => {})`);
  await tab.waitForFunction('navigator.serviceWorker.controller');
  expect((await waitForVerdict(await getHarness().clickIcon(tab))).reason).toBe('noindex');
  expect(site.requests.filter(({ path, headers }) => path === '/' && headers.cookie)).toEqual([]);
  await tab.browserContext().deleteMatchingCookies({ name: 'session' });
});
