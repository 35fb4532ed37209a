import type { JSX } from 'preact';
import type { Audit } from '../../../../core/audit/audit.ts';
import type { CauseGroup } from '../../../../core/findings/cause-groups.ts';
import { formatClicksAtRisk } from '../../../../core/findings/clicks-at-risk.ts';
import { getFindingTitle } from '../../../../core/findings/finding.ts';
import { describeFindingScope } from '../../../../core/presentation/overview-messages.ts';
import { formatCount } from '../../../../core/text/text-format.ts';
import { Disclosure } from '../../components/disclosure.tsx';
import { SEVERITY_STYLES } from '../../components/finding-list.tsx';
import { StatusLabel } from '../../components/status-label.tsx';
import { FindingBody } from './finding-body.tsx';

function FindingItem({ audit, finding, relatedFindings }: CauseGroup & { audit: Audit }): JSX.Element {
  const [severityLabel, statusLevel] = SEVERITY_STYLES[finding.severity];
  const scopeParts = [
    formatClicksAtRisk(audit, finding, ...relatedFindings),
    relatedFindings.length > 0 && formatCount(relatedFindings.length, 'related finding'),
  ];
  return (
    <div class="finding-item">
      <Disclosure
        title={getFindingTitle(finding)}
        summary={
          <>
            <span class="scope">
              <bdi>{describeFindingScope(audit, finding)}</bdi>
              {scopeParts.map((part) => part && ` · ${part}`)}
            </span>{' '}
            <StatusLabel statusLevel={statusLevel}>{severityLabel}</StatusLabel>
          </>
        }
        stateKey={finding.id}
      >
        <FindingBody audit={audit} finding={finding} />
        {relatedFindings.length > 0 && (
          <>
            <h3>Likely the same cause</h3>
            <div class="findings">
              {relatedFindings.map((related) => (
                <FindingItem
                  key={related.id}
                  audit={audit}

                  finding={related}
                  relatedFindings={[]}
                />
              ))}
            </div>
          </>
        )}
      </Disclosure>
    </div>
  );
}

/** Renders `groups` in order under `title`, or nothing if there is none. */
export function SiteFindings({
  title,
  groups,
  audit,
}: {
  audit: Audit;
  title: string;
  groups: CauseGroup[];
}): JSX.Element | null {
  if (groups.length === 0) return null;
  return (
    <section class="site-findings">
      <h2>{title}</h2>
      <div class="findings">
        {groups.map((group) => (
          <FindingItem key={group.finding.id} audit={audit} {...group} />
        ))}
      </div>
    </section>
  );
}
