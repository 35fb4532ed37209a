import { diffArrays } from 'diff';
import { segmentText } from '../../audit/probe/word-segmentation.ts';
import type { DiffRow } from '../draft/line-diff.ts';

export interface LinePart {
  text: string;
  isChanged: boolean;
}

/** A paragraph with more edits than this counts as rewritten, and its changed words are not highlighted. */
const MAX_EDITS = 60;

const splitIntoSegments = ({ text }: DiffRow): string[] => Array.from(segmentText(text), ({ segment }) => segment);

/** Returns a bidirectional map between each removed row and the added row that replaces it. */
export function pairChangedRows(rows: DiffRow[]): Map<DiffRow, DiffRow> {
  const pairs = new Map<DiffRow, DiffRow>();
  let removedRows: DiffRow[] = [];
  for (const row of rows) {
    if (row.kind === 'removed') removedRows.push(row);
    else if (row.kind !== 'added') removedRows = [];
    else {
      const removedRow = removedRows.shift();
      if (removedRow) pairs.set(removedRow, row).set(row, removedRow);
    }
  }
  return pairs;
}

/** Splits the text of `row` into changed and unchanged parts relative to `pairedRow`. */
export function diffRowWords(row: DiffRow, pairedRow: DiffRow | undefined): LinePart[] {
  const changes =
    pairedRow && diffArrays(splitIntoSegments(pairedRow), splitIntoSegments(row), { maxEditLength: MAX_EDITS });
  if (!changes) return [{ text: row.text, isChanged: false }];
  return changes
    .filter(({ removed }) => !removed)
    .map(({ value, added }) => ({ text: value.join(''), isChanged: added }));
}
