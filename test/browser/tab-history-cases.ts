import type { Page } from 'puppeteer-core';
import { expect, test } from 'vitest';
import { createPageResponse, createRedirectResponse, startTestServer } from '../sites/test-server.ts';

/** A browser-independent interface to the popup in Chromium or Firefox. */
export interface PopupDriver {
  getReason: () => Promise<string | undefined>;
  expectText: (expected: string | RegExp, selector?: string) => Promise<unknown>;
  clickButton: (name: string) => Promise<void>;
}

export interface PopupBrowser {
  canRender: boolean;
  openTab: (url: string) => Promise<Page>;
  stopBackground: () => Promise<void>;
  readLocalStorage: () => Promise<string>;
  clickIcon: (tab: Page) => Promise<PopupDriver>;
}

const BODY_HTML = `<p>${'Enough words to be a page of its own. '.repeat(20)}</p>`;
const NOINDEX_TAG = '<meta name="robots" content="noindex">';
const buildHeadInsertionScript = (markup: string) => `document.head.insertAdjacentHTML('beforeend', '${markup}');`;
const createRefreshPage = (content: string) =>
  createPageResponse(BODY_HTML, { head: `<meta http-equiv="refresh" content="${content}">` });
const waitForPath = (tab: Page, path: string) =>
  expect
    .poll(() => tab.evaluate(`document.readyState === 'complete' && location.pathname`).catch(() => null))
    .toBe(path);
const GO_BACK_SCRIPT = `await new Promise((resolve) => { addEventListener('popstate', resolve); history.back(); })`;

/** Defines the tests in which the verdict depends on the navigation history of the tab. */
export function defineTabHistoryCases(getBrowser: () => PopupBrowser): void {
  test.each([
    ['pushState and Back', `history.pushState(null, '', '/account')`, NOINDEX_TAG, GO_BACK_SCRIPT],
    ['pushState twice', `history.pushState(null, '', '/account')`, NOINDEX_TAG, `history.pushState(null, '', '/')`],
    [
      'replaceState twice',
      `history.replaceState(null, '', '/account')`,
      NOINDEX_TAG,
      `history.replaceState(null, '', '/')`,
    ],
    ['a hash route and Back', `location.hash = '/account'`, NOINDEX_TAG, GO_BACK_SCRIPT],
    ['a hash route that is still open', `location.hash = '/account'`, NOINDEX_TAG, ''],
    [
      'pushState with a canonical',
      `history.pushState(null, '', '/b')`,
      '<link rel="canonical" href="/b">',
      GO_BACK_SCRIPT,
    ],
  ])(
    'a tag from another client-side route yields needs-rendering after %s',
    async (_name, navigationScript, tag, returnScript) => {
      await using site = await startTestServer({ '/': createPageResponse(BODY_HTML) });
      const tab = await getBrowser().openTab(`${site.origin}/`);
      await tab.click('p');
      await tab.evaluate(`(async () => { ${navigationScript}; ${buildHeadInsertionScript(tag)} ${returnScript} })()`);
      const popup = await getBrowser().clickIcon(tab);
      expect(await popup.getReason()).toBe('needs-rendering');
      await popup.expectText('in a new tab', '.verdict');
    },
  );

  test('a tag from a directly loaded hash route does not count, and is unknown without a render', async () => {
    await using site = await startTestServer({
      '/': createPageResponse(
        `${BODY_HTML}<script>if (location.hash) ${buildHeadInsertionScript(NOINDEX_TAG)}</script>`,
      ),
    });
    const popup = await getBrowser().clickIcon(await getBrowser().openTab(`${site.origin}/#/account`));
    expect(await popup.getReason()).toBe(getBrowser().canRender ? 'indexable' : 'needs-rendering');
  });

  test('a page remains indexable after a client-side route that added no tag', async () => {
    await using site = await startTestServer({ '/': createPageResponse(BODY_HTML) });
    const tab = await getBrowser().openTab(`${site.origin}/`);
    await tab.evaluate(`(async () => { history.pushState(null, '', '/about'); ${GO_BACK_SCRIPT} })()`);
    expect(await (await getBrowser().clickIcon(tab)).getReason()).toBe('indexable');
  });

  test('a noindex added by JavaScript still applies when a router replaces the history entry at startup', async () => {
    const script = `history.replaceState({}, '', '#/'); ${buildHeadInsertionScript(NOINDEX_TAG)}`;
    await using site = await startTestServer({ '/': createPageResponse(`${BODY_HTML}<script>${script}</script>`) });
    const popup = await getBrowser().clickIcon(await getBrowser().openTab(`${site.origin}/`));
    expect(await popup.getReason()).toBe('noindex');
  });

  test('shows the HTTP redirects of a typed URL, even if the background was stopped, and checks the original URL', async () => {
    await using site = await startTestServer({
      '/old': createRedirectResponse('/interim'),
      '/interim': createRedirectResponse('/new', 302),
      '/new': createPageResponse(BODY_HTML),
    });
    const tab = await getBrowser().openTab(`${site.origin}/new`);
    await getBrowser().stopBackground();
    await tab.goto(`${site.origin}/old`);
    const popup = await getBrowser().clickIcon(tab);
    expect(await popup.getReason()).toBe('indexable');
    await popup.expectText(/Your tab was redirected.*\/old\s+301.*\/interim\s+302.*\/new/s);
    expect(site.getPaths().filter((path) => path === '/old')).toHaveLength(1);

    await popup.clickButton('Check /old');
    await popup.expectText(/redirects permanently.*\/new/s, '.verdict');
    expect(await popup.getReason()).toBe('redirect');
    await popup.clickButton('Back to the tab');
    await popup.expectText('can index this page', '.verdict');
    expect(await getBrowser().readLocalStorage()).not.toContain('127.0.0.1');
  });

  test.each([
    ['a meta refresh', createRefreshPage('0; url=/new'), /\/start\s+Refresh, 0 s.*\/new/s],
    ['a delayed refresh', createRefreshPage('2; url=/new'), /\/start\s+Refresh, 2 s.*\/new/s],
    [
      'a Refresh header',
      createPageResponse(BODY_HTML, { headers: { Refresh: '0; url=/new' } }),
      /\/start\s+Refresh, 0 s.*\/new/s,
    ],
    [
      'a script',
      createPageResponse(`<script>location.replace('/new')</script>`),
      /\/start\s+Refresh or JavaScript.*\/new/s,
    ],
    [
      'a refresh between redirects',
      createRedirectResponse('/refresh'),
      /\/start\s+301.*\/refresh\s+Refresh, 0 s.*\/old\s+301.*\/new/s,
    ],
  ])('shows that the tab was redirected by %s', async (_name, response, expected) => {
    await using site = await startTestServer({
      '/start': response,
      '/refresh': createRefreshPage('0; url=/old'),
      '/old': createRedirectResponse('/new'),
      '*': createPageResponse(BODY_HTML),
    });
    const tab = await getBrowser().openTab(`${site.origin}/`);
    await tab.evaluate(`location.href = '/start'`);
    await waitForPath(tab, '/new');
    await (await getBrowser().clickIcon(tab)).expectText(expected);
  });

  test.each([
    ['a redirect', (target: string) => createRedirectResponse(target), /127\.0\.0\.1:\d+\/start\s+301/],
    [
      'a refresh',
      (target: string) => createRefreshPage(`0; url=${target}`),
      /127\.0\.0\.1:\d+\/\s+Refresh or JavaScript.*only this page’s origin/s,
    ],
  ])('shows %s from another origin', async (_name, createResponse, expected) => {
    await using target = await startTestServer({ '/new': createPageResponse(BODY_HTML) });
    await using site = await startTestServer({
      '/': createPageResponse(BODY_HTML),
      '/start': createResponse(`${target.origin}/new`),
    });
    const tab = await getBrowser().openTab(`${site.origin}/`);
    await tab.evaluate(`location.href = '/start'`);
    await waitForPath(tab, '/new');
    await (await getBrowser().clickIcon(tab)).expectText(expected);
  });
}
