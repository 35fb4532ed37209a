import type { ComponentChildren, JSX } from 'preact';
import { useId } from 'preact/hooks';
import { StateScope } from '../components/use-retained-state.tsx';

interface Props {
  label: string;
  tabs: readonly { id: string; title: string; count?: number }[];
  selectedId: string;
  onSelect: (id: string) => void;
  /** The content of the selected tab's panel. */
  children: ComponentChildren;
}

/** Renders a tab list with a single tab stop. The arrow keys, Home and End move between the tabs. */
export function Tabs({ label, tabs, selectedId, onSelect, children }: Props): JSX.Element {
  const idPrefix = useId();
  function handleKeyDown(event: KeyboardEvent, currentIndex: number): void {
    const targetIndex = { ArrowLeft: currentIndex - 1, ArrowRight: (currentIndex + 1) % tabs.length, Home: 0, End: -1 }[
      event.key
    ];
    if (targetIndex === undefined || event.altKey || event.metaKey) return;
    event.preventDefault();
    const { id } = tabs.at(targetIndex)!;
    onSelect(id);
    document.getElementById(`${idPrefix}-${id}`)?.focus();
  }
  return (
    <div class="tabs">
      <div role="tablist" aria-label={label}>
        {tabs.map(({ id, title, count }, index) => (
          <button
            key={id}
            id={`${idPrefix}-${id}`}
            role="tab"
            aria-selected={id === selectedId}
            aria-controls={idPrefix}
            tabIndex={id === selectedId ? 0 : -1}
            onClick={() => onSelect(id)}
            onKeyDown={(event) => handleKeyDown(event, index)}
          >
            {title} {count !== undefined && <span class="chip">{count.toLocaleString('en')}</span>}
          </button>
        ))}
      </div>
      <div key={selectedId} id={idPrefix} role="tabpanel" aria-labelledby={`${idPrefix}-${selectedId}`}>
        <StateScope name={selectedId}>{children}</StateScope>
      </div>
    </div>
  );
}
