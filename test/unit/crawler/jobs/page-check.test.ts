import { expect, test } from 'vitest';
import { getRedirectChain } from '../../../../src/core/audit/redirect-chain.ts';
import {
  createPageResponse,
  createRedirectResponse,
  createSitemapIndexResponse,
  createTextResponse,
  createUrlsetResponse,
  renderLinks,
} from '../../../sites/responses.ts';
import { checkFakeWebPage, createFakeWeb, FAKE_WEB_ORIGIN } from '../fake-web.ts';

test('fetches a disallowed page, but not its redirect target', async () => {
  const web = createFakeWeb({
    '/robots.txt': createTextResponse('User-agent: *\nDisallow: /'),
    '/a': createRedirectResponse('/b'),
  });
  await checkFakeWebPage(web, '/a');
  expect(web.getPaths()).toEqual(['/robots.txt', '/a']);
});

test('fetches redirect and canonical targets subject to their robots.txt, but does not follow links', async () => {
  const web = createFakeWeb({
    '/a': createRedirectResponse('https://other.example/b'),
    'https://other.example/b': createPageResponse(renderLinks('/link'), { head: '<link rel="canonical" href="/c">' }),
    'https://other.example/robots.txt': createTextResponse('User-agent: *\nDisallow: /c'),
  });
  const { audit, findPage } = await checkFakeWebPage(web, '/a');
  expect(getRedirectChain(audit, audit.start).pages.map(({ reason }) => reason)).toEqual(['redirect', 'canonicalised']);
  expect(findPage('https://other.example/c').reason).toBe('robots-blocked');
  expect(web.getPaths().filter((path) => /\/(?:c|link)$/.test(path))).toEqual([]);
});

test('fetches an action URL only with fetchAnyway', async () => {
  const web = createFakeWeb({ '/logout': createPageResponse() });
  expect((await checkFakeWebPage(web, '/logout')).audit.start).toMatchObject({
    reason: 'not-fetched',
    skipReason: 'action-url',
  });
  expect(web.getPaths()).not.toContain('/logout');
  expect((await checkFakeWebPage(web, '/logout', { fetchAnyway: true })).audit.start.reason).toBe('indexable');
});

test('never retries, and stops after ten redirects', async () => {
  const web = createFakeWeb({ '/busy': { status: 503 }, '*': ({ path }) => createRedirectResponse(`${path}x`) });
  await checkFakeWebPage(web, '/busy');
  expect(web.getPaths().filter((path) => path === '/busy')).toHaveLength(1);
  const { audit } = await checkFakeWebPage(web, '/r');
  expect(web.getPaths().filter((path) => /^\/rx*$/.test(path))).toHaveLength(11);
  expect(getRedirectChain(audit, audit.start).end).toBe('too-long');
});

test('reads ten sitemaps by default, and more on request', async () => {
  const sitemapUrls = Array.from({ length: 15 }, (_, index) => `${FAKE_WEB_ORIGIN}/part${index}.xml`);
  const web = createFakeWeb({
    '/a': createPageResponse(),
    '/sitemap.xml': createSitemapIndexResponse(sitemapUrls),
    '/part14.xml': createUrlsetResponse([`${FAKE_WEB_ORIGIN}/a`, `${FAKE_WEB_ORIGIN}/z`]),
    '*': createUrlsetResponse([`${FAKE_WEB_ORIGIN}/y`]),
  });
  const { check, audit } = await checkFakeWebPage(web, '/a');
  expect([check.site.sitemaps.size, audit.start.inSitemap]).toEqual([10, null]);
  await check.fetchRelatedResources({ maxSitemapFiles: 20 });
  expect(check.site.sitemaps.get(sitemapUrls[14])).toMatchObject({
    urlCount: 2,
    contents: { urls: [`${FAKE_WEB_ORIGIN}/a`] },
  });
  expect(new Set(web.getPaths()).size).toBe(web.requests.length);
});

test('a public site cannot cause a request to a private address', async () => {
  const web = createFakeWeb({
    '/robots.txt': createTextResponse('Sitemap: http://localhost/s.xml'),
    '/a': createRedirectResponse('http://127.0.0.1/x'),
    '/b': createPageResponse('', { head: '<link rel="canonical" href="http://[::1]/">' }),
  });
  await checkFakeWebPage(web, '/a');
  await checkFakeWebPage(web, '/b');
  web.routes['/robots.txt'] = createRedirectResponse('http://localhost/robots.txt');
  await checkFakeWebPage(web, '/a');
  expect(web.requests.filter(({ url }) => !url.startsWith(FAKE_WEB_ORIGIN))).toEqual([]);
});

test('page records contain no cookies or passwords', async () => {
  const web = createFakeWeb({
    '/a': { status: 302, headers: { Location: 'https://me:secret@www.example.com/b', 'Set-Cookie': 'id=secret' } },
  });
  expect(JSON.stringify((await checkFakeWebPage(web, '/a')).audit.start.record)).not.toContain('secret');
});
