import { mkdtempDisposable, readdir, readFile, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import {
  createPageResponse,
  createRedirectResponse,
  createTextResponse,
  renderLinks,
  startTestServer,
} from '../sites/test-server.ts';
import { clickButton, expectAccessible, expectText, getInnerText, useExtension } from './popup-driver.ts';
import { clickViewLink } from './report-harness.ts';

const getHarness = useExtension();

async function openReportPage(query = '') {
  const tab = await getHarness().browser.newPage();
  await tab.goto(getHarness().getExtensionUrl(`src/extension/ui/report/index.html${query}`));
  return tab;
}

test('a list with two hosts runs without a selected site and does not become the latest crawl of either site', async () => {
  await using directory = await mkdtempDisposable(join(tmpdir(), 'crawlsight-list-'));
  await using newSite = await startTestServer({
    '/robots.txt': createTextResponse('User-agent: *\nDisallow: /shut'),
    '*': createPageResponse(renderLinks('/link')),
  });
  await using oldSite = await startTestServer({
    '/a': createRedirectResponse(`${newSite.origin}/a`),
    '/b': createRedirectResponse('/a'),
    '/c': createRedirectResponse(`${newSite.origin}/shut`),
  });
  const csvPath = join(directory.path, 'map.csv');
  const rows = [
    `${oldSite.origin}/a;${newSite.origin}/a`,
    `${oldSite.origin}/b;/new-b`,
    'oops;',
    `${oldSite.origin}/c;`,
  ];
  await writeFile(csvPath, ['Old;New', ...rows, `${newSite.origin}/d;`].join('\r\n'));

  const tab = await openReportPage();
  await tab.locator('a[href="?list"]').click();
  await (await tab.waitForSelector('input[type=file]'))!.uploadFile(csvPath);
  await expectText(tab, /4 URLs on 2 hosts, 2 with an expected target.*Row 4: “oops”/s);
  await expectAccessible(tab);
  await clickButton(tab, 'Check the list');
  await expectText(tab, /Finished.*All 5\s+Failed 2\s+Unknown 1/s);
  expect(newSite.getPaths().sort()).toEqual(['/a', '/d', '/robots.txt']);

  await tab.reload();
  await clickButton(tab, 'Failed');
  await expectText(tab, /^\S+\/b\s+Indexable\s+Not as expected.*Blocked by robots.txt/s, '.list-results');
  await clickButton(tab, `${oldSite.origin}/c`);
  await expectText(tab, 'Disallow: /shut', '.list-detail');
  await expectAccessible(tab);

  const session = await getHarness().browser.target().createCDPSession();
  await session.send('Browser.setDownloadBehavior', { behavior: 'allow', downloadPath: directory.path });
  await clickButton(tab, 'Download CSV');
  await expect.poll(() => readdir(directory.path)).toContain('url-list-googlebot-failed.csv');
  expect(await readFile(join(directory.path, 'url-list-googlebot-failed.csv'), 'utf8')).toContain(
    'Indexable after 2 redirects, not at the expected URL',
  );

  const reportTab = await openReportPage(`?site=${oldSite.origin}#list`);
  await expectText(reportTab, 'All 5');
  expect(await getInnerText(reportTab, '[aria-label=Crawl]')).toContain('No crawl yet');
  await clickViewLink(reportTab, 'history');
  await reportTab.locator('a[href*="?list="]').click();
  await expectText(reportTab, /List of URLs.*All 5/s);
});

test('the columns can be changed, and invalid rows remain in the results, the CSV export and a rerun', async () => {
  await using directory = await mkdtempDisposable(join(tmpdir(), 'crawlsight-list-'));
  await using site = await startTestServer({
    '/old': createRedirectResponse('/a'),
    '/a': createPageResponse(),
    '/b': createPageResponse(),
  });
  const csvPath = join(directory.path, 'map.csv');
  const csv = [
    'Old site URL,New site URL,Canonical',
    `${site.origin}/old,b,`,
    'größe,a,',
    `${site.origin}/a,ask the client,`,
  ].join('\n');
  await writeFile(csvPath, csv, 'latin1');
  const tab = await openReportPage('?list=deleted');
  const fileInput = (await tab.waitForSelector('input[type=file]'))!;
  await fileInput.uploadFile(csvPath);
  await expectText(tab, /not UTF-8 text \(line 3\).*CSV UTF-8/s);
  expect(await tab.$('.list-form .primary:disabled')).not.toBeNull();

  await writeFile(csvPath, `${csv}\n${site.origin}/cafe\u0301,,`);
  await fileInput.uploadFile(csvPath);
  await expectText(tab, '3 URLs on 1 host, 1 with an expected target');
  const getSelectedColumns = () =>
    tab.$$eval('.list-columns select', (fields) => fields.map((field) => field.selectedOptions[0]!.text));
  expect(await getSelectedColumns()).toEqual(['column 1 “Old site URL”', 'column 2 “New site URL”']);
  await tab.select('[name=targetColumn]', '');
  await expectText(tab, '0 with an expected target');
  await tab.select('[name=urlColumn]', '3');
  await expectText(tab, 'No URL to check');
  await tab.select('[name=urlColumn]', '1');
  await expectText(tab, '3 URLs');
  await tab.select('[name=targetColumn]', '2');
  await expectText(tab, '1 with an expected target');
  await expectAccessible(tab);
  await clickButton(tab, 'Check the list');
  await expectText(tab, 'Finished');

  await tab.reload();
  await expectText(tab, /All 4\s+Failed 2\s+Unknown 2/);
  await expectText(tab, /Not as expected.*größe\s+Not read\s+Row 3.*Target not read.*NFD/s, '.list-results');
  await clickButton(tab, 'NFD');
  await expectText(tab, `(NFC): ${site.origin}/caf%C3%A9`, '.list-detail');
  await expectAccessible(tab);
  const session = await getHarness().browser.target().createCDPSession();
  await session.send('Browser.setDownloadBehavior', { behavior: 'allow', downloadPath: directory.path });
  await clickButton(tab, 'Download CSV');
  await expect
    .poll(() => readFile(join(directory.path, 'url-list-googlebot-all.csv'), 'utf8'))
    .toMatch(/"größe","a",.*Not read/);

  const reportTab = await openReportPage(`?site=${site.origin}#history`);
  await Promise.all([reportTab.waitForNavigation(), clickButton(reportTab, 'Crawl again')]);
  await expectText(reportTab, /Finished.*All 4\s+Failed 2\s+Unknown 2/s);
});

test('a pasted list sends credentials only to the selected origin, and can be paused and resumed', async () => {
  await using firstSite = await startTestServer({ '*': createPageResponse() });
  await using secondSite = await startTestServer({ '*': createPageResponse() });
  const urls = [`${secondSite.origin}/`, ...Array.from({ length: 15 }, (_, index) => `${firstSite.origin}/${index}`)];
  const tab = await openReportPage('?list=deleted');
  await expectText(tab, 'no longer stored');
  await tab.locator('textarea').fill(urls.join('\n'));
  await tab.type('[name=user]', 'ann');
  await tab.type('[name=password]', ' a b');
  await expectText(tab, '16 URLs');
  await clickButton(tab, 'Check the list');
  await expectText(tab, 'Enter the staging origin');
  await tab.type('[name=origin]', firstSite.origin);
  await clickButton(tab, 'Check the list');
  await clickButton(tab, 'Pause');
  await expectText(tab, /Paused.*Failed 0\s+Unknown [1-9]/s);
  await clickButton(tab, 'Resume');
  await expectText(tab, /Finished.*Failed 0\s+Unknown 0/s);
  const authorizationHeaders = [firstSite, secondSite].map(({ requests }) => [
    ...new Set(requests.map(({ headers }) => headers.authorization)),
  ]);
  expect(authorizationHeaders).toEqual([[`Basic ${btoa('ann: a b')}`], [undefined]]);
});

test('a list submitted immediately after an edit uses the edited text', async () => {
  await using site = await startTestServer({ '*': createPageResponse() });
  const tab = await openReportPage('?list');
  await tab.waitForFunction(() => document.querySelector('textarea') ?? document.body.innerText.includes('New list'));
  if (!(await tab.$('textarea'))) await clickButton(tab, 'New list');
  await tab.locator('textarea').fill(`${site.origin}/stale`);
  await expectText(tab, '1 URL');
  await tab.$eval(
    'textarea',
    (textarea, url) => {
      textarea.value = url;
      textarea.dispatchEvent(new Event('input', { bubbles: true }));
      textarea.form!.requestSubmit();
    },
    `${site.origin}/edited`,
  );
  await expectText(tab, /Finished.*\/edited/s);
  expect(site.getPaths().sort()).toEqual(['/edited', '/robots.txt']);
});
