import type { ComponentChildren, JSX } from 'preact';
import { Icon, type IconName } from './icon.tsx';

export function Note({ icon = 'info', children }: { icon?: IconName; children: ComponentChildren }): JSX.Element {
  return (
    <p class="note" role="note">
      <Icon name={icon} />
      <span>{children}</span>
    </p>
  );
}
