import type { ComponentChildren, JSX } from 'preact';
import { Icon, type IconName } from './icon.tsx';

interface Props {
  icon: IconName;
  title: string;
  children: ComponentChildren;
}

/** Renders a placeholder that explains why a view has no content. */
export function EmptyState({ icon, title, children }: Props): JSX.Element {
  return (
    <section class="empty-state">
      <Icon name={icon} />
      <h2>{title}</h2>
      {children}
    </section>
  );
}
