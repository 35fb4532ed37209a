import type { ComponentChildren, JSX } from 'preact';
import { Icon } from './icon.tsx';
import { StateScope, useRetainedState } from './use-retained-state.tsx';

interface Props {
  title: string;
  /** A short summary that is visible in both the collapsed and the expanded state. */
  summary: ComponentChildren;
  isInitiallyOpen?: boolean;
  /** Identifies the retained state within the enclosing `StateScope`. Required if `title` is not unique and constant. */
  stateKey?: string;
  children: ComponentChildren;
}

/** Renders a collapsible section. `children` are rendered only while the section is expanded. */
export function Disclosure({
  title,
  summary,
  isInitiallyOpen = false,
  stateKey = title,
  children,
}: Props): JSX.Element {
  const [isOpen, setIsOpen] = useRetainedState(stateKey, isInitiallyOpen);
  return (
    <details class="fold" open={isOpen} onToggle={({ currentTarget }) => setIsOpen(currentTarget.open)}>
      <summary>
        <Icon name="chevron" />
        <span class="title">{title}</span> <span class="summary">{summary}</span>
      </summary>
      {isOpen && (
        <div class="content">
          <StateScope name={stateKey}>{children}</StateScope>
        </div>
      )}
    </details>
  );
}
