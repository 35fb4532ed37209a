import { expect, test } from 'vitest';
import { createPageResponse, createTextResponse, createXmlResponse, renderLinks } from '../../../sites/responses.ts';
import { crawlFakeWeb, createFakeWeb, FAKE_WEB_ORIGIN } from '../fake-web.ts';

const createTag = (url: string) => `<link rel="alternate" hreflang="de" href="${url}">`;
const createSitemap = (pagePath: string, alternatePath: string) =>
  createXmlResponse(`<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9" xmlns:xhtml="http://www.w3.org/1999/xhtml">
<url><loc>${FAKE_WEB_ORIGIN}${pagePath}</loc><xhtml:link rel="alternate" hreflang="de" href="${FAKE_WEB_ORIGIN}${alternatePath}"/></url></urlset>`);

test.each([
  ['a tag', { '/': createPageResponse('Home', { head: createTag(`${FAKE_WEB_ORIGIN}/de`) }) }],
  [
    'a Link header',
    { '/': createPageResponse('Home', { headers: { Link: `<${FAKE_WEB_ORIGIN}/de>; rel=alternate; hreflang=de` } }) },
  ],
  ['a slow sitemap', { '/': createPageResponse('Home'), '/sitemap.xml': { ...createSitemap('/', '/de'), ms: 500 } }],
  ['an unlinked sitemap entry', { '/': createPageResponse('Home'), '/sitemap.xml': createSitemap('/unlinked', '/de') }],
])('the hreflang target of %s is crawled', async (_name, routes) => {
  const { findPage, audit } = await crawlFakeWeb(
    createFakeWeb({ '/de': createPageResponse(renderLinks('/de/a')), '*': createPageResponse('Text'), ...routes }),
  );
  expect(findPage('/de')).toMatchObject({ via: 'hreflang', depth: null, record: { status: 200 } });
  expect([findPage('/de/a').reason, audit.isCrawlComplete]).toEqual(['indexable', true]);
});

test('an hreflang target is not requested if it is blocked, external or declared outside the head', async () => {
  const web = createFakeWeb({
    '/robots.txt': createTextResponse('User-agent: *\nDisallow: /blocked'),
    '/': createPageResponse(`<p>Home</p>${createTag('/body')}`, {
      head: createTag('/blocked') + createTag('https://other.test/'),
    }),
  });
  const { findPage, audit } = await crawlFakeWeb(web);
  expect(web.getPaths().sort()).toEqual(['/', '/robots.txt', '/sitemap.xml']);
  expect([findPage('/blocked').reason, audit.isCrawlComplete]).toEqual(['robots-blocked', true]);
});

test('an hreflang target beyond the page limit is pending, and a resumed crawl fetches it', async () => {
  const web = createFakeWeb({
    '/': createPageResponse('Home', { head: createTag('/de') }),
    '*': createPageResponse('Text'),
  });
  const { findPage, audit, store } = await crawlFakeWeb(web, { maxPages: 1 });
  expect([findPage('/de').skipReason, audit.isCrawlComplete]).toEqual(['pending', false]);
  expect((await crawlFakeWeb(web, { maxPages: 2 }, { store })).findPage('/de').reason).toBe('indexable');
});

test.each([
  ['tag', { head: '<meta http-equiv="refresh" content="5;url=/target">' }],
  ['header', { headers: { Refresh: '5;url=/target' } }],
])('the target of a delayed refresh %s is crawled', async (_name, pageOptions) => {
  const { findPage } = await crawlFakeWeb(
    createFakeWeb({ '/': createPageResponse('Moved', pageOptions), '/target': createPageResponse('Text') }),
  );
  expect(findPage('/').reason).toBe('indexable');
  expect(findPage('/target')).toMatchObject({ reason: 'indexable', via: 'redirect', depth: 0 });
});

test('the redirect limit does not apply to a chain of delayed refreshes', async () => {
  const createDelayedRefreshResponse = ({ path }) =>
    createPageResponse(path, { headers: { Refresh: `5;url=/${Math.min(15, Number(path.slice(1)) + 1)}` } });
  const { audit } = await crawlFakeWeb(createFakeWeb({ '*': createDelayedRefreshResponse }));
  expect([audit.site.pages.size, audit.isCrawlComplete]).toEqual([16, true]);
});
