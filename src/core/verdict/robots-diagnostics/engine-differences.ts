import { compileRules, hasNonAscii, normalizePathForDialect } from '../../parsers/robots/compile-rules.ts';
import { DIALECT_IDS, DIALECTS } from '../../parsers/robots/dialects.ts';
import { isStandardLine, type RobotsLine } from '../../parsers/robots/parse-robots.ts';
import { createRuleMatcher } from '../../parsers/robots/rule-matcher.ts';
import { createDiagnostic, type Diagnostic, quoteByteString } from './diagnostic.ts';
import { createSamplePath } from './sample-path.ts';

/**
 * The maximum number of rules from which sample paths are generated, because each path may be matched against every
 * wildcard rule.
 */
const MAX_PATHS = 500;

/**
 * Returns true for an Allow, an empty value or a percent escape. All dialects interpret other Disallow lines
 * identically.
 */
const isDialectDependent = ({ field, value }: RobotsLine): boolean =>
  field === 'allow' || value === '' || value.includes('%');

/**
 * Matches sample paths generated from `groupRules` in every dialect, and reports the lines on which the results differ.
 */
export function diagnoseEngineDifferences(groupRules: RobotsLine[]): Diagnostic[] {
  // Raw non-ASCII values are excluded, because `diagnosePathValue` reports them.
  const rules = groupRules.filter((line) => isStandardLine(line) && !hasNonAscii(line.value));
  const dialectDependentRules = rules.filter(isDialectDependent);
  if (dialectDependentRules.length === 0) return [];
  const dialectMatchers = DIALECT_IDS.map((id) => DIALECTS[id]).map((dialect) => ({
    dialect,
    matchPath: createRuleMatcher(rules.flatMap((line) => compileRules(dialect, line))),
  }));

  const diagnosticsByLine = new Map<number, Diagnostic>();
  for (const line of [...dialectDependentRules, ...rules.filter((rule) => !isDialectDependent(rule))].slice(
    0,
    MAX_PATHS,
  )) {
    for (const path of new Set(
      dialectMatchers.flatMap(({ dialect }) => compileRules(dialect, line).map(createSamplePath)),
    )) {
      const results = dialectMatchers.map(({ dialect, matchPath }) => ({
        dialect,
        rule: matchPath(normalizePathForDialect(dialect, path)),
      }));
      const { allow: allowingResults, block: blockingResults } = Object.groupBy(results, ({ rule }) =>
        !rule || rule.isAllowed ? 'allow' : 'block',
      );
      if (!allowingResults || !blockingResults || !results.some(({ rule }) => rule?.line === line.lineNumber)) continue;
      const formatDialectNames = (resultGroup: typeof results): string =>
        resultGroup.map(({ dialect }) => dialect.name).join(', ');
      const message = `${quoteByteString(path)} is allowed for ${formatDialectNames(allowingResults)} and blocked for ${formatDialectNames(blockingResults)}.`;
      const fix = 'Spell the path as links do, and make the rule that should win the longer one without wildcards.';
      diagnosticsByLine.getOrInsert(
        line.lineNumber,
        createDiagnostic('engines-differ', line.lineNumber, 'info', message, fix),
      );
    }
  }
  return [...diagnosticsByLine.values()];
}
