import { expect, test } from 'vitest';
import { createPageResponse, createRedirectResponse, renderLinks, startTestServer } from '../sites/test-server.ts';
import { expectCrawlBarText } from './crawl-driver.ts';
import { startFirefoxCrawl, useFirefox } from './firefox-driver.ts';

const getFirefox = useFirefox();

test('a custom Cookie and a bot’s user agent apply to one run, and leave the user’s cookies unchanged', async () => {
  await using otherSite = await startTestServer({ '/': createPageResponse() });
  await using site = await startTestServer({
    '/tab': createPageResponse('<p>A tab.</p>', { headers: { 'Set-Cookie': 'session=user' } }),
    '/': createPageResponse(renderLinks('/a'), { headers: { 'Set-Cookie': 'session=crawl' } }),
    '/a': createPageResponse(),
    '/sitemap.xml': createRedirectResponse(`${otherSite.origin}/`),
  });
  const siteTab = await getFirefox().browser.newPage();
  await siteTab.goto(`${site.origin}/tab`);
  const takeHeaderSummaries = () => [
    ...new Set(
      site.requests
        .splice(0)
        .filter(({ headers }) => headers['user-agent']!.includes('Crawlsight'))
        .map(
          ({ headers }) =>
            `${headers.cookie} ${String(headers['x-key'])} ${headers['user-agent']!.includes('Googlebot')}`,
        ),
    ),
  ];
  const credentials = { headers: { cookie: 'preview=k7Qm2', 'x-key': 'k7Qm2' } };
  const tab = await startFirefoxCrawl(
    getFirefox(),
    site.origin,
    { hasCustomHeaders: true, userAgent: 'bot' },
    credentials,
  );
  await expectCrawlBarText(tab, 'Finished');
  expect(takeHeaderSummaries()).toEqual(['preview=k7Qm2 k7Qm2 true']);
  expect(otherSite.getPaths()).toContain('/');
  expect(JSON.stringify(otherSite.requests)).not.toContain('k7Qm2');

  await expectCrawlBarText(await startFirefoxCrawl(getFirefox(), site.origin), 'Finished');
  expect(takeHeaderSummaries()).toEqual(['undefined undefined false']);
  expect(await siteTab.evaluate('document.cookie')).toBe('session=user');
});
