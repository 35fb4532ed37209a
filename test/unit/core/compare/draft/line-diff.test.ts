import { expect, test } from 'vitest';
import { diffRobotsLines } from '../../../../../src/core/compare/draft/line-diff.ts';

test('removed lines have their line number in the live file, and other lines their line number in the draft', () => {
  expect(diffRobotsLines('a\nb\nc', 'b\nx\nc\n')).toEqual([
    { kind: 'removed', line: 1, text: 'a' },
    { kind: 'same', line: 1, text: 'b' },
    { kind: 'added', line: 2, text: 'x' },
    { kind: 'same', line: 3, text: 'c' },
  ]);
});

test('reports a full replacement if the files have too many differences', () => {
  const kinds = diffRobotsLines('a\n'.repeat(2000), 'b').map(({ kind }) => kind);
  expect(kinds).toEqual([...Array(2000).fill('removed'), 'added']);
});
