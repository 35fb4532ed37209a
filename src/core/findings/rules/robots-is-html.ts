import { DOCUMENTATION_URLS } from '../documentation-urls.ts';
import type { FindingRule } from '../finding.ts';
import { collectRobotsDiagnostics } from '../rule-helpers.ts';

export const robotsIsHtmlRule: FindingRule = {
  id: 'robots-is-html',
  severity: 'warning',
  title: 'robots.txt is an HTML page',
  why: 'Engines find no rules in it, so they may crawl everything.',
  fix: 'Serve a plain text file, or return 404.',
  source: DOCUMENTATION_URLS.robots,
  findInstances: (audit) => collectRobotsDiagnostics(audit, (kind) => kind === 'html'),
};
