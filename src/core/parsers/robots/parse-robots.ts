import { type ByteString, decodeByteString } from './byte-string.ts';

/** The maximum number of robots.txt bytes that search engines parse (500 KiB). */
export const ROBOTS_MAX_BYTES = 512_000;
/**
 * The number of bytes to download. It exceeds `ROBOTS_MAX_BYTES`, so that the user can see the part that search engines
 * ignore.
 */
export const ROBOTS_READ_BYTES = 2 * ROBOTS_MAX_BYTES;
/** Google truncates a line at this length and applies the truncated line. */
export const LINE_MAX_BYTES = 16_663;

export type RobotsField = 'user-agent' | 'allow' | 'disallow' | 'sitemap' | 'other';

export interface RobotsLine {
  /** The 1-based line number. */
  lineNumber: number;
  /** The complete line, including any comment. */
  raw: ByteString;
  kind: 'blank' | 'comment' | 'record' | 'unreadable';
  /** The original key in lower case. Empty unless `kind` is `record`. */
  key: string;
  value: ByteString;
  /** The field as which Google, the most lenient parser, interprets `key`. */
  field: RobotsField;
  hasColon: boolean;
}

export interface RobotsFile {
  /** The complete file. `lines` covers only the first `ROBOTS_MAX_BYTES`. */
  body: ByteString;
  lines: RobotsLine[];
}

/** The key prefixes, including misspellings, that Google accepts for each field. */
const FIELD_KEY_PATTERNS: [RobotsField, RegExp][] = [
  ['user-agent', /^user[- ]?agent/],
  ['disallow', /^(?:disallow|dissallow|dissalow|disalow|diasllow|disallaw)/],
  ['allow', /^allow/],
  ['sitemap', /^site-?map/],
];

const isAsciiWhitespace = (charCode: number): boolean => charCode === 32 || (charCode >= 9 && charCode <= 13);

/**
 * Trims ASCII whitespace from `bytes`. `String.prototype.trim` would also remove 0xA0, which may be a UTF-8
 * continuation byte.
 */
function trimAsciiWhitespace(bytes: ByteString): ByteString {
  let start = 0;
  let end = bytes.length;
  while (start < end && isAsciiWhitespace(bytes.charCodeAt(start))) start++;
  while (end > start && isAsciiWhitespace(bytes.charCodeAt(end - 1))) end--;
  return bytes.slice(start, end);
}

function splitRecord(content: ByteString): [key: string, value: ByteString] | null {
  const colonIndex = content.indexOf(':');
  if (colonIndex >= 0)
    return colonIndex === 0
      ? null
      : [trimAsciiWhitespace(content.slice(0, colonIndex)), trimAsciiWhitespace(content.slice(colonIndex + 1))];
  const [key, value, ...extraWords] = content.split(/[ \t]+/, 3);
  return key && value && extraWords.length === 0 ? [key, value] : null;
}

function parseLine(raw: ByteString, index: number): RobotsLine {
  const line: RobotsLine = {
    lineNumber: index + 1,
    raw,
    kind: 'blank',
    key: '',
    value: '',
    field: 'other',
    hasColon: false,
  };
  const content = trimAsciiWhitespace(raw.slice(0, LINE_MAX_BYTES).split('\0', 1)[0]!.split('#', 1)[0]!);
  if (content === '') return raw.includes('#') ? { ...line, kind: 'comment' } : line;
  const record = splitRecord(content);
  if (!record) return { ...line, kind: 'unreadable' };
  const key = record[0].toLowerCase();
  const field = FIELD_KEY_PATTERNS.find(([, keyPattern]) => keyPattern.test(key))?.[0] ?? 'other';
  return { ...line, kind: 'record', key, value: record[1], field, hasColon: content.includes(':') };
}

/** Parses the robots.txt `body` into lines. No line is rejected, because each dialect interprets the lines itself. */
export function parseRobots(body: ByteString): RobotsFile {
  const bodyWithoutBom = body.slice(0, ROBOTS_MAX_BYTES).replace(/^\xef(?:\xbb\xbf?)?/, '');
  return { body, lines: bodyWithoutBom.split(/\r\n?|\n/).map(parseLine) };
}

/** Returns true if `line` has the exact RFC 9309 syntax, which every search engine accepts. */
export const isStandardLine = (line: RobotsLine): boolean => line.hasColon && line.key === line.field;

/** Returns the decoded and trimmed text of line `lineNumber`, for display. */
export const getRobotsLineText = (file: RobotsFile, lineNumber: number): string =>
  decodeByteString(
    trimAsciiWhitespace(file.lines[lineNumber - 1]?.raw ?? file.body.split(/\r\n?|\n/)[lineNumber - 1] ?? ''),
  );

export const formatNumberedLine = (file: RobotsFile, lineNumber: number): string =>
  `Line ${lineNumber}: ${getRobotsLineText(file, lineNumber)}`;

export const getSitemapLines = (file: RobotsFile): RobotsLine[] =>
  file.lines.filter((line) => line.field === 'sitemap' && line.value !== '');
