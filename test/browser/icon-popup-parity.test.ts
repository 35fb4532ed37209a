import { afterAll, beforeAll, expect, test } from 'vitest';
import manifest from '../../manifest.json' with { type: 'json' };
import { startDemoSite } from '../sites/demo/demo-site.ts';
import { guideExamples } from '../sites/demo/guide.ts';
import {
  createPageResponse,
  createTextResponse,
  createTypedResponse,
  type Routes,
  startTestServer,
} from '../sites/test-server.ts';
import { type Harness, launchExtension, waitForVerdict } from './harness.ts';
import { createIconDriver, type IconDriver } from './icon-driver.ts';
import { getInnerText } from './popup-driver.ts';

const BODY_HTML = '<p>A page with enough words on it that nobody would take it for the shell of an app.</p>';
const NOINDEX_TAG = '<meta name="robots" content="noindex">';
const createPageWithHeaders = (headers: object) => createPageResponse(BODY_HTML, { headers });
const createTagInjectingPage = (tag: string) =>
  createPageResponse(`${BODY_HTML}<script>document.head.insertAdjacentHTML('beforeend', '${tag}')</script>`);

const routes: Routes = {
  '/other-bot': createPageWithHeaders({ 'X-Robots-Tag': ['bingbot: nofollow', 'noindex'] }),
  '/link-header': createPageWithHeaders({ Link: '</elsewhere>; rel="canonical"' }),
  '/late-refresh': createPageWithHeaders({ Refresh: '600; url=/elsewhere' }),
  '/script-canonical': createTagInjectingPage('<link rel="canonical" href="/elsewhere">'),
  '/noscript': createPageResponse(BODY_HTML, { head: `<noscript>${NOINDEX_TAG}</noscript>` }),
  '/noscript-unkept': createPageResponse(BODY_HTML, {
    head: `<noscript>${NOINDEX_TAG}</noscript>`,
    headers: { 'Cache-Control': 'no-store' },
  }),
  '/handler-unkept': createPageResponse(
    `${BODY_HTML}<img src="/none" onerror="document.querySelector('[name=robots]').remove()">`,
    {
      head: NOINDEX_TAG,
      headers: { 'Cache-Control': 'no-store' },
    },
  ),
  '/self-removing': createPageResponse(
    `${BODY_HTML}<script>document.querySelector('[name=robots]').remove(); document.currentScript.remove()</script>`,
    {
      head: NOINDEX_TAG,
      headers: { 'Cache-Control': 'no-store' },
    },
  ),
  '/past-the-limit': createPageResponse(`${BODY_HTML}<!--${' '.repeat(2_200_000)}-->${NOINDEX_TAG}`),
  '/empty': createPageResponse(''),
  '/notes.txt': createTextResponse(NOINDEX_TAG),
  '/data.json': createTypedResponse('application/json', '{}'),
  '/busy': createPageResponse(BODY_HTML, { status: 503 }),
  '/gone-unkept': createPageResponse(`${BODY_HTML}<script></script>`, {
    status: 404,
    headers: { 'Cache-Control': 'no-store' },
  }),
};

const demoSite = await startDemoSite();
const fixtureSite = await startTestServer({
  '/robots.txt': createTextResponse(''),
  '/elsewhere': createPageResponse(BODY_HTML),
  ...routes,
});
let harness: Harness;
let icon: IconDriver;

beforeAll(async () => {
  harness = await launchExtension();
  const extensionPage = await harness.browser.newPage();
  await extensionPage.goto(harness.getExtensionUrl(manifest.icons[16]));
  await extensionPage.evaluate(() => chrome.runtime.sendMessage({ name: 'wake', argument: null }));
  icon = createIconDriver(harness.browser, extensionPage);
  await icon.setIconScope('all');
});
afterAll(() => Promise.all([harness.close(), demoSite.close(), fixtureSite.close()]));

/**
 * Paths on which the icon and the popup cannot be compared: two respond differently to crawlers and browsers, one
 * returns 204 and loads no page, and one is an action URL, which the popup does not request.
 */
const EXCLUDED_PATHS = ['/wholesale-stock', '/opening-hours', '/stock-check', '/basket?add-to-cart=assam'];
const pageCases = [
  ...Object.keys(routes).map((path) => [path, fixtureSite.origin]),
  ...guideExamples.filter(({ path }) => !EXCLUDED_PATHS.includes(path)).map(({ path }) => [path, demoSite.origin]),
];

test.each(pageCases)('the icon and the popup show the same verdict for %s', async (path, origin) => {
  await using tab = await harness.browser.newPage();
  await tab.goto(origin + path);
  await icon.expectIcon(/^\S/);
  const initialIconText = await icon.getIconText();
  await using popup = await harness.clickIcon(tab);
  const { index } = await waitForVerdict(popup);
  const isRenderRequired = initialIconText.includes('Click to render it');
  if (isRenderRequired) {
    expect(initialIconText).not.toMatch(/^✓|Googlebot can index this page\./);
    await icon.expectIcon(/Rendered in isolation/);
  }
  const iconText = isRenderRequired ? await icon.getIconText() : initialIconText;
  const headline = (await getInnerText(popup, '.verdict')).split(/\.?\n|, and hides/)[0];
  const expectedBadge = { yes: /^[✓!]/, no: /^[✕!]/, unknown: /^[?!]/ }[index!]!;
  expect(iconText).toMatch(expectedBadge);
  expect(iconText).toContain(headline);
});
