import { expect, test } from 'vitest';
import {
  createPageResponse,
  createRedirectResponse,
  createTextResponse,
  createTypedResponse,
  type ResponseSpec,
  type RouteHandler,
  type Routes,
  startTestServer,
} from '../sites/test-server.ts';
import { DATA_RESPONSE, DATA_SHELL_RESPONSE, NO_RENDER_DEFAULTS } from './app-shell-responses.ts';
import { DEFAULT_ICON_PATTERN, type IconDriver } from './icon-driver.ts';

export interface IconBrowser extends IconDriver {
  stopBackground: () => Promise<void>;
  isBackgroundRunning: () => Promise<boolean>;
  setSiteAccess: (isGranted: boolean) => Promise<unknown>;
}

const NOINDEX_TAG = '<meta name="robots" content="noindex">';
const BODY_HTML = '<p>A page with enough words on it that nobody would take it for the shell of an app.</p>';
const createScriptedPage = (script: string, options = {}) =>
  createPageResponse(`${BODY_HTML}<script>${script}</script>`, options);
const ADD_NOINDEX_SCRIPT = `document.head.insertAdjacentHTML('beforeend', '${NOINDEX_TAG}')`;
const INDEXABLE_PATTERN = /^✓ Crawlsight: Indexable. Googlebot can index this page\.$/;
const INDEXABLE_BY_REQUEST_PATTERN = /^✓ .*can index this page\. Checked by a request without your cookies\.$/;

const serveSite = (routes: Routes = {}) =>
  startTestServer({
    '/robots.txt': createTextResponse('User-agent: *\nDisallow: /private'),
    '/noindex': createPageResponse(BODY_HTML, { head: NOINDEX_TAG }),
    '*': createPageResponse(BODY_HTML),
    ...routes,
  });
const getRequestedPaths = (site: { getPaths(): string[] }) => site.getPaths().filter((path) => path !== '/favicon.ico');

type ServedRequest = Parameters<RouteHandler>[0];
const isExtensionRequest = ({ headers }: ServedRequest) => headers['user-agent']!.includes('Crawlsight');
const getExtensionRequestPaths = (site: { requests: ServedRequest[] }) =>
  site.requests.filter(isExtensionRequest).map(({ path }) => path);

/** Defines the icon tests that apply to every browser. Each test must start with no open tab and the default bot. */
export function defineIconCases(getIconBrowser: () => IconBrowser): void {
  test('shows each verdict and its reason with one robots.txt request and no duplicate page request', async () => {
    const { setIconScope, openTab, expectIcon, readStorage } = getIconBrowser();
    await using site = await serveSite({
      '/header': createPageResponse(BODY_HTML, {
        headers: { 'X-Robots-Tag': 'noindex', 'Set-Cookie': 'id=secret; Path=/header' },
      }),
      '/gone': createPageResponse(BODY_HTML, { status: 404 }),
      '/typo': createPageResponse(BODY_HTML, { head: '<meta name="robots" content="noidnex">' }),
      '/copy': createPageResponse(BODY_HTML, { head: '<link rel="canonical" href="/">' }),
      '/moved': createRedirectResponse('/noindex'),
    });
    await setIconScope('all');
    const tab = await openTab(`${site.origin}/`);
    await expectIcon(INDEXABLE_PATTERN);
    const cases = {
      '/private': /^✕ .*Non-indexable.*line 2 of robots.txt/,
      '/header': /^✕ .*X-Robots-Tag/,
      '/gone': /^!! .*Error.*404/,
      '/typo': /^! .*can index this page\. \w/,
      '/copy': /^✕ .*asks to be indexed as/,
      '/moved': /^✕ .*a meta tag says “noindex”/,
    };
    for (const [path, expected] of Object.entries(cases)) {
      await tab.goto(site.origin + path);
      await expectIcon(expected);
    }
    expect(getRequestedPaths(site)).toEqual(['/', '/robots.txt', ...Object.keys(cases), '/noindex']);
    expect(await readStorage('local')).not.toContain('127.0.0.1');
    expect(await readStorage('session')).not.toContain('secret');
    await setIconScope('off');
    await expect.poll(() => readStorage('session')).not.toContain('"icon-');
    await tab.bringToFront();
    await expectIcon(DEFAULT_ICON_PATTERN);
  });

  test('ignores unselected sites, and shares one slow robots.txt request between tabs while keeping their verdicts separate', async () => {
    const { setIconScope, openTab, expectIcon, readStorage } = getIconBrowser();
    const robotsGate = Promise.withResolvers<void>();
    await using site = await serveSite({ '/robots.txt': () => robotsGate.promise.then(() => createTextResponse('')) });
    await using otherSite = await serveSite();
    await setIconScope('sites', [`127.0.0.1:${site.port}`]);
    await openTab(`${otherSite.origin}/`);
    const firstTab = await openTab(`${site.origin}/`);
    const secondTab = await openTab(`${site.origin}/`);
    await secondTab.goto(`${site.origin}/noindex`);
    robotsGate.resolve();
    await expectIcon(/^✕ /);
    await firstTab.bringToFront();
    await expectIcon(INDEXABLE_PATTERN);
    expect(site.getPaths().filter((path) => path === '/robots.txt')).toHaveLength(1);
    expect(getRequestedPaths(otherSite)).toEqual(['/']);
    expect(await readStorage('session')).not.toContain(otherSite.origin);
  });

  test('removes the session data of a site when the site is deselected', async () => {
    const { setIconScope, openTab, expectIcon, readStorage } = getIconBrowser();
    await using site = await serveSite();
    await using otherSite = await serveSite();
    await setIconScope('all');
    for (const { origin } of [site, otherSite]) {
      await openTab(`${origin}/`);
      await expectIcon(INDEXABLE_PATTERN);
    }
    await setIconScope('sites', [`127.0.0.1:${site.port}`]);
    await expect.poll(() => readStorage('session')).not.toContain(otherSite.origin);
    expect(await readStorage('session')).toContain(site.origin);
  });

  test('applies a tag added by JavaScript only for bots that run JavaScript, and a removed tag for all bots', async () => {
    const { setIconScope, openTab, expectIcon, writeLocalStorage } = getIconBrowser();
    await using site = await serveSite({
      '/added': createScriptedPage(ADD_NOINDEX_SCRIPT),
      '/removed': createScriptedPage(`document.querySelector('meta').remove()`, { head: NOINDEX_TAG }),
      '/unkept': createScriptedPage(`document.querySelector('meta').remove()`, {
        head: NOINDEX_TAG,
        headers: { 'Cache-Control': 'no-store' },
      }),
    });
    await setIconScope('all');
    const tab = await openTab(`${site.origin}/removed`);
    await expectIcon(/^✕ .*a meta tag/);
    // The next page has the same icon status as this one, so load a page with a different status in between.
    await tab.goto(`${site.origin}/`);
    await expectIcon(INDEXABLE_PATTERN);
    await tab.goto(`${site.origin}/unkept`);
    await expectIcon(/^✕ .*a meta tag/);
    await tab.goto(`${site.origin}/added`);
    await expectIcon(/^✕ .*a tag that a script adds/);
    await writeLocalStorage({ bot: 'gptbot' });
    await expectIcon(/^✓ .*GPTBot/);
    // Firefox caches the HTML of a no-store page in memory, in which case the extension sends no request.
    expect(getExtensionRequestPaths(site).filter((path) => path !== '/unkept')).toEqual(['/robots.txt']);
  });

  test('without rendering, an app shell is unknown if its tab loaded a disallowed URL', async () => {
    const { setIconScope, openTab, expectIcon, writeLocalStorage } = getIconBrowser();
    await using site = await serveSite({
      '/robots.txt': createTextResponse('User-agent: Googlebot\nDisallow: /api/'),
      '/': DATA_SHELL_RESPONSE,
      '/api/page': DATA_RESPONSE,
    });
    await writeLocalStorage({ defaults: NO_RENDER_DEFAULTS });
    await setIconScope('all');
    await openTab(`${site.origin}/`);
    await expectIcon(/^\? .*\/api\/page, which robots.txt disallows/);
    await writeLocalStorage({ bot: 'bingbot' });
    await expectIcon(/^! .*Bingbot can index/);
  });

  test('fetches the page after pushState and for an already open tab, unless robots.txt disallows it', async () => {
    const { setIconScope, openTab, expectIcon } = getIconBrowser();
    await using site = await serveSite({ '/route': createPageResponse(BODY_HTML, { status: 404 }) });
    await setIconScope('off');
    const tab = await openTab(`${site.origin}/`);
    await setIconScope('all');
    await tab.bringToFront();
    await expectIcon(INDEXABLE_BY_REQUEST_PATTERN);
    await tab.goto(`${site.origin}/app`);
    await expectIcon(INDEXABLE_PATTERN);
    await tab.evaluate(`history.pushState(null, '', '/route')`);
    await expectIcon(/^!! .*404.*A script brought your tab/);
    await tab.evaluate(`history.pushState(null, '', '/private')`);
    await expectIcon(/^✕ .*robots.txt/);
    expect(getExtensionRequestPaths(site)).toEqual(['/robots.txt', '/', '/route']);
  });

  test.each([
    ['pushState', `history.pushState(null, '', '/account')`, {}],
    ['a hash route', `location.hash = '/account'`, {}],
    ['pushState, with no-store', `history.pushState(null, '', '/account')`, { 'Cache-Control': 'no-store' }],
  ])(
    'does not apply a noindex left by another client-side route after %s',
    async (_name, navigationScript, headers) => {
      const { setIconScope, openTab, expectIcon } = getIconBrowser();
      await using site = await serveSite({ '/': createPageResponse(BODY_HTML, { headers }) });
      await setIconScope('all');
      const tab = await openTab(`${site.origin}/`);
      await expectIcon(/^✓ /);
      await tab.evaluate(`${navigationScript}; ${ADD_NOINDEX_SCRIPT}; history.back()`);
      await expectIcon(/^\? .*your tab has a tag that the fetched HTML lacks/);
    },
  );

  test('shows a logged-in user the verdict of the cookieless response, and caches that response', async () => {
    const { setIconScope, openTab, expectIcon } = getIconBrowser();
    const requireCookie =
      (anonymousResponse: ResponseSpec): RouteHandler =>
      ({ headers }) =>
        headers.cookie ? createPageResponse(BODY_HTML) : anonymousResponse;
    await using site = await serveSite({
      '/': createPageResponse(BODY_HTML, { headers: { 'Set-Cookie': 'id=1; Path=/member' } }),
      '/member/account': requireCookie(createRedirectResponse('/login', 302)),
      '/member/wall': requireCookie(
        createPageResponse(`${BODY_HTML}<form method="post"><input type="password"></form>`),
      ),
    });
    await setIconScope('all');
    const tab = await openTab(`${site.origin}/`);
    await expectIcon(INDEXABLE_PATTERN);
    const cases = [
      ['/member/account', /^✕ .*redirects temporarily.*\/login.*signed in/],
      ['/member/wall', /^! .*asks for a password/],
      ['/member/news', INDEXABLE_BY_REQUEST_PATTERN],
      ['/member/account', /^✕ .*\/login/],
    ] as const;
    for (const [path, expected] of cases) {
      await tab.goto(site.origin + path);
      await expectIcon(expected);
    }
    expect(getExtensionRequestPaths(site)).toEqual(['/robots.txt', '/member/account', '/member/wall', '/member/news']);
    expect(site.requests.filter((request) => isExtensionRequest(request) && request.headers.cookie)).toEqual([]);

    site.routes['/member/account'] = createPageResponse(BODY_HTML);
    await tab.evaluate('location.reload()');
    await expectIcon(INDEXABLE_BY_REQUEST_PATTERN);
  });

  test('detects a header that a 304 response omits on revalidation', async () => {
    const { setIconScope, openTab, expectIcon } = getIconBrowser();
    const headers = { 'Cache-Control': 'no-cache', ETag: '"1"' };
    await using site = await serveSite({ '/static': createPageResponse(BODY_HTML, { headers }) });
    await setIconScope('all');
    const tab = await openTab(`${site.origin}/static`);
    await expectIcon(INDEXABLE_PATTERN);
    await tab.goto(`${site.origin}/private`);
    await expectIcon(/^✕ .*robots.txt/);
    site.routes['/static'] = (request) =>
      request.headers['if-none-match']
        ? { status: 304, headers }
        : createPageResponse(BODY_HTML, { headers: { 'X-Robots-Tag': 'noindex' } });
    await tab.goto(`${site.origin}/static`);
    await expectIcon(/^✕ .*X-Robots-Tag.*without your cookies/);
  });

  test('does not request an action URL, a form action, or a page that robots.txt disallows for Crawlsight', async () => {
    const { setIconScope, openTab, expectIcon } = getIconBrowser();
    await using site = await serveSite({
      '/robots.txt': createTextResponse('User-agent: Crawlsight\nDisallow: /guest/closed'),
      '/form': createPageResponse('<form method="post" action="/sent"></form>', {
        headers: { 'Set-Cookie': 'id=1; Path=/guest' },
      }),
    });
    await setIconScope('all');
    const tab = await openTab(`${site.origin}/form`);
    await tab.evaluate(() => document.forms[0].submit());
    await expectIcon(/^\? .*response to a form/);
    await tab.goto(`${site.origin}/guest/logout`);
    await expectIcon(/^\? .*action URL/);
    await tab.goto(`${site.origin}/guest/closed`);
    await expectIcon(/^\? .*robots.txt disallows Crawlsight/);
    expect(getExtensionRequestPaths(site)).toEqual(['/robots.txt']);
  });

  test('fetches a page controlled by the site’s service worker directly, without triggering another service worker fetch', async () => {
    const { setIconScope, openTab, expectIcon } = getIconBrowser();
    await using site = await serveSite({
      '/sw.js': createTypedResponse(
        'text/javascript',
        'onfetch = (event) => event.respondWith(fetch(event.request.url))',
      ),
    });
    await setIconScope('all');
    const tab = await openTab(`${site.origin}/`);
    await expectIcon(INDEXABLE_PATTERN);
    await tab.evaluate(
      `navigator.serviceWorker.register('/sw.js').then(() => navigator.serviceWorker.ready).then(() => {})`,
    );
    await tab.goto(`${site.origin}/next`);
    await expectIcon(INDEXABLE_BY_REQUEST_PATTERN);
    expect(site.requests.filter(({ path }) => path === '/next').map(isExtensionRequest)).toEqual([false, true]);
  });

  test('retains the status of a page after a 204 response, and shows the correct status after back navigation', async () => {
    const { setIconScope, openTab, expectIcon, writeLocalStorage } = getIconBrowser();
    const responseGate = Promise.withResolvers<void>();
    await using site = await serveSite({
      '/nothing': () => responseGate.promise.then(() => ({ status: 204, headers: { 'X-Robots-Tag': 'noindex' } })),
    });
    await setIconScope('all');
    const tab = await openTab(`${site.origin}/`);
    await expectIcon(INDEXABLE_PATTERN);
    await tab.evaluate(`location.href = '/nothing'`);
    await expect.poll(site.getPaths).toContain('/nothing');
    // The bot changes while the navigation is pending. No tab event reports the end of that navigation.
    await writeLocalStorage({ bot: 'bingbot' });
    await expectIcon(/^(?!.*Googlebot)/);
    responseGate.resolve();
    await expectIcon(/^✓ .*Bingbot/);
    await tab.goto(`${site.origin}/noindex`);
    await expectIcon(/^✕ /);
    await tab.evaluate('history.back()');
    await expectIcon(/^✓ /);
  });

  test('a page load starts the background and reuses the cached robots.txt when enabled, and does not start it when disabled', async () => {
    const { setIconScope, openTab, expectIcon, stopBackground, isBackgroundRunning } = getIconBrowser();
    await using site = await serveSite();
    await setIconScope('off');
    await stopBackground();
    await setIconScope('all');
    const tab = await openTab(`${site.origin}/`);
    await expectIcon(INDEXABLE_PATTERN);
    for (const path of ['/noindex', '/noindex?again']) {
      await stopBackground();
      await tab.goto(site.origin + path);
      await expectIcon(/^✕ .*a meta tag/);
    }
    await setIconScope('off');
    await stopBackground();
    for (const path of ['/a', '/b']) await openTab(site.origin + path);
    expect(await isBackgroundRunning()).toBe(false);
    expect(getRequestedPaths(site)).toEqual(['/', '/robots.txt', '/noindex', '/noindex?again', '/a', '/b']);
  });

  test('sends no request while host permission is denied, and works once it is granted', async () => {
    const { setIconScope, openTab, expectIcon, setSiteAccess } = getIconBrowser();
    await using site = await serveSite();
    await setSiteAccess(false);
    await setIconScope('all');
    const tab = await openTab(`${site.origin}/`);
    await expectIcon(/^\? .*Permission for sites is denied/);
    expect(getRequestedPaths(site)).toEqual(['/']);
    await setSiteAccess(true);
    await expectIcon(INDEXABLE_BY_REQUEST_PATTERN);
    await tab.goto(`${site.origin}/noindex`);
    await expectIcon(/^✕ /);
  });
}
