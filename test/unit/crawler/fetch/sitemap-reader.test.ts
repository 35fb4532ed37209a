import { expect, test } from 'vitest';
import { getFindings } from '../../../../src/core/findings/catalogue.ts';
import { describeIncompleteReasons } from '../../../../src/core/presentation/run-status.ts';
import {
  createPageResponse,
  createRedirectResponse,
  createTextResponse,
  createUrlsetResponse,
  renderLinks,
} from '../../../sites/responses.ts';
import { crawlFakeWeb, createFakeWeb, FAKE_WEB_ORIGIN } from '../fake-web.ts';

const createRobotsWithSitemaps = (paths) =>
  createTextResponse(paths.map((path) => `Sitemap: ${FAKE_WEB_ORIGIN}${path}`).join('\n'));
const sitemapPaths = Array.from({ length: 30 }, (_, index) => `/s${index}.xml`);
const CHALLENGE_RESPONSE = { status: 403, headers: { 'cf-mitigated': 'challenge' } };
const getUnreadSitemapJson = (audit) => JSON.stringify(getFindings(audit).find(({ id }) => id === 'sitemap-not-read'));

test.each([[['/old.xml', '/new.xml']], [['/new.xml', '/old.xml']]])(
  'a sitemap referenced as %j is fetched once',
  async (paths) => {
    const web = createFakeWeb({
      '/robots.txt': createRobotsWithSitemaps(paths),
      '/': createPageResponse(),
      '/old.xml': createRedirectResponse('/new.xml'),
      '/new.xml': createUrlsetResponse([`${FAKE_WEB_ORIGIN}/`]),
    });
    const { findPage, audit } = await crawlFakeWeb(web);
    expect(web.getPaths().sort()).toEqual(['/', '/new.xml', '/old.xml', '/robots.txt']);
    expect([findPage('/').inSitemap, audit.isCrawlComplete]).toEqual([true, true]);
  },
);

test('a link to robots.txt or a sitemap causes no second request', async () => {
  const web = createFakeWeb({
    '/robots.txt': createTextResponse(''),
    '/': createPageResponse(renderLinks('/robots.txt', '/sitemap.xml')),
    '/sitemap.xml': createUrlsetResponse([]),
  });
  const { findPage } = await crawlFakeWeb(web);
  expect(web.getPaths().sort()).toEqual(['/', '/robots.txt', '/sitemap.xml']);
  expect([findPage('/robots.txt').record.status, findPage('/sitemap.xml').record.status]).toEqual([200, 200]);
});

test('stops requesting sitemaps after a firewall blocks five', async () => {
  const web = createFakeWeb({
    '/robots.txt': createRobotsWithSitemaps(sitemapPaths),
    '/': createPageResponse(),
    '*': CHALLENGE_RESPONSE,
  });
  const { audit } = await crawlFakeWeb(web);
  expect(web.getPaths().filter((path) => path.endsWith('.xml'))).toHaveLength(5);
  expect(getUnreadSitemapJson(audit)).toContain('refused 5 sitemaps before it');
});

test('the finding for sitemaps beyond the file limit states the limit', async () => {
  const { audit } = await crawlFakeWeb(
    createFakeWeb({
      '/robots.txt': createRobotsWithSitemaps(sitemapPaths),
      '/': createPageResponse(),
      '*': createUrlsetResponse([]),
    }),
    {
      maxPages: 5,
    },
  );
  expect(getUnreadSitemapJson(audit)).toContain('reads 25 sitemaps at most');
});

test.each([
  ['not every sitemap was read', { '/sitemap.xml': CHALLENGE_RESPONSE }, {}],
  ['not every sitemap was read', { '/sitemap.xml': { status: 429 } }, {}],
  ['a firewall or rate limit blocked Crawlsight', { '/a': CHALLENGE_RESPONSE }, {}],
  ['robots.txt could not be read', { '/robots.txt': { status: 500 } }, {}],
  ['some URLs were still queued', {}, { maxPages: 1 }],
  ['some URLs lie past the depth limit', {}, { maxDepth: 0 }],
  ['the crawl did not get past its start', { '/': createRedirectResponse('https://other.example/') }, {}],
])('a partial report states that %s', async (cause, routes, overrides) => {
  const { audit } = await crawlFakeWeb(
    createFakeWeb({ '/': createPageResponse(renderLinks('/a')), '/a': createPageResponse(), ...routes }),
    overrides,
  );
  expect([audit.isCrawlComplete, describeIncompleteReasons(audit.incompleteReasons)]).toEqual([
    false,
    `The report is partial: ${cause}.`,
  ]);
});
