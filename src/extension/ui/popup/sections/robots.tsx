import type { JSX } from 'preact';
import type { Audit, AuditedPage } from '../../../../core/audit/audit.ts';
import { describeFailure } from '../../../../core/http/request-failure.ts';
import type { RobotsRecord } from '../../../../core/model/robots-record.ts';
import { Disclosure } from '../../components/disclosure.tsx';
import { RobotsFileViewer } from '../../components/robots-file-viewer.tsx';
import { UrlLink } from '../../components/url-link.tsx';
import { RobotsTesterLink } from './robots-tester-link.tsx';

function summarizeRobots({ policy, access }: AuditedPage, { status }: RobotsRecord): string {
  if (policy.state === 'no-response') return 'No response';
  if (policy.state === 'challenged') return 'Firewall challenge';
  if (policy.state !== 'read') return `HTTP ${status}${policy.state === 'absent' ? ', so no rules' : ''}`;
  if (access.line === 0) return access.answer === 'yes' ? 'No rule matches this page' : 'Read';
  return `Line ${access.line} ${access.answer === 'no' ? 'blocks' : 'allows'} this page`;
}

export function RobotsSection({ audit: { start } }: { audit: Audit }): JSX.Element | null {
  const { record, state } = start.policy;
  if (!record) return null;
  return (
    <Disclosure title="robots.txt" summary={summarizeRobots(start, record)}>
      <p>
        <UrlLink url={`${record.origin}/robots.txt`} />
        {record.redirects.map((url, hopIndex) => (
          <span key={hopIndex}>
            {' redirects to '}
            <UrlLink url={url} baseUrl={start.url} />
          </span>
        ))}
      </p>
      {record.failure && <p>No response: {describeFailure(record.failure)}.</p>}
      {state === 'read' && <RobotsFileViewer body={record.body} highlightedLine={start.access.line} />}
      <RobotsTesterLink page={start} />
    </Disclosure>
  );
}
