import type { JSX } from 'preact';
import type { ReportState } from './report-state.ts';

export interface ViewProps {
  report: ReportState;
}

/** The sidebar's groups, in display order. */
export const VIEW_GROUPS = ['Results', 'Tools', 'History'] as const;

export interface ReportView {
  /** The name of the view's directory, also used as its URL fragment. */
  id: string;
  title: string;
  group: (typeof VIEW_GROUPS)[number];
  Content: (props: ViewProps) => JSX.Element | null;
}
