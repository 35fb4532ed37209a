import { mkdtempDisposable } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { RATE_LIMITS_BY_PRESET } from '../../src/crawler/throttle/rate-limiter.ts';
import {
  applyValidators,
  createPageResponse,
  createTextResponse,
  renderLinks,
  startTestServer,
} from '../sites/test-server.ts';
import { expectCrawlBarText, readStoredReport, servePageTree } from './crawl-driver.ts';
import { clickFirefoxPopupControl, REPORT_PAGE_PATH, startFirefoxCrawl, useFirefox } from './firefox-driver.ts';
import { launchFirefox, waitUntilTruthy } from './firefox-harness.ts';
import { clickButton, expectText } from './popup-driver.ts';
import { runRecrawl, waitForCrawlStop } from './report-harness.ts';

const getFirefox = useFirefox();
const MAX_CONCURRENCY = RATE_LIMITS_BY_PRESET.owner.maxConcurrency;

/**
 * Serves a tree of 80 pages that responds to 30 page requests and blocks the rest until `releaseResponses` is called.
 */
async function serveBlockingTree() {
  const { promise, resolve: releaseResponses } = Promise.withResolvers<void>();
  let requestCount = 0;
  const site = await servePageTree(80, () => (++requestCount > 30 ? promise : undefined));
  return Object.assign(site, {
    releaseResponses,
    getRequestCount: () => requestCount,
    waitUntilBlocked: () => waitUntilTruthy(() => requestCount >= 30 + MAX_CONCURRENCY),
  });
}

test('a crawl started from the popup continues after the popup closes, and opening its report closes the popup', async () => {
  const { promise: responseGate, resolve: releaseResponses } = Promise.withResolvers<void>();
  await using site = await startTestServer({
    '/robots.txt': createTextResponse('User-agent: *\nDisallow: /private'),
    '/': createPageResponse(renderLinks('/slow', '/private')),
    '/slow': () => responseGate.then(() => createPageResponse(renderLinks('/last'))),
    '/last': createPageResponse(),
  });
  const { tab, popup } = await getFirefox().openPopup(`http://a.test:${site.port}/`);
  await clickFirefoxPopupControl(popup, 'Preview crawl');
  await waitUntilTruthy(() => site.getPaths().includes('/slow'));
  await getFirefox().closePopup();
  releaseResponses();
  await waitUntilTruthy(() => site.getPaths().includes('/last'));

  await expectText(await getFirefox().clickIcon(tab), /Finished: 3 pages.*3\s+Indexable.*1\s+Non-indexable/s, 'footer');
  expect(site.getPaths()).not.toContain('/private');
  await clickFirefoxPopupControl(popup, 'Open report');
  await waitUntilTruthy(() =>
    getFirefox().extensionPage.evaluate(`browser.extension.getViews({ type: 'popup' }).length === 0`),
  );
  // The remote protocol does not list tabs opened by the popup, so read the text through `getViews`.
  const readTabTextScript = `browser.extension.getViews({ type: 'tab' }).map(({ document }) => document.body?.innerText).join()`;
  await expect.poll(() => getFirefox().extensionPage.evaluate(readTabTextScript)).toContain('Finished: 3 pages');
  await getFirefox().evaluateInChromeScope('gBrowser.removeCurrentTab()');
});

test('a crawl resumes automatically after the background page is terminated while no extension page is open', async () => {
  await using site = await serveBlockingTree();
  const tab = await startFirefoxCrawl(getFirefox(), site.origin);
  const reportUrl = await tab.evaluate(() => location.href);
  await tab.close();
  await site.waitUntilBlocked();
  await getFirefox().terminateBackground();
  site.releaseResponses();
  await expect.poll(site.getRequestCount, { timeout: 90_000 }).toBeGreaterThanOrEqual(79 + MAX_CONCURRENCY);
  await expectCrawlBarText(await getFirefox().openPage(reportUrl), 'Finished: 80 pages');
});

test('after a Firefox restart, a crawl waits for Resume and loses no stored pages', async () => {
  await using profile = await mkdtempDisposable(join(tmpdir(), 'crawlsight-'));
  await using site = await serveBlockingTree();
  {
    await using firstSession = await launchFirefox({ userDataDir: profile.path });
    await expectCrawlBarText(await startFirefoxCrawl(firstSession, site.origin), '31 pages fetched');
    await site.waitUntilBlocked();
  }
  site.releaseResponses();
  await using secondSession = await launchFirefox({ userDataDir: profile.path });
  const tab = await secondSession.openPage(`${REPORT_PAGE_PATH}?site=${site.origin}`);
  await expectCrawlBarText(tab, 'Interrupted after 31 pages');
  expect(site.getRequestCount()).toBe(30 + MAX_CONCURRENCY);
  await clickButton(tab, 'Resume');
  await expectCrawlBarText(tab, 'Finished: 80 pages');
  expect(site.getRequestCount()).toBe(79 + MAX_CONCURRENCY);
});

test('prompts for the staging password and retains it across a background page restart', async () => {
  const challenge = createTextResponse('Sign in', {
    status: 401,
    headers: { 'WWW-Authenticate': ['Bearer', 'Basic realm="a"'] },
  });
  const { promise: responseGate, resolve: releaseResponses } = Promise.withResolvers<void>();
  await using site = await startTestServer({
    async '*'({ path, headers }) {
      if (headers.authorization !== `Basic ${btoa('ann:secret')}`) return challenge;
      if (path === '/slow') await responseGate;
      return path === '/' || path === '/slow' ? createPageResponse(renderLinks('/slow')) : { status: 404 };
    },
  });
  const tab = await getFirefox().openPage(`${REPORT_PAGE_PATH}?site=${site.origin}&staging`);
  await tab.locator('[name=user]').fill('ann');
  await tab.locator('[name=password]').fill('wrong');
  await clickButton(tab, 'Start crawl');
  await expectCrawlBarText(tab, 'rejected');
  await tab.locator('.crawl-bar [name=user]').fill('ann');
  await tab.locator('.crawl-bar [name=password]').fill('secret');
  await clickButton(tab, 'Resume');
  await waitUntilTruthy(() => site.getPaths().includes('/slow'));
  await getFirefox().terminateBackground();
  releaseResponses();
  await waitForCrawlStop(tab);
  await expectCrawlBarText(tab, 'Finished: 2 pages');
});

test('a crawl that loses host permission stops sending requests, records no page errors, and resumes once permission is granted', async () => {
  await using site = await serveBlockingTree();
  const tab = await startFirefoxCrawl(getFirefox(), site.origin);
  await site.waitUntilBlocked();
  await getFirefox().setSiteAccess(false);
  try {
    site.releaseResponses();
    await waitForCrawlStop(tab);
    await expectCrawlBarText(tab, 'has no access to the site');
    expect(site.getRequestCount()).toBe(30 + MAX_CONCURRENCY);
  } finally {
    await getFirefox().setSiteAccess(true);
  }
  await clickButton(tab, 'Resume');
  await expectCrawlBarText(tab, 'Finished: 80 pages');
  expect(new Set((await readStoredReport(tab)).pages.map(({ reason }) => reason))).toEqual(new Set(['indexable']));
});

test('joined header values yield the correct verdict or unknown, in both a crawl and a quick recrawl', async () => {
  const headersByPath = {
    '/ambiguous': { 'X-Robots-Tag': ['bingbot: nofollow', 'noindex'] },
    '/ours': { 'X-Robots-Tag': ['googlebot: nofollow', 'noindex'] },
    '/theirs': { 'X-Robots-Tag': ['bingbot: nofollow', 'yandex: noindex'] },
    '/link': { Link: ['</a.css>; rel=preload', '</>; rel=canonical'] },
    '/refresh': { Refresh: ['0;url=/', '0;url=/other'] },
    '/type': { 'Content-Type': ['text/plain', 'text/html'] },
  };
  await using site = await startTestServer({
    '/': createPageResponse(renderLinks(...Object.keys(headersByPath), '/location')),
    '/location': { status: 301, headers: { Location: ['/', '/'] } },
    '*'(request) {
      const headers = headersByPath[request.path];
      if (!headers) return { status: 404 };
      const response = applyValidators(request, createPageResponse(`<p>${request.path}</p>`, { headers }));
      return { ...response, headers: { ...response.headers, ...headers } };
    },
  });
  const tab = await startFirefoxCrawl(getFirefox(), site.origin);
  const getVerdicts = async () =>
    Object.fromEntries(
      (await readStoredReport(tab)).pages.map(({ url, reason, index }) => [
        new URL(url).pathname,
        `${reason} ${index}`,
      ]),
    );
  const expected = {
    '/': 'indexable yes',
    '/ambiguous': 'noindex unknown',
    '/ours': 'noindex no',
    '/theirs': 'indexable yes',
    '/link': 'canonicalised no',
    '/refresh': 'redirect no',
    '/type': 'indexable yes',
    '/location': 'redirect no',
  };
  await waitForCrawlStop(tab);
  expect(await getVerdicts()).toEqual(expected);
  await runRecrawl(tab, 'Quick re-crawl');
  expect(await getVerdicts()).toEqual(expected);
  const revalidatedPaths = site.requests.filter(({ headers }) => headers.range).map(({ path }) => path);
  expect(revalidatedPaths).toContain('/ambiguous');
});
