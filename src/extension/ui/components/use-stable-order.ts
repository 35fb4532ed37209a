import { useMemo } from 'preact/hooks';

/**
 * Returns `items` in the order in which they were first rendered, with new items last, so that a running crawl does not
 * move the focused row. Changing `resetKey` resets the order to that of `items`.
 */
export function useStableOrder<Item>(items: readonly Item[], getKey: (item: Item) => string, resetKey = ''): Item[] {
  const ranks = useMemo(() => new Map<string, number>(), [resetKey]);
  return items
    .map((item) => ({ item, rank: ranks.getOrInsert(getKey(item), ranks.size) }))
    .sort((a, b) => a.rank - b.rank)
    .map(({ item }) => item);
}
