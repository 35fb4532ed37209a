import type { RefObject } from 'preact';
import { useLayoutEffect, useMemo, useRef } from 'preact/hooks';

/** The height in pixels of each row, including the header row. */
export const TABLE_ROW_HEIGHT_PX = 24;
const ANCHOR_ROW_COUNT = 9;

type Row = { id: number | string };

/**
 * Returns the median index shift of the rows starting at `index`. The median ignores a single row that was fetched and
 * sorted to a distant position.
 */
function getRowShift(index: number, previousRows: Row[], currentRows: Row[]): number {
  const shifts = previousRows.slice(index, index + ANCHOR_ROW_COUNT).flatMap(({ id }, offset) => {
    const currentIndex = currentRows.findIndex((row) => row.id === id);
    return currentIndex < 0 ? [] : currentIndex - index - offset;
  });
  return shifts.sort((a, b) => a - b)[shifts.length >> 1] ?? 0;
}

/**
 * Preserves the screen position of the visible rows when a crawl inserts rows above them. Changing `layoutKey`, which
 * identifies the sort order and filters, scrolls to the top.
 */
export function useScrollAnchor(containerRef: RefObject<HTMLElement | null>, rows: Row[], layoutKey: string): void {
  const previousState = useRef({ rows, layoutKey });
  // Read the offset before the DOM is updated, because the browser clamps it when rows are removed.
  const scrollTop = useMemo(() => containerRef.current?.scrollTop ?? 0, [rows]);
  useLayoutEffect(() => {
    const container = containerRef.current!;
    if (previousState.current.layoutKey !== layoutKey) container.scrollTop = 0;
    else if (scrollTop > 0) {
      const shift = getRowShift(Math.floor(scrollTop / TABLE_ROW_HEIGHT_PX), previousState.current.rows, rows);
      if (shift !== 0) container.scrollTop = scrollTop + shift * TABLE_ROW_HEIGHT_PX;
    }
    previousState.current = { rows, layoutKey };
  }, [rows, layoutKey]);
}
