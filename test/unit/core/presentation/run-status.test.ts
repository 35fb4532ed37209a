import { expect, test } from 'vitest';
import { createRun, type Run } from '../../../../src/core/model/run.ts';
import { createSettings } from '../../../../src/core/model/settings.ts';
import { describeRun } from '../../../../src/core/presentation/run-status.ts';

const run: Run = {
  ...createRun('a', createSettings('crawl', 'http://site.test/'), 0),
  progress: {
    fetchedCount: 1200,
    queuedCount: 1,
    remainingSeconds: 150,
    wait: { cause: 'crawl-delay', until: 10_000 },
  },
};

test('describes the progress of a running crawl, and a wait only until it expires', () => {
  const progressText = '1,200 pages fetched, 1 URL queued, about 3 minutes left';
  expect(describeRun(run, 0)).toBe(`${progressText}; waiting 10 seconds as the site’s Crawl-delay asks.`);
  expect(describeRun(run, 10_000)).toBe(`${progressText}.`);
});

test('describes the stop reason of a stopped crawl', () => {
  expect(describeRun({ ...run, stopReason: { cause: 'long-wait', seconds: 600, source: 'Retry-After' } }, 0)).toContain(
    'Retry-After asks for a wait of 10 minutes',
  );
  expect(describeRun({ ...run, stopReason: { cause: 'offline' } }, 0)).toContain('the server no longer responds or');
  expect(describeRun({ ...run, stopReason: { cause: 'fault', message: 'Oops' } }, 0)).toContain('not in the site');
});
