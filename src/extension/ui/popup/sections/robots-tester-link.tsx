import type { JSX } from 'preact';
import type { AuditedPage } from '../../../../core/audit/audit.ts';
import { buildReportUrl } from '../../state/report-url.ts';
import { isPrivateSession } from '../session.ts';

export function RobotsTesterLink({ page: { url, policy } }: { page: AuditedPage }): JSX.Element | null {
  // The robots.txt tester stores its draft, and its URL would be added to the browser history.
  if (isPrivateSession()) return null;
  // The tester would request the private IP address that was just blocked for this link.
  if (policy.record?.failure?.kind === 'private-address') return null;
  return (
    <p>
      <a href={buildReportUrl({ siteUrl: url, view: 'workbench' })} target="_blank">
        Try a change in the robots.txt tester
      </a>
    </p>
  );
}
