import { expect, test } from 'vitest';
import { checkUrlList, crawlSite } from '../../../src/api/index.ts';
import { createPageResponse, createRedirectResponse, renderLinks, startTestServer } from '../../sites/test-server.ts';
import { buildMetaTag } from '../site-builder.ts';

const OPTIONS = { pace: 'owner', ignoreNoindex: true, render: 'never' } as const;
const STAGING_TAG = buildMetaTag('noindex,nofollow');
const createPage = (head: string, body = '', headers = {}) =>
  createPageResponse(`<p>A page.</p>${body}`, { head, headers });
const getReasonsByPath = ({ pages }) =>
  Object.fromEntries(pages.map(({ url, reason }) => [new URL(url).pathname, reason]));

test('ignores the tag of the resolved start page in any spelling, but not a different tag or header', async () => {
  await using site = await startTestServer({
    '/': createRedirectResponse('/home'),
    '/home': createPage(STAGING_TAG, renderLinks('/same', '/own', '/named', '/header', '/conflict')),
    '/same': createPage("<meta content='NOFOLLOW, noindex' name=Robots />", renderLinks('/deep')),
    '/deep': createPage(STAGING_TAG),
    '/own': createPage(STAGING_TAG + buildMetaTag('noindex')),
    '/named': createPage(buildMetaTag('noindex,nofollow', 'googlebot'), renderLinks('/hidden')),
    '/header': createPage(STAGING_TAG, '', { 'X-Robots-Tag': 'noindex,nofollow' }),
    '/conflict': createPage(STAGING_TAG + buildMetaTag('index')),
  });
  const report = await crawlSite(site.origin, OPTIONS);
  expect(getReasonsByPath(report)).toEqual({
    '/': 'redirect',
    '/home': 'indexable',
    '/same': 'indexable',
    '/deep': 'indexable',
    '/conflict': 'indexable',
    '/own': 'noindex',
    '/named': 'noindex',
    '/header': 'noindex',
    '/hidden': 'not-fetched',
  });
  expect(report.findings.filter(({ id }) => ['site-noindex', 'directive-conflict'].includes(id))).toEqual([]);
});

test('ignores nothing if the start page has no noindex', async () => {
  await using site = await startTestServer({ '/': createPage('', renderLinks('/a')), '/a': createPage(STAGING_TAG) });
  expect(getReasonsByPath(await crawlSite(site.origin, OPTIONS))).toEqual({ '/': 'indexable', '/a': 'noindex' });
});

test('a list takes the first row that ends on a page, and ignores nothing on another origin', async () => {
  const headers = { 'X-Robots-Tag': 'noindex' };
  await using otherSite = await startTestServer({ '/other': createPage('', '', headers) });
  await using site = await startTestServer({
    '/old': createRedirectResponse('/new'),
    '/new': createPage('', '', headers),
    '/own': createPage(buildMetaTag('noindex'), '', headers),
  });
  const urls = [...['/gone', '/old', '/own'].map((path) => site.origin + path), `${otherSite.origin}/other`];
  const { rows } = await checkUrlList(urls, { ...OPTIONS, staging: site.origin });
  expect(rows.map(({ indexable }) => indexable)).toEqual(['no', 'yes', 'no', 'no']);
});
