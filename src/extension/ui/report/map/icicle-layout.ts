import { getStatusLevel, type StatusLevel } from '../../../../core/presentation/labels.ts';
import type { SiteTreeNode } from '../../../../core/presentation/site-tree.ts';

/** One block of an icicle chart. The unit of `start` and `size` is one URL. */
export interface IcicleBlock {
  level: number;
  start: number;
  size: number;
  /** Null if the node has no page. */
  statusLevel: StatusLevel | null;
  /** Contains several nodes, all with the same status level, if each is too narrow to display. */
  nodes: SiteTreeNode[];
}

const getNodeStatusLevel = ({ page }: SiteTreeNode): StatusLevel | null => page && getStatusLevel(page);

export const sumNodeSizes = (nodes: SiteTreeNode[]): number => nodes.reduce((sum, { size }) => sum + size, 0);

/**
 * Lays out each node below its parent, with a width equal to its URL count. Nodes smaller than `minSize` are merged by
 * status level.
 */
export function layoutIcicleChart(roots: SiteTreeNode[], levelCount: number, minSize: number): IcicleBlock[] {
  const blocks: IcicleBlock[] = [];
  function layoutLevel(siblings: SiteTreeNode[], level: number, startOffset: number): void {
    const wideGroups = siblings.filter(({ size }) => size >= minSize).map((node) => [node]);
    const narrowGroups = Map.groupBy(
      siblings.filter(({ size }) => size < minSize),
      getNodeStatusLevel,
    );
    let start = startOffset;
    for (const nodes of [...wideGroups, ...narrowGroups.values()]) {
      const size = sumNodeSizes(nodes);
      blocks.push({ level, start, size, statusLevel: getNodeStatusLevel(nodes[0]!), nodes });
      const childNodes = nodes.flatMap(({ children }) => children);
      if (level + 1 < levelCount) layoutLevel(childNodes, level + 1, start);
      start += size;
    }
  }
  layoutLevel(roots, 0, 0);
  return blocks;
}
