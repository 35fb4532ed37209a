import type { Audit } from '../audit/audit.ts';
import { formatClicksAtRisk } from '../findings/clicks-at-risk.ts';
import { type Finding, getFindingTitle } from '../findings/finding.ts';
import { indentLines, truncateLines } from '../text/text-blocks.ts';
import { describeRobotsProof } from './robots-proof-messages.ts';

const MAX_LISTED_INSTANCES = 5;

export const formatFindingLines = (audit: Audit, findings: Finding[]): string[] =>
  findings.flatMap((finding) => {
    const { id, severity, fix, instances, robotsRules = [], robotsProof } = finding;
    const instanceLines = instances.map(({ url, detail }) => `${url} - ${detail}`);
    const clicksLabel = formatClicksAtRisk(audit, finding);
    return [
      `  ${severity}: ${getFindingTitle(finding)} [${id}]${clicksLabel ? `, ${clicksLabel}` : ''}`,
      ...indentLines([...truncateLines(instanceLines, MAX_LISTED_INSTANCES), `Fix: ${fix}`], 4),
      ...indentLines(robotsRules, 6),
      ...indentLines(robotsProof ? [describeRobotsProof(robotsRules, robotsProof)] : [], 4),
    ];
  });
