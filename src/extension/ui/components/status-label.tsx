import type { ComponentChildren, JSX } from 'preact';
import type { StatusLevel } from '../../../core/presentation/labels.ts';
import { Icon } from './icon.tsx';

export function StatusLabel({
  statusLevel,
  children,
}: {
  statusLevel: StatusLevel;
  children: ComponentChildren;
}): JSX.Element {
  return (
    <span class={`status tone-${statusLevel}`}>
      <Icon name={statusLevel} />
      {children}
    </span>
  );
}
