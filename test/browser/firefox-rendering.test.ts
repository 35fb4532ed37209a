import { expect, test } from 'vitest';
import {
  createPageResponse,
  createTextResponse,
  type PageResponseOptions,
  renderLinks,
  startTestServer,
} from '../sites/test-server.ts';
import { DATA_RESPONSE, DATA_SHELL_RESPONSE } from './app-shell-responses.ts';
import { clickFirefoxPopupControl, useFirefox } from './firefox-driver.ts';
import { waitUntilTruthy } from './firefox-harness.ts';
import { expectText } from './popup-driver.ts';

const getFirefox = useFirefox();

const NOINDEX_TAG = '<meta name="robots" content="noindex">';
const ADD_NOINDEX_SCRIPT = `document.head.insertAdjacentHTML('beforeend', '${NOINDEX_TAG}');`;
const BODY_HTML = `<p>${'Enough words to be a page of its own. '.repeat(20)}</p>`;
const createScriptedPage = (script: string, options?: PageResponseOptions) =>
  createPageResponse(`${BODY_HTML}<div></div><script>${script}</script>`, options);

const readRows = () =>
  [...document.querySelectorAll<HTMLTableRowElement>('[data-cause] tbody tr')].map((row) =>
    [row.closest<HTMLElement>('[data-cause]')!.dataset.cause, ...[...row.cells].map((cell) => cell.textContent)].join(
      ' | ',
    ),
  );

test.each([
  ['a script’s tag', createScriptedPage(ADD_NOINDEX_SCRIPT), ['script | Robots directives | None | noindex']],
  [
    'a page whose CSP keeps a content script from the cache',
    createScriptedPage(ADD_NOINDEX_SCRIPT, {
      headers: { 'Content-Security-Policy': "default-src 'none'; script-src 'unsafe-inline'" },
    }),
    ['uncached | Robots directives | None | noindex'],
  ],
  [
    'a link in a shadow root',
    createScriptedPage(`document.querySelector('div').attachShadow({ mode: 'open' }).innerHTML = '<a href="/a"></a>';`),
    ['script | Links | 0 links | 1 link'],
  ],
  [
    'a page that only the user is served',
    ({ headers }) =>
      createPageResponse(BODY_HTML, { head: headers['user-agent'].includes('Crawlsight') ? '' : NOINDEX_TAG }),
    ['server | Robots directives | None | noindex'],
  ],
  [
    'a page that is not cached',
    createScriptedPage(ADD_NOINDEX_SCRIPT, { headers: { 'Cache-Control': 'no-store' } }),
    ['uncached | Robots directives | None | noindex'],
  ],
  [
    'a page reached by script',
    createScriptedPage(`history.pushState(null, '', '/next');${ADD_NOINDEX_SCRIPT}`),
    ['navigated | Robots directives | None | noindex'],
  ],
])('compares the raw HTML with the rendered DOM: %s', async (_name, response, expectedRows) => {
  await using site = await startTestServer({ '/': response, '/next': response });
  const { popup } = await getFirefox().openPopup(site.origin);
  await clickFirefoxPopupControl(popup, 'JavaScript');
  await waitUntilTruthy(async () => (await popup.evaluate(readRows)).length > 0);
  expect(await popup.evaluate(readRows)).toEqual(expectedRows);
});

test('an app shell is unknown if its tab loaded a disallowed URL', async () => {
  await using site = await startTestServer({
    '/robots.txt': createTextResponse('User-agent: *\nDisallow: /api/'),
    '/': DATA_SHELL_RESPONSE,
    '/api/page': DATA_RESPONSE,
  });
  const { popup } = await getFirefox().openPopup(site.origin);
  await expectText(popup, /unknown.*\/api\/page, which robots.txt disallows.*cannot render pages in isolation/s);
});

test('does not report noscript content or a declarative shadow root as a JavaScript change', async () => {
  const content = BODY_HTML + renderLinks('/inside');
  await using site = await startTestServer({
    '/': createPageResponse(`${BODY_HTML}<noscript>${content}<img src="/pixel"></noscript>
      <div><template shadowrootmode="open">${content}</template>${renderLinks('/unslotted')}</div>`),
  });
  const { popup } = await getFirefox().openPopup(site.origin);
  await expectText(popup, /JavaScript\s+No signal differs/);
  expect(site.getPaths()).not.toContain('/pixel');
});
