import { CrawlsightError } from '../core/model/crawlsight-error.ts';
import type { DIALECT_IDS } from '../core/parsers/robots/dialects.ts';
import type { RobotsFile } from '../core/parsers/robots/parse-robots.ts';
import { getRuleSet, type RobotsClient } from '../core/parsers/robots/rule-set.ts';
import { normalizeUrl, parseTypedUrl } from '../core/url/http-url.ts';
import { selectBotProfile } from './setup/select-bot.ts';

export interface RobotsMatcherOptions {
  bot?: string;
  /** User-agent tokens in fallback order, in place of `bot`. `*` is appended. */
  token?: string[];
  /** The parser for `token`. The default is `rfc`. */
  dialect?: (typeof DIALECT_IDS)[number];
}

export interface RobotsMatch {
  /** `invalid`: the input is neither a URL nor a path. */
  result: 'allowed' | 'blocked' | 'unknown' | 'invalid';
  /** The number of the deciding line, or 0 if no rule applies. */
  lineNumber: number;
}

export function selectRobotsReader(options: RobotsMatcherOptions, warn: (message: string) => void): RobotsClient {
  const { bot, token, dialect } = options;
  if (bot && token) throw new CrawlsightError('Give --bot or --token, not both.');
  if (token) return { tokens: [...token, '*'], dialect: dialect ?? 'rfc' };
  if (dialect) throw new CrawlsightError('--dialect requires --token. With --bot, the bot determines the dialect.');
  return selectBotProfile(bot, warn);
}

function parseUrlOrPath(text: string): string | null {
  // The URL parser would remove a tab, and so join a spreadsheet's columns into one path.
  if (/[\p{Cc}\ufffd]/u.test(text)) return null;
  if (text.startsWith('/')) return normalizeUrl(`http://site.invalid${text}`);
  // Without a slash, "index.html" would parse as a host.
  return text.includes('/') ? parseTypedUrl(text) : null;
}

export function compileRobotsMatcher(file: RobotsFile, reader: RobotsClient): (urlOrPath: string) => RobotsMatch {
  const ruleSet = getRuleSet(file, reader);
  return (urlOrPath) => {
    const url = parseUrlOrPath(urlOrPath);
    if (!url) return { result: 'invalid', lineNumber: 0 };
    const { isAllowed, line } = ruleSet.evaluateUrl(url);
    return { result: isAllowed === null ? 'unknown' : isAllowed ? 'allowed' : 'blocked', lineNumber: line };
  };
}
