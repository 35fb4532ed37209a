import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { createLinkNormalizer, extractProbeContent } from '../../../../../src/core/audit/probe/probe-content.ts';
import { createFieldRecord, createFormRecord, createSelectRecord } from '../../parsers/forms/form-builders.ts';

const searchForm = createFormRecord([
  createFieldRecord('hidden', 'view', { value: 'find' }),
  createFieldRecord('text', 'q'),
  createSelectRecord('kind', ['', 'cups']),
]);
const normalizeResultTexts = (query, ...texts) =>
  extractProbeContent(
    [],
    texts.map((text) => ({ text })),
    { form: searchForm, overrides: { q: query } },
  ).texts;

test.each([
  ['/item/1?q=oak&kind=', '/item/1'],
  ['/item?id=1&highlight=oak', '/item?id=1'],
  ['/item?kind=7', '/item?kind=7'],
  ['/login?back=%2Fdo%3Fq%3Doak', '/login'],
  ['/do?view=find&q=oak&p=2', null],
  ['/do?page=2', null],
  ['/do?page_id=2', '/do?page_id=2'],
  ['/do?view=item&n=2&q=oak', '/do?view=item&n=2'],
])('normalizes the link %s to %s', (link, expectedPath) => {
  expect(createLinkNormalizer({ form: searchForm, overrides: { q: 'oak' } })(`https://a.test${link}`)).toBe(
    expectedPath && `https://a.test${expectedPath}`,
  );
});

test('removes the echoed query and the time from text, and preserves words that contain the query', () => {
  expect(normalizeResultTexts('oak', 'Results for “Oak” at 9:41:07', 'A cloak', 'oak')).toEqual([
    'results for at',
    'a cloak',
  ]);
});

test('removes any echoed query from a heading', async () => {
  const queryArbitrary = fc.string({
    unit: fc.constantFrom('a', 'B', 'ж', '京', 'ก', '(', '+', '\\', '$'),
    minLength: 1,
  });
  await fc.assert(
    fc.asyncProperty(queryArbitrary, async (query) => {
      expect(normalizeResultTexts(query, `Hits: ${query}.`)).toEqual(['hits']);
    }),
    { seed: 5 },
  );
});
