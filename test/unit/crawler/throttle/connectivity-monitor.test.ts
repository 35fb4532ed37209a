import { expect, test } from 'vitest';
import { createPageResponse, createTextResponse, renderLinks } from '../../../sites/responses.ts';
import { crawlFakeWeb, createFakeClock, createFakeWeb, createMemoryStore } from '../fake-web.ts';

const PATHS = Array.from({ length: 12 }, (_, index) => `/p${index}`);

/**
 * Creates a fake web in which every request fails with `failure` for `durationMs` after the first request for `/p3`.
 */
function createOutageWeb(durationMs, failure) {
  const clock = createFakeClock();
  let outageEnd = 0;
  const createOutageRoute = (response) => (request) => {
    if (request.path === '/p3' && request.hits === 1) outageEnd = clock.now() + durationMs;
    return clock.now() < outageEnd ? { failure } : response;
  };
  return createFakeWeb(
    {
      '/robots.txt': createOutageRoute(createTextResponse('')),
      '*': createOutageRoute(createPageResponse(renderLinks(...PATHS))),
    },
    clock,
  );
}

test.for(
  ['offline', 'dns', 'refused', 'broken'].flatMap((failure) =>
    [5, 300, 12_000].map((durationMs) => [durationMs, failure]),
  ),
)('a crawl continues after %i ms of %s without recording a page failure', async ([durationMs, failure]) => {
  const web = createOutageWeb(durationMs, failure);
  const { run, audit } = await crawlFakeWeb(web, { pace: 'owner' });
  expect(run.stopReason.cause).toBe('finished');
  expect(audit.pages.map(({ reason }) => reason)).toEqual(Array(PATHS.length + 1).fill('indexable'));
});

test('a longer outage pauses the crawl, and six concurrency slots share five connectivity checks', async () => {
  const web = createOutageWeb(60_000, 'refused');
  const { run, audit } = await crawlFakeWeb(web, { pace: 'owner' });
  expect(run.stopReason.cause).toBe('offline');
  expect(audit.pages.filter(({ reason }) => reason === 'no-response')).toEqual([]);
  expect(web.getPaths().filter((path) => path === '/robots.txt')).toHaveLength(1 + 5);
});

test('stops retrying a page that crashes the server on every request', async () => {
  const clock = createFakeClock();
  let outageEnd = 0;
  const web = createFakeWeb(
    {
      '/robots.txt': () => (clock.now() < outageEnd ? { failure: 'refused' } : createTextResponse('')),
      '/': createPageResponse(renderLinks('/crash')),
      '/crash': () => ((outageEnd = clock.now() + 2000), { failure: 'broken' }),
    },
    clock,
  );
  const { run, findPage } = await crawlFakeWeb(web);
  expect([run.stopReason.cause, findPage('/crash').reason]).toEqual(['finished', 'no-response']);
});

test('the estimated remaining time includes the network wait', async () => {
  const store = createMemoryStore();
  const { commit } = store;
  const secondsLeft: number[] = [];
  store.commit = (run, batch) => {
    if (!run.stopReason && run.progress.wait?.cause === 'network') secondsLeft.push(run.progress.remainingSeconds);
    return commit(run, batch);
  };
  await crawlFakeWeb(createOutageWeb(60_000, 'refused'), { pace: 'owner' }, { store });
  expect(secondsLeft[0]).toBeGreaterThanOrEqual(15);
});
