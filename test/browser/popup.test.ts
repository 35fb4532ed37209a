import { expect, test } from 'vitest';
import { startDemoSite } from '../sites/demo/demo-site.ts';
import {
  createPageResponse,
  createRedirectResponse,
  createSitemapIndexResponse,
  createTextResponse,
  createUrlsetResponse,
  renderLinks,
  startTestServer,
} from '../sites/test-server.ts';
import { waitForVerdict } from './harness.ts';
import { clickButton, expectAccessible, expectText, getInnerText, useExtension } from './popup-driver.ts';

const getHarness = useExtension();

test('quotes the Disallow rule that prevents a noindex from being read, and highlights it in robots.txt', async () => {
  await using site = await startDemoSite();
  const { popup } = await getHarness().openPopup(`${site.origin}/trade/samples`);
  expect(await waitForVerdict(popup)).toEqual({ reason: 'robots-blocked', crawl: 'no', index: 'no', follow: 'no' });
  await expectText(popup, /Disallow: \/trade\/.*content="noindex"/s, '.answers');
  await expectText(popup, 'Blocked by robots.txt', '.verdict');
  await expectText(popup, /noindex/i, '.findings');
  for (const disclosure of ['Sitemap', 'Links', 'Forms']) await clickButton(popup, disclosure);
  await popup.$$eval('main > details', ([robotsDisclosure]) => (robotsDisclosure!.open = true));
  await expectText(popup, 'Disallow: /trade/', 'mark');
  await expectAccessible(popup);
});

test.each([
  ['/drafts/chai', 'no-index'],
  ['/drafts/matcha', '“robots”'],
])('explains why the robots tag on %s has no effect', async (path, expectedQuote) => {
  await using site = await startDemoSite();
  const { popup } = await getHarness().openPopup(site.origin + path);
  expect((await waitForVerdict(popup)).reason).toBe('indexable');
  await popup.waitForSelector('.findings details');
  await popup.$$eval('.findings details', (disclosures) =>
    disclosures.forEach((disclosure) => (disclosure.open = true)),
  );
  await expectText(popup, expectedQuote, '.findings');
});

test('scrolls a 500 kB robots.txt to the matching rule', async () => {
  const generateFillerRules = (startIndex) =>
    Array.from({ length: 10_000 }, (_, index) => `Disallow: /archive/${startIndex + index}`);
  const lines = ['User-agent: *', ...generateFillerRules(10_000), 'Disallow: /here', ...generateFillerRules(20_000)];
  await using site = await startTestServer({
    '/robots.txt': createTextResponse(lines.join('\n')),
    '/here': createPageResponse(),
  });
  const { popup } = await getHarness().openPopup(`${site.origin}/here`);
  await expectText(popup, 'Line 10002 blocks this page');
  await popup.$$eval('main > details', ([robotsDisclosure]) => (robotsDisclosure!.open = true));
  await expectText(popup, 'Disallow: /here', 'mark');
  const isVisible = await popup.$eval('mark', (mark) => {
    const { x, y } = mark.getBoundingClientRect();
    return document.elementFromPoint(x + 4, y + 4) === mark;
  });
  expect(isVisible).toBe(true);
  expect(
    await popup.$$eval('.robots-file .text', (blocks) => blocks.map((block) => block.textContent).join('\n')),
  ).toBe(lines.join('\n'));
});

test('follows the redirect of a canonical and groups the links by verdict', async () => {
  await using site = await startTestServer({
    '/robots.txt': createTextResponse('User-agent: *\nDisallow: /private'),
    '/': createPageResponse(
      `${renderLinks('/open', '/private', 'http://other.test/')}<a rel="nofollow" href="/paid">Paid</a>`,
      {
        head: '<link rel="canonical" href="/old">',
      },
    ),
    '/old': createRedirectResponse('/gone'),
  });
  const { popup } = await getHarness().openPopup(`${site.origin}/`);
  expect((await waitForVerdict(popup)).reason).toBe('canonicalised');
  await expectText(popup, /\/old.*301.*\/gone.*404/s);
  await clickButton(popup, 'Links');
  await expectText(
    popup,
    /1 followed, 1 unknown, 2 not.*Not followed.*\/private.*line 2.*\/paid.*nofollow.*Followed.*\/open.*Unknown.*other\.test/s,
  );
});

test('shows the verdict before the sitemaps have loaded, and fetches more sitemaps on request', async () => {
  const { promise: responseGate, resolve: releaseResponse } = Promise.withResolvers();
  await using site = await startTestServer({
    '/': createPageResponse(),
    '/sitemap.xml': async ({ origin }) => {
      await responseGate;
      return createSitemapIndexResponse(Array.from({ length: 14 }, (_, index) => `${origin}/part?${index}`));
    },
    '/part': ({ origin, path }) => createUrlsetResponse([path === '/part?13' ? `${origin}/` : `${origin}/other`]),
  });
  const { popup } = await getHarness().openPopup(`${site.origin}/`);
  expect((await waitForVerdict(popup)).reason).toBe('indexable');
  releaseResponse(null);
  await clickButton(popup, 'Sitemap');
  await clickButton(popup, 'Read more');
  await expectText(popup, 'Lists this page');
});

test('requests an action URL only after "Fetch anyway" is clicked', async () => {
  await using site = await startTestServer({ '/logout': createPageResponse() });
  const getExtensionRequests = () =>
    site.requests.filter(({ path, headers }) => path === '/logout' && /Crawlsight/.test(headers['user-agent']!));
  const { popup } = await getHarness().openPopup(`${site.origin}/logout`);
  expect((await waitForVerdict(popup)).reason).toBe('not-fetched');
  expect(getExtensionRequests()).toHaveLength(0);
  await clickButton(popup, 'Fetch anyway');
  await expectText(popup, 'can index this page');
  expect(getExtensionRequests()).toHaveLength(1);
});

test('copies the verdict as text', async () => {
  await using site = await startTestServer({
    '/': createPageResponse('<p>Hello</p>', { headers: { 'X-Robots-Tag': 'noindex' } }),
  });
  const { popup } = await getHarness().openPopup(`${site.origin}/`);
  await waitForVerdict(popup);
  await clickButton(popup, 'Copy as text');
  await expectText(popup, 'Copied');
  await popup.evaluate(() => document.body.appendChild(document.createElement('textarea')).focus());
  await popup.keyboard.press('v', { commands: ['Paste'] });
  const pastedText = await popup.$eval('textarea', ({ value }) => value);
  expect(pastedText).toContain(await getInnerText(popup, '.verdict h2'));
  expect(pastedText).toMatch(/X-Robots-Tag: noindex/i);
});
