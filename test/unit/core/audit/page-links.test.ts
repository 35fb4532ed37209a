import { expect, test } from 'vitest';
import { evaluatePageLinks } from '../../../../src/core/audit/page-links.ts';
import { getPathAndQuery } from '../../../../src/core/url/http-url.ts';
import { createPageResponse, createTextResponse, renderLinks } from '../../../sites/test-server.ts';
import { auditRoutes } from '../presentation/audit-routes.ts';

const body = `<a rel=nofollow href=/both>a</a><a rel=sponsored href=/ad>b</a>${renderLinks('/both', '/private', '/logout', 'http://other.test/x')}`;
const routes = {
  '/': createPageResponse(body),
  '/robots.txt': createTextResponse('User-agent: *\nDisallow: /private'),
};

test('lists each link once, with the reason if it is not followed', async () => {
  const audit = await auditRoutes(routes);
  expect(
    evaluatePageLinks(audit, audit.start).map(({ url, isFollowed, note }) => [getPathAndQuery(url), isFollowed, note]),
  ).toEqual([
    ['/both', true, null],
    ['/ad', false, 'rel="sponsored"'],
    ['/private', false, 'Blocked by robots.txt, line 2'],
    ['/logout', false, expect.stringContaining('logout')],
    ['/x', true, 'Nothing here blocks it, but its site’s robots.txt was not read'],
  ]);
});

test('a page-level nofollow applies to every link', async () => {
  const audit = await auditRoutes({
    '/': createPageResponse(renderLinks('/a'), { headers: { 'X-Robots-Tag': 'nofollow' } }),
  });
  expect(evaluatePageLinks(audit, audit.start)).toMatchObject([{ isFollowed: false, note: 'This page says nofollow' }]);
});
