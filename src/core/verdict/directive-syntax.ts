export interface Directive {
  /** The lower-case directive name, which may not be a known directive. */
  name: string;
  value: string | null;
  /** The lower-case bot name from the header's prefix; null if the directive applies to all bots. */
  scope: string | null;
  /**
   * True if ", " occurs between the bot prefix and this directive. Browsers join repeated headers with that separator.
   */
  isAfterHeaderJoin: boolean;
}

/** Matches the names of directives with the syntax `name: value`, which must not be parsed as bot prefixes. */
const VALUE_DIRECTIVE_PATTERN = /^(?:max-|unavailable|ai-training$|ai-grounding$)/;
const MONTH_NAMES = 'jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec';
/**
 * Matches the continuation of a date ("Fri, 01 Jan 2100", "Jan 5, 2020"), but not a bot name ("360Spider: noindex").
 */
const DATE_PART = `\\d(?![\\w.*-]*\\s*:\\s*(?:[a-z,;]|$))|(?:${MONTH_NAMES})[a-z]*\\.?\\s`;
/** Matches the position before a comma or semicolon that is not part of a date. */
const SEPARATOR_PATTERN = new RegExp(`(?=[,;](?!\\s*(?:${DATE_PART})))`, 'i');
const BOT_PREFIX_PATTERN = /^\s*([\w.*-]+)\s*:\s*(?=[a-z]|$)/i;
/** Matches one directive. A date value extends to the end of the item; any other value is a single word. */
const DIRECTIVE_PATTERN = /(unavailable[_-]after)\s*[:=]?\s*(.*)|([^\s:=,;]+)(?:\s*[:=]\s*(\S*))?/gis;

/** Parses the `content` of a robots meta tag or, if `allowsBotPrefix` is true, one X-Robots-Tag header line. */
export function parseDirectives(content: string, allowsBotPrefix: boolean): Directive[] {
  const directives: Directive[] = [];
  let scope: string | null = null;
  let isAfterHeaderJoin = false;
  for (const part of content.replace(/\s+/g, ' ').split(SEPARATOR_PATTERN)) {
    const item = part.replace(/^[,;]/, '');
    const prefix = allowsBotPrefix ? BOT_PREFIX_PATTERN.exec(item) : null;
    const botName = prefix?.[1]!.toLowerCase();
    const hasBotPrefix = botName !== undefined && !VALUE_DIRECTIVE_PATTERN.test(botName);
    if (hasBotPrefix) scope = botName === '*' || botName === 'robots' ? null : botName;
    isAfterHeaderJoin = scope !== null && !hasBotPrefix && (isAfterHeaderJoin || part.startsWith(', '));
    for (const [, dateDirectiveName, date, name, value] of item
      .slice(hasBotPrefix ? prefix![0].length : 0)
      .matchAll(DIRECTIVE_PATTERN)) {
      directives.push({
        name: (dateDirectiveName ?? name!).toLowerCase(),
        value: (date ?? value)?.trim() ?? null,
        scope,
        isAfterHeaderJoin,
      });
    }
  }
  return directives;
}

const DATE_PATTERN = new RegExp(
  `\\d{4}[-/]\\d\\d?[-/]\\d|\\d/\\d\\d?/\\d{4}|\\d[ -](?:${MONTH_NAMES})[a-z]*[ ,-]+\\d\\d|(?:${MONTH_NAMES})[a-z]*\\.? \\d.*\\d{4}`,
  'i',
);

/**
 * Parses an `unavailable_after` value as epoch milliseconds, or returns null. Checks `DATE_PATTERN` first, because
 * `Date.parse` accepts almost any text.
 */
export function parseExpiry(value: string | null): number | null {
  if (!value || value.length > 100 || !DATE_PATTERN.test(value)) return null;
  // Treat a time zone that `Date.parse` does not support, such as CET, as UTC. The result is off by a few hours at
  // most.
  const time = Date.parse(value) || Date.parse(value.replace(/ [A-Z]{3,4}$/, ' UTC'));
  return Number.isNaN(time) ? null : time;
}
