import { expect, test } from 'vitest';
import { findPreviousRun } from '../../../../../src/core/compare/runs/run-order.ts';
import { createRun, type Run } from '../../../../../src/core/model/run.ts';
import { createSettings, type Settings } from '../../../../../src/core/model/settings.ts';

function createTestRun(startedAt: number, settings: Partial<Settings> = {}, overrides: Partial<Run> = {}): Run {
  const run = createRun(`run-${startedAt}`, createSettings('crawl', 'https://site.test/', settings), startedAt);
  return { ...run, stopReason: { cause: 'finished' }, progress: { ...run.progress, fetchedCount: 5 }, ...overrides };
}

const oldestRun = createTestRun(1);

test.each<[string, Run]>([
  ['a list', createTestRun(2, { mode: 'list' })],
  ['a crawl that is running', createTestRun(2, {}, { stopReason: null })],
  ['a crawl that met a firewall', createTestRun(2, {}, { stopReason: { cause: 'challenged' } })],
  ['a crawl that threw', createTestRun(2, {}, { stopReason: { cause: 'fault', message: 'Oops' } })],
  ['a crawl whose start failed', createTestRun(2, {}, { hasStartFailed: true })],
  ['a crawl that fetched nothing', createTestRun(2, {}, { progress: { ...oldestRun.progress, fetchedCount: 0 } })],
  ['a crawl of one directory', createTestRun(2, { scope: 'folder' })],
  ['a crawl under a draft', createTestRun(2, { robotsDraft: '' })],
  ['another site', createTestRun(2, { startUrl: 'https://other.test/' })],
])('%s is never selected as the default previous run', (_name, ineligibleRun) => {
  expect(findPreviousRun([ineligibleRun, oldestRun], createTestRun(3))).toBe(oldestRun);
  expect(findPreviousRun([ineligibleRun], createTestRun(3))).toBeUndefined();
});

test('a stopped crawl is the default previous run only if no completed crawl exists', () => {
  const stoppedRun = createTestRun(2, {}, { stopReason: { cause: 'stopped' } });
  expect(findPreviousRun([stoppedRun, oldestRun], createTestRun(3))).toBe(oldestRun);
  expect(findPreviousRun([stoppedRun], createTestRun(3))).toBe(stoppedRun);
});

test('the source run of a recrawl takes precedence over a later run, unless its start URL failed', () => {
  const laterRun = createTestRun(2);
  const recrawlRun = createTestRun(3, { recrawl: { runId: oldestRun.id, isQuick: false } });
  expect(findPreviousRun([laterRun, oldestRun], recrawlRun)).toBe(oldestRun);
  expect(findPreviousRun([laterRun, { ...oldestRun, hasStartFailed: true }], recrawlRun)).toBe(laterRun);
});
