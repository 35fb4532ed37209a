import { expect, test } from 'vitest';
import { diffRobotsLines } from '../../../../../src/core/compare/draft/line-diff.ts';
import { diffRowWords, pairChangedRows } from '../../../../../src/core/compare/runs/word-diff.ts';

function formatWordDiff(before: string, after: string) {
  const rows = diffRobotsLines(before, after);
  const pairs = pairChangedRows(rows);
  return rows.map((row) =>
    diffRowWords(row, pairs.get(row))
      .map(({ text, isChanged }) => (isChanged ? `[${text}]` : text))
      .join(''),
  );
}

test('highlights the changed words of a replaced line in any writing system', () => {
  expect(formatWordDiff('Tea costs 4 euros.\n東京で飲みます', 'Tea costs 5 euros.\n京都で飲みます\nNew')).toEqual([
    'Tea costs [4] euros.',
    '[東京]で飲みます',
    'Tea costs [5] euros.',
    '[京都]で飲みます',
    'New',
  ]);
});

test('does not highlight words in non-adjacent or fully rewritten lines', () => {
  expect(formatWordDiff('Old tea\nSame', 'Same\nNew tea')).toEqual(['Old tea', 'Same', 'New tea']);
  const [before, after] = ['tea '.repeat(100), 'milk '.repeat(100)];
  expect(formatWordDiff(before, after)).toEqual([before, after]);
});
