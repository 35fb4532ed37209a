import { expect, test } from 'vitest';
import { createEmptyBatch } from '../../../../src/core/model/site.ts';
import { createPageResponse, createRedirectResponse, renderLinks } from '../../../sites/responses.ts';
import { crawlFakeWeb, createFakeWeb, createMemoryStore, FAKE_WEB_ORIGIN } from '../fake-web.ts';

/** Resumes the crawl in `store` with a refetch request, like the refetch button in the report. */
function refetchPages(web, store, options = {}) {
  store.run.refetchRequestedAt = web.clock.now() + 1;
  web.requests.length = 0;
  return crawlFakeWeb(web, {}, { store, ...options });
}

test('a refetch requests only the failed pages and the pages that they link to', async () => {
  const web = createFakeWeb({
    '/': createPageResponse(renderLinks('/ok', '/gone', '/down', '/reset')),
    '/gone': { status: 404 },
    '/down': { status: 502 },
    '/reset': { failure: 'broken' },
    '*': createPageResponse('Text'),
  });
  const { store } = await crawlFakeWeb(web);
  Object.assign(web.routes, {
    '/down': createPageResponse(renderLinks('/behind')),
    '/reset': createPageResponse('Text'),
  });
  const { findPage, run } = await refetchPages(web, store);
  expect(web.getPaths().sort()).toEqual(['/behind', '/down', '/reset']);
  expect(['/down', '/reset', '/behind'].map((path) => findPage(path).reason)).toEqual(Array(3).fill('indexable'));
  expect([run.stopReason.cause, run.progress.fetchedCount]).toEqual(['finished', 6]);
});

test('a refetch ignores the page limit, and a later resume does not repeat it', async () => {
  const web = createFakeWeb({ '/': createPageResponse(renderLinks('/down')), '/down': { status: 501 } });
  const { store } = await crawlFakeWeb(web, { maxPages: 2 });
  await refetchPages(web, store);
  await crawlFakeWeb(web, {}, { store });
  expect(web.getPaths()).toEqual(['/down']);
});

test('a stopped refetch preserves the failed record', async () => {
  const web = createFakeWeb({ '/': createPageResponse(renderLinks('/down')), '/down': { status: 501 } });
  const { store } = await crawlFakeWeb(web);
  const { findPage } = await refetchPages(web, store, { signal: AbortSignal.abort({ cause: 'stopped' }) });
  expect(findPage('/down').reason).toBe('server-error');
});

test('a failed start URL that now redirects resolves to its target', async () => {
  const resolvedStartUrl = 'https://shop.example.com/';
  const web = createFakeWeb({
    '/': { status: 502 },
    [resolvedStartUrl]: createPageResponse(renderLinks('/a')),
    '*': createPageResponse('Text'),
  });
  const { store } = await crawlFakeWeb(web);
  web.routes['/'] = createRedirectResponse(resolvedStartUrl);
  expect((await refetchPages(web, store)).findPage(`${resolvedStartUrl}a`).reason).toBe('indexable');
});

test('a list refetches its failed rows and redirect targets', async () => {
  const web = createFakeWeb({
    '/': createPageResponse('Text'),
    '/row': { status: 501 },
    '/old': createRedirectResponse('/new'),
    '/new': { status: 501 },
  });
  const store = createMemoryStore();
  const list = ['/', '/row', '/old'].map((path) => ({ url: FAKE_WEB_ORIGIN + path, expectedUrl: null }));
  store.batches.push({ ...createEmptyBatch(), list });
  await crawlFakeWeb(web, { mode: 'list' }, { store });
  Object.assign(web.routes, { '/row': createPageResponse('Text'), '/new': createPageResponse('Text') });
  const { findPage } = await refetchPages(web, store);
  expect([web.getPaths().sort(), findPage('/row').reason, findPage('/new').reason]).toEqual([
    ['/new', '/row'],
    'indexable',
    'indexable',
  ]);
});
