import type { Page } from 'puppeteer-core';
import { expect, test } from 'vitest';
import {
  applyValidators,
  createPageResponse,
  createRedirectResponse,
  createTextResponse,
  renderLinks,
  type Routes,
  startTestServer,
} from '../sites/test-server.ts';
import { expectCrawlBarText, servePageTree } from './crawl-driver.ts';
import { waitForVerdict } from './harness.ts';
import { clickButton, expectAccessible, expectText, getInnerText, useExtension } from './popup-driver.ts';
import { runCrawlAndOpenReport, runRecrawl, startCrawlAndOpenReport } from './report-harness.ts';

const getHarness = useExtension();

const NOINDEX_TAG = '<meta name="robots" content="noindex">';
const showView = (tab: Page, view: string) => tab.evaluate((view) => void (location.hash = view), view);
const createBodyHtml = (subject: string) =>
  `<h1>${subject}</h1><p>${`All there is to say of ${subject}. `.repeat(5)}</p>`;

const getListedChanges = (tab: Page) =>
  tab.$$eval('[data-change]', (lists) =>
    lists.map((list) => [
      list.dataset.change,
      ...[...list.querySelectorAll('.url')].map((anchor) => anchor.textContent),
    ]),
  );

test('reports exactly the six changes made to a site', async () => {
  const paths = ['/noindex', '/blocked', '/canonical', '/text', '/same'];
  const createLinkHtml = (path: string) => `<a href="${path}">More</a>`;
  const createHomePage = (lastPath: string) =>
    createPageResponse(createBodyHtml('home') + [...paths, lastPath].map(createLinkHtml).join(' '));
  const routes: Routes = {
    '/': createHomePage('/old'),
    '/robots.txt': createTextResponse('User-agent: *\nDisallow: /cart\n'),
    ...Object.fromEntries([...paths, '/old', '/new'].map((path) => [path, createPageResponse(createBodyHtml(path))])),
  };
  await using site = await startTestServer(routes);
  const tab = await runCrawlAndOpenReport(getHarness(), site.origin);
  await showView(tab, 'changes');
  await expectText(tab, 'It takes two crawls');

  Object.assign(routes, {
    '/': createHomePage('/new'),
    '/robots.txt': createTextResponse('User-agent: *\nDisallow: /cart\nDisallow: /blocked\n'),
    '/noindex': createPageResponse(createBodyHtml('/noindex'), { head: NOINDEX_TAG }),
    '/canonical': createPageResponse(createBodyHtml('/canonical'), {
      head: '<link rel="canonical" href="/canonical">',
    }),
    '/text': createPageResponse(`${createBodyHtml('/text')}<p>Now with oolong.</p>`),
  });
  const { popup } = await getHarness().openPopup(`${site.origin}/noindex`);
  await expectText(popup, /Changed since the crawl of .*“Indexable”, and is now “Noindex”/);
  await expectAccessible(popup);
  await tab.bringToFront();

  await showView(tab, 'overview');
  await runRecrawl(tab, 'Crawl again');
  await expectText(tab, '2 pages regressed since the crawl of');
  await expectAccessible(tab);
  await tab.locator('a::-p-text(See the changes)').click();
  await expect
    .poll(() => getListedChanges(tab))
    .toEqual([
      ['stopped', '/blocked', '/noindex'],
      ['added', '/new'],
      ['gone', '/old'],
      ['changed', '/canonical', '/text'],
    ]);
  await clickButton(tab, 'Show the difference');
  await expectText(tab, /\+ Now with oolong\..*\+ Disallow: \/blocked.*2 pages are the same/s);
  await expectAccessible(tab);
});

test('a tag added by JavaScript is not reported as a change since the crawl', async () => {
  const script = `<script>document.head.insertAdjacentHTML('beforeend', '${NOINDEX_TAG}')</script>`;
  await using site = await startTestServer({ '/': createPageResponse(createBodyHtml('home') + script) });
  await runCrawlAndOpenReport(getHarness(), site.origin);
  const { popup } = await getHarness().openPopup(site.origin);
  expect((await waitForVerdict(popup)).reason).not.toBe('indexable');
  await expectText(popup, 'Finished: 1 page');
  expect(await getInnerText(popup)).not.toContain('Changed since');

  // A real change makes the note appear, which proves that the comparison has run.
  site.routes['/'] = createPageResponse(createBodyHtml('home') + script, { headers: { 'X-Robots-Tag': 'nofollow' } });
  const { popup: secondPopup } = await getHarness().openPopup(site.origin);
  await expectText(secondPopup, /Changed since the crawl of [^\n]*\. It now has a nofollow/);
});

test('a quick recrawl of an unchanged site transfers under 5% of the bytes, labels revalidated pages, and detects new headers', async () => {
  const paths = Array.from({ length: 20 }, (_, index) => `/page/${index}`);
  await using site = await startTestServer({
    '/robots.txt': createTextResponse(''),
    '/sitemap.xml': { status: 404 },
    '*': (request) =>
      applyValidators(request, createPageResponse(createBodyHtml(request.path).repeat(100) + renderLinks(...paths))),
  });
  const tab = await runCrawlAndOpenReport(getHarness(), site.origin);
  const firstCrawl = site.getBytesSent();
  await runRecrawl(tab, 'Quick re-crawl');
  expect(site.getBytesSent() - firstCrawl).toBeLessThan(firstCrawl * 0.05);
  expect(site.requests.filter(({ headers }) => headers.range)).toHaveLength(21);
  await showView(tab, 'changes');
  await expectText(tab, /No change found.*21 pages are the same/s);
  await showView(tab, `pages?${new URLSearchParams({ url: `${site.origin}/page/3` })}`);
  await expectText(tab, 'Only revalidated');

  // The body and its ETag are unchanged, and a 304 response would omit the new header.
  const body = createBodyHtml('/page/3').repeat(100) + renderLinks(...paths);
  site.routes['/page/3'] = (request) =>
    applyValidators(request, createPageResponse(body, { headers: { 'X-Robots-Tag': 'noindex' } }));
  await showView(tab, 'overview');
  await runRecrawl(tab, 'Quick re-crawl');
  await showView(tab, `pages?${new URLSearchParams({ url: `${site.origin}/page/3` })}`);
  await expectText(tab, /X-Robots-Tag: noindex.*Only revalidated/s);
});

test('deletes one run or all runs, including a running one, only after confirmation', async () => {
  await using slowSite = await servePageTree(10, () => new Promise(() => {}));
  await using site = await servePageTree(4);
  await runCrawlAndOpenReport(getHarness(), site.origin);
  const tab = await startCrawlAndOpenReport(getHarness(), slowSite.origin);
  await showView(tab, 'history');
  await expectText(tab, /Running.*Finished\s+4\s+\d+ kB/s, '.history');
  await expectAccessible(tab);

  await clickButton(tab, 'Delete…');
  await expectText(tab, 'A running crawl is stopped first', 'dialog');
  await expectAccessible(tab);
  await clickButton(tab, 'Cancel');
  await tab.waitForSelector('dialog', { hidden: true });
  await clickButton(tab, 'Delete…');
  await Promise.all([tab.waitForNavigation(), clickButton(tab, 'Delete permanently')]);
  await tab.reload();
  await expectText(tab, /This site has not been crawled.*Finished/s, '.history');
  await expectCrawlBarText(tab, 'No crawl yet');

  await clickButton(tab, 'Delete all…');
  await clickButton(tab, 'Delete permanently');
  await expectText(tab, 'No crawl is stored');
  const recordCounts = await tab.evaluate(async () => {
    const awaitRequest = <Value>(request: IDBRequest<Value>) =>
      new Promise<Value>((resolve) => request.addEventListener('success', () => resolve(request.result)));
    const database = await awaitRequest(indexedDB.open('crawlsight'));
    const storeNames = [...database.objectStoreNames];
    return Promise.all(storeNames.map((name) => awaitRequest(database.transaction(name).objectStore(name).count())));
  });
  expect(new Set(recordCounts)).toEqual(new Set([0]));
});

test.for([429, 500])('a robots.txt that returns %i is not shown as emptied', async (status) => {
  await using site = await startTestServer({
    '/': createPageResponse(),
    '/robots.txt': createTextResponse('User-agent: *\nDisallow: /cart\n'),
  });
  const tab = await runCrawlAndOpenReport(getHarness(), site.origin);
  site.routes['/robots.txt'] = { status };
  await runRecrawl(tab, 'Crawl again');
  await showView(tab, 'changes');
  await expectText(tab, 'its lines cannot be compared');
});

test('the Changes view skips a failed run, prefers the recrawled run as baseline, and lists lost content and changed redirects', async () => {
  const routes: Routes = {
    '/': createPageResponse(createBodyHtml('home') + renderLinks('/tea', '/old')),
    '/tea': createPageResponse(createBodyHtml('tea')),
    '/old': createRedirectResponse('/tea'),
  };
  await using site = await startTestServer({ ...routes });
  const firstCrawl = await runCrawlAndOpenReport(getHarness(), site.origin);
  site.routes['/'] = { status: 404 };
  await runCrawlAndOpenReport(getHarness(), site.origin);
  Object.assign(site.routes, routes, {
    '/tea': createPageResponse('<h1>Down for maintenance</h1>'),
    '/old': createRedirectResponse('/'),
  });
  const { popup } = await getHarness().openPopup(`${site.origin}/tea`);
  await expectText(popup, /Changed since the crawl of .*looks like a maintenance page/);

  const expectRegressions = async (tab: Page) => {
    await showView(tab, 'changes');
    await expect.poll(() => getListedChanges(tab)).toEqual([['stopped', '/old', '/tea']]);
  };
  await expectRegressions(await runCrawlAndOpenReport(getHarness(), site.origin));
  // The latest run already contains both regressions, so they appear only in a comparison with the recrawled run.
  await firstCrawl.bringToFront();
  await runRecrawl(firstCrawl, 'Crawl again');
  await expectRegressions(firstCrawl);
  await expectText(firstCrawl, /It redirected to \/tea, and now redirects to \/\..*looks like a maintenance page/s);
  await expectAccessible(firstCrawl);
  await expectText(firstCrawl, 'Content lost');
});
