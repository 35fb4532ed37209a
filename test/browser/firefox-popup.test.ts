import { expect, test } from 'vitest';
import { startDemoSite } from '../sites/demo/demo-site.ts';
import {
  createPageResponse,
  createRedirectResponse,
  createTextResponse,
  startTestServer,
} from '../sites/test-server.ts';
import { clickFirefoxPopupControl, useFirefox, waitForFirefoxVerdict } from './firefox-driver.ts';
import { waitUntilTruthy } from './firefox-harness.ts';
import { expectText } from './popup-driver.ts';

const getFirefox = useFirefox();
const INDEXABLE_VERDICT = { reason: 'indexable', crawl: 'yes', index: 'yes', follow: 'yes' };

test('checks a plain HTTP site by hostname, with the Crawlsight user agent and without the cookie of the tab', async () => {
  await using site = await startTestServer({
    '/': createPageResponse('<p>Tea.</p>', { headers: { 'Set-Cookie': 'visitor=1' } }),
  });
  const { popup } = await getFirefox().openPopup(`http://a.test:${site.port}/`);
  expect(await waitForFirefoxVerdict(popup)).toEqual(INDEXABLE_VERDICT);
  const extensionRequests = site.requests.filter(({ headers }) => headers['user-agent']!.includes('Crawlsight'));
  expect(extensionRequests.map(({ path }) => path)).toEqual(expect.arrayContaining(['/robots.txt', '/']));
  expect(extensionRequests.filter(({ headers }) => headers.cookie)).toEqual([]);
  expect(site.requests.filter((request) => request.path === '/' && !extensionRequests.includes(request))).toHaveLength(
    1,
  );
});

test('shows a redirect that is returned only to clients without cookies', async () => {
  await using site = await startTestServer({
    '/': ({ headers }) =>
      headers['user-agent']!.includes('Crawlsight') ? createRedirectResponse('/welcome', 302) : createPageResponse(),
    '/welcome': createPageResponse(),
  });
  const { popup } = await getFirefox().openPopup(site.origin);
  expect(await waitForFirefoxVerdict(popup)).toMatchObject({ reason: 'redirect', index: 'no' });
  await expectText(popup, 'redirects temporarily and leads Googlebot to /welcome');
});

test('quotes a noindex header', async () => {
  await using site = await startTestServer({
    '/': createPageResponse(undefined, { headers: { 'X-Robots-Tag': 'noindex' } }),
  });
  const { popup } = await getFirefox().openPopup(site.origin);
  expect(await waitForFirefoxVerdict(popup)).toEqual({ ...INDEXABLE_VERDICT, reason: 'noindex', index: 'no' });
  await expectText(popup, 'X-Robots-Tag: noindex');
});

test('applies a noindex added by JavaScript', async () => {
  const script = `<script>
    document.head.append(Object.assign(document.createElement('meta'), { name: 'robots', content: 'noindex' }));
  </script>`;
  await using site = await startTestServer({ '/': createPageResponse(`<p>Tea.</p>${script}`) });
  const { popup } = await getFirefox().openPopup(site.origin);
  expect(await waitForFirefoxVerdict(popup)).toMatchObject({ reason: 'noindex', index: 'no' });
  await expectText(popup, 'script');
});

test('quotes the robots.txt line that blocks a page', async () => {
  await using site = await startTestServer({
    '/robots.txt': createTextResponse('User-agent: *\nDisallow: /private'),
    '/private': createPageResponse(),
  });
  const { popup } = await getFirefox().openPopup(`${site.origin}/private`);
  expect(await waitForFirefoxVerdict(popup)).toMatchObject({ reason: 'robots-blocked', crawl: 'no' });
  await expectText(popup, 'Disallow: /private');
});

test('reports no response while the tab shows the Firefox error page', async () => {
  await using site = await startTestServer({ '*': (_, response) => void response.destroy() });
  const { popup } = await getFirefox().openPopup(site.origin);
  expect(await waitForFirefoxVerdict(popup)).toMatchObject({ reason: 'no-response', index: 'unknown' });
});

test('sends no request while host permission is denied, and checks the page once it is granted', async () => {
  await using site = await startTestServer({ '/': createPageResponse() });
  await getFirefox().setSiteAccess(false);
  try {
    const { tab, popup } = await getFirefox().openPopup(site.origin);
    await expectText(popup, 'Crawlsight has no access to this site');
    expect(site.getPaths()).not.toContain('/robots.txt');

    await clickFirefoxPopupControl(popup, 'Allow access to sites');
    const allowButtonExpression = `document.querySelector('#addon-webext-permissions-notification')?.button`;
    await waitUntilTruthy(() =>
      getFirefox().evaluateInChromeScope(`PopupNotifications.isPanelOpen && Boolean(${allowButtonExpression})`),
    );
    await getFirefox().evaluateInChromeScope(`${allowButtonExpression}.click()`);
    await waitUntilTruthy(() =>
      getFirefox().extensionPage.evaluate(`browser.permissions.contains({ origins: ['http://*/*'] })`),
    );
    expect(await waitForFirefoxVerdict(await getFirefox().clickIcon(tab))).toEqual(INDEXABLE_VERDICT);
  } finally {
    await getFirefox().setSiteAccess(true);
  }
});

test('explains why the scope of a directive is unknown when header values are joined', async () => {
  await using site = await startTestServer({
    '/': createPageResponse(undefined, { headers: { 'X-Robots-Tag': ['bingbot: nofollow', 'noindex'] } }),
  });
  const { popup } = await getFirefox().openPopup(site.origin);
  expect(await waitForFirefoxVerdict(popup)).toEqual({ ...INDEXABLE_VERDICT, reason: 'noindex', index: 'unknown' });
  await expectText(popup, /joins repeated header lines.*command line.*bingbot: nofollow, noindex/s);
  await expectText(popup, /All bots\s+The effect is unknown for \d+ of/);
});

test('has no horizontal overflow when the vertical scrollbar is visible', async () => {
  await using site = await startDemoSite();
  const { popup } = await getFirefox().openPopup(site.origin);
  await clickFirefoxPopupControl(popup, 'All bots');
  const measurePopup = () => {
    const { scrollWidth, clientWidth, scrollHeight, clientHeight } = document.documentElement;
    return {
      width: window.innerWidth,
      hasVerticalScrollbar: scrollHeight > clientHeight,
      horizontalOverflow: scrollWidth - clientWidth,
    };
  };
  await expect
    .poll(() => popup.evaluate(measurePopup))
    .toEqual({ width: 420, hasVerticalScrollbar: true, horizontalOverflow: 0 });
});
