import { formatPageDetailHash } from '../pages/page-hash.ts';
import type { TreeState } from './map-state.ts';
import type { TreeRow } from './tree-rows.ts';

const ROWS_PER_PAGE = 20;

/**
 * Returns the next row after `cursorIndex` whose name, without a leading slash, starts with `character`. The search
 * wraps around.
 */
function findNextRowByPrefix(character: string, rows: TreeRow[], cursorIndex: number): TreeRow | undefined {
  const hasPrefix = ({ node }: TreeRow): boolean => node.name.replace(/^\//, '').toLowerCase().startsWith(character);
  return rows.slice(cursorIndex + 1).find(hasPrefix) ?? rows.find(hasPrefix);
}

/** Handles the keys of the WAI-ARIA tree pattern. Returns false if `key` is not one of them. */
export function handleTreeKey(key: string, rows: TreeRow[], cursorIndex: number, state: TreeState): boolean {
  const { node, isExpanded, parentRow } = rows[cursorIndex]!;
  const moveCursorTo = (row: TreeRow | null | undefined): void => {
    if (row) state.cursor.value = { key: row.node.key };
  };
  const moveCursorBy = (rowOffset: number): void =>
    moveCursorTo(rows[Math.min(Math.max(cursorIndex + rowOffset, 0), rows.length - 1)]);
  const toggleBranch = (): void => {
    if (isExpanded !== null) state.setBranchExpanded([node], !isExpanded);
  };
  const keyHandlers: Record<string, () => unknown> = {
    ArrowDown: () => moveCursorBy(1),
    ArrowUp: () => moveCursorBy(-1),
    PageDown: () => moveCursorBy(ROWS_PER_PAGE),
    PageUp: () => moveCursorBy(-ROWS_PER_PAGE),
    Home: () => moveCursorBy(-rows.length),
    End: () => moveCursorBy(rows.length),
    ArrowRight: () => (isExpanded ? moveCursorBy(1) : toggleBranch()),
    ArrowLeft: () => (isExpanded ? toggleBranch() : moveCursorTo(parentRow)),
    Enter: () => (node.page ? (location.hash = formatPageDetailHash(node.page.url)) : toggleBranch()),
    ' ': toggleBranch,
    '*': () => state.setBranchExpanded(parentRow?.node.children ?? [node], true),
  };
  const keyHandler =
    keyHandlers[key] ??
    (key.length === 1 && (() => moveCursorTo(findNextRowByPrefix(key.toLowerCase(), rows, cursorIndex))));
  if (keyHandler) keyHandler();
  return Boolean(keyHandler);
}
