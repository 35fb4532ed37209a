import { type ByteString, decodeByteString } from '../../parsers/robots/byte-string.ts';
import type { RobotsLine } from '../../parsers/robots/parse-robots.ts';

export type DiagnosticKind =
  | 'html'
  | 'encoding'
  | 'too-large'
  | 'line-too-long'
  | 'odd-character'
  | 'typo'
  | 'missing-colon'
  | 'key-prefix'
  | 'unreadable'
  | 'unsupported'
  | 'sitemap-url'
  | 'outside-group'
  | 'groups-merged'
  | 'drops-general-rules'
  | 'agent-value'
  | 'engines-differ'
  | 'no-leading-slash'
  | 'full-url'
  | 'raw-space'
  | 'cut-by-comment'
  | 'duplicate'
  | 'shadowed';

export interface Diagnostic {
  kind: DiagnosticKind;
  /** The 1-based line number. A diagnostic for the entire file uses line 1. */
  line: number;
  /** `info` is used for constructs that are harmless or probably intentional. */
  severity: 'error' | 'warning' | 'info';
  /** Describes how search engines interpret the line. */
  message: string;
  fix: string;
}

export const createDiagnostic = (
  kind: DiagnosticKind,
  line: number,
  severity: Diagnostic['severity'],
  message: string,
  fix: string,
): Diagnostic => ({ kind, line, severity, message, fix });

const MAX_QUOTED_BYTES = 80;

export const quoteByteString = (bytes: ByteString): string =>
  `“${decodeByteString(bytes.slice(0, MAX_QUOTED_BYTES)).replace(/\p{Cc}/gu, ' ')}${bytes.length > MAX_QUOTED_BYTES ? '…' : ''}”`;

export const isRuleLine = ({ field }: RobotsLine): boolean => field === 'allow' || field === 'disallow';

/** Returns true for a Disallow line whose pattern can match a path. */
export const isEffectiveDisallow = ({ field, value }: RobotsLine): boolean =>
  field === 'disallow' && /^[/*]/.test(value);

/** Returns true if the pattern `value` matches every path. */
export const isMatchAllPattern = (value: ByteString): boolean => /^(?:\/|\/?\*+\$?|\*+\/\**)$/.test(value);

export const isDisallowAll = (line: RobotsLine): boolean => line.field === 'disallow' && isMatchAllPattern(line.value);
