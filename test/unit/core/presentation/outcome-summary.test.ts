import { expect, test } from 'vitest';
import { getStatusLevel } from '../../../../src/core/presentation/labels.ts';
import { formatOutcomeCounts, summarizeOutcomes } from '../../../../src/core/presentation/outcome-summary.ts';
import {
  createPageResponse,
  createRedirectResponse,
  createTypedResponse,
  renderLinks,
} from '../../../sites/responses.ts';
import { crawlFakeWeb, createFakeWeb } from '../../crawler/fake-web.ts';

const paths = ['/old', '/gone', '/members', '/photo.jpg', '/feed/', '/logout', '/dropped'];
const { audit, findPage } = await crawlFakeWeb(
  createFakeWeb({
    '/': createPageResponse(`${renderLinks(...paths)}<a rel="nofollow" href="/ad">Advertisement</a>`),
    '/old': createRedirectResponse('/'),
    '/members': { status: 401 },
    '/photo.jpg': createTypedResponse('image/jpeg', 'photo'),
    '/feed/': createTypedResponse('application/rss+xml', '<rss/>'),
    '/dropped': { failure: 'broken' },
  }),
);

test('assigns each URL to exactly one outcome, and does not count files as unknown', () => {
  const summaries = summarizeOutcomes(audit);
  expect(formatOutcomeCounts(summaries)).toBe('1 indexable, 3 non-indexable, 2 files, 2 not crawled, 1 unknown');
  expect(summaries.flatMap(({ pages }) => pages)).toHaveLength(audit.pages.length);
  expect(summaries[2].causes.map(({ label }) => label)).toEqual(['Feed', 'Image']);
});

test.each([
  ['/old', 'skipped'],
  ['/ad', 'skipped'],
  ['/feed/', 'skipped'],
  ['/members', 'warning'],
  ['/gone', 'error'],
])('the status level of %s is %s', (path, statusLevel) => expect(getStatusLevel(findPage(path))).toBe(statusLevel));
