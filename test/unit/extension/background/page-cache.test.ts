import { expect, test } from 'vitest';
import { SiteView } from '../../../../src/core/audit/site-view.ts';
import { createDraftRobotsRecord } from '../../../../src/core/model/robots-record.ts';
import { createSettings } from '../../../../src/core/model/settings.ts';
import { Site } from '../../../../src/core/model/site.ts';
import { getBotProfile } from '../../../../src/core/verdict/bots/bot-registry.ts';
import { type CacheValidator, PageCache } from '../../../../src/extension/background/icon/page-cache.ts';
import { createPageResponse, createRedirectResponse } from '../../../sites/responses.ts';
import { createFakeWeb, FAKE_WEB_ORIGIN } from '../../crawler/fake-web.ts';

function createCache(routes = {}, robotsText = '') {
  const web = createFakeWeb({ '*': createPageResponse(), ...routes });
  const cache = new PageCache(web, new Map());
  const getPage = (path: string, validator: Partial<CacheValidator> = {}, signal = new AbortController().signal) => {
    const site = new Site(createSettings('check', FAKE_WEB_ORIGIN + path));
    site.robots.set(FAKE_WEB_ORIGIN, createDraftRobotsRecord(FAKE_WEB_ORIGIN, robotsText));
    const view = new SiteView(site, getBotProfile('googlebot'));
    return cache.get(view, { minFetchedAt: 0, fingerprint: 'a', ...validator }, signal);
  };
  const advanceClock = (ms: number) => web.clock.sleep(ms, new AbortController().signal);
  return { web, cache, getPage, advanceClock, getPaths: () => web.requests.map(({ path }) => path) };
}

test('shares one request among tabs for ten minutes, and does not follow redirects', async () => {
  const { getPage, getPaths, advanceClock } = createCache({ '/a': createRedirectResponse('/login') });
  await Promise.all([getPage('/a'), getPage('/a')]);
  await advanceClock(590_000);
  expect(await getPage('/a', { fingerprint: null })).toMatchObject({ status: 301 });
  expect(getPaths()).toEqual(['/a']);
  await advanceClock(20_000);
  await getPage('/a');
  expect(getPaths()).toEqual(['/a', '/a']);
});

test('refetches after a reload, a fingerprint change or the removal of the site', async () => {
  const { web, cache, getPage, getPaths } = createCache();
  await getPage('/a');
  await getPage('/a', { minFetchedAt: web.clock.now() });
  await getPage('/a', { fingerprint: 'b' });
  cache.retainEntries(() => false);
  await getPage('/a', { fingerprint: 'b' });
  expect(getPaths()).toHaveLength(4);
});

test('obeys Crawl-delay, and skips the request if the delay is long', async () => {
  const shortDelayCache = createCache({}, 'User-agent: *\nCrawl-delay: 5');
  await Promise.all([shortDelayCache.getPage('/a'), shortDelayCache.getPage('/b')]);
  expect(shortDelayCache.web.requests[1].requestedAt - shortDelayCache.web.requests[0].requestedAt).toBe(5000);
  const longDelayCache = createCache({}, 'User-agent: *\nCrawl-delay: 60');
  await longDelayCache.getPage('/a');
  expect(await longDelayCache.getPage('/b')).toBeNull();
  expect(longDelayCache.getPaths()).toEqual(['/a']);
});

test.each([{ 'Retry-After': '120' }, {}])(
  'sends no request to the host during the backoff after a 429 with %o',
  async (headers) => {
    const { getPage, getPaths, advanceClock } = createCache({ '/busy': { status: 429, headers } });
    await getPage('/busy');
    expect(await getPage('/a')).toBeNull();
    await advanceClock(120_000);
    await getPage('/b');
    expect(getPaths()).toEqual(['/busy', '/b']);
  },
);

test('does not request a URL if the tab navigates away immediately', async () => {
  const { getPage, getPaths } = createCache();
  const navigation = new AbortController();
  const pendingPage = getPage('/a', {}, navigation.signal);
  navigation.abort(new Error('Navigated'));
  await expect(pendingPage).rejects.toThrow('Navigated');
  expect(getPaths()).toEqual([]);
});
