import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { getFindings } from '../../../../src/core/findings/catalogue.ts';
import { parseHtmlText } from '../../../../src/core/parsers/html/parse-html.ts';
import { createHtmlResponse, createPageResponse, renderLinks, type ResponseSpec } from '../../../sites/responses.ts';
import { checkFakeWebPage, crawlFakeWeb, createFakeWeb, FAKE_WEB_ORIGIN } from '../fake-web.ts';

const NOINDEX = '<meta name="robots" content="noindex,nofollow">';
const CHALLENGE_PAGES: [vendor: string, markup: string][] = [
  ['Anubis', '<h1>Checking</h1><script id="anubis_challenge" type="application/json">{}</script>'],
  ['Imperva', '<script src="/_Incapsula_Resource?SWJIYLWA=0a,1b"></script><body></body>'],
  ['Imperva', '<iframe src="/_Incapsula_Resource?CWUDNSAI=9">Incident 1</iframe>'],
  ['Cloudflare', '<p>Wait</p><script>window._cf_chl_opt = {}</script>'],
  ['AWS WAF', '<script>window.gokuProps = {}</script>'],
  ['Akamai', '<meta http-equiv="refresh" content="5; URL=/?bm-verify=AA">'],
  ['HUMAN', '<p>Press and hold</p><div id="px-captcha"></div>'],
];
const escapeMarkup = (markup: string): string => markup.replaceAll('<', '&lt;');

describe.each<[string, ResponseSpec]>([
  ...CHALLENGE_PAGES.map(([vendor, markup]): [string, ResponseSpec] => [vendor, createHtmlResponse(NOINDEX + markup)]),
  ['Shopify', { status: 430 }],
])('a challenge by %s', (vendor, response) => {
  test('makes the page verdict unknown', async () => {
    const { audit } = await checkFakeWebPage(createFakeWeb({ '/': response }), '/');
    expect(audit.start).toMatchObject({ reason: 'challenged', index: 'unknown', follow: 'unknown' });
    expect(audit.start.evidence.challenge).toContain(vendor);
  });

  test('makes the robots.txt rules unknown', async () => {
    const { audit } = await checkFakeWebPage(
      createFakeWeb({ '/': createPageResponse(), '/robots.txt': response }),
      '/',
    );
    expect(audit.start).toMatchObject({ reason: 'challenged', crawl: 'unknown' });
    expect(getFindings(audit).map(({ id }) => id)).not.toContain('robots-is-html');
  });

  test('is not reported as a sitemap error', async () => {
    const { audit } = await crawlFakeWeb(createFakeWeb({ '/': createPageResponse(), '/sitemap.xml': response }));
    expect(audit.incompleteReasons).toContain('sitemaps');
    expect(getFindings(audit).filter(({ severity }) => severity !== 'info')).toEqual([]);
  });
});

test.each([
  '<p>Shop</p><script src="/_Incapsula_Resource?SWJIYLWA=0a&amp;ns=1&amp;cb=7" async></script>',
  '<div id="app"></div><script src="/app.js"></script><script src="/_Incapsula_Resource?SWJIYLWA=0a"></script>',
  '<p>Shop</p><script src="/cdn-cgi/challenge-platform/scripts/jsd/main.js"></script>',
  '<p>Shop</p><script src="https://js.datadome.co/tags.js"></script>',
  '<p>What _cf_chl_opt means</p><script>hydrate("What _cf_chl_opt means")</script>',
  '<script type="application/ld+json">{"about":"gokuProps"}</script><p>A note</p>',
])('%s is not detected as a challenge', (markup) => {
  expect(parseHtmlText(markup, FAKE_WEB_ORIGIN, 'UTF-8').record.challenge).toBeUndefined();
});

test('a page that quotes challenge markup is not detected as a challenge', async () => {
  const quoterArbitrary = fc.constantFrom(
    (markup: string) => `<pre>${escapeMarkup(markup)}</pre>`,
    (markup: string) => `<!-- ${markup} -->`,
    (markup: string) => `<textarea>${markup}</textarea>`,
  );
  await fc.assert(
    fc.property(fc.constantFrom(...CHALLENGE_PAGES), quoterArbitrary, fc.lorem(), ([, markup], quoteMarkup, text) => {
      expect(parseHtmlText(text + quoteMarkup(markup), FAKE_WEB_ORIGIN, 'UTF-8').record.challenge).toBeUndefined();
    }),
    { seed: 1 },
  );
});

test('links injected by Cloudflare are not requested, but a broken /cdn-cgi/image URL is reported', async () => {
  const imagePath = '/cdn-cgi/image/width=80/gone.jpg';
  const web = createFakeWeb({
    '/': createPageResponse(renderLinks('/cdn-cgi/l/email-protection#2a4b', '/cdn-cgi/content?id=a', imagePath)),
  });
  const { audit } = await crawlFakeWeb(web);
  expect(web.getPaths().filter((path) => path.startsWith('/cdn-cgi/'))).toEqual([imagePath]);
  expect(getFindings(audit).find(({ id }) => id === 'broken-link')!.instances).toHaveLength(1);
});

test('a linked page that returns 500 produces one error finding', async () => {
  const { audit } = await crawlFakeWeb(
    createFakeWeb({ '/': createPageResponse(renderLinks('/a')), '/a': { status: 500 } }),
  );
  const errors = getFindings(audit).filter(({ severity }) => severity === 'error');
  expect(errors.map(({ id }) => id)).toEqual(['server-error']);
});
