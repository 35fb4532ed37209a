const TOKEN_PATTERN = /^[\w!#$%&'*+.^`|~-]+$/;
const VALUE_PATTERN = /^[\t -~]+$/;
/** Common servers reject a longer header line. */
const MAX_LINE_LENGTH = 8192;
const MAX_LINE_COUNT = 50;

/** The header names that cannot be set, each with the clause that explains why. */
const RESERVED_HEADERS: [pattern: RegExp, explanation: string][] = [
  [/^user-agent$/, 'it always identifies Crawlsight. To send a bot’s, use the user agent option'],
  [/^from$/, 'it is set by the contact address option'],
  [/^host$/, 'it is taken from the URL'],
  [/^(?:accept-encoding|range|if-.*)$/, 'Crawlsight must receive complete responses that it can decode'],
  [
    /^(?:connection|content-(?:length|type)|expect|keep-alive|te|trailer|transfer-encoding|upgrade|(?:proxy|sec)-.*)$/,
    'the HTTP client controls it',
  ],
];

/** Returns the lower-case name and the value of `line`, or a clause that describes its error. */
function parseHeaderLine(line: string): [name: string, value: string] | string {
  const colonIndex = line.indexOf(':');
  if (colonIndex < 0) return 'has no colon. Write it as “Name: value”';
  const name = line.slice(0, colonIndex).trimStart().toLowerCase();
  const value = line.slice(colonIndex + 1).trim();
  if (!TOKEN_PATTERN.test(name) || /[^\t -~]/.test(line.slice(0, colonIndex)))
    return 'has an invalid name. A name holds letters, digits and hyphens, and no spaces';
  const reserved = RESERVED_HEADERS.find(([pattern]) => pattern.test(name));
  if (reserved) return `cannot be set: ${reserved[1]}`;
  if (value === '') return 'has no value. Write it as “Name: value”';
  if (!VALUE_PATTERN.test(value)) return 'has a line break, control character or non-ASCII character in its value';
  if (line.length > MAX_LINE_LENGTH) return `is longer than ${MAX_LINE_LENGTH} characters`;
  return [name, value];
}

/**
 * Parses `Name: value` lines, and joins the values of a repeated name. Any part of a line may be a secret, so an error
 * identifies the line only by its number.
 */
export function parseCustomHeaders(lines: readonly string[]): { headers: Record<string, string> } | { error: string } {
  if (lines.length > MAX_LINE_COUNT) return { error: `At most ${MAX_LINE_COUNT} headers can be sent.` };
  const valuesByName = new Map<string, string>();
  for (const [index, line] of lines.entries()) {
    const header = parseHeaderLine(line);
    if (typeof header === 'string') return { error: `Header ${index + 1} ${header}.` };
    const [name, value] = header;
    const separator = name === 'cookie' ? '; ' : ', ';
    valuesByName.set(name, valuesByName.has(name) ? valuesByName.get(name) + separator + value : value);
  }
  return { headers: Object.fromEntries(valuesByName) };
}

/** Returns the non-blank lines of `text`. */
export const splitHeaderLines = (text: string): string[] => text.split(/\r?\n/).filter((line) => line.trim() !== '');
