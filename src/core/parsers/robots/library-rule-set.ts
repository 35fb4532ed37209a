import robotsParser from 'robots-parser';
import { getPathAndQuery } from '../../url/http-url.ts';
import { decodeByteString } from './byte-string.ts';
import { ROBOTS_READ_BYTES, type RobotsFile } from './parse-robots.ts';
import type { RuleSet } from './rule-set.ts';

/** robots-parser requires an origin, although the rules do not depend on it. */
const PLACEHOLDER_ORIGIN = 'http://site.invalid';
/**
 * The step limit, about 50 ms of work. robots-parser blocks the calling thread, so above this limit the result is
 * unknown.
 */
const MAX_STEPS = 20_000_000;
const STEPS_PER_COPY = 100;

const countMatches = (text: string, pattern: RegExp): number => text.match(pattern)?.length ?? 0;

/**
 * Estimates the cost of parsing `text`. robots-parser copies each rule for each user agent of its group, and only a
 * rule ends the list of user agents.
 */
function estimateParsingSteps(text: string): number {
  let stepCount = 0;
  let agentCount = 0;
  let isInAgentList = false;
  for (const line of text.split(/[\r\n]/)) {
    const record = line.split('#', 1)[0]!.trim();
    if (record.indexOf(':') < 1) continue;
    const isAgentLine = /^user-agent\s*:/i.test(record);
    if (isAgentLine) agentCount = isInAgentList ? agentCount + 1 : 1;
    else stepCount += agentCount * (record.length + STEPS_PER_COPY);
    isInAgentList = isAgentLine || (isInAgentList && !/^(dis)?allow\s*:/i.test(record));
  }
  return stepCount;
}

/** Creates a rule set backed by robots-parser, the library that Lighthouse, Crawlee and other tools use. */
export function createLibraryRuleSet(file: RobotsFile, token: string): RuleSet {
  const text = decodeByteString(file.body);
  // robots-parser has no size limit, so its result for a truncated body is unknown.
  const isTruncated = file.body.length >= ROBOTS_READ_BYTES;
  const parser =
    isTruncated || estimateParsingSteps(text) > MAX_STEPS
      ? null
      : robotsParser(`${PLACEHOLDER_ORIGIN}/robots.txt`, text);
  // robots-parser scans the path once per rule, and up to once more for each pattern character from the first wildcard.
  const passCount = countMatches(text, /allow/gi) + (text.match(/\*.*/g)?.join('').length ?? 0);
  return {
    token: token.toLowerCase(),
    agentLineNumbers: [],
    isOversized: false,
    crawlDelay: parser?.getCrawlDelay(token) ?? null,
    evaluateUrl(url) {
      const path = getPathAndQuery(url);
      if (!parser || passCount * path.length > MAX_STEPS) return { isAllowed: null, line: 0 };
      const line = parser.getMatchingLineNumber(PLACEHOLDER_ORIGIN + path, token);
      return line < 0
        ? { isAllowed: true, line: 0 }
        : { isAllowed: parser.isAllowed(PLACEHOLDER_ORIGIN + path, token) === true, line };
    },
  };
}
