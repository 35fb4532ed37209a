import type { Page } from 'puppeteer-core';
import { expect, test } from 'vitest';
import { startDemoSite } from '../sites/demo/demo-site.ts';
import {
  createPageResponse,
  createTextResponse,
  type PageResponseOptions,
  renderLinks,
  type Routes,
  startTestServer,
} from '../sites/test-server.ts';
import { waitForVerdict } from './harness.ts';
import {
  clickButton,
  expectAccessible,
  expectCopiedText,
  expectText,
  getInnerText,
  useExtension,
} from './popup-driver.ts';

const getHarness = useExtension();

const NOINDEX_TAG = '<meta name="robots" content="noindex">';
const ADD_NOINDEX_SCRIPT = `document.head.insertAdjacentHTML('beforeend', '${NOINDEX_TAG}');`;
const SET_TITLE_SCRIPT = `document.title = 'New';`;
const BODY_HTML = `<p>${'Enough words to be a page of its own. '.repeat(20)}</p>`;
const createScriptedPage = (script: string, body = '', options: PageResponseOptions = {}) =>
  createPageResponse(`${BODY_HTML}${body}<script>${script}</script>`, options);

/** Expands the JavaScript disclosure in `popup` and returns the rows of each table, keyed by its `data-cause`. */
async function readDifferenceTables(popup: Page) {
  await popup.waitForSelector('.rendering summary');
  await clickButton(popup, 'JavaScript');
  await popup.waitForSelector('.rendering table');
  const tables = await popup.$$eval('[data-cause]', (tables) =>
    tables.map((table) => [
      table.dataset.cause,
      [...table.querySelectorAll('tbody tr')].map(({ cells }) =>
        [...cells].map((cell) => cell.textContent).join(' | '),
      ),
    ]),
  );
  return Object.fromEntries(tables);
}

const openPopupForUrl = async (url: string) => (await getHarness().openPopup(url)).popup;

test('shows JavaScript changes accessibly and copies them without an additional request', async () => {
  const script = `${ADD_NOINDEX_SCRIPT} document.title = '<b>New</b>';
    document.querySelector('link').href = '/b';
    document.querySelector('nav').innerHTML = '${renderLinks('/new')} ${renderLinks('/kept')}${BODY_HTML}';`;
  const options = { head: '<link rel="canonical" href="/">' };
  await using site = await startTestServer({
    '/': createScriptedPage(script, `<nav>${renderLinks('/old', '/kept')}</nav>`, options),
  });
  const popup = await openPopupForUrl(`${site.origin}/`);
  expect(await readDifferenceTables(popup)).toEqual({
    script: [
      'Robots directives | None | noindex',
      'Canonical | / | /b',
      'Title | “A page” | “<b>New</b>”',
      'Links | 2 links | 2 links',
      expect.stringMatching(/^Text \| 7\d\d characters \| 1,5\d\d characters$/),
    ],
  });
  await clickButton(popup, 'Links added');
  await clickButton(popup, 'Links removed');
  await expectText(popup, /added.*\/new.*removed.*\/old.*noindex counts.*AI crawlers.*49% of the text/s, '.rendering');
  await expectAccessible(popup);

  await expectCopiedText(popup, /Changed by JavaScript.*Robots directives: None → noindex.*\/new/s);
  // One request each for the tab, the check and the isolated frame.
  expect(site.getPaths().filter((path) => path === '/')).toHaveLength(3);
});

test('explains that removing a noindex with JavaScript has no effect', async () => {
  await using site = await startTestServer({
    '/': createScriptedPage('document.querySelector("meta").remove()', '', { head: NOINDEX_TAG }),
  });
  const popup = await openPopupForUrl(`${site.origin}/`);
  expect(await readDifferenceTables(popup)).toEqual({ script: ['Robots directives | noindex | None'] });
  await expectText(popup, 'does not help', '.rendering');
});

test('attributes the differences on a logged-in page to the server, not to JavaScript', async () => {
  const routes: Routes = {
    '/sign-in': { status: 302, headers: { Location: '/', 'Set-Cookie': 'session=1' } },
    '/': ({ headers }) =>
      headers.cookie
        ? createPageResponse(BODY_HTML + renderLinks('/account'), { head: NOINDEX_TAG })
        : createPageResponse(BODY_HTML),
  };
  await using site = await startTestServer(routes);
  const popup = await openPopupForUrl(`http://members.test:${site.port}/sign-in`);
  expect(await readDifferenceTables(popup)).toEqual({
    server: ['Robots directives | None | noindex', 'Links | 0 links | 1 link'],
  });
  await expectText(popup, /signed in.*No script did this/, '.rendering');
});

test.each([
  ['uncached', createScriptedPage(SET_TITLE_SCRIPT, '', { headers: { 'Cache-Control': 'no-store' } }), 'View Source'],
  ['navigated', createScriptedPage(`history.pushState(null, '', '/next');${SET_TITLE_SCRIPT}`), 'in a new tab'],
])('shows an unknown cause when %s, until the user requests a render', async (cause, response, expectedAdvice) => {
  await using site = await startTestServer({ '/': response, '/next': response });
  const popup = await openPopupForUrl(`${site.origin}/`);
  expect(await readDifferenceTables(popup)).toEqual({ [cause]: ['Title | “A page” | “New”'] });
  await expectText(popup, new RegExp(`Cause unknown.*To confirm.*${expectedAdvice}`, 's'), '.rendering');
  await clickButton(popup, 'Render in isolation');
  await expectText(popup, 'Rendered in isolation. Changed by JavaScript: title', '.rendering');
});

test('traverses nested shadow roots and includes only rendered slot content', async () => {
  const shadowHtml = `<slot name="a">${renderLinks('/fallback')}</slot><slot name="b">${renderLinks('/unfilled')}</slot><span></span>`;
  const script = `const root = document.querySelector('div').attachShadow({ mode: 'open' });
    root.innerHTML = '${shadowHtml}';
    root.querySelector('span').attachShadow({ mode: 'open' }).innerHTML = '${renderLinks('/nested')}';`;
  await using site = await startTestServer({
    '/': createScriptedPage(script, `<div><a slot="a" href="/slotted">A</a>${renderLinks('/unslotted')}</div>`),
  });
  const popup = await openPopupForUrl(`${site.origin}/`);
  await readDifferenceTables(popup);
  await clickButton(popup, 'Links added');
  await clickButton(popup, 'Links removed');
  await expectText(
    popup,
    /added\s+2 links\s+\/unfilled\s+\/nested\s+Links removed\s+1 link\s+\/unslotted/,
    '.rendering',
  );
});

const content = BODY_HTML + renderLinks('/inside');
const createDeclarativeShadowHtml = (mode: string) =>
  `<div><template shadowrootmode="${mode}">${content}<slot name="a">${BODY_HTML}</slot></template><b slot="a">A</b>${renderLinks('/unslotted')}</div>`;

test.each([
  ['nothing special', ''],
  ['an open declarative shadow root', createDeclarativeShadowHtml('open')],
  ['a closed declarative shadow root', createDeclarativeShadowHtml('closed')],
  ['editable text', `<div contenteditable>${content}</div>`],
  ['content for browsers without scripts', `<noscript>${content}<img src="/pixel"></noscript>`],
])('shows a one-line no-change message for a page with %s', async (_, body) => {
  const headers = { 'Content-Security-Policy': "require-trusted-types-for 'script'" };
  await using site = await startTestServer({
    '/robots.txt': createTextResponse(''),
    '/': createPageResponse(BODY_HTML + body, { headers }),
  });
  const popup = await openPopupForUrl(`${site.origin}/`);
  await expectText(popup, /^JavaScript\s+No signal differs[^\n]*$/, '.rendering');
  expect(site.getPaths()).not.toContain('/pixel');
});

test('shows the content that AI crawlers miss in the app shell of the demo site', async () => {
  await using demo = await startDemoSite();
  const popup = await openPopupForUrl(`${demo.origin}/blend`);
  expect(Object.keys(await readDifferenceTables(popup))).toEqual(['script']);
  expect(await getInnerText(popup, '.rendering')).toContain('miss 100% of the text and 1 link');
  expect((await waitForVerdict(popup)).reason).toBe('indexable');
});
