import { expect, test } from 'vitest';
import { auditSite } from '../../../../src/core/audit/audit.ts';
import { parseHtmlBytes } from '../../../../src/core/parsers/html/parse-html.ts';
import { explainVerdict } from '../../../../src/core/presentation/explain-verdict.ts';
import { GOOGLEBOT } from '../../../../src/core/verdict/bots/google-bots.ts';
import {
  createPageResponse,
  createRedirectResponse,
  createTextResponse,
  renderLinks,
} from '../../../sites/responses.ts';
import { checkFakeWebPage, crawlFakeWeb, createFakeWeb, FAKE_WEB_ORIGIN } from '../../crawler/fake-web.ts';

const NOINDEX_TAG = '<meta name="robots" content="noindex">';
const url = `${FAKE_WEB_ORIGIN}/`;
const parseHeadMarkup = (head) => parseHtmlBytes(Buffer.from(`<head>${head}</head><p>Text`), url, 'text/html');

test.each([
  ['a tag that a script adds says “noindex”', createPageResponse(), { renderedDom: parseHeadMarkup(NOINDEX_TAG) }],
  [
    'Only your copy has',
    createPageResponse(),
    { renderedDom: parseHeadMarkup(NOINDEX_TAG), rawHtml: parseHeadMarkup(NOINDEX_TAG) },
  ],
  [
    'your tab has a tag that the fetched HTML lacks',
    createPageResponse(),
    { renderedDom: parseHeadMarkup(NOINDEX_TAG), rawHtml: null },
  ],
  [
    'your tab has a tag that the fetched HTML lacks',
    createPageResponse(),
    { renderedDom: parseHeadMarkup(NOINDEX_TAG), isClientNavigated: true },
  ],
  ['Crawlsight got 403 where your tab got 200', { status: 403 }, {}],
  ['your tab got 200, and a request without cookies got 302', createRedirectResponse('/login', 302), {}],
])('with a tab snapshot, the explanation contains: %s', async (expectedText, response, tabOverrides) => {
  const { site } = (await checkFakeWebPage(createFakeWeb({ '/': response }), '/')).check;
  site.tabSnapshot = {
    url,
    status: 200,
    isClientNavigated: false,
    renderedDom: parseHeadMarkup(''),
    rawHtml: parseHeadMarkup(''),
    ...tabOverrides,
  };
  const audit = auditSite(site, GOOGLEBOT);
  const { headline, notes } = explainVerdict(audit, audit.start);
  expect([headline, ...notes].join(' ')).toContain(expectedText);
});

test.each([
  [
    'the browser joins',
    { ...createPageResponse(), joined: true, headers: { 'x-robots-tag': 'otherbot: nofollow, noindex' } },
    {},
  ],
  ['just where Googlebot stops reading', createPageResponse(' '.repeat(2_050_000) + NOINDEX_TAG), {}],
  ['is not documented to obey it', createPageResponse(NOINDEX_TAG), { botId: 'gptbot' }],
])('the headline of an uncertain noindex contains: %s', async (expectedText, response, overrides) => {
  const { audit } = await checkFakeWebPage(createFakeWeb({ '/': response }), '/', overrides);
  expect(audit.start.index).toBe('unknown');
  expect(explainVerdict(audit, audit.start).headline).toContain(expectedText);
});

test.each([
  ['does not let Crawlsight in', '/a', { pace: 'polite' }],
  ['a path that you excluded', '/a', { excludePatterns: ['/a'] }],
  ['past the depth limit', '/a', { maxDepth: 0 }],
  ['has not requested this URL yet', '/a', { maxPages: 1 }],
  ['follows none of the links to it', '/shy', {}],
  ['an endless series', '/docs'.repeat(12), {}],
  ['over 8,192 characters long', `/${'long-'.repeat(2000)}`, {}],
])('the headline of a skipped URL contains: %s', async (expectedText, path, overrides) => {
  const web = createFakeWeb({
    '/robots.txt': createTextResponse('User-agent: Crawlsight\nDisallow: /a'),
    '/': createPageResponse(path === '/shy' ? '<a rel="nofollow" href="/shy">shy</a>' : renderLinks(path)),
  });
  const { audit, findPage } = await crawlFakeWeb(web, overrides);
  expect(explainVerdict(audit, findPage(path)).headline).toContain(expectedText);
});
