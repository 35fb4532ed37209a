import type { JSX } from 'preact';
import { useContext } from 'preact/hooks';
import type { Audit } from '../../../../core/audit/audit.ts';
import { addDisallowRules } from '../../../../core/audit/robots-suggestion/add-disallow-rules.ts';
import type { RobotsSuggestion } from '../../../../core/audit/robots-suggestion/suggest-robots-rules.ts';
import { getLiveRobotsText, hasSiteResponse } from '../../../../core/compare/draft/live-robots-text.ts';
import { describeRobotsProof } from '../../../../core/presentation/robots-proof-messages.ts';
import { ReportContext } from '../report-context.ts';
import './suggested-rules.css';

interface Props {
  audit: Audit;
  suggestion: Partial<RobotsSuggestion>;
}

/** Renders suggested robots.txt rules with their proof, and a button that adds them to the robots.txt tester's draft. */
export function SuggestedRules({ audit, suggestion: { robotsRules = [], robotsProof } }: Props): JSX.Element | null {
  const report = useContext(ReportContext)!;
  if (!robotsProof) return null;
  const { origin } = robotsProof;
  const proofMessage = <p>{describeRobotsProof(robotsRules, robotsProof)}</p>;
  if (robotsRules.length === 0) return proofMessage;
  function addRulesToDraft(): void {
    const record = audit.site.robots.get(origin);
    const crawledText = record && hasSiteResponse(record) ? getLiveRobotsText(record) : null;
    const { text, base } = report.draft.peek() ?? {
      text: crawledText ?? '',
      base: record?.isDraft ? null : crawledText,
    };
    report.updateTesterData({ draft: { text: addDisallowRules(text, robotsRules, audit.bot), base } });
    location.hash = 'workbench';
  }
  return (
    <div class="suggested-rules">
      <pre>{robotsRules.join('\n')}</pre>
      {proofMessage}
      <p>
        {origin === report.origin ? (
          <button onClick={addRulesToDraft}>Open as a robots.txt draft</button>
        ) : (
          `The rules belong in ${origin}/robots.txt.`
        )}
      </p>
    </div>
  );
}
