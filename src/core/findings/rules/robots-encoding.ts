import { DOCUMENTATION_URLS } from '../documentation-urls.ts';
import type { FindingRule } from '../finding.ts';
import { collectRobotsDiagnostics } from '../rule-helpers.ts';

export const robotsEncodingRule: FindingRule = {
  id: 'robots-encoding',
  severity: 'warning',
  title: 'robots.txt is not plain text in UTF-8',
  why: 'Engines misread its rules, so they may crawl what it was meant to block.',
  fix: 'Save the file as plain text in UTF-8.',
  source: DOCUMENTATION_URLS.robots,
  findInstances: (audit) => collectRobotsDiagnostics(audit, (kind) => kind === 'encoding'),
};
