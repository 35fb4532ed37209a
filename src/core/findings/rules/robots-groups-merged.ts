import { DOCUMENTATION_URLS } from '../documentation-urls.ts';
import type { FindingRule } from '../finding.ts';
import { collectRobotsDiagnostics } from '../rule-helpers.ts';
import { getSiteAdvice } from '../platform-fixes.ts';

export const robotsGroupsMergedRule: FindingRule = {
  id: 'robots-groups-merged',
  severity: 'error',
  title: 'Merged robots.txt groups',
  why: 'A group without Allow or Disallow joins the next one and takes its rules.',
  fix: 'Give every group a rule of its own.',
  getFixDetail: (audit) => getSiteAdvice(audit, 'robots-file'),
  source: DOCUMENTATION_URLS.robots,
  findInstances: (audit) => collectRobotsDiagnostics(audit, (kind) => kind === 'groups-merged'),
};
