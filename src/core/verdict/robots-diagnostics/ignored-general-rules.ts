import { compileRules } from '../../parsers/robots/compile-rules.ts';
import { DIALECTS } from '../../parsers/robots/dialects.ts';
import { filterGroupsByToken, type RobotsGroup } from '../../parsers/robots/groups.ts';
import type { RobotsFile } from '../../parsers/robots/parse-robots.ts';
import { createRuleMatcher } from '../../parsers/robots/rule-matcher.ts';
import {
  createDiagnostic,
  type Diagnostic,
  isDisallowAll,
  isEffectiveDisallow,
  isMatchAllPattern,
  quoteByteString,
} from './diagnostic.ts';
import { createSamplePath } from './sample-path.ts';

/**
 * The maximum number of `*` rules checked against each group, one per bit of a mask. Checking all would take O(groups ×
 * rules) time.
 */
const MAX_CHECKED_RULES = 30;

/**
 * Reports Disallow rules of the `*` group that a named group omits. A crawler that has its own group ignores the `*`
 * group.
 */
export function diagnoseIgnoredGeneralRules({ lines }: RobotsFile, groups: RobotsGroup[]): Diagnostic[] {
  const generalRules = filterGroupsByToken(groups, '*').flatMap(({ rules }) => rules.filter(isEffectiveDisallow));
  // If the `*` group disallows everything, the named groups are intentional exceptions.
  if (generalRules.length === 0 || generalRules.some(isDisallowAll)) return [];
  const samplePaths = generalRules
    .slice(0, MAX_CHECKED_RULES)
    .map((line) => createSamplePath(compileRules(DIALECTS.google, line)[0]!));

  const coverageByToken = new Map<
    string,
    { group: RobotsGroup; line: number; coverageMask: number; hasRules: boolean }
  >();
  for (const group of groups) {
    const relevantRules = group.rules.filter(({ field, value }) => field === 'disallow' || !isMatchAllPattern(value));
    const matchPath = createRuleMatcher(relevantRules.flatMap((line) => compileRules(DIALECTS.google, line)));
    const coverageMask = samplePaths.reduce((mask, path, index) => (matchPath(path) ? mask | (1 << index) : mask), 0);
    for (const { token, line } of group.agents) {
      const coverage = coverageByToken.getOrInsert(token, { group, line, coverageMask: 0, hasRules: false });
      coverage.coverageMask |= coverageMask;
      coverage.hasRules ||= group.rules.length > 0;
    }
  }

  const diagnosticsByGroup = new Map<RobotsGroup, Diagnostic>();
  for (const [token, { group, line, coverageMask, hasRules }] of coverageByToken) {
    // A token that starts with an underscore is a usage preference, not a crawler.
    if (!/^[a-z]/.test(token) || diagnosticsByGroup.has(group)) continue;
    const ignoredRule = generalRules[samplePaths.findIndex((_, index) => !(coverageMask & (1 << index)))];
    if (!ignoredRule) continue;
    const message = `${quoteByteString(lines[line - 1]!.value)} obeys only its own group, so Disallow ${quoteByteString(ignoredRule.value)} (line ${ignoredRule.lineNumber}) does not apply to it.`;
    const fix = 'Repeat in this group the general rules that it should obey.';
    diagnosticsByGroup.set(
      group,
      createDiagnostic('drops-general-rules', line, hasRules ? 'info' : 'warning', message, fix),
    );
  }
  return [...diagnosticsByGroup.values()];
}
