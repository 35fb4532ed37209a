import type { JSX } from 'preact';
import type { StatusLevel } from '../../../../core/presentation/labels.ts';
import type { Answer } from '../../../../core/verdict/bots/bot-profile.ts';
import { StatusLabel } from '../../components/status-label.tsx';
import { LineButton } from './line-button.tsx';
import type { RobotsTesterProps } from './robots-tester-state.ts';

export const TESTER_ROW_HEIGHT_PX = 24;

const ACCESS_STYLES: Record<Answer, [label: string, statusLevel: StatusLevel]> = {
  yes: ['Allowed', 'good'],
  no: ['Blocked', 'skipped'],
  unknown: ['Unknown', 'unknown'],
};

export function AccessStatus({ answer }: { answer: Answer }): JSX.Element {
  const [label, statusLevel] = ACCESS_STYLES[answer];
  return <StatusLabel statusLevel={statusLevel}>{label}</StatusLabel>;
}

export function MatchedRuleLine({ tester, line }: RobotsTesterProps & { line: number }): JSX.Element {
  return line === 0 ? <span class="line muted">No rule</span> : <LineButton tester={tester} line={line} />;
}
