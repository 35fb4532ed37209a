import { createDraftRobotsRecord } from '../../model/robots-record.ts';
import { decodeByteString } from '../../parsers/robots/byte-string.ts';
import { getOrigin } from '../../url/http-url.ts';
import { groupUrlsByPattern } from '../../url/url-patterns.ts';
import { createRobotsPolicy } from '../../verdict/robots-policy.ts';
import type { Audit } from '../audit.ts';
import { addDisallowRules, formatDisallowLine } from './add-disallow-rules.ts';
import { getDisallowPatterns } from './disallow-patterns.ts';
import { findProtectedUrls, isOnlyPathBlocked } from './protected-urls.ts';

const MAX_RULE_COUNT = 12;

/** What suggested rules do to the URLs of a crawl, when they are added to the robots.txt of `origin`. */
export interface RobotsProof {
  origin: string;
  /** The numbers of newly blocked URLs. The three sets are disjoint. */
  nonIndexableCount: number;
  unfetchedCount: number;
  /** Nonzero only if the caller asked to block indexable URLs, such as the results of a search form. */
  indexableTargetCount: number;
  /** The number of indexable pages of `origin` that stay crawlable. */
  allowedIndexableCount: number;
  /** The numbers of blocked URLs whose noindex or canonical the bot would no longer read. */
  hiddenNoindexCount: number;
  hiddenCanonicalCount: number;
  /** The number of target URLs that no safe rule blocks. */
  remainingTargetCount: number;
  isCrawlComplete: boolean;
}

export interface RobotsSuggestion {
  /** Whole robots.txt lines. Empty if no rule is safe. */
  robotsRules: string[];
  robotsProof: RobotsProof;
}

interface SuggestionOptions {
  /** Defaults to the origin of the crawl's start. Target URLs of other origins are ignored. */
  origin?: string;
  /** Sets of path patterns to test first, for targets that the caller can describe better than their URLs do. */
  preferredPatterns?: string[][];
  /** If false, only `preferredPatterns` are tested. */
  shouldDerivePatterns?: boolean;
}

/** Returns a predicate for the URLs of `origin` that `ruleLines` block when they are added to `robotsText`. */
function createBlockPredicate({ bot }: Audit, origin: string, ruleLines: string[], robotsText = '') {
  const policy = createRobotsPolicy(createDraftRobotsRecord(origin, addDisallowRules(robotsText, ruleLines, bot)), bot);
  return (url: string): boolean => url.startsWith(`${origin}/`) && policy.checkAccess(url).answer === 'no';
}

function createProof(
  audit: Audit,
  origin: string,
  targetUrls: string[],
  isBlocked: (url: string) => boolean,
): RobotsProof {
  const pages = audit.pages.filter(({ url, crawl }) => crawl !== 'no' && getOrigin(url) === origin);
  const blockedPages = pages.filter(({ url }) => isBlocked(url));
  const countReason = (expectedReason: string): number =>
    blockedPages.filter(({ reason }) => reason === expectedReason).length;
  const unfetchedCount = countReason('not-fetched');
  const indexableTargetCount = countReason('indexable');
  return {
    origin,
    nonIndexableCount: blockedPages.length - unfetchedCount - indexableTargetCount,
    unfetchedCount,
    indexableTargetCount,
    allowedIndexableCount: pages.filter(({ reason }) => reason === 'indexable').length - indexableTargetCount,
    hiddenNoindexCount: countReason('noindex'),
    hiddenCanonicalCount: countReason('canonicalised'),
    remainingTargetCount: targetUrls.filter((url) => !isBlocked(url)).length,
    isCrawlComplete: audit.isCrawlComplete,
  };
}

/**
 * Proposes the narrowest Disallow rules for `urls`, and tests each with the bot's own matcher. A rule is rejected if it
 * blocks a URL of `findProtectedUrls`, removes the only path to a page, or is overridden by the site's Allow rules.
 * Every suggested robots.txt rule comes from this function.
 */
export function suggestRobotsRules(audit: Audit, urls: string[], options: SuggestionOptions = {}): RobotsSuggestion {
  const {
    origin = getOrigin(audit.view.resolvedStartUrl),
    preferredPatterns = [],
    shouldDerivePatterns = true,
  } = options;
  const targetUrls = urls.filter((url) => getOrigin(url) === origin);
  const policy = audit.view.getRobotsPolicy(`${origin}/`);
  const robotsText = policy.state === 'read' ? decodeByteString(policy.record!.body).replace(/\r\n?/g, '\n') : '';
  const protectedUrls = findProtectedUrls(audit, origin, new Set(targetUrls)).filter(
    (url) => policy.checkAccess(url).answer !== 'no',
  );
  let robotsRules: string[] = [];
  let remainingUrls = targetUrls;

  function addRulesIfSafe(patterns: string[]): boolean {
    const addedLines = patterns.map(formatDisallowLine);
    const ruleLines = [...new Set([...robotsRules, ...addedLines])];
    if (ruleLines.length > MAX_RULE_COUNT) return false;
    // Test the lines alone, so that their safety does not depend on an Allow rule that the user may remove.
    if (protectedUrls.some(createBlockPredicate(audit, origin, addedLines))) return false;
    const isBlockedInFile = createBlockPredicate(audit, origin, ruleLines, robotsText);
    if (!remainingUrls.some(isBlockedInFile)) return false;
    if (isOnlyPathBlocked(audit, createBlockPredicate(audit, origin, ruleLines))) return false;
    robotsRules = ruleLines;
    remainingUrls = remainingUrls.filter((url) => !isBlockedInFile(url));
    return true;
  }

  for (const patterns of preferredPatterns) addRulesIfSafe(patterns);
  if (shouldDerivePatterns) groupUrlsByPattern(remainingUrls, (group) => addRulesIfSafe(getDisallowPatterns(group)));
  const isBlocked = createBlockPredicate(audit, origin, robotsRules, robotsText);
  return { robotsRules, robotsProof: createProof(audit, origin, targetUrls, isBlocked) };
}
