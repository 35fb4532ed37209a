import { expect, test } from 'vitest';
import { createPageResponse, createTextResponse, renderLinks } from '../../../sites/responses.ts';
import { crawlFakeWeb, createFakeWeb } from '../fake-web.ts';

const HOUR_MS = 3_600_000;

test.each([
  ['23 hours keeps the stored rules', 23, createTextResponse('User-agent: *\nDisallow: /b'), ['/a', '/b']],
  ['25 hours obeys the new rules', 25, createTextResponse('User-agent: *\nDisallow: /b'), ['/robots.txt', '/a']],
  ['25 hours keeps the stored rules if the file is unreachable', 25, { status: 500 }, ['/robots.txt', '/a', '/b']],
])('a crawl that resumes after %s', async (_, hourCount, robotsResponse, expectedPaths) => {
  const web = createFakeWeb({
    '/robots.txt': createTextResponse(''),
    '*': createPageResponse(renderLinks('/a', '/b')),
  });
  const { store } = await crawlFakeWeb(web, { maxPages: 1 });
  web.routes['/robots.txt'] = robotsResponse;
  web.requests.length = 0;
  await web.clock.sleep(hourCount * HOUR_MS, new AbortController().signal);
  await crawlFakeWeb(web, { maxPages: 10 }, { store });
  expect([...new Set(web.getPaths())]).toEqual(expectedPaths);
});
