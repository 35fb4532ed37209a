import { createContext } from 'preact';
import type { ReportState } from './report-state.ts';

/** Provides the report's state to the components of a view that do not receive it as a prop. */
export const ReportContext = createContext<ReportState | null>(null);
