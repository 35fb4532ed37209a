import { percentEncodeByte } from '../../url/percent-encoding.ts';
import type { Dialect } from './dialects.ts';
import type { RobotsLine } from './parse-robots.ts';
import { compilePattern, type PathPattern } from './path-pattern.ts';

export interface RobotsRule extends PathPattern {
  isAllowed: boolean;
  line: number;
  /**
   * The rule's precedence. The matching rule with the highest rank applies: the longer pattern, or Allow if the lengths
   * are equal.
   */
  rank: number;
}

export const hasNonAscii = (value: string): boolean => /[\x80-\xff]/.test(value);

const escapeRule = (value: string): string =>
  value.replace(/%[\da-f]{2}|[\x80-\xff]/gi, (match) =>
    match.length > 1 ? match.toUpperCase() : percentEncodeByte(match.charCodeAt(0)),
  );

/** Decodes `escape` if it encodes an unreserved character, and upper-cases it otherwise (RFC 9309, section 2.2.2). */
function decodeUnreserved(escape: string): string {
  const char = String.fromCharCode(Number.parseInt(escape.slice(1), 16));
  return /[\w.~-]/.test(char) ? char : escape.toUpperCase();
}

const normalizeEscapes = (text: string, escapePattern: RegExp): string =>
  text.replace(escapePattern, (match) =>
    match.length > 1 ? decodeUnreserved(match) : percentEncodeByte(match.charCodeAt(0)),
  );

/** Converts a URL's path and query to the form that `dialect` matches against its rules. */
export const normalizePathForDialect = (dialect: Dialect, path: string): string =>
  dialect.decodesEscapes ? normalizeEscapes(path, /%[\da-f]{2}|[*$]/gi) : path;

function createRule(dialect: Dialect, pattern: string, isAllowed: boolean, line: number): RobotsRule {
  const length = dialect.ranksWildcards ? pattern.length : pattern.replace(/\*|\$$/g, '').length;
  const { prefix, parts, isAnchored } = compilePattern(pattern);
  return { prefix, parts, isAnchored, isAllowed, line, rank: length * 2 + Number(isAllowed) };
}

/**
 * Compiles an Allow or Disallow line into zero, one or two rules. The second rule allows the directory of an allowed
 * index page.
 */
export function compileRules(dialect: Dialect, { field, value, lineNumber }: RobotsLine): RobotsRule[] {
  const isAllowed = field === 'allow';
  if (value === '')
    return !isAllowed && dialect.emptyDisallowAllows ? [createRule(dialect, '/', true, lineNumber)] : [];
  if (!dialect.encodesNonAscii && hasNonAscii(value)) return [];
  const escapedValue = escapeRule(value);
  const pattern = dialect.decodesEscapes ? normalizeEscapes(escapedValue, /%[\dA-F]{2}|\$(?!$)/g) : escapedValue;
  const rules = [createRule(dialect, pattern, isAllowed, lineNumber)];
  const directoryEnd = pattern.lastIndexOf('/') + 1;
  if (isAllowed && dialect.indexAllowsDirectory && directoryEnd > 0 && pattern.startsWith('index.htm', directoryEnd)) {
    rules.push(createRule(dialect, `${pattern.slice(0, directoryEnd)}$`, true, lineNumber));
  }
  return rules;
}
