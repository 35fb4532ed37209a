import { getPathAndQuery } from '../../url/http-url.ts';
import { normalizeUrlEscapes } from '../../url/url-identity.ts';
import { compileRules, normalizePathForDialect } from './compile-rules.ts';
import { type DialectId, DIALECTS } from './dialects.ts';
import { filterGroupsByToken, findCrawlDelay, getRobotsGroups, type RobotsGroup } from './groups.ts';
import { createLibraryRuleSet } from './library-rule-set.ts';
import { ROBOTS_MAX_BYTES, type RobotsFile } from './parse-robots.ts';
import { createRuleMatcher } from './rule-matcher.ts';

/** The user-agent tokens and the dialect with which a crawler interprets robots.txt. */
export interface RobotsClient {
  /** The tokens in fallback order. The last is `*` if the crawler obeys the `*` group. */
  tokens: readonly string[];
  dialect: DialectId | 'library';
}

export interface RuleDecision {
  /** Null if the evaluation would exceed the parser's limits. */
  isAllowed: boolean | null;
  /** The number of the matching rule's line, or 0 if no rule matches. */
  line: number;
  /** The precedence of the matching rule, if the dialect ranks rules. */
  rank?: number;
}

/** The rules of a robots.txt that apply to one crawler. */
export interface RuleSet {
  /** The lower-case token whose groups apply, or null if no group applies. */
  token: string | null;
  /** The numbers of the User-agent lines that contain `token`. */
  agentLineNumbers: number[];
  /** True if the crawler ignores the entire file because it exceeds the size limit. */
  isOversized: boolean;
  crawlDelay: number | null;
  evaluateUrl(url: string): RuleDecision;
}

const DEFAULT_DECISION: RuleDecision = { isAllowed: true, line: 0 };

type Matcher = (path: string) => RuleDecision;

const matcherCache = new WeakMap<RobotsFile, Map<string, Matcher>>();

function compileGroups(dialectId: DialectId, groups: RobotsGroup[]): Matcher {
  const dialect = DIALECTS[dialectId];
  const matchPath = createRuleMatcher(
    groups.flatMap(({ rules }) => rules.flatMap((line) => compileRules(dialect, line))),
  );
  // Cache the last decision, because bots that share a matcher evaluate the same URL consecutively.
  let lastPath: string | null = null;
  let lastDecision = DEFAULT_DECISION;
  return (path) => {
    if (path !== lastPath) lastDecision = matchPath(normalizePathForDialect(dialect, path)) ?? DEFAULT_DECISION;
    lastPath = path;
    return lastDecision;
  };
}

/** Returns the cached matcher for `groups`. Bots with the same dialect and groups share one matcher. */
function getMatcher(file: RobotsFile, dialectId: DialectId, groups: RobotsGroup[]): Matcher {
  const firstRuleLineNumbers = groups.flatMap(({ rules }) => rules[0]?.lineNumber ?? []);
  return matcherCache
    .getOrInsertComputed(file, () => new Map())
    .getOrInsertComputed(`${dialectId} ${firstRuleLineNumbers.join()}`, () => compileGroups(dialectId, groups));
}

function createDialectRuleSet(file: RobotsFile, tokens: readonly string[], dialectId: DialectId): RuleSet {
  const dialect = DIALECTS[dialectId];
  const isOversized = dialect.oversizeAllowsAll && file.body.length > ROBOTS_MAX_BYTES;
  const allGroups = isOversized ? [] : getRobotsGroups(file, dialect);
  const token =
    tokens.map((name) => name.toLowerCase()).find((name) => filterGroupsByToken(allGroups, name).length > 0) ?? null;
  const groups = token === null ? [] : filterGroupsByToken(allGroups, token);
  const matchPath = getMatcher(file, dialectId, groups);
  const groupCrawlDelay = token === null ? null : findCrawlDelay(allGroups, token);
  return {
    token,
    agentLineNumbers: groups.flatMap(({ agents }) =>
      agents.filter((agent) => agent.token === token).map(({ line }) => line),
    ),
    isOversized,
    crawlDelay: groupCrawlDelay ?? (dialect.inheritsCrawlDelay ? findCrawlDelay(allGroups, '*') : null),
    evaluateUrl(url) {
      const path = getPathAndQuery(url);
      if (dialect.exemptsRobotsTxt && path === '/robots.txt') return DEFAULT_DECISION;
      return matchPath(path);
    },
  };
}

/**
 * Evaluates a page `url` in both its original and its normalized form, and returns the higher-ranking decision. Google
 * and Bing upper-case the escapes in a rule but decode none, so the forms can match different rules.
 * `rules.evaluateUrl` matches only the given form.
 */
export function evaluatePageUrl(rules: RuleSet, url: string): RuleDecision {
  if (!url.includes('%')) return rules.evaluateUrl(url);
  const literalDecision = rules.evaluateUrl(url.replace(/%[\da-f]{2}/gi, (escape) => escape.toUpperCase()));
  const normalizedDecision = rules.evaluateUrl(normalizeUrlEscapes(url));
  return (normalizedDecision.rank ?? 0) > (literalDecision.rank ?? 0) ? normalizedDecision : literalDecision;
}

const ruleSetCache = new WeakMap<RobotsFile, Map<string, RuleSet>>();

export function getRuleSet(file: RobotsFile, { tokens, dialect }: RobotsClient): RuleSet {
  return ruleSetCache
    .getOrInsertComputed(file, () => new Map())
    .getOrInsertComputed(`${dialect} ${tokens.join()}`, () =>
      dialect === 'library'
        ? createLibraryRuleSet(file, tokens[0] ?? '*')
        : createDialectRuleSet(file, tokens, dialect),
    );
}
