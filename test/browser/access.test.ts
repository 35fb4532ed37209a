import { expect, test } from 'vitest';
import { crawlSite } from '../../src/api/index.ts';
import {
  createPageResponse,
  createRedirectResponse,
  createTextResponse,
  createTypedResponse,
  renderLinks,
  startTestServer,
} from '../sites/test-server.ts';
import { expectCrawlBarText, readStoredReport } from './crawl-driver.ts';
import { clickButton, expectAccessible, expectText, getInnerText, useExtension } from './popup-driver.ts';

const getHarness = useExtension();
const SECRET = 'k7Qm2';
const STAGING_TAG = '<meta name="robots" content="noindex,nofollow">';
const createScript = (source: string) => createTypedResponse('text/javascript', source);

async function openReportPage(query: string) {
  const tab = await getHarness().browser.newPage();
  await tab.goto(getHarness().getExtensionUrl(`src/extension/ui/report/index.html?${query}`));
  return tab;
}

test('a crawl renders with custom headers, a bot’s user agent and an ignored noindex, and asks for lost headers', async () => {
  await using otherSite = await startTestServer({ '/moved.js': createScript(''), '/library.js': createScript('') });
  await using site = await startTestServer({
    '/tab': createPageResponse('<p>A tab.</p>', { headers: { 'Set-Cookie': 'session=user' } }),
    '/': createPageResponse(
      `<p>Home</p><script src="${otherSite.origin}/library.js"></script><script src="/moved.js"></script><script src="/app.js"></script>`,
      { head: STAGING_TAG, headers: { 'Set-Cookie': 'session=crawl' } },
    ),
    '/moved.js': createRedirectResponse(`${otherSite.origin}/moved.js`, 302),
    '/app.js': createScript(
      `fetch('/data').then((response) => response.text()).then((html) => /Googlebot/.test(navigator.userAgent) && (document.body.innerHTML += html))`,
    ),
    '/data': createTextResponse(renderLinks('/rendered')),
    '/rendered': createPageResponse('<p>A page.</p>', { head: STAGING_TAG }),
  });
  const siteTab = await getHarness().browser.newPage();
  await siteTab.goto(`${site.origin}/tab`);
  const tab = await openReportPage(`site=${encodeURIComponent(site.origin)}&staging`);
  await tab.waitForSelector('[name=user]:focus');
  await tab.type('[name=headers]', SECRET);
  await tab.select('[name=userAgent]', 'bot');
  await tab.click('[name=ignoreNoindex]');
  await clickButton(tab, 'Start crawl');
  await expectText(tab, 'Header 1 has no colon', 'dialog');
  await tab.locator('[name=headers]').fill(`Cookie: preview=${SECRET}\nX-Key: ${SECRET}`);
  await clickButton(tab, 'Start crawl');
  await expectText(tab, /may crawl with a bot’s user agent.*may ignore a noindex/s, 'dialog');
  await expectAccessible(tab);
  await tab.click('[value=owner]');
  site.requests.length = 0;
  await clickButton(tab, 'Start crawl');
  await expectCrawlBarText(tab, /Finished.*as Googlebot.*Custom request headers.*nofollow were ignored/s);

  const report = await readStoredReport(tab);
  expect(report.pages.map(({ url, reason }) => `${new URL(url).pathname} ${reason}`)).toEqual([
    '/ indexable',
    '/rendered indexable',
  ]);
  expect(site.getPaths()).toEqual(expect.arrayContaining(['/app.js', '/data']));
  expect(new Set(site.requests.map(({ headers }) => `${headers.cookie} ${String(headers['x-key'])}`))).toEqual(
    new Set([`preview=${SECRET} ${SECRET}`]),
  );
  expect(otherSite.getPaths()).toEqual(expect.arrayContaining(['/library.js', '/moved.js']));
  for (const { headers } of [...site.requests, ...otherSite.requests])
    expect(headers['user-agent']).toMatch(/Googlebot.* Crawlsight\//);
  const storedSettings = await tab.evaluate('chrome.storage.local.get()');
  expect(JSON.stringify([otherSite.requests, report, storedSettings])).not.toContain(SECRET);
  expect(await siteTab.evaluate('document.cookie')).toBe('session=user');

  await tab.evaluate(`chrome.storage.session.get().then((items) =>
    chrome.storage.session.remove(Object.keys(items).filter((key) => key.startsWith('password'))))`);
  const runId = new URL(tab.url()).searchParams.get('run');
  await tab.evaluate(`chrome.runtime.sendMessage(${JSON.stringify({ name: 'resume-crawl', argument: { runId } })})`);
  await tab.locator('.password-prompt textarea').fill(`X-Key: ${SECRET}`);
  expect(await tab.$('.password-prompt [name=user]')).toBeNull();
  await expectAccessible(tab);
  await tab.click('.password-prompt button');
  await expectCrawlBarText(tab, 'Finished');

  site.requests.length = 0;
  const { popup } = await getHarness().openPopup(`${site.origin}/rendered`);
  await popup.waitForSelector('[data-reason=noindex]');
  expect(JSON.stringify(site.requests)).not.toMatch(new RegExp(`${SECRET}|Googlebot`));
});

test('a list of production URLs is checked on staging, under a draft', async () => {
  await using productionSite = await startTestServer();
  await using site = await startTestServer({
    '/robots.txt': createTextResponse('User-agent: *\nDisallow: /'),
    '/old': createRedirectResponse(`${productionSite.origin}/new`),
    '/new': createPageResponse('<p>A page.</p>', { head: STAGING_TAG }),
  });
  const tab = await openReportPage('list');
  await tab.locator('#list-urls').fill(`${productionSite.origin}/old, ${productionSite.origin}/new`);
  await tab.locator('[name=productionOrigin]').fill(productionSite.origin);
  await tab.type('[name=headers]', `X-Key: ${SECRET}`);
  await tab.select('[name=robotsDraft]', 'draft');
  await tab.click('[name=ignoreNoindex]');
  await tab.click('[value=owner]');
  await clickButton(tab, 'Check the list');
  await tab.waitForSelector('[name=origin][aria-invalid=true]:focus');
  await expectAccessible(tab);
  await tab.type('[name=origin]', site.origin);
  await clickButton(tab, 'Check the list');
  await expectText(tab, /Finished.*draft robots.txt.*nofollow were ignored.*Failed 0\s+Unknown 0/s);
  expect(productionSite.requests).toEqual([]);
  expect(site.requests.map(({ headers }) => headers['x-key'])).toEqual([SECRET, SECRET, SECRET]);
});

test('AI access explains snippet controls, and requests the page as each bot only on request', async () => {
  await using site = await startTestServer({
    '/robots.txt': createTextResponse('User-agent: CCBot\nDisallow: /'),
    '/': ({ headers }) =>
      /GPTBot/.test(headers['user-agent']!)
        ? { status: 403 }
        : createPageResponse('<p>A page.</p>', {
            head: '<meta name="robots" content="nosnippet">',
            title: /bingbot/.test(headers['user-agent']!) ? '<b>Bing</b>' : 'Tea',
          }),
  });
  const countBotRequests = (pattern: RegExp) =>
    site.requests.filter(({ headers }) => pattern.test(headers['user-agent']!)).length;
  const { popup } = await getHarness().openPopup(`${site.origin}/`);
  await clickButton(popup, 'AI access');
  await expectText(popup, /out of AI Overviews.*reads robots.txt only/s, '.ai-access');
  expect(countBotRequests(/bot/i)).toBe(0);
  await clickButton(popup, 'Request as each bot');
  await expectText(popup, /2 of \d+ user agents got a different response/, '.ai-access');
  expect(await getInnerText(popup, '.ai-access table')).toMatch(
    /Bingbot\s+200\s+Title: “<b>Bing<\/b>”, not “Tea”.*GPTBot\s+403\s+Refused.*CCBot\s+–\s+Not requested/s,
  );
  expect([/GPTBot/, /CCBot/].map(countBotRequests)).toEqual([1, 0]);
  await expectAccessible(popup);
});

test('the library renders with the same headers and user agent', async () => {
  await using site = await startTestServer({
    '/': createPageResponse('<p>Home</p><script src="/app.js"></script>', { head: STAGING_TAG }),
    '/app.js': createScript(
      `if (/Googlebot/.test(navigator.userAgent)) document.write('<a href="/rendered">Link</a>')`,
    ),
  });
  await crawlSite(site.origin, { pace: 'owner', userAgent: 'bot', ignoreNoindex: true, header: `Cookie: a=${SECRET}` });
  expect(site.getPaths()).toContain('/rendered');
  for (const { headers } of site.requests)
    expect(headers).toMatchObject({ cookie: `a=${SECRET}`, 'user-agent': expect.stringContaining('Googlebot') });
});
