import { hasNonAscii } from '../../parsers/robots/compile-rules.ts';
import { DIALECTS } from '../../parsers/robots/dialects.ts';
import type { RobotsLine } from '../../parsers/robots/parse-robots.ts';
import { BOTS } from '../bots/bot-registry.ts';
import { createDiagnostic, type Diagnostic, isMatchAllPattern, quoteByteString } from './diagnostic.ts';

const KNOWN_TOKENS = new Set(BOTS.flatMap(({ tokens }) => tokens.map((token) => token.toLowerCase())));
const JOINED_LINE_PATTERN = /\s(?:(?:dis)?allow|user-agent|sitemap|crawl-delay) ?:/i;

/** Returns a diagnostic if a User-agent value is not exactly one product token, or null otherwise. */
export function diagnoseUserAgentValue({ lineNumber, value }: RobotsLine): Diagnostic | null {
  const token = DIALECTS.rfc.tokenPattern.exec(value)?.[0] ?? '';
  if (token === value && value !== '') return null;
  const createAgentDiagnostic = (severity: Diagnostic['severity'], message: string, fix: string): Diagnostic =>
    createDiagnostic('agent-value', lineNumber, severity, message, fix);
  if (JOINED_LINE_PATTERN.test(value)) {
    return createAgentDiagnostic(
      'error',
      'Engines read one field a line, so the rest is lost.',
      'Put each field on its own line.',
    );
  }
  const fix = 'Give each crawler its own User-agent line, with its bare name or a lone *.';
  if (token === '')
    return createAgentDiagnostic(/^$|^["'*]/.test(value) ? 'warning' : 'info', 'This names no crawler.', fix);
  const remainder = value.slice(token.length);
  // Many minor crawlers have multi-word names and their own matching rules, so such a name is not treated as a token
  // list.
  const isTokenList =
    /^ ?[,;|] ?[\w*]/.test(remainder) || (/^[ \t]+[a-z]/i.test(remainder) && KNOWN_TOKENS.has(token.toLowerCase()));
  return createAgentDiagnostic(
    isTokenList ? 'warning' : 'info',
    `Most engines read only ${quoteByteString(token)} here.`,
    fix,
  );
}

/**
 * Returns a diagnostic if an Allow or Disallow value does not match the paths that it appears to match, or null
 * otherwise.
 */
export function diagnosePathValue({ lineNumber, value, raw, field }: RobotsLine): Diagnostic | null {
  if (value === '') return null;
  if (/^https?:\/\//i.test(value)) {
    const message = 'Rules match paths, so a full URL matches nothing.';
    return createDiagnostic('full-url', lineNumber, 'warning', message, 'Keep only the path, from its first slash.');
  }
  if (!/^[/*]/.test(value)) {
    const message = `Every path starts with a slash, so ${quoteByteString(value)} matches nothing.`;
    return createDiagnostic('no-leading-slash', lineNumber, 'warning', message, 'Start it with / or *.');
  }
  if (/[ \t]/.test(value)) {
    const fix = JOINED_LINE_PATTERN.test(value)
      ? 'Put each field on its own line.'
      : 'Write one path a line, and %20 for a space.';
    return createDiagnostic(
      'raw-space',
      lineNumber,
      'warning',
      'URLs hold no raw spaces, so Google matches nothing.',
      fix,
    );
  }
  const commentIndex = raw.indexOf('#');
  if (commentIndex < 0 && hasNonAscii(value)) {
    const message = 'Bing and Yandex match nothing with a rule that has raw non-ASCII characters.';
    return createDiagnostic('engines-differ', lineNumber, 'info', message, 'Percent-encode the path.');
  }
  if (commentIndex < 0 || /[ \t]/.test(raw[commentIndex - 1]!) || /[ \t]/.test(raw.charAt(commentIndex + 1)))
    return null;
  const severity = field === 'disallow' && isMatchAllPattern(value) ? 'error' : 'info';
  const message = `# starts a comment, so the rule is ${quoteByteString(value)}.`;
  return createDiagnostic(
    'cut-by-comment',
    lineNumber,
    severity,
    message,
    'Remove the rule if it is meant for a fragment.',
  );
}
