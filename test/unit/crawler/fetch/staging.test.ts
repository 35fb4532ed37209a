import { expect, test } from 'vitest';
import { createSettings } from '../../../../src/core/model/settings.ts';
import { toStagingUrl } from '../../../../src/core/model/staging.ts';
import { createStagingTransport } from '../../../../src/crawler/fetch/staging.ts';
import type { HttpRequest } from '../../../../src/crawler/ports.ts';
import {
  createPageResponse,
  createRedirectResponse,
  createTextResponse,
  createUrlsetResponse,
  renderLinks,
} from '../../../sites/responses.ts';
import { crawlFakeWeb, createFakeWeb, FAKE_WEB_ORIGIN } from '../fake-web.ts';

const PRODUCTION_ORIGIN = 'https://shop.example';
const credentials = { user: 'ana', password: 'pässword' };
const AUTHORIZATION = `Basic ${Buffer.from('ana:pässword').toString('base64')}`;
const requireBasicAuth =
  (response) =>
  ({ headers }) =>
    headers?.authorization === AUTHORIZATION ? response : { status: 401 };

test('the password is sent to only one origin, and is not stored', async () => {
  const web = createFakeWeb({
    '/robots.txt': requireBasicAuth(createTextResponse('Sitemap: https://cdn.example/s.xml')),
    '/': requireBasicAuth(createPageResponse(renderLinks('/own', 'http://www.example.com/a'))),
    '/own': { status: 401 },
    '*': createPageResponse(),
  });
  const { run, findPage, store } = await crawlFakeWeb(web, { basicAuth: true }, { credentials });
  expect([run.stopReason.cause, findPage('/').reason, findPage('/own').reason]).toEqual([
    'finished',
    'indexable',
    'client-error',
  ]);
  expect(web.requests.some(({ url }) => !url.startsWith(FAKE_WEB_ORIGIN))).toBe(true);
  for (const { url, headers } of web.requests)
    expect(Boolean(headers?.authorization)).toBe(url.startsWith(FAKE_WEB_ORIGIN));
  expect(JSON.stringify([store.run, store.batches])).not.toMatch(new RegExp(`pässword|${AUTHORIZATION.slice(6, 20)}`));
});

test('a missing or wrong password stops the crawl without storing records, and the correct password resumes it', async () => {
  const web = createFakeWeb({
    '/robots.txt': requireBasicAuth(createTextResponse('User-agent: *\nDisallow: /a')),
    '*': requireBasicAuth(createPageResponse(renderLinks('/a'))),
  });
  const { run, store } = await crawlFakeWeb(web, { basicAuth: true });
  expect([run.stopReason, web.getPaths()]).toEqual([{ cause: 'needs-password', isRejected: false }, []]);
  const wrongPasswordCrawl = await crawlFakeWeb(web, {}, { store, credentials: { user: 'ana', password: 'no' } });
  expect(wrongPasswordCrawl.run.stopReason).toEqual({ cause: 'needs-password', isRejected: true });
  expect((await crawlFakeWeb(web, {}, { store, credentials })).findPage('/a').reason).toBe('robots-blocked');
});

test('with a draft and a production origin, staging yields the production verdicts and production receives no request', async () => {
  const createCanonicalOptions = (path) => ({ head: `<link rel="canonical" href="${PRODUCTION_ORIGIN}${path}">` });
  const web = createFakeWeb({
    '/robots.txt': createTextResponse('User-agent: *\nDisallow: /'),
    '/map.xml': createUrlsetResponse([`${PRODUCTION_ORIGIN}/a`, `${PRODUCTION_ORIGIN}/lost`]),
    '/': createPageResponse(renderLinks(`${PRODUCTION_ORIGIN}/a`, '/old', '/admin'), createCanonicalOptions('/')),
    '/a': createPageResponse('A', createCanonicalOptions('/a')),
    '/old': createRedirectResponse(`${PRODUCTION_ORIGIN}/a`),
    '*': createPageResponse(),
  });
  const draft = `User-agent: *\nDisallow: /admin\nSitemap: ${PRODUCTION_ORIGIN}/map.xml\nSitemap: http://www.shop.example/other.xml`;
  const { findPage, audit } = await crawlFakeWeb(web, { robotsDraft: draft, productionOrigin: PRODUCTION_ORIGIN });
  expect(['/', '/a', '/lost', '/admin'].map((path) => findPage(path).reason)).toEqual([
    'indexable',
    'indexable',
    'indexable',
    'robots-blocked',
  ]);
  expect([findPage('/a').inSitemap, findPage('/old').evidence.redirect.targetUrl, audit.externalUrls]).toEqual([
    true,
    `${FAKE_WEB_ORIGIN}/a`,
    [],
  ]);
  expect(web.requests.filter(({ url }) => !url.startsWith(FAKE_WEB_ORIGIN))).toEqual([]);
});

test.each(['http://www.tea.test/', 'https://tea.test/a', 'https://www.tea.test./'])(
  'blocks %s as a production URL',
  async (url) => {
    const settings = createSettings('crawl', 'https://staging.tea.test/', { productionOrigin: 'https://www.tea.test' });
    const network = { get: () => Promise.reject(new Error('Production got a request.')) };
    const result = await createStagingTransport(network, settings, null, () => {}).get({ url } as HttpRequest);
    expect(result).toMatchObject({ failure: { kind: 'production' } });
  },
);

test.each([
  ['https://www.tea.test', 'https://tea.test/a', 'https://staging.test/a'],
  ['https://tea.test', 'https://www.tea.test/a', 'https://staging.test/a'],
  ['https://tea.test', 'https://shop.tea.test/a', 'https://shop.tea.test/a'],
  ['https://tea.test', 'http://tea.test/a', 'http://tea.test/a'],
])('with production origin %s, %s is mapped to %s', (productionOrigin, url, expected) => {
  expect(toStagingUrl(createSettings('crawl', 'https://staging.test/', { productionOrigin }), url)).toBe(expected);
});

test('the child sitemaps of an index are read from the staging origin', async () => {
  const web = createFakeWeb({
    '/sitemap.xml': {
      body: `<sitemapindex xmlns="http://www.sitemaps.org/schemas/sitemap/0.9"><sitemap><loc>${PRODUCTION_ORIGIN}/pages.xml</loc></sitemap></sitemapindex>`,
    },
    '/pages.xml': { body: `${PRODUCTION_ORIGIN}/listed` },
    '*': createPageResponse(),
  });
  const { findPage } = await crawlFakeWeb(web, { productionOrigin: PRODUCTION_ORIGIN });
  expect(findPage('/listed')).toMatchObject({ reason: 'indexable', inSitemap: true });
});
