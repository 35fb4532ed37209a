import type { Page } from 'puppeteer-core';
import { expect, test } from 'vitest';
import { crawlSite as crawlSiteInNode } from '../../src/api/index.ts';
import type { Settings } from '../../src/core/model/settings.ts';
import {
  createHtmlResponse,
  createPageResponse,
  createRedirectResponse,
  createTextResponse,
  createTypedResponse,
  renderLinks,
  type RouteHandler,
  type Routes,
  startTestServer,
} from '../sites/test-server.ts';
import { readStoredReport } from './crawl-driver.ts';
import { useExtension } from './popup-driver.ts';
import { runCrawlAndOpenReport, startCrawlAndOpenReport, waitForCrawlStop } from './report-harness.ts';

const getHarness = useExtension();

const ADD_NOINDEX = `document.head.append(Object.assign(document.createElement('meta'), { name: 'robots', content: 'noindex' }));`;
/** Evaluates to a window with the browser's own APIs: no content script runs in a frame before it has navigated. */
const ADD_UNGUARDED_FRAME = `document.body.appendChild(Object.assign(document.createElement('iframe'), { srcdoc: 'a' })).contentWindow`;
const createText = (topic: string) => Array.from({ length: 100 }, (_, index) => `${topic}-${index}`).join(' ');
const createScript = (source: string) => createTypedResponse('text/javascript', source);
const createScriptPage = (source: string, body = '') =>
  createPageResponse(`<p>${createText('static')}</p>${body}<script>${source}</script>`);
const createShell = (source: string) =>
  createHtmlResponse(`<!doctype html><title>Shop</title><main id="root"></main><script>${source}</script>`);
const createFetchingShell = (fetchArguments: string) =>
  createShell(`fetch(${fetchArguments}).then((response) => response.text()).then((html) => (root.innerHTML = html))`);
/** Adds a home page that links to `paths`, which default to every route whose path has one segment without a dot. */
const addHomePage = (routes: Routes, paths = Object.keys(routes).filter((path) => /^\/[\w-]+$/.test(path))) => ({
  '/': createPageResponse(renderLinks(...paths)),
  ...routes,
});

async function readCrawlResult(tab: Page) {
  const report = await readStoredReport(tab);
  await tab.close();
  return {
    reasons: Object.fromEntries(report.pages.map(({ url, reason }) => [new URL(url).pathname, reason])),
    findingIds: report.findings.map(({ id }) => id),
  };
}
const crawlSite = async (origin: string, overrides?: Partial<Settings>) =>
  readCrawlResult(await runCrawlAndOpenReport(getHarness(), origin, overrides));

test('a crawl judges pages by their rendered DOM, and sends only approved requests', async () => {
  await using site = await startTestServer(
    addHomePage({
      '/robots.txt': createTextResponse('User-agent: *\nDisallow: /closed/'),
      '/noindex': createScriptPage(ADD_NOINDEX),
      '/canonical': createScriptPage(`document.head.innerHTML += '<link rel="canonical" href="/">'`),
      '/moved': createScriptPage("setTimeout(() => location.assign('/'), 3000)"),
      '/catalog': createFetchingShell("'/data/catalog'"),
      '/data/catalog': createTextResponse(createText('catalog') + renderLinks('/catalog/chair')),
      '/catalog/chair': createFetchingShell("'/data/query', { method: 'POST', body: 'chair' }"),
      '/data/query': ({ method }) => createTextResponse(method === 'POST' ? createText('chair') : ''),
      '/closed-data': createFetchingShell("'/closed/data'"),
      '/closed-script': createScriptPage("import('/closed/tags.js')", '<script src="/closed/tags.js"></script>'),
      '/effects': createScriptPage(
        "navigator.sendBeacon('/closed/a'); fetch('/account/logout'); fetch('/account/1', { method: 'PUT' })",
      ),
      '/gone': createShell("document.title = '404 Not Found'; root.innerHTML = '<h1>Page not found</h1>'"),
      '/routes': createShell(`root.innerHTML = ${JSON.stringify(createText('route') + renderLinks('#/one', '#/two'))}`),
    }),
  );
  const { reasons, findingIds } = await crawlSite(site.origin);
  expect(reasons).toMatchObject({
    '/noindex': 'noindex',
    '/canonical': 'canonicalised',
    '/moved': 'redirect',
    '/catalog': 'indexable',
    '/catalog/chair': 'indexable',
    '/closed-data': 'no-content',
    '/gone': 'soft-404',
  });
  expect(findingIds).toEqual(expect.arrayContaining(['resource-blocked', 'hash-route']));
  expect(site.getPaths().filter((path) => /^\/(?:closed|account)\//.test(path))).toEqual([]);
  for (const { headers } of site.requests) expect(headers['user-agent']).toContain('Crawlsight');
  expect(site.requests.find(({ method }) => method === 'POST')!.headers.origin).toBe(site.origin);
});

test('a script that a page discovers at run time is loaded without repeating a POST', async () => {
  const loadScript = (expression: string) =>
    `document.head.append(Object.assign(document.createElement('script'), { src: ${expression} }))`;
  await using site = await startTestServer(
    addHomePage({
      '/after-post': createScriptPage("fetch('/data/query', { method: 'POST' }).then(() => import('/js/first.js'))"),
      '/data/query': createTextResponse(''),
      '/js/first.js': createScript("import './second.js'"),
      '/js/second.js': createScript(ADD_NOINDEX),
      '/cache-busting': createScriptPage(loadScript("'/js/tags.js?' + Date.now() + Math.random()")),
      '/written': createScriptPage(`document.write('<script src="/js/tags.js?a*b|c"><\\/script>')`),
      '/redirected': createScriptPage(loadScript("'/js/old.js'")),
      '/js/old.js': createRedirectResponse('/js/tags.js'),
      '/js/tags.js': createScript(ADD_NOINDEX),
    }),
  );
  expect((await crawlSite(site.origin)).reasons).toEqual({
    '/': 'indexable',
    '/after-post': 'noindex',
    '/cache-busting': 'noindex',
    '/written': 'noindex',
    '/redirected': 'noindex',
  });
  expect(site.getPaths().filter((path) => path === '/data/query')).toHaveLength(1);
});

test("a shared script is requested once a crawl, and under that crawl's robots.txt rules", async () => {
  const paths = Array.from({ length: 20 }, (_, index) => `/item-${index}`);
  const itemPage = createScriptPage('', '<script src="/shared.js"></script>');
  await using site = await startTestServer(
    addHomePage(
      {
        '/robots.txt': createTextResponse('User-agent: bingbot\nDisallow: /shared.js'),
        '/shared.js': createScript(ADD_NOINDEX),
        ...Object.fromEntries(paths.map((path) => [path, itemPage])),
      },
      paths,
    ),
  );
  const countNoindexPages = async (overrides?: Partial<Settings>) =>
    Object.values((await crawlSite(site.origin, overrides)).reasons).filter((reason) => reason === 'noindex').length;
  expect(await countNoindexPages()).toBe(20);
  expect(await countNoindexPages({ botId: 'bingbot' })).toBe(0);
  expect(site.getPaths().filter((path) => path === '/shared.js')).toHaveLength(1);
  site.routes['/shared.js'] = createScript('');
  expect(await countNoindexPages()).toBe(0);
});

test("a crawl opens no tab, and neither reads nor changes the user's cookies and storage", async () => {
  const setCookie = { headers: { 'Set-Cookie': 'user=changed' } };
  await using site = await startTestServer({
    '/account': createPageResponse(`<script>document.cookie = 'user=1'; localStorage.user = '1'</script>`),
    '/': createScriptPage(
      `for (const frame of [window, ${ADD_UNGUARDED_FRAME}]) {
          if (frame.document.cookie || frame.localStorage.user) { ${ADD_NOINDEX} }
          frame.document.cookie = 'user=changed'; frame.localStorage.user = 'changed';
        }
        indexedDB.open('page'); caches.open('page'); fetch('/data', { credentials: 'include' });`,
      '<script src="/app.js"></script>',
    ),
    '/app.js': createTypedResponse('text/javascript', '', setCookie),
    '/data': createTextResponse('', setCookie),
  });
  await using userTab = await getHarness().browser.newPage();
  await userTab.goto(`${site.origin}/account`, { waitUntil: 'networkidle0' });
  site.requests.length = 0;
  const tab = await runCrawlAndOpenReport(getHarness(), site.origin);
  const tabUrls = (await tab.evaluate('chrome.tabs.query({})')) as { url?: string }[];
  expect(tabUrls.map(({ url }) => url).filter((url) => url?.startsWith(site.origin))).toEqual([userTab.url()]);
  expect((await readCrawlResult(tab)).reasons).toEqual({ '/': 'indexable' });
  expect(site.getPaths()).toEqual(expect.arrayContaining(['/app.js', '/data']));
  expect(site.requests.filter(({ headers }) => headers.cookie)).toEqual([]);
  const readState = async () => [document.cookie, localStorage.user, await indexedDB.databases(), await caches.keys()];
  expect(await userTab.evaluate(readState)).toEqual(['user=1', '1', [], []]);
  await userTab.evaluate(() => (document.cookie = 'user=; max-age=0'));
});

test("an endless loop fails only its own page, and does not block the user's tab on that site", async () => {
  await using site = await startTestServer(
    addHomePage({ '/loop': createShell('while (true);'), '/neighbour': createScriptPage(ADD_NOINDEX) }),
  );
  const origin = `http://shop.test:${site.port}`;
  await using userTab = await getHarness().browser.newPage();
  await userTab.goto(origin);
  expect((await crawlSite(origin)).reasons).toMatchObject({
    '/loop': 'needs-rendering',
    '/neighbour': 'noindex',
  });
  // The loop ends only with its process, so a tab in that process would never respond again.
  expect(await userTab.evaluate(() => document.title)).toBe('A page');
});

test('a render that the termination of the worker interrupts is repeated, and leaves nothing behind', async () => {
  let isResponding = false;
  await using site = await startTestServer({
    '/': createFetchingShell("'/data'"),
    '/data': () => (isResponding ? createTextResponse(createText('home')) : undefined),
  });
  const tab = await startCrawlAndOpenReport(getHarness(), site.origin);
  await expect.poll(site.getPaths).toContain('/data');
  isResponding = true;
  await getHarness().killWorker();
  await waitForCrawlStop(tab);

  // The next worker discards the idle session.
  await getHarness().killWorker();
  const COUNT_SESSION_RESOURCES = `Promise.all([
    chrome.runtime.getContexts({ contextTypes: ['OFFSCREEN_DOCUMENT'] }),
    chrome.scripting.getRegisteredContentScripts(),
    chrome.declarativeNetRequest.getSessionRules().then((rules) => rules.filter((rule) => rule.condition.topDomains)),
  ]).then((lists) => lists.flat().length)`;
  await expect.poll(() => tab.evaluate(COUNT_SESSION_RESOURCES)).toBe(0);
  expect((await readCrawlResult(tab)).reasons).toEqual({ '/': 'indexable' });
});

test('Basic auth credentials go to the scripts and data of their own origin only', async () => {
  const authorization = `Basic ${btoa('editor:secret')}`;
  await using cdn = await startTestServer({ '/library.js': createScript("self.dataPath = '/data'") });
  const routes = {
    '/': createPageResponse(`<script src="${cdn.origin}/library.js"></script><script src="/app.js"></script>`),
    '/app.js': createScript('fetch(dataPath).then((response) => response.text()).then(eval)'),
    '/data': createTextResponse(ADD_NOINDEX),
  };
  const requireAuthorization: RouteHandler = ({ path, headers }) =>
    headers.authorization === authorization
      ? (routes[path] ?? { status: 404 })
      : { status: 401, headers: { 'WWW-Authenticate': 'Basic realm="staging"' } };
  await using site = await startTestServer({ '*': requireAuthorization });
  const credentials = { user: 'editor', password: 'secret' };
  const tab = await startCrawlAndOpenReport(getHarness(), site.origin, { basicAuth: true }, credentials);
  await waitForCrawlStop(tab);
  expect((await readCrawlResult(tab)).reasons).toEqual({ '/': 'noindex' });
  expect(cdn.requests.filter(({ headers }) => headers.authorization)).toEqual([]);
});

test('a page on a public hostname reaches no private host', async () => {
  await using privateServer = await startTestServer();
  const privateOrigin = `http://localhost:${privateServer.port}`;
  await using site = await startTestServer({
    '/': createScriptPage(
      `fetch('${privateOrigin}/fetch', { mode: 'no-cors' }); fetch('/redirect'); import('${privateOrigin}/module.js');
      const frame = ${ADD_UNGUARDED_FRAME};
      frame.fetch('${privateOrigin}/native', { mode: 'no-cors' });
      new frame.SharedWorker(URL.createObjectURL(new Blob(['importScripts("${privateOrigin}/worker.js")'])));
      ${ADD_NOINDEX}`,
      `<iframe src="${privateOrigin}/frame"></iframe><img src="${privateOrigin}/image">
      <script src="${privateOrigin}/script.js"></script><script src="/redirect"></script>`,
    ),
    '/redirect': createRedirectResponse(`${privateOrigin}/target`),
  });
  expect((await crawlSite(`http://www.shop.test:${site.port}`)).reasons).toEqual({ '/': 'noindex' });
  expect(privateServer.getPaths()).toEqual([]);
});

test('a page that needs a worker script or a reload is unknown, and a closed shadow root is read', async () => {
  await using site = await startTestServer(
    addHomePage({
      '/worker': createShell("new Worker('/worker.js').onmessage = ({ data }) => (root.textContent = data)"),
      '/reload': createShell("if (!document.cookie) { document.cookie = 'a=1'; location.reload(); }"),
      '/closed': createShell(`root.attachShadow({ mode: 'closed' }).innerHTML = '${createText('closed')}'`),
    }),
  );
  const extensionReport = await readStoredReport(await runCrawlAndOpenReport(getHarness(), site.origin));
  for (const { pages } of [extensionReport, await crawlSiteInNode(site.origin, { pace: 'owner' })]) {
    const answersByPath = Object.fromEntries(pages.map(({ url, index }) => [new URL(url).pathname, index]));
    expect(answersByPath).toEqual({ '/': 'yes', '/worker': 'unknown', '/reload': 'unknown', '/closed': 'yes' });
  }
});
