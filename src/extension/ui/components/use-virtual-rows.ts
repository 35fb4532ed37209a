import { elementScroll, observeElementOffset, observeElementRect, Virtualizer } from '@tanstack/virtual-core';
import type { RefObject } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';

/**
 * Returns the ascending indexes of the rows to render in a scroll container whose rows are `rowHeight` pixels high.
 * They include `cursorIndex`, unless it is -1, because screen readers need that row even outside the viewport.
 */
export function useVirtualRows(
  rowCount: number,
  rowHeight: number,
  cursorIndex = -1,
): { scrollContainerRef: RefObject<HTMLDivElement | null>; rowIndexes: number[] } {
  const scrollContainerRef = useRef<HTMLDivElement>(null);
  const [, forceRender] = useState({});
  const options = {
    count: rowCount,
    overscan: 10,
    initialRect: { width: 0, height: innerHeight },
    estimateSize: () => rowHeight,
    getScrollElement: () => scrollContainerRef.current,
    onChange: () => forceRender({}),
    scrollToFn: elementScroll,
    observeElementOffset,
    observeElementRect,
  };
  const [virtualizer] = useState(() => new Virtualizer<HTMLDivElement, Element>(options));
  virtualizer.setOptions(options);
  useLayoutEffect(() => virtualizer._didMount(), []);
  useLayoutEffect(() => virtualizer._willUpdate());
  const rowIndexes = new Set(virtualizer.getVirtualIndexes());
  if (cursorIndex >= 0) rowIndexes.add(cursorIndex);
  return { scrollContainerRef, rowIndexes: [...rowIndexes].sort((a, b) => a - b) };
}
