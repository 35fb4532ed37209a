import type { JSX } from 'preact';

export function LoadingIndicator({ children }: { children: string }): JSX.Element {
  return (
    <div class="loading" role="status">
      <span class="spinner" />
      {children}
    </div>
  );
}
