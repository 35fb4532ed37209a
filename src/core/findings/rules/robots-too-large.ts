import { DOCUMENTATION_URLS } from '../documentation-urls.ts';
import type { FindingRule } from '../finding.ts';
import { collectRobotsDiagnostics } from '../rule-helpers.ts';

export const robotsTooLargeRule: FindingRule = {
  id: 'robots-too-large',
  severity: 'error',
  title: 'robots.txt is over 500 KiB',
  why: 'Rules past the limit are lost.',
  fix: 'Shorten the file.',
  source: DOCUMENTATION_URLS.robots,
  findInstances: (audit) => collectRobotsDiagnostics(audit, (kind) => kind === 'too-large'),
};
