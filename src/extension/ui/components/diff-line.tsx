import type { ComponentChildren, JSX } from 'preact';
import type { DiffRow } from '../../../core/compare/draft/line-diff.ts';

const DIFF_PREFIXES: Record<DiffRow['kind'], string> = { same: ' ', removed: '−', added: '+', gap: '⋯' };

export function DiffLine({
  kind,
  line,
  text,
  children = text,
}: DiffRow & { children?: ComponentChildren }): JSX.Element {
  return (
    <code class={`diff-row ${kind}`}>
      <span class="number">{line || ''}</span>
      {DIFF_PREFIXES[kind]} {children}
    </code>
  );
}
