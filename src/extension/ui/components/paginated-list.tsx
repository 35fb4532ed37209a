import type { JSX } from 'preact';
import { StateScope, useRetainedState } from './use-retained-state.tsx';

const INITIAL_ROW_COUNT = 50;
const ROW_COUNT_INCREMENT = 500;

interface Props<Item> {
  items: readonly Item[];
  /** Renders `item` as one `<li>` element. */
  children: (item: Item) => JSX.Element;
}

export function PaginatedList<Item>({ items, children: renderItem }: Props<Item>): JSX.Element {
  const [visibleCount, setVisibleCount] = useRetainedState('visible-count', INITIAL_ROW_COUNT);
  const remainingCount = items.length - visibleCount;
  return (
    <div>
      <ul class="rows">
        {items.slice(0, visibleCount).map((item, index) => {
          const row = renderItem(item);
          const key = String(row.key ?? index);
          return (
            <StateScope key={key} name={key}>
              {row}
            </StateScope>
          );
        })}
      </ul>
      {remainingCount > 0 && (
        <button onClick={() => setVisibleCount(visibleCount + ROW_COUNT_INCREMENT)}>
          Show more ({remainingCount.toLocaleString('en')} left)
        </button>
      )}
    </div>
  );
}
