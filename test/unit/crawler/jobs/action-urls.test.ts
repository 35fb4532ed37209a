import { expect, test } from 'vitest';
import { getFindings } from '../../../../src/core/findings/catalogue.ts';
import { EXPORT_FORMATS } from '../../../../src/core/formats/exports/export-formats.ts';
import { createEmptyBatch } from '../../../../src/core/model/site.ts';
import { checkFakeWebPage, crawlFakeWeb, createFakeWeb, createMemoryStore, FAKE_WEB_ORIGIN } from '../fake-web.ts';

const TOKEN = '3fa94c07be215d68a0c1e7f4b29d8536';
const OTHER_TOKEN = 'aB3dE5fG7hI9jK1lM2nO3pQ4';

const createPage = (markup = '') => ({
  headers: { 'content-type': 'text/html' },
  body: `<!doctype html><title>Page</title>${markup}<p>Some text.</p>`,
});
const createLinkPage = (...paths) => createPage(paths.map((path) => `<a href="${path}">Link</a>`).join(''));
const createRedirect = (location) => ({ status: 302, headers: { location } });
const writeExport = (id, audit) => EXPORT_FORMATS.find((format) => format.id === id).write(audit, getFindings(audit));

test.each([
  ['before', 1, 500],
  ['after', 500, 1],
])('a sitemap received %s the link overrides the action URL heuristic', async (_, sitemapMs, pageMs) => {
  const web = createFakeWeb({
    '/': { ...createLinkPage('/unsubscribe/', `/invite/${TOKEN}`, '/logout'), ms: pageMs },
    '/unsubscribe/': createLinkPage('/behind'),
    '/sitemap.xml': { body: `${FAKE_WEB_ORIGIN}/unsubscribe/\n${FAKE_WEB_ORIGIN}/invite/${TOKEN}`, ms: sitemapMs },
    '*': createPage(),
  });
  const { audit, findPage } = await crawlFakeWeb(web);
  expect(findPage('/unsubscribe/')).toMatchObject({ reason: 'indexable', depth: 1 });
  expect(findPage('/behind').depth).toBe(2);
  expect(web.getPaths()).not.toContain('/logout');
  expect(audit.isCrawlComplete).toBe(true);
  expect(await writeExport('json', audit)).toContain(`/invite/${TOKEN}`);
});

test('a page check fetches an action URL that the sitemap lists, and its redirects', async () => {
  const web = createFakeWeb({
    '/abmelden': createRedirect('/kfz'),
    '/sitemap.xml': { body: `${FAKE_WEB_ORIGIN}/abmelden\n${FAKE_WEB_ORIGIN}/kfz` },
    '*': createPage(),
  });
  expect((await checkFakeWebPage(web, '/abmelden')).findPage('/kfz')).toMatchObject({
    reason: 'indexable',
    inSitemap: true,
  });
  expect((await checkFakeWebPage(web, '/logout')).audit.start.skipReason).toBe('action-url');
});

test.each([
  [false, ['/caf%c3%a9', '/old', '/unsubscribe/']],
  [true, ['/caf%c3%a9', '/logout', '/old', '/unsubscribe/', `/unsubscribe/${TOKEN}`]],
])('with fetchAnyway %s a list requests %j', async (fetchAnyway, expectedPaths) => {
  const web = createFakeWeb({ '/old': createRedirect('/logout'), '*': createPage() });
  const paths = ['/old', '/unsubscribe/', `/unsubscribe/${TOKEN}`, '/caf%c3%a9', '/caf%C3%A9'];
  const store = createMemoryStore();
  const list = paths.map((path, index) => ({ url: FAKE_WEB_ORIGIN + path, expectedUrl: null, number: index + 1 }));
  store.batches.push({ ...createEmptyBatch(), list });
  await crawlFakeWeb(web, { mode: 'list', startUrl: list[0].url, fetchAnyway }, { store });
  expect(web.getPaths().sort()).toEqual([...expectedPaths, '/robots.txt'].sort());
});

test('fetches a skipped URL and its redirects on request, and preserves the stop reason', async () => {
  const web = createFakeWeb({
    '/': createLinkPage('/logout', '/a', '/b'),
    '/logout': createRedirect('/bye'),
    '/bye': createRedirect('/cart/add'),
    '*': createPage(),
  });
  const { store, run } = await crawlFakeWeb(web, { maxPages: 1 });
  web.requests.length = 0;
  const resumed = await crawlFakeWeb(
    web,
    {},
    { store, skippedUrlRequest: { url: `${FAKE_WEB_ORIGIN}/logout`, stopReason: run.stopReason } },
  );
  expect(web.getPaths()).toEqual(['/logout', '/bye']);
  expect(resumed.run.stopReason).toEqual({ cause: 'budget' });
  expect([resumed.findPage('/logout').reason, resumed.findPage('/cart/add').skipReason]).toEqual([
    'redirect',
    'action-url',
  ]);
});

test('a request for a skipped URL does not override robots.txt', async () => {
  const web = createFakeWeb({
    '/robots.txt': { body: 'User-agent: *\nDisallow: /logout' },
    '/': createLinkPage('/logout'),
  });
  const { store, run } = await crawlFakeWeb(web);
  await crawlFakeWeb(
    web,
    {},
    { store, skippedUrlRequest: { url: `${FAKE_WEB_ORIGIN}/logout`, stopReason: run.stopReason } },
  );
  expect(web.getPaths()).not.toContain('/logout');
});

test('no export contains the token of a skipped URL, and other URLs are unchanged', async () => {
  const web = createFakeWeb({
    '/': createLinkPage(
      `/user/reset/1/1700000000/${TOKEN}/login`,
      `/confirm?list=a&amp;token=${TOKEN}`,
      `/confirm?list=a&amp;token=${OTHER_TOKEN}`,
      `https://mail.example.org/unsubscribe?u=${TOKEN}`,
      '/old',
      '/item/123e4567-e89b-42d3-a456-426614174000',
    ),
    '/old': createRedirect('/older'),
    '/older': createRedirect(`/verify?a=1&key=${TOKEN}`),
    '*': createPage(),
  });
  const { audit } = await crawlFakeWeb(web);
  for (const id of ['html', 'csv', 'json', 'markdown']) {
    const text = await writeExport(id, audit);
    expect(text, id).not.toMatch(new RegExp(`${TOKEN}|${OTHER_TOKEN}`));
    expect(text, id).toMatch(/\/verify\?a=1&(?:amp;)?key=REDACTED/);
  }
  const report = JSON.parse(await writeExport('json', audit));
  expect(report.pages.map(({ url }) => url.slice(FAKE_WEB_ORIGIN.length))).toEqual([
    '/',
    '/confirm?list=a&token=REDACTED',
    '/confirm?list=a&token=REDACTED-2',
    '/item/123e4567-e89b-42d3-a456-426614174000',
    '/old',
    '/older',
    '/user/reset/1/1700000000/REDACTED/login',
    '/verify?a=1&key=REDACTED',
  ]);
  expect(report.external).toEqual([{ url: 'https://mail.example.org/unsubscribe?u=REDACTED' }]);
});
