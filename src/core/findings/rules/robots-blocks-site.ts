import { getRobotsFile } from '../../model/robots-record.ts';
import { compileRules } from '../../parsers/robots/compile-rules.ts';
import { DIALECTS } from '../../parsers/robots/dialects.ts';
import { formatNumberedLine } from '../../parsers/robots/parse-robots.ts';
import { isMatchAllPattern } from '../../verdict/robots-diagnostics/diagnostic.ts';
import { createSamplePath } from '../../verdict/robots-diagnostics/sample-path.ts';
import { DOCUMENTATION_URLS } from '../documentation-urls.ts';
import type { FindingRule } from '../finding.ts';
import { collectRobotsInstances } from '../rule-helpers.ts';
import { getSiteAdvice } from '../platform-fixes.ts';

/** Matches the paths of support files. An Allow rule for one of them makes no page crawlable. */
const SUPPORT_FILE_PATTERN = /\.(?:txt|xml|css|js|ico|png|jpe?g|gif|svg|webp)[*$]?$|^\/\.well-known\//i;
/** Bounds the running time, because each Allow rule is tested against every rule. */
const MAX_ALLOW_RULES = 500;

export const robotsBlocksSiteRule: FindingRule = {
  id: 'robots-blocks-site',
  severity: 'error',
  title: 'robots.txt blocks the whole site',
  why: 'The bot fetches no page, though it may still list bare URLs.',
  fix: 'Remove or narrow the rule, unless you mean it.',
  getFixDetail: (audit) => getSiteAdvice(audit, 'robots-file'),
  source: DOCUMENTATION_URLS.robots,
  findInstances: (audit) =>
    collectRobotsInstances(audit, (record, policy) => {
      const { answer, line } = policy.checkAccess(`${record.origin}/`);
      const file = getRobotsFile(record);
      const rule = file.lines[line - 1];
      if (answer !== 'no' || !rule || !isMatchAllPattern(rule.value)) return null;
      const hasAllowedPages = file.lines
        .filter(({ field, value }) => field === 'allow' && !SUPPORT_FILE_PATTERN.test(value))
        .slice(0, MAX_ALLOW_RULES)
        .flatMap((allowRule) => compileRules(DIALECTS.google, allowRule))
        .some((allowRule) => policy.checkAccess(record.origin + createSamplePath(allowRule)).answer === 'yes');
      return !hasAllowedPages && formatNumberedLine(file, line);
    }),
};
