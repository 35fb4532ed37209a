import { DIALECTS, type Dialect } from '../../parsers/robots/dialects.ts';
import { filterGroupsByToken, getRobotsGroups } from '../../parsers/robots/groups.ts';
import type { RobotsFile, RobotsLine } from '../../parsers/robots/parse-robots.ts';
import { createDiagnostic, type Diagnostic, isRuleLine } from './diagnostic.ts';
import { diagnoseEngineDifferences } from './engine-differences.ts';
import { diagnoseFileFormat, diagnoseFileSize } from './file-diagnostics.ts';
import { diagnoseIgnoredGeneralRules } from './ignored-general-rules.ts';
import { diagnoseLineSyntax } from './line-diagnostics.ts';
import { diagnoseMergedGroups } from './merged-groups.ts';
import { diagnoseDuplicateRules, diagnoseShadowedRules } from './redundant-rules.ts';
import { diagnosePathValue, diagnoseUserAgentValue } from './value-diagnostics.ts';

/** Google's dialect, except that tokens may contain digits, so that MJ12bot is not parsed as MJ. */
const DIAGNOSTIC_DIALECT: Dialect = { ...DIALECTS.google, tokenPattern: DIALECTS.rfc.tokenPattern };

function createOutsideGroupDiagnostic({ lineNumber, field, value }: RobotsLine): Diagnostic {
  const severity = field === 'disallow' && value !== '' ? 'error' : 'info';
  const message = 'Engines drop a rule that comes before any User-agent line.';
  return createDiagnostic('outside-group', lineNumber, severity, message, 'Put “User-agent: *” above it.');
}

function collectLineDiagnostics(line: RobotsLine, firstAgentLineNumber: number): Diagnostic[] {
  const syntaxDiagnostic = diagnoseLineSyntax(line);
  if (syntaxDiagnostic && syntaxDiagnostic.severity === 'error') return [syntaxDiagnostic];
  let valueDiagnostic: Diagnostic | null = null;
  if (line.field === 'user-agent') valueDiagnostic = diagnoseUserAgentValue(line);
  else if (isRuleLine(line))
    valueDiagnostic =
      line.lineNumber < firstAgentLineNumber ? createOutsideGroupDiagnostic(line) : diagnosePathValue(line);
  return [syntaxDiagnostic, valueDiagnostic].filter((diagnostic) => diagnostic !== null);
}

/**
 * Returns diagnostics, sorted by line number, for the parts of `file` that search engines may interpret differently
 * than intended.
 */
export function diagnoseRobots(file: RobotsFile): Diagnostic[] {
  const formatDiagnostic = diagnoseFileFormat(file);
  if (formatDiagnostic) return [formatDiagnostic];
  const sizeDiagnostics = diagnoseFileSize(file);
  // Skip the last line of an oversized file, because the size limit may truncate it.
  const lines = sizeDiagnostics.length > 0 ? file.lines.slice(0, -1) : file.lines;
  const groups = getRobotsGroups({ ...file, lines }, DIAGNOSTIC_DIALECT);
  const firstAgentLineNumber = groups[0]?.agents[0]!.line ?? Infinity;
  const agentsByToken = Map.groupBy(
    groups.flatMap(({ agents }) => agents),
    ({ token }) => token,
  );
  return [
    ...sizeDiagnostics,
    ...lines.flatMap((line) => collectLineDiagnostics(line, firstAgentLineNumber)),
    ...groups.flatMap((group) => [
      ...diagnoseMergedGroups(file, group),
      ...diagnoseDuplicateRules(group.rules),
      ...(group.agents.every(({ token }) => agentsByToken.get(token)!.length === 1)
        ? diagnoseShadowedRules(group.rules)
        : []),
    ]),
    ...diagnoseIgnoredGeneralRules(file, groups),
    // Only the `*` group applies to more than one search engine.
    ...diagnoseEngineDifferences(filterGroupsByToken(groups, '*').flatMap(({ rules }) => rules)),
  ].sort((a, b) => a.line - b.line);
}
