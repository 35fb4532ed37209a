import { expect, test } from 'vitest';
import { auditSite } from '../../../../src/core/audit/audit.ts';
import { getFindings } from '../../../../src/core/findings/catalogue.ts';
import { createSettings } from '../../../../src/core/model/settings.ts';
import { createEmptyBatch, Site } from '../../../../src/core/model/site.ts';
import { getBotProfile } from '../../../../src/core/verdict/bots/bot-registry.ts';
import { parsePageResponse } from '../../../../src/crawler/fetch/parse-page-response.ts';
import { checkFakeWebPage, crawlFakeWeb, createFakeWeb, FAKE_WEB_ORIGIN } from '../fake-web.ts';

const UPPER_CASE_PATH = '/caf%C3%A9';
const LOWER_CASE_PATH = '/caf%c3%a9';
const SESSION_ID = '3fa94c07be215d68a0c1e7f4b29d8536';

const createPage = (markup) => ({
  headers: { 'content-type': 'text/html' },
  body: `<!doctype html><title>Page</title>${markup}<p>Some text.</p>`,
});
const createLinkPage = (...paths) => createPage(paths.map((path) => `<a href="${path}">Link</a>`).join(''));
const createRedirect = (location) => ({ status: 301, headers: { location } });
const getPaths = (audit) => audit.pages.map(({ url }) => url.slice(FAKE_WEB_ORIGIN.length));

test('links, a canonical and a sitemap that encode one URL differently identify one page', async () => {
  const web = createFakeWeb({
    '/': createLinkPage(LOWER_CASE_PATH, UPPER_CASE_PATH, '/c%61f%C3%A9'),
    [LOWER_CASE_PATH]: createPage(
      `<link rel="canonical" href="${UPPER_CASE_PATH}"><link rel="canonical" href="${LOWER_CASE_PATH}">`,
    ),
    '/sitemap.xml': { body: `${FAKE_WEB_ORIGIN}/\n${FAKE_WEB_ORIGIN}/café\n` },
  });
  const { audit, findPage } = await crawlFakeWeb(web);
  expect(getPaths(audit)).toEqual(['/', LOWER_CASE_PATH]);
  expect(web.getPaths().filter((path) => path.startsWith('/c'))).toEqual([LOWER_CASE_PATH]);
  expect(findPage(UPPER_CASE_PATH)).toMatchObject({ reason: 'indexable', inSitemap: true, depth: 1 });
  expect(getFindings(audit).filter(({ id }) => /canonical|orphan|sitemap/.test(id))).toEqual([]);
});

test('noindex does not conflict with a self-referencing canonical in another percent-encoding', async () => {
  const web = createFakeWeb({
    '*': createPage(`<meta name="robots" content="noindex"><link rel="canonical" href="${UPPER_CASE_PATH}">`),
  });
  const { audit } = await checkFakeWebPage(web, LOWER_CASE_PATH);
  expect(audit.start.reason).toBe('noindex');
  expect(getFindings(audit).map(({ id }) => id)).not.toContain('noindex-with-canonical');
});

test('a redirect to another percent-encoding is a loop only if the two URLs redirect to each other', async () => {
  const routes = { [UPPER_CASE_PATH]: createRedirect(LOWER_CASE_PATH), [LOWER_CASE_PATH]: createPage('') };
  expect((await checkFakeWebPage(createFakeWeb(routes), UPPER_CASE_PATH)).audit.start.reason).toBe('indexable');
  const { audit } = await checkFakeWebPage(
    createFakeWeb({ ...routes, [LOWER_CASE_PATH]: createRedirect(UPPER_CASE_PATH) }),
    UPPER_CASE_PATH,
  );
  expect(getFindings(audit).map(({ id }) => id)).toContain('redirect-loop');
});

test.each([
  [`Disallow: ${LOWER_CASE_PATH}`, LOWER_CASE_PATH, 'googlebot', 'no'],
  [`Disallow: ${UPPER_CASE_PATH}`, LOWER_CASE_PATH, 'bingbot', 'no'],
  ['Disallow: /café', LOWER_CASE_PATH, 'googlebot', 'no'],
  ['Disallow: /~ann', '/%7eann', 'googlebot', 'no'],
  ['Disallow: /%7Eann', '/%7eann', 'googlebot', 'no'],
  ['Disallow: /\nAllow: /~ann', '/%7Eann', 'googlebot', 'yes'],
  ['Disallow: /\nAllow: /%7Eann', '/%7Eann', 'googlebot', 'yes'],
  ['Disallow: /%7Eann', '/~ann', 'generic', 'no'],
  ['Disallow: /a/b', '/a%2fb', 'googlebot', 'yes'],
])('with rules %j, the crawl verdict of %s for %s is %s', async (rules, path, bot, expected) => {
  const web = createFakeWeb({ '/robots.txt': { body: `User-agent: *\n${rules}` }, '*': createPage('') });
  expect((await checkFakeWebPage(web, path, { botId: bot })).audit.start.crawl).toBe(expected);
});

test('an exclusion and a path prefix match any percent-encoding', async () => {
  const web = createFakeWeb({ '*': createLinkPage(`${UPPER_CASE_PATH}/a`, `${UPPER_CASE_PATH}/%7Eann`) });
  const { findPage } = await crawlFakeWeb(web, {
    startUrl: `${FAKE_WEB_ORIGIN}${LOWER_CASE_PATH}/`,
    scope: 'folder',
    excludePatterns: ['/café/~'],
  });
  expect([findPage(`${UPPER_CASE_PATH}/a`).reason, findPage(`${UPPER_CASE_PATH}/~ann`).skipReason]).toEqual([
    'indexable',
    'excluded',
  ]);
});

test('session ids are removed from links and redirects', async () => {
  const web = createFakeWeb({
    '/': createRedirect(`/home;jsessionid=${SESSION_ID}`),
    '/home': createLinkPage(`/a;jsessionid=${SESSION_ID}?p=1`, `/b?sid=${SESSION_ID}`, '/b?sid=12'),
    '*': createPage(''),
  });
  const { audit } = await crawlFakeWeb(web);
  expect(getPaths(audit)).toEqual(['/', '/home', '/a?p=1', '/b', '/b?sid=12']);
  expect(web.getPaths().join(' ')).not.toContain(SESSION_ID);
});

test('a stored run with two percent-encodings of a URL preserves every index and record', () => {
  const readRecord = (path) =>
    parsePageResponse(FAKE_WEB_ORIGIN + path, { failure: { kind: 'timeout', detail: '' } }, 0).record;
  const site = new Site(createSettings('crawl', `${FAKE_WEB_ORIGIN}/`));
  site.applyBatch({
    ...createEmptyBatch(),
    list: ['/%7Ea', '/~a'].map((path) => ({ url: FAKE_WEB_ORIGIN + path, expectedUrl: null })),
  });
  site.applyBatch({
    ...createEmptyBatch(),
    urls: [LOWER_CASE_PATH, UPPER_CASE_PATH, '/last'].map((path) => FAKE_WEB_ORIGIN + path),
    pages: ['/', LOWER_CASE_PATH, UPPER_CASE_PATH].map(readRecord),
    links: [Uint32Array.of(4, 0, 5, 0), new Uint32Array(), new Uint32Array()],
  });
  expect(site.getLinks(0).map(({ url }) => url)).toEqual([
    FAKE_WEB_ORIGIN + UPPER_CASE_PATH,
    `${FAKE_WEB_ORIGIN}/last`,
  ]);
  const audit = auditSite(site, getBotProfile('googlebot'));
  for (const path of [LOWER_CASE_PATH, UPPER_CASE_PATH])
    expect(audit.findPageByUrl(FAKE_WEB_ORIGIN + path).record.url).toBe(FAKE_WEB_ORIGIN + path);
});
