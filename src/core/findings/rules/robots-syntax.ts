import type { DiagnosticKind } from '../../verdict/robots-diagnostics/diagnostic.ts';
import { DOCUMENTATION_URLS } from '../documentation-urls.ts';
import type { FindingRule } from '../finding.ts';
import { collectRobotsDiagnostics } from '../rule-helpers.ts';
import { getSiteAdvice } from '../platform-fixes.ts';

const SEPARATELY_REPORTED_KINDS: DiagnosticKind[] = ['html', 'encoding', 'groups-merged', 'too-large'];

export const robotsSyntaxRule: FindingRule = {
  id: 'robots-syntax',
  severity: 'warning',
  title: 'robots.txt syntax errors',
  why: 'Engines skip them, or read them in different ways.',
  fix: 'Correct each line.',
  getFixDetail: (audit) => getSiteAdvice(audit, 'robots-file'),
  source: DOCUMENTATION_URLS.robots,
  findInstances: (audit) => collectRobotsDiagnostics(audit, (kind) => !SEPARATELY_REPORTED_KINDS.includes(kind)),
};
