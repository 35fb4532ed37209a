import type { RobotsLine } from '../../parsers/robots/parse-robots.ts';
import { createDiagnostic, type Diagnostic, isEffectiveDisallow } from './diagnostic.ts';

const REMOVE_LINE_FIX = 'Remove it.';

/**
 * Reports rules that duplicate another rule in `rules`, and Disallow rules that are overridden by an Allow with the
 * same path.
 */
export function diagnoseDuplicateRules(rules: RobotsLine[]): Diagnostic[] {
  const firstLineByRule = new Map<string, number>();
  for (const { field, value, lineNumber } of rules) firstLineByRule.getOrInsert(`${field} ${value}`, lineNumber);
  return rules.flatMap((rule) => {
    const { field, value, lineNumber } = rule;
    const firstLineNumber = firstLineByRule.get(`${field} ${value}`)!;
    if (firstLineNumber !== lineNumber)
      return [
        createDiagnostic('duplicate', lineNumber, 'info', `It repeats line ${firstLineNumber}.`, REMOVE_LINE_FIX),
      ];
    const allowLineNumber = isEffectiveDisallow(rule) && firstLineByRule.get(`allow ${value}`);
    if (!allowLineNumber) return [];
    const message = `Line ${allowLineNumber} allows the same path and Allow wins a tie, so this blocks nothing.`;
    return [createDiagnostic('shadowed', lineNumber, 'warning', message, 'Remove the one that you do not mean.')];
  });
}

/**
 * Reports Disallow rules that are shadowed by a shorter Disallow, unless an Allow could take precedence between them.
 * `rules` must contain every rule that applies to the group's user agents.
 */
export function diagnoseShadowedRules(rules: RobotsLine[]): Diagnostic[] {
  if (rules.some(({ field, value }) => field === 'allow' && value.includes('*'))) return [];
  // Sorting places each path directly before the paths that have it as a prefix, including an Allow with the same path.
  const sortedRules = rules.toSorted(
    (a, b) =>
      Number(a.value > b.value) - Number(a.value < b.value) ||
      Number(isEffectiveDisallow(b)) - Number(isEffectiveDisallow(a)),
  );
  const prefixGroups: RobotsLine[][] = [];
  for (const rule of sortedRules) {
    const prefixGroup = prefixGroups.at(-1);
    if (prefixGroup && rule.value.startsWith(prefixGroup[0]!.value)) prefixGroup.push(rule);
    else if (isEffectiveDisallow(rule) && !/[*$]/.test(rule.value)) prefixGroups.push([rule]);
  }
  return prefixGroups.flatMap(([shadowingRule, ...shadowedRules]) => {
    if (shadowedRules.some(({ field }) => field === 'allow')) return [];
    const message = `Line ${shadowingRule!.lineNumber} already blocks this.`;
    return shadowedRules.flatMap(({ value, lineNumber }) =>
      value === shadowingRule!.value
        ? []
        : [createDiagnostic('shadowed', lineNumber, 'info', message, REMOVE_LINE_FIX)],
    );
  });
}
