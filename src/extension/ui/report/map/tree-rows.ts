import type { DeadEndKind } from '../../../../core/audit/dead-ends.ts';
import { getTerminalNodeBit, type SiteTreeNode } from '../../../../core/presentation/site-tree.ts';

export interface TreeRow {
  /** The key of `node`. */
  id: string;
  node: SiteTreeNode;
  parentRow: TreeRow | null;
  /** The 1-based nesting level. `position` is also 1-based. */
  level: number;
  position: number;
  siblingCount: number;
  /** Null if the row has no children to display. */
  isExpanded: boolean | null;
}

/**
 * Returns the visible rows in display order. If `deadEndFilter` is set, includes only the paths to a dead end of that
 * kind.
 */
export function getVisibleTreeRows(
  roots: SiteTreeNode[],
  isExpanded: (node: SiteTreeNode) => boolean,
  deadEndFilter: DeadEndKind | null,
): TreeRow[] {
  const rows: TreeRow[] = [];
  const stack: TreeRow[] = [];
  function pushRows(nodes: SiteTreeNode[], parentRow: TreeRow | null): void {
    const visibleNodes = deadEndFilter
      ? nodes.filter(
          ({ deadEnd, descendantDeadEndBits }) =>
            deadEnd === deadEndFilter || descendantDeadEndBits & getTerminalNodeBit(deadEndFilter),
        )
      : nodes;
    const level = (parentRow?.level ?? 0) + 1;
    for (let position = visibleNodes.length; position > 0; position--) {
      const node = visibleNodes[position - 1]!;
      const isExpandable = deadEndFilter
        ? node.descendantDeadEndBits & getTerminalNodeBit(deadEndFilter)
        : node.children.length;
      stack.push({
        id: node.key,
        node,
        parentRow,
        level,
        position,
        siblingCount: visibleNodes.length,
        isExpanded: isExpandable ? isExpanded(node) : null,
      });
    }
  }
  pushRows(roots, null);
  for (let row = stack.pop(); row; row = stack.pop()) {
    rows.push(row);
    if (row.isExpanded) pushRows(row.node.children, row);
  }
  return rows;
}
