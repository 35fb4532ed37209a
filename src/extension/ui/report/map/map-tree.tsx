import type { JSX } from 'preact';
import { useLayoutEffect, useMemo } from 'preact/hooks';
import type { DeadEndKind } from '../../../../core/audit/dead-ends.ts';
import type { SiteTree, SiteTreeNode } from '../../../../core/presentation/site-tree.ts';
import { useVirtualRows } from '../../components/use-virtual-rows.ts';
import { TABLE_ROW_HEIGHT_PX, useScrollAnchor } from '../use-scroll-anchor.ts';
import { BranchRow } from './branch-row.tsx';
import type { TreeState } from './map-state.ts';
import { handleTreeKey } from './tree-keyboard.ts';
import { getVisibleTreeRows, type TreeRow } from './tree-rows.ts';

interface Props {
  label: string;
  tree: SiteTree;
  selectedStop: DeadEndKind | null;
  state: TreeState;
}

/** Returns the row index of `branch`, or of its nearest visible ancestor if `branch` is inside a collapsed subtree. */
function findNearestRowIndex(rows: TreeRow[], branch: SiteTreeNode | undefined): number {
  const path = new Set<SiteTreeNode>();
  for (let ancestor = branch ?? null; ancestor; ancestor = ancestor.parent) path.add(ancestor);
  return Math.max(
    0,
    rows.findLastIndex((row) => path.has(row.node)),
  );
}

const getBranchElementId = ({ key, page }: SiteTreeNode): string => `branch-${page?.id ?? key}`;

/**
 * Renders only the visible rows and the cursor row. The tree element retains the focus, so re-rendering rows cannot
 * lose it.
 */
export function MapTree({ label, tree, selectedStop, state }: Props): JSX.Element {
  const isExpanded = state.isExpanded.value;
  const cursor = state.cursor.value;
  const rows = useMemo(
    () => getVisibleTreeRows(tree.roots, isExpanded, selectedStop),
    [tree, isExpanded, selectedStop],
  );
  const cursorIndex = useMemo(
    () => findNearestRowIndex(rows, cursor ? tree.nodesByKey.get(cursor.key) : undefined),
    [rows, cursor],
  );
  const { scrollContainerRef, rowIndexes } = useVirtualRows(rows.length, TABLE_ROW_HEIGHT_PX, cursorIndex);
  useScrollAnchor(scrollContainerRef, rows, label);
  useLayoutEffect(() => {
    if (cursor) scrollContainerRef.current!.querySelector('[aria-selected=true]')?.scrollIntoView({ block: 'nearest' });
  }, [cursor]);

  function handleRowClick({ node, isExpanded }: TreeRow, target: Element): void {
    state.cursor.value = { key: node.key };
    if (isExpanded !== null && !target.closest('a')) state.setBranchExpanded([node], !isExpanded);
  }

  return (
    <div
      ref={scrollContainerRef}
      class="map-tree"
      role="tree"
      aria-label={label}
      aria-activedescendant={getBranchElementId(rows[cursorIndex]!.node)}
      tabIndex={0}
      style={{ '--row': `${TABLE_ROW_HEIGHT_PX}px`, '--rows': rows.length }}
      onKeyDown={(event) => {
        if (event.altKey || event.ctrlKey || event.metaKey) return;
        if (handleTreeKey(event.key, rows, cursorIndex, state)) event.preventDefault();
      }}
    >
      {rowIndexes.map((index) => {
        const row = rows[index]!;
        return (
          <div
            key={row.node.key}
            id={getBranchElementId(row.node)}
            role="treeitem"
            aria-level={row.level}
            aria-posinset={row.position}
            aria-setsize={row.siblingCount}
            aria-expanded={row.isExpanded ?? undefined}
            aria-selected={index === cursorIndex}
            style={{ top: `${index * TABLE_ROW_HEIGHT_PX}px` }}
            onClick={({ target }) => handleRowClick(row, target as Element)}
          >
            <BranchRow row={row} />
          </div>
        );
      })}
    </div>
  );
}
