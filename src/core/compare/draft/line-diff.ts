import { structuredPatch } from 'diff';

export interface DiffRow {
  kind: 'same' | 'removed' | 'added' | 'gap';
  /** The line number: in the live file for a removed line, and in the draft otherwise. */
  line: number;
  text: string;
}

/** The edit distance limit. The cost of finding the shortest diff is quadratic in this value. */
const MAX_EDITS = 1000;

const ensureTrailingNewline = (text: string): string => (text === '' || text.endsWith('\n') ? text : `${text}\n`);

const createDiffRows = (text: string, kind: DiffRow['kind']): DiffRow[] =>
  ensureTrailingNewline(text)
    .split('\n')
    .slice(0, -1)
    .map((line, index) => ({ kind, line: index + 1, text: line }));

/**
 * Returns the changed lines with three lines of context. Files that differ by more than `MAX_EDITS` edits are shown as
 * entirely replaced.
 */
export function diffRobotsLines(liveText: string, draftText: string): DiffRow[] {
  const patch = structuredPatch('', '', ensureTrailingNewline(liveText), ensureTrailingNewline(draftText), '', '', {
    context: 3,
    maxEditLength: MAX_EDITS,
  });
  if (!patch) return [...createDiffRows(liveText, 'removed'), ...createDiffRows(draftText, 'added')];
  const rows: DiffRow[] = [];
  for (const hunk of patch.hunks) {
    let { oldStart, newStart } = hunk;
    if (rows.length > 0) rows.push({ kind: 'gap', line: 0, text: '' });
    for (const line of hunk.lines) {
      const kind = line.startsWith('-') ? 'removed' : line.startsWith('+') ? 'added' : 'same';
      rows.push({ kind, line: kind === 'removed' ? oldStart : newStart, text: line.slice(1) });
      if (kind !== 'added') oldStart++;
      if (kind !== 'removed') newStart++;
    }
  }
  return rows;
}
