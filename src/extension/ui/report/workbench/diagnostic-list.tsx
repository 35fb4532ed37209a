import type { JSX } from 'preact';
import { EmptyState } from '../../components/empty-state.tsx';
import { SEVERITY_STYLES } from '../../components/finding-list.tsx';
import { PaginatedList } from '../../components/paginated-list.tsx';
import { StatusLabel } from '../../components/status-label.tsx';
import { LineButton } from './line-button.tsx';
import type { RobotsTesterProps } from './robots-tester-state.ts';

export function DiagnosticList({ tester }: RobotsTesterProps): JSX.Element {
  const diagnostics = tester.diagnostics.value;
  if (diagnostics.length === 0) {
    return (
      <EmptyState icon="good" title="No problems found">
        <p>Typos, dead rules and lines that engines read differently are listed here as you type.</p>
      </EmptyState>
    );
  }
  return (
    <div class="problems">
      <PaginatedList items={diagnostics}>
        {({ line, severity, message, fix }) => (
          <li>
            <StatusLabel statusLevel={SEVERITY_STYLES[severity][1]}>{SEVERITY_STYLES[severity][0]}</StatusLabel>
            <LineButton tester={tester} line={line} />
            <p>{message}</p>
            <p class="muted">
              <strong>Fix:</strong> {fix}
            </p>
          </li>
        )}
      </PaginatedList>
    </div>
  );
}
