import type { ComponentChildren, JSX } from 'preact';
import { useVirtualRows } from './use-virtual-rows.ts';

interface Props {
  label: string;
  rowCount: number;
  /** The fixed height of every row, in pixels. */
  rowHeight: number;
  /** Renders the content of the row at `index`. */
  children: (index: number) => ComponentChildren;
}

/** Renders only the visible rows of a list. The list scrolls within the height set by its parent or by `max-height`. */
export function VirtualList({ label, rowCount, rowHeight, children: renderRow }: Props): JSX.Element {
  const { scrollContainerRef, rowIndexes } = useVirtualRows(rowCount, rowHeight);
  return (
    <div ref={scrollContainerRef} role="group" aria-label={label} tabIndex={0} class="virtual-list">
      <ul style={{ height: `${rowCount * rowHeight}px`, paddingTop: `${(rowIndexes[0] ?? 0) * rowHeight}px` }}>
        {rowIndexes.map((index) => (
          <li key={index} aria-posinset={index + 1} aria-setsize={rowCount} style={{ height: `${rowHeight}px` }}>
            {renderRow(index)}
          </li>
        ))}
      </ul>
    </div>
  );
}
