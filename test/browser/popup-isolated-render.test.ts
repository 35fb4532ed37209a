import type { Page } from 'puppeteer-core';
import { afterEach, expect, test } from 'vitest';
import { createPageResponse, createTextResponse, type Routes, startTestServer } from '../sites/test-server.ts';
import {
  createDataShellResponse,
  DATA_RESPONSE,
  DATA_SHELL_RESPONSE,
  NO_RENDER_DEFAULTS,
} from './app-shell-responses.ts';
import { waitForVerdict } from './harness.ts';
import { checkLinkFromContextMenu } from './link-menu-driver.ts';
import {
  clickButton,
  expectAccessible,
  expectCopiedText,
  expectText,
  getInnerText,
  useExtension,
} from './popup-driver.ts';

const getHarness = useExtension();
afterEach(async () => (await getHarness().getWorker()).evaluate(() => chrome.storage.local.clear()));

const BODY_HTML = `<p>${'Enough words to be a page of its own. '.repeat(20)}</p>`;
const ADD_NOINDEX_SCRIPT = `document.head.insertAdjacentHTML('beforeend', '<meta name="robots" content="noindex">');`;
const createScriptedPage = (script: string) => createPageResponse(`${BODY_HTML}<script>${script}</script>`);
const GOOGLEBOT_API_RULE = createTextResponse('User-agent: Googlebot\nDisallow: /api/');

const serveApp = (routes: Routes = {}) =>
  startTestServer({
    '/robots.txt': createTextResponse(''),
    '/': DATA_SHELL_RESPONSE,
    '/api/page': DATA_RESPONSE,
    ...routes,
  });

const writeLocalStorage = async (items: object) =>
  (await getHarness().getWorker()).evaluate((items) => chrome.storage.local.set(items), items);

/** Opens `url` and then the popup, after the tab has inserted the content from the API. */
async function openPopupOnApp(url: string): Promise<Page> {
  const tab = await getHarness().browser.newPage();
  await tab.goto(url);
  await tab.waitForSelector('#app a');
  return getHarness().clickIcon(tab);
}

async function selectBot(popup: Page, botId: string, botName: string) {
  await popup.select('header select', botId);
  await expectText(popup, botName, '.verdict');
  return (await waitForVerdict(popup)).reason;
}

test('is busy and not positive while it renders an app shell, then shows the rendered page and stores nothing', async () => {
  const dataGate = Promise.withResolvers<void>();
  let dataRequestCount = 0;
  await using site = await serveApp({
    '/api/page': () => (++dataRequestCount === 1 ? DATA_RESPONSE : dataGate.promise.then(() => DATA_RESPONSE)),
  });
  const popup = await openPopupOnApp(`${site.origin}/`);
  await popup.waitForSelector('.verdict.tone-unknown[aria-busy=true][data-index=unknown]');
  await expectText(popup, 'Rendering the page in isolation', '.verdict');
  dataGate.resolve();
  expect((await waitForVerdict(popup)).reason).toBe('indexable');
  await expectText(popup, /Rendered in isolation\. Changed by JavaScript: links, text.*Links\s+1 followed, 0 not\n/s);
  await clickButton(popup, 'What the crawler sees');
  await expectText(popup, /after rendering.*Words that arrive.*from-api/s, '.crawler-view');

  expect(await selectBot(popup, 'gptbot', 'GPTBot')).toBe('no-content');
  await expectText(popup, /None in the HTML, 1 only in your tab/);
  expect(await selectBot(popup, 'bingbot', 'Bingbot')).toBe('indexable');
  expect(dataRequestCount).toBe(2);
  const storedData = await popup.evaluate(async () =>
    JSON.stringify([await chrome.storage.local.get(), await chrome.storage.session.get()]),
  );
  expect(storedData).not.toContain(site.origin);
});

test('names the robots.txt line that blocks the data, and renders again for a bot with other rules', async () => {
  await using site = await serveApp({ '/robots.txt': GOOGLEBOT_API_RULE });
  await writeLocalStorage({ bot: 'gptbot' });
  const popup = await openPopupOnApp(`${site.origin}/`);
  await expectText(popup, 'Changed by JavaScript', '.rendering');
  expect(await getInnerText(popup)).not.toContain('Rendered in isolation');

  expect(await selectBot(popup, 'googlebot', 'Googlebot')).toBe('no-content');
  await expectText(popup, '1 resource blocked or failed', '.rendering');
  await popup.waitForSelector('.rendering summary');
  await clickButton(popup, 'JavaScript');
  await expectText(popup, /\/api\/page\s+is blocked by robots.txt\s+Line 2: Disallow: \/api\//, '.rendering');
  await expectAccessible(popup);
  await expectCopiedText(
    popup,
    /Rendered in isolation.*\/api\/page is blocked by robots.txt \(Line 2: Disallow: \/api\/\)/s,
  );
  expect(site.getPaths().filter((path) => path === '/api/page')).toHaveLength(1);

  expect(await selectBot(popup, 'bingbot', 'Bingbot')).toBe('indexable');
  expect(await selectBot(popup, 'googlebot', 'Googlebot')).toBe('no-content');
});

test('does not render a page whose tab has the fetched signals', async () => {
  await using site = await serveApp({ '/': createScriptedPage(`fetch('/api/page')`) });
  const { popup } = await getHarness().openPopup(`${site.origin}/`);
  await expect.poll(site.getPaths).toContain('/sitemap.xml');
  await expectText(popup, /^JavaScript\s+No signal differs/, '.rendering');
  expect(site.getPaths().filter((path) => path === '/api/page')).toHaveLength(1);
});

test('does not count a noindex that another route left in the tab', async () => {
  await using site = await serveApp({ '/': createScriptedPage(''), '/next': createScriptedPage('') });
  const tab = await getHarness().browser.newPage();
  await tab.goto(`${site.origin}/`);
  await tab.evaluate(`${ADD_NOINDEX_SCRIPT} history.pushState(null, '', '/next')`);
  expect((await waitForVerdict(await getHarness().clickIcon(tab))).reason).toBe('indexable');
});

test('renders a link, and follows the redirect that its script makes', async () => {
  await using site = await serveApp({ '/old': createScriptedPage(`location.replace('/gone')`) });
  const { popup } = await checkLinkFromContextMenu(getHarness(), `${site.origin}/`, `${site.origin}/old`);
  expect((await waitForVerdict(popup)).reason).toBe('redirect');
  await expectText(popup, /Changed by JavaScript: redirect.*\/gone.*404/s);
  expect(await getInnerText(popup)).not.toContain('leaves out');
});

test('with rendering disabled, checks the tab’s resources against the robots.txt of their own origin', async () => {
  await using api = await serveApp({ '/robots.txt': GOOGLEBOT_API_RULE });
  await using site = await serveApp({ '/': createDataShellResponse(`${api.origin}/api/page`) });
  await writeLocalStorage({ defaults: NO_RENDER_DEFAULTS });
  const popup = await openPopupOnApp(`${site.origin}/`);
  expect((await waitForVerdict(popup)).reason).toBe('needs-rendering');
  await expectText(popup, /\/api\/page, which robots.txt disallows.*turned off in the settings.*1 resource blocked/s);
  expect(await selectBot(popup, 'bingbot', 'Bingbot')).toBe('indexable');
  expect(api.getPaths()).toEqual(['/api/page', '/robots.txt']);
});

test('the crawl preview follows rendered links', async () => {
  await using site = await serveApp({ '/from-api': createPageResponse(BODY_HTML) });
  const popup = await openPopupOnApp(`${site.origin}/`);
  await waitForVerdict(popup);
  await clickButton(popup, 'Preview crawl');
  await expectText(popup, 'Preview again', '.reach');
  expect(site.getPaths()).toContain('/from-api');
});
