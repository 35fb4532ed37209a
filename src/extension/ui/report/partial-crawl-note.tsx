import type { JSX } from 'preact';
import { describeIncompleteReasons } from '../../../core/presentation/run-status.ts';
import { Note } from '../components/note.tsx';
import type { ViewProps } from './view.ts';

/**
 * Renders a note that explains why the audit is incomplete. While the crawl is running, the note is informational
 * instead of a warning.
 */
export function PartialCrawlNote({ report, children }: ViewProps & { children?: string }): JSX.Element | null {
  const audit = report.audit.value;
  if (!audit || audit.isCrawlComplete) return null;
  const isRunning = report.storedRun.value!.run.stopReason === null;
  return (
    <Note icon={isRunning ? 'info' : 'warning'}>
      {isRunning
        ? 'The crawl is still running, so the report is partial.'
        : describeIncompleteReasons(audit.incompleteReasons)}{' '}
      {children}
    </Note>
  );
}
