import { expect, test } from 'vitest';
import { auditSite } from '../../../../src/core/audit/audit.ts';
import type { TabSnapshot } from '../../../../src/core/model/tab-snapshot.ts';
import { parseHtmlText } from '../../../../src/core/parsers/html/parse-html.ts';
import { explainVerdict } from '../../../../src/core/presentation/explain-verdict.ts';
import { getResourceProblems } from '../../../../src/core/presentation/resource-problems.ts';
import { getBotProfile } from '../../../../src/core/verdict/bots/bot-registry.ts';
import { isRenderRequired } from '../../../../src/core/verdict/render-decision.ts';
import { createHtmlResponse, createTextResponse, renderLinks } from '../../../sites/responses.ts';
import { checkFakeWebPage, createFakeWeb, FAKE_WEB_ORIGIN } from '../../crawler/fake-web.ts';

const url = `${FAKE_WEB_ORIGIN}/`;
const NOINDEX_TAG = '<meta name="robots" content="noindex">';
const PROSE = `<p>${'Enough words to be a page of its own. '.repeat(10)}</p>`;
const SHELL = '<div></div><script>start()</script>';
const ARTICLE = PROSE + SHELL;
const NAVIGATION = `<nav>${renderLinks('/a', '/b', '/c')}</nav>`;
const buildCanonicalTag = (href: string) => `<link rel="canonical" href="${href}">`;
const parseMarkup = (html: string) => parseHtmlText(html, url, 'utf-8');

async function auditWithTab(
  html: string,
  tabHtml: string | null,
  overrides: Partial<TabSnapshot> = {},
  botId = 'googlebot',
) {
  const robots = createTextResponse('User-agent: Googlebot\nDisallow: /api/');
  const { site } = (
    await checkFakeWebPage(createFakeWeb({ '/robots.txt': robots, '/': createHtmlResponse(html) }), '/')
  ).check;
  if (tabHtml !== null) {
    site.tabSnapshot = {
      url,
      status: 200,
      isClientNavigated: false,
      hasShownOtherViews: false,
      renderedDom: parseMarkup(tabHtml),
      rawHtml: parseMarkup(html),
      resourceUrls: [],
      ...overrides,
    };
  }
  return auditSite(site, getBotProfile(botId));
}

test.each<[string, boolean, string, string | null, Partial<TabSnapshot>?, string?]>([
  ['an unchanged page', false, ARTICLE, ARTICLE],
  ['an unchanged page after client-side navigation', false, ARTICLE, ARTICLE, { isClientNavigated: true }],
  ['added links and text', false, ARTICLE, ARTICLE + NAVIGATION + PROSE],
  ['an added self-canonical', false, ARTICLE, buildCanonicalTag('/') + ARTICLE],
  ['a noindex in the HTML', false, NOINDEX_TAG + SHELL, ARTICLE],
  ['a link to a page without scripts', false, PROSE, null],
  ['an app shell and a bot without scripts', false, SHELL, ARTICLE, {}, 'gptbot'],
  ['an app shell', true, SHELL, ARTICLE],
  ['navigation without content', true, NAVIGATION + SHELL, NAVIGATION + ARTICLE],
  ['a link to a page with scripts', true, ARTICLE, null],
  ['an added noindex', true, ARTICLE, NOINDEX_TAG + ARTICLE],
  ['an added noindex without the raw HTML', true, ARTICLE, NOINDEX_TAG + ARTICLE, { rawHtml: null }],
  ['an added noindex after client-side navigation', true, ARTICLE, NOINDEX_TAG + ARTICLE, { isClientNavigated: true }],
  ['an added canonical', true, ARTICLE, buildCanonicalTag('/a') + ARTICLE],
  ['a canonical changed to the page itself', true, buildCanonicalTag('/a') + ARTICLE, buildCanonicalTag('/') + ARTICLE],
  ['an added refresh', true, ARTICLE, `<meta http-equiv="refresh" content="9; url=/a">${ARTICLE}`],
  ['an added not-found notice', true, ARTICLE, `<title>Page not found</title><h1>Page not found</h1>${NAVIGATION}`],
  ['removed content', true, ARTICLE, SHELL],
])('for %s, isRenderRequired returns %s', async (_name, expected, html, tabHtml, overrides, botId) => {
  const { start, site } = await auditWithTab(html, tabHtml, overrides, botId);
  expect(isRenderRequired(start, site.tabSnapshot)).toBe(expected);
});

test.each<[string, Partial<TabSnapshot>, string, string, string?]>([
  ['a render is possible', { awaitsRender: true }, 'needs-rendering', 'has not been rendered'],
  ['its resources are allowed', { resourceUrls: [`${url}app.js`] }, 'indexable', 'can index'],
  [
    'a resource is disallowed',
    { resourceUrls: [`${url}app.js`, `${url}api/a`] },
    'needs-rendering',
    '/api/a, which robots.txt disallows',
  ],
  ['a resource is disallowed for another bot', { resourceUrls: [`${url}api/a`] }, 'indexable', 'can index', 'bingbot'],
  [
    'the rules for a resource are unknown',
    { resourceUrls: ['https://api.example/a'] },
    'needs-rendering',
    'was not read',
  ],
])('evaluates an app shell with content in the tab when %s', async (_name, overrides, reason, headline, botId) => {
  const audit = await auditWithTab(SHELL, ARTICLE, overrides, botId);
  expect(audit.start.reason).toBe(reason);
  expect(explainVerdict(audit, audit.start).headline).toContain(headline);
});

test('a disallowed resource of the tab does not affect a server-rendered page', async () => {
  const audit = await auditWithTab(ARTICLE, ARTICLE, { resourceUrls: [`${url}api/a`] });
  expect(audit.start.reason).toBe('indexable');
});

test('lists a disallowed resource of the tab with its robots.txt line', async () => {
  const audit = await auditWithTab(SHELL, ARTICLE, { resourceUrls: [`${url}app.js`, `${url}api/a`] });
  expect(getResourceProblems(audit, audit.start)).toEqual([
    { url: `${url}api/a`, clause: 'is blocked by robots.txt', robotsLine: 'Line 2: Disallow: /api/' },
  ]);
});
