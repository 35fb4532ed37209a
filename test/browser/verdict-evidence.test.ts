import { expect, test } from 'vitest';
import {
  createHtmlResponse,
  createPageResponse,
  createTextResponse,
  renderLinks,
  startTestServer,
} from '../sites/test-server.ts';
import { waitForVerdict } from './harness.ts';
import { createIconDriver } from './icon-driver.ts';
import { expectText, useExtension } from './popup-driver.ts';
import { runCrawlAndOpenReport } from './report-harness.ts';

const getHarness = useExtension();

const NOINDEX_TAG = '<meta name="robots" content="noindex">';
const BODY_HTML = '<p>A page with enough words on it that nobody would take it for the shell of an app.</p>';
const ADD_NONE_DIRECTIVE_SCRIPT = `<script>document.head.insertAdjacentHTML('beforeend', '<meta name="googlebot" content="none">')</script>`;

const serveSite = () =>
  startTestServer({
    '/robots.txt': createTextResponse('User-agent: *\nAllow: /'),
    '/': createPageResponse(
      BODY_HTML + renderLinks('/empty', '/missing', '/twice', '/cdn-cgi/l/email-protection#2a4b'),
    ),
    '/empty': createHtmlResponse(''),
    '/missing': createPageResponse('<h1>Page not found</h1>'),
    '/challenge': createPageResponse(
      '<h1>One moment</h1><script id="anubis_challenge" type="application/json">{}</script>',
      {
        head: NOINDEX_TAG,
      },
    ),
    '/twice': createPageResponse(BODY_HTML, {
      head: `${NOINDEX_TAG}<link rel="canonical" href="/">`,
      headers: { 'X-Robots-Tag': 'noindex' },
    }),
    '/scripted': createPageResponse(BODY_HTML + ADD_NONE_DIRECTIVE_SCRIPT, { head: NOINDEX_TAG }),
  });

test.each([
  ['/empty', 'no-content', 'no', /no text, media or frame/],
  ['/missing', 'soft-404', 'unknown', /Page not found/],
  ['/challenge', 'challenged', 'unknown', /may not be the one/],
  ['/twice', 'noindex', 'no', /X-Robots-Tag: noindex.*content="noindex".*rel="canonical"/s],
  ['/scripted', 'noindex', 'no', /content="noindex".*content="none"/s],
])('the popup evaluates %s as %s and shows the evidence', async (path, reason, index, expectedEvidence) => {
  await using site = await serveSite();
  const { popup } = await getHarness().openPopup(site.origin + path);
  expect(await waitForVerdict(popup)).toMatchObject({ reason, index });
  await expectText(popup, expectedEvidence, '.answers');
});

test('the icon shows no check mark for an empty page, a soft 404 or a bot challenge', async () => {
  await using site = await serveSite();
  const extensionPage = await getHarness().browser.newPage();
  await extensionPage.goto(getHarness().getExtensionUrl('manifest.json'));
  const { setIconScope, openTab, expectIcon } = createIconDriver(getHarness().browser, extensionPage);
  await setIconScope('all');
  const tab = await openTab(`${site.origin}/empty`);
  await expectIcon(/^!! .*empty page/);
  await tab.goto(`${site.origin}/missing`);
  await expectIcon(/^! .*soft 404/);
  await tab.goto(`${site.origin}/challenge`);
  await expectIcon(/^\? .*(?:firewall|Anubis)/);
});

test('the report lists both kinds of soft 404, and no obfuscated mail link', async () => {
  await using site = await serveSite();
  const reportTab = await runCrawlAndOpenReport(getHarness(), site.origin);
  await expectText(reportTab, 'Soft 404');
  await expectText(reportTab, 'No content to index');
  expect(site.getPaths().filter((path) => path.startsWith('/cdn-cgi/'))).toEqual([]);
});
