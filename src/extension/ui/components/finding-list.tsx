import type { JSX } from 'preact';
import { type Finding, getFindingTitle, type Severity } from '../../../core/findings/finding.ts';
import type { StatusLevel } from '../../../core/presentation/labels.ts';
import { Disclosure } from './disclosure.tsx';
import { MuteButton } from './mute-controls.tsx';
import { PaginatedList } from './paginated-list.tsx';
import { StatusLabel } from './status-label.tsx';
import { UrlLink } from './url-link.tsx';

export const SEVERITY_STYLES: Record<Severity, [label: string, statusLevel: StatusLevel]> = {
  error: ['Error', 'error'],
  warning: ['Warning', 'warning'],
  info: ['Note', 'unknown'],
};

interface Props {
  findings: Finding[];
  baseUrl: string;
  /** If true, findings with error severity are initially expanded. */
  shouldExpandErrors: boolean;
  /** The site that the mute buttons write to, or null to omit the buttons. */
  muteHost: string | null;
}

function FindingDisclosure({
  finding,
  baseUrl,
  shouldExpandErrors,
  muteHost,
}: Omit<Props, 'findings'> & { finding: Finding }): JSX.Element {
  const { severity, instances, why, fix, source } = finding;
  const [label, statusLevel] = SEVERITY_STYLES[severity];
  return (
    <Disclosure
      title={getFindingTitle(finding)}
      summary={<StatusLabel statusLevel={statusLevel}>{label}</StatusLabel>}
      isInitiallyOpen={shouldExpandErrors && severity === 'error'}
    >
      <PaginatedList items={instances}>
        {({ key, url, detail }) => (
          <li key={key}>
            {url !== baseUrl && <UrlLink url={url} baseUrl={baseUrl} />}
            <p>{detail}</p>
          </li>
        )}
      </PaginatedList>
      <p class="muted">{why}</p>
      <p>
        <strong>Fix:</strong> {fix}{' '}
        <a href={source} target="_blank" rel="noreferrer">
          Documentation
        </a>
      </p>
      {muteHost !== null && (
        <p>
          {instances.some(({ url }) => url === baseUrl) && (
            <>
              <MuteButton host={muteHost} id={finding.id} url={baseUrl} />{' '}
            </>
          )}
          <MuteButton host={muteHost} id={finding.id} url={null} />
        </p>
      )}
    </Disclosure>
  );
}

export function FindingList({ findings, ...sharedProps }: Props): JSX.Element | null {
  if (findings.length === 0) return null;
  return (
    <section class="findings" aria-label="Findings">
      {findings.map((finding) => (
        <FindingDisclosure key={finding.id} finding={finding} {...sharedProps} />
      ))}
    </section>
  );
}
