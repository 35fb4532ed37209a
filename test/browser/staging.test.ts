import { mkdtempDisposable, readdir, readFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import {
  createPageResponse,
  createTextResponse,
  createUrlsetResponse,
  renderLinks,
  startTestServer,
} from '../sites/test-server.ts';
import { expectCrawlBarText, readStoredReport } from './crawl-driver.ts';
import { launchExtension } from './harness.ts';
import { clickButton, expectAccessible, expectText, getInnerText } from './popup-driver.ts';
import { clickViewLink, runCrawlAndOpenReport } from './report-harness.ts';

const PASSWORD = 'Zq7-vX2kLw9Jp';
const BASIC_AUTH_TOKEN = btoa(`ann:${PASSWORD}`);
const CHALLENGE_RESPONSE = createTextResponse('Sign in', {
  status: 401,
  headers: { 'WWW-Authenticate': 'Basic realm="staging"' },
});

const serveWithBasicAuth = (createResponse) =>
  startTestServer({
    '*': (request) =>
      request.headers.authorization === `Basic ${BASIC_AUTH_TOKEN}` ? createResponse(request.path) : CHALLENGE_RESPONSE,
  });

async function fillCredentials(tab, password = PASSWORD) {
  await tab.locator('[name=user]').fill('ann');
  await tab.locator('[name=password]').fill(password);
}

async function findFilesContaining(directory, searchStrings) {
  const searchBuffers = searchStrings.flatMap((searchValue) => [
    Buffer.from(searchValue),
    Buffer.from(searchValue, 'utf16le'),
  ]);
  const matchingPaths: string[] = [];
  for (const entry of await readdir(directory, { recursive: true, withFileTypes: true })) {
    const path = join(entry.parentPath, entry.name);
    const bytes = entry.isFile() && (await readFile(path));
    if (bytes && searchBuffers.some((searchValue) => bytes.includes(searchValue))) matchingPaths.push(path);
  }
  return matchingPaths;
}

test('the popup links to a staging crawl with a password, a robots.txt draft and a production origin', async () => {
  await using productionSite = await startTestServer();
  await using site = await serveWithBasicAuth((path) => {
    if (path === '/robots.txt')
      return createTextResponse(
        `User-agent: *\nDisallow: /\nAllow: /sitemap.xml\nSitemap: ${productionSite.origin}/sitemap.xml`,
      );
    if (path === '/sitemap.xml') return createUrlsetResponse([`${productionSite.origin}/listed`]);
    const head = `<link rel="canonical" href="${productionSite.origin}${path}">`;
    return createPageResponse(renderLinks(`${productionSite.origin}/a`, '/private'), { head });
  });
  await using harness = await launchExtension();
  const siteTab = await harness.browser.newPage();
  await siteTab.setExtraHTTPHeaders({ authorization: `Basic ${BASIC_AUTH_TOKEN}` });
  await siteTab.goto(`${site.origin}/`);
  const popup = await harness.clickIcon(siteTab);
  await expectText(popup, 'Crawl with a password', 'footer');
  await expectAccessible(popup);
  const reportUrl = await popup.$eval('a[href*=staging]', (link) => link.href);

  const tab = await harness.browser.newPage();
  await tab.goto(reportUrl);
  await tab.waitForSelector('[name=user]:focus');
  await fillCredentials(tab);
  await tab.select('[name=robotsDraft]', 'draft');
  await tab.type('[aria-label="Draft of robots.txt"]', 'User-agent: *\nDisallow: /private');
  await tab.type('[name=productionOrigin]', productionSite.origin);
  await clickButton(tab, 'Start crawl');
  await expectText(tab, 'choose the crawl speed “This is my server”', 'dialog');
  await expectAccessible(tab);
  expect(await tab.$('[type=password]')).toBeNull();
  await tab.click('[value=owner]');
  await clickButton(tab, 'Start crawl');
  await expectCrawlBarText(tab, /Finished.*followed a draft robots.txt.*treated as http/s);

  const { pages } = await readStoredReport(tab);
  expect(Object.fromEntries(pages.map(({ url, reason }) => [url.replace(site.origin, ''), reason]))).toEqual({
    '/': 'indexable',
    '/a': 'indexable',
    '/listed': 'indexable',
    '/private': 'robots-blocked',
  });
  await clickViewLink(tab, 'export');
  await expectText(tab, /follow a draft.*treated as http/s, '.view');

  const crawlRequestCount = site.requests.length;
  await tab.goto(tab.url().replace(/#.*/, '#workbench'));
  await expectText(tab, 'The draft changes the verdict of');
  const getRobotsTesterRequests = () => site.requests.slice(crawlRequestCount);
  await expect.poll(() => getRobotsTesterRequests().map(({ path }) => path)).toContain('/sitemap.xml');
  expect(new Set(getRobotsTesterRequests().map(({ headers }) => headers.authorization))).toEqual(
    new Set([`Basic ${BASIC_AUTH_TOKEN}`]),
  );
  expect(productionSite.requests).toEqual([]);

  await site.close();
  await tab.goto(tab.url().replace(/#.*/, '#workbench'));
  await tab.reload();
  await expectText(tab, 'What the live file allows is unknown');
  await expectText(tab, 'Disallow: /private', '.cm-content');
});

test('after a browser restart the crawl prompts for its password and headers, which are not written to any profile file', async () => {
  await using profile = await mkdtempDisposable(join(tmpdir(), 'crawlsight-staging-'));
  const { promise: responseGate, resolve: releaseResponse } = Promise.withResolvers();
  await using site = await serveWithBasicAuth((path) => {
    if (path === '/') return createPageResponse(renderLinks('/slow'));
    return path === '/slow' ? responseGate.then(() => createPageResponse()) : { status: 404 };
  });
  const reportPath = `src/extension/ui/report/index.html?site=${site.origin}`;
  {
    await using harness = await launchExtension({ userDataDir: profile.path });
    const tab = await harness.browser.newPage();
    await tab.goto(harness.getExtensionUrl(`${reportPath}&staging`));
    await fillCredentials(tab);
    await tab.type('[name=headers]', `Cookie: preview=${PASSWORD}`);
    await clickButton(tab, 'Start crawl');
    await expect.poll(site.getPaths).toContain('/slow');
  }
  releaseResponse(null);
  {
    await using harness = await launchExtension({ userDataDir: profile.path });
    const tab = await harness.browser.newPage();
    await tab.goto(harness.getExtensionUrl(`${reportPath}#workbench`));
    await expectText(tab, 'robots.txt returns 401');
    await clickButton(tab, 'Resume');
    await expectCrawlBarText(tab, 'must be given again');
    await expectAccessible(tab);
    await fillCredentials(tab, 'wrong');
    await tab.type('[name=headers]', `Cookie: preview=${PASSWORD}`);
    await clickButton(tab, 'Resume');
    await expectCrawlBarText(tab, 'rejected');

    const siteTab = await harness.browser.newPage();
    await siteTab.setExtraHTTPHeaders({ authorization: `Basic ${BASIC_AUTH_TOKEN}` });
    await siteTab.goto(`${site.origin}/`);
    const popup = await harness.clickIcon(siteTab);
    await expectText(popup, 'Sign in to', 'footer');
    await expectAccessible(popup);
    await popup.type('[name=user]', 'ann');
    await popup.type('[name=password]', PASSWORD);
    await clickButton(popup, 'Resume');
    await expectText(popup, 'Finished: 2 pages', 'footer');
    expect(await getInnerText(popup, 'footer')).toContain('was given a password');
    await tab.bringToFront();
    await expectText(tab, /robots.txt \w+ 404/);
  }
  expect(site.requests.findLast(({ path }) => path === '/slow')!.headers.cookie).toBe(`preview=${PASSWORD}`);
  expect(await findFilesContaining(profile.path, [`127.0.0.1:${site.port}`])).not.toEqual([]);
  expect(await findFilesContaining(profile.path, [PASSWORD, BASIC_AUTH_TOKEN])).toEqual([]);
});

test('a password typed in a URL field is not written to any profile file', async () => {
  await using profile = await mkdtempDisposable(join(tmpdir(), 'crawlsight-staging-'));
  await using site = await startTestServer({ '/': createPageResponse('<h1>Home</h1>') });
  const urlWithPassword = `http://ann:${PASSWORD}@127.0.0.1:${site.port}/typed`;
  {
    await using harness = await launchExtension({ userDataDir: profile.path });
    const startTab = await harness.browser.newPage();
    await startTab.goto(harness.getExtensionUrl('src/extension/ui/report/index.html'));
    await startTab.locator('#site').fill(urlWithPassword);
    await Promise.all([startTab.waitForNavigation(), startTab.keyboard.press('Enter')]);

    const tab = await runCrawlAndOpenReport(harness, site.origin);
    await tab.goto(`${tab.url()}#pages`);
    await tab.locator('[type=search]').fill(urlWithPassword);
    await tab.goto(tab.url().replace(/#.*/, '#workbench'));
    await clickButton(tab, 'URLs');
    await tab.locator('#pasted').fill(urlWithPassword);
    await expect
      .poll(() => tab.evaluate(async () => Object.values(await chrome.storage.local.get())))
      .toContain(`${site.origin}/typed`);
    // A navigation makes the browser persist the state of the page's form fields.
    await tab.goto(harness.getExtensionUrl('src/extension/ui/report/index.html?list'));
    await tab.locator('#list-urls').fill(`${urlWithPassword}\nftp://ann:${PASSWORD}@a.test/`);
    // The button is disabled until the list has been parsed.
    await expectText(tab, 'Row 2: “ftp://a.test/”');
    await clickButton(tab, 'Check the list');
    await expectText(tab, 'Finished');
  }
  expect(await findFilesContaining(profile.path, [`${site.origin}/typed`])).not.toEqual([]);
  expect(await findFilesContaining(profile.path, [PASSWORD])).toEqual([]);
});
