import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import type { SiteTree, SiteTreeNode } from '../../../../core/presentation/site-tree.ts';
import { formatCount } from '../../../../core/text/text-format.ts';
import { formatDisplayUrl } from '../../components/url-link.tsx';
import { type IcicleBlock, layoutIcicleChart, sumNodeSizes } from './icicle-layout.ts';
import { MAP_STATUS_LABELS } from './map-labels.ts';

const LEVEL_COUNT = 6;
/** The approximate number of blocks that fit in one row. */
const MAX_BLOCKS_PER_ROW = 150;
/** The minimum fraction of the chart width at which a block label is legible. */
const MIN_LABEL_WIDTH_RATIO = 0.035;

function describeBlock({ nodes, statusLevel, size }: IcicleBlock): string {
  const name =
    nodes.length === 1 ? formatDisplayUrl(nodes[0]!.name) : formatCount(nodes.length, statusLevel ? 'URL' : 'folder');
  return `${name}${statusLevel ? `: ${MAP_STATUS_LABELS[statusLevel]}` : ''}${size > nodes.length ? ` (${formatCount(size, 'URL')} in all)` : ''}`;
}

/**
 * Renders an icicle chart of the entire site. The tree below it provides the same information to keyboard and screen
 * reader users.
 */
export function IcicleChart({
  tree,
  onSelect,
}: {
  tree: SiteTree;
  onSelect: (branch: SiteTreeNode) => void;
}): JSX.Element {
  const totalUrlCount = sumNodeSizes(tree.roots);
  const blocks = useMemo(() => layoutIcicleChart(tree.roots, LEVEL_COUNT, totalUrlCount / MAX_BLOCKS_PER_ROW), [tree]);
  const formatPercentage = (urlCount: number): string => `${(100 * urlCount) / totalUrlCount}%`;
  return (
    <div class="site-picture" style={{ '--levels': LEVEL_COUNT }} aria-hidden="true">
      {blocks.map((block) => (
        <div
          key={block.nodes[0]!.key}
          class={block.statusLevel ? `fill tone-${block.statusLevel}` : 'fill'}
          style={{
            gridRow: block.level + 1,
            marginLeft: formatPercentage(block.start),
            width: formatPercentage(block.size),
          }}
          title={describeBlock(block)}
          onClick={() => onSelect(block.nodes[0]!)}
        >
          {block.size / totalUrlCount >= MIN_LABEL_WIDTH_RATIO && (
            <span>{block.nodes.length === 1 ? formatDisplayUrl(block.nodes[0]!.name) : describeBlock(block)}</span>
          )}
        </div>
      ))}
    </div>
  );
}
