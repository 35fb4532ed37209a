import { getHeaderValues } from '../http/headers.ts';
import { getRobotsFile } from '../model/robots-record.ts';
import { compileRules, normalizePathForDialect } from '../parsers/robots/compile-rules.ts';
import { DIALECTS } from '../parsers/robots/dialects.ts';
import { filterGroupsByToken, getRobotsGroups } from '../parsers/robots/groups.ts';
import { formatNumberedLine, type RobotsFile, type RobotsLine } from '../parsers/robots/parse-robots.ts';
import { matchesPattern } from '../parsers/robots/path-pattern.ts';
import { getRuleSet } from '../parsers/robots/rule-set.ts';
import { getPathAndQuery } from '../url/http-url.ts';
import { BOTS } from '../verdict/bots/bot-registry.ts';
import type { Verdict } from '../verdict/verdict.ts';

/** A site's declaration of the permitted uses of a page. It does not affect any verdict. */
export interface UsageDeclaration {
  field: DeclarationSyntax['field'];
  /** The User-agent tokens that the declaration applies to, or null for a response header. */
  agents: string[] | null;
  /** Maps each declared use to whether it is allowed. An omitted use has no preference. */
  permissions: Map<string, boolean>;
  sourceLines: string[];
}

const DECLARATION_SYNTAXES = [
  { field: 'Content-Signal', pairPattern: /^(search|ai-input|ai-train)\s*=\s*(yes|no)$/i, requiresCrawlAccess: false },
  // A structured-field dictionary (RFC 9651): lower case, no space around "=", and parameters after ";".
  { field: 'Content-Usage', pairPattern: /^(search|train-ai)=([yn])(?:;|$)/, requiresCrawlAccess: true },
] as const;
type DeclarationSyntax = (typeof DECLARATION_SYNTAXES)[number];

const KNOWN_TOKENS = new Set(['*', ...BOTS.flatMap(({ tokens }) => tokens.map((token) => token.toLowerCase()))]);

/**
 * Parses `lists` into permissions. Within a list, the last value for a use applies; across lists, the most restrictive
 * applies.
 */
function parsePermissions({ pairPattern }: DeclarationSyntax, lists: string[]): Map<string, boolean> {
  const permissions = new Map<string, boolean>();
  for (const list of lists) {
    const pairMatches = list.split(',').map((member) => pairPattern.exec(member.trim()));
    const listPermissions = new Map(
      pairMatches.flatMap((match) => (match ? [[match[1]!.toLowerCase(), /^y/i.test(match[2]!)]] : [])),
    );
    for (const [usage, isAllowed] of listPermissions)
      permissions.set(usage, isAllowed && permissions.get(usage) !== false);
  }
  return permissions;
}

interface LineMatch {
  lineNumber: number;
  /** Increases with the length of the line's path pattern; 0 if the line has no path. */
  specificity: number;
  preferenceList: string;
}

function matchDeclarationLine(line: RobotsLine, path: string): LineMatch | null {
  const [, pattern, list] = /^(\/\S*)?\s*(.*)/s.exec(line.value)!;
  const [rule] = compileRules(DIALECTS.rfc, { ...line, value: pattern ?? '' });
  return !rule || matchesPattern(rule, path)
    ? { lineNumber: line.lineNumber, specificity: rule?.rank ?? 0, preferenceList: list! }
    : null;
}

/**
 * Returns the declarations in `file` for `url`: for each known token, the lines of its groups with the longest matching
 * path.
 */
function findRobotsDeclarations(file: RobotsFile, url: string, syntax: DeclarationSyntax): UsageDeclaration[] {
  const key = syntax.field.toLowerCase();
  const path = normalizePathForDialect(DIALECTS.rfc, getPathAndQuery(url));
  const groups = getRobotsGroups(file, DIALECTS.rfc);
  const matchesByGroup = new Map(
    groups.map((group) => [
      group,
      group.otherRecords.flatMap((line) =>
        line.key === key && line.hasColon ? (matchDeclarationLine(line, path) ?? []) : [],
      ),
    ]),
  );
  const declarationsByLines = new Map<string, UsageDeclaration>();
  for (const token of KNOWN_TOKENS) {
    const matches = filterGroupsByToken(groups, token).flatMap((group) => matchesByGroup.get(group)!);
    if (matches.length === 0) continue;
    if (syntax.requiresCrawlAccess && !getRuleSet(file, { tokens: [token], dialect: 'rfc' }).evaluateUrl(url).isAllowed)
      continue;
    const maxSpecificity = matches.reduce((max, { specificity }) => Math.max(max, specificity), 0);
    const bestMatches = matches.filter(({ specificity }) => specificity === maxSpecificity);
    const declaration = declarationsByLines.getOrInsertComputed(
      bestMatches.map(({ lineNumber }) => lineNumber).join(),
      () => ({
        field: syntax.field,
        agents: [],
        permissions: parsePermissions(
          syntax,
          bestMatches.map(({ preferenceList }) => preferenceList),
        ),
        sourceLines: bestMatches.map(({ lineNumber }) => formatNumberedLine(file, lineNumber)),
      }),
    );
    declaration.agents!.push(token);
  }
  return [...declarationsByLines.values()];
}

function findHeaderDeclarations({ record, evidence }: Verdict, syntax: DeclarationSyntax): UsageDeclaration[] {
  const values = record && !evidence.challenge ? getHeaderValues(record.headers, syntax.field.toLowerCase()) : [];
  if (values.length === 0) return [];
  const sourceLines = values.map((value) => `${syntax.field}: ${value}`);
  return [{ field: syntax.field, agents: null, permissions: parsePermissions(syntax, [values.join()]), sourceLines }];
}

/**
 * Returns the Content-Signal and Content-Usage declarations that apply to `page`, from robots.txt and the response
 * headers.
 */
export function getUsageDeclarations(page: Verdict): UsageDeclaration[] {
  const { record, state } = page.policy;
  return DECLARATION_SYNTAXES.flatMap((syntax) => [
    ...(state === 'read' ? findRobotsDeclarations(getRobotsFile(record!), page.url, syntax) : []),
    ...findHeaderDeclarations(page, syntax),
  ]);
}
