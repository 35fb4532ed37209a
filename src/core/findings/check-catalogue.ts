import type { Audit } from '../audit/audit.ts';
import { normalizeUrlEscapes } from '../url/url-identity.ts';
import { sortByClicksAtRisk } from './clicks-at-risk.ts';
import type { Finding, FindingInstance, FindingRule, KeyedFindingInstance, Severity } from './finding.ts';
import { canonicalConflictRule } from './rules/canonical-conflict.ts';
import { canonicalContentDiffersRule } from './rules/canonical-content-differs.ts';
import { canonicalNamesStagingRule } from './rules/canonical-names-staging.ts';
import { canonicalOutsideHeadRule } from './rules/canonical-outside-head.ts';
import { canonicalTargetNonIndexableRule } from './rules/canonical-target-non-indexable.ts';
import { canonicalUnusableRule } from './rules/canonical-unusable.ts';
import { curlyQuotesRule } from './rules/curly-quotes.ts';
import { directiveConflictRule } from './rules/directive-conflict.ts';
import { directiveUnknownRule } from './rules/directive-unknown.ts';
import { hashRouteRule } from './rules/hash-route.ts';
import { hreflangInvalidRule } from './rules/hreflang-invalid.ts';
import { hreflangNoSelfRule } from './rules/hreflang-no-self.ts';
import { htmlEncodingRule } from './rules/html-encoding.ts';
import { htmlTooLargeRule } from './rules/html-too-large.ts';
import { htmlTruncatedRule } from './rules/html-truncated.ts';
import { needsJavascriptRule } from './rules/needs-javascript.ts';
import { noResponseRule } from './rules/no-response.ts';
import { noindexHiddenByRobotsRule } from './rules/noindex-hidden-by-robots.ts';
import { noindexWithCanonicalRule } from './rules/noindex-with-canonical.ts';
import { redirectBrokenRule } from './rules/redirect-broken.ts';
import { redirectChainRule } from './rules/redirect-chain.ts';
import { redirectLoopRule } from './rules/redirect-loop.ts';
import { redirectToHomeRule } from './rules/redirect-to-home.ts';
import { refreshDelayedRule } from './rules/refresh-delayed.ts';
import { refreshNotRedirectRule } from './rules/refresh-not-redirect.ts';
import { resourceBlockedRule } from './rules/resource-blocked.ts';
import { robotsBlocksSiteRule } from './rules/robots-blocks-site.ts';
import { robotsEncodingRule } from './rules/robots-encoding.ts';
import { robotsGroupsMergedRule } from './rules/robots-groups-merged.ts';
import { robotsIsHtmlRule } from './rules/robots-is-html.ts';
import { robotsRedirectsRule } from './rules/robots-redirects.ts';
import { robotsSyntaxRule } from './rules/robots-syntax.ts';
import { robotsTooLargeRule } from './rules/robots-too-large.ts';
import { robotsUnreachableRule } from './rules/robots-unreachable.ts';
import { signInRequiredRule } from './rules/sign-in-required.ts';
import { siteNoindexRule } from './rules/site-noindex.ts';
import { sitemapListsNonIndexableRule } from './rules/sitemap-lists-non-indexable.ts';
import { sitemapMalformedRule } from './rules/sitemap-malformed.ts';
import { sitemapMissingRule } from './rules/sitemap-missing.ts';
import { sitemapNotReadRule } from './rules/sitemap-not-read.ts';
import { sitemapTooLargeRule } from './rules/sitemap-too-large.ts';
import { sitemapUnreadableRule } from './rules/sitemap-unreadable.ts';
import { snippetRestrictedRule } from './rules/snippet-restricted.ts';
import { soft404Rule } from './rules/soft-404.ts';
import { userAgentBlockedRule } from './rules/user-agent-blocked.ts';
import { appendSitemapFiles } from './sitemap-entries.ts';

/** The rules that apply to a page check. Findings of equal severity are shown in this order. */
export const CHECK_RULES: readonly FindingRule[] = [
  robotsBlocksSiteRule,
  siteNoindexRule,
  robotsUnreachableRule,
  robotsGroupsMergedRule,
  robotsTooLargeRule,
  noindexHiddenByRobotsRule,
  redirectLoopRule,
  redirectBrokenRule,
  canonicalConflictRule,
  canonicalNamesStagingRule,
  canonicalTargetNonIndexableRule,
  curlyQuotesRule,
  userAgentBlockedRule,
  signInRequiredRule,
  soft404Rule,
  robotsEncodingRule,
  robotsSyntaxRule,
  robotsIsHtmlRule,
  robotsRedirectsRule,
  resourceBlockedRule,
  directiveUnknownRule,
  directiveConflictRule,
  noindexWithCanonicalRule,
  canonicalContentDiffersRule,
  canonicalOutsideHeadRule,
  canonicalUnusableRule,
  redirectChainRule,
  redirectToHomeRule,
  refreshDelayedRule,
  htmlEncodingRule,
  htmlTooLargeRule,
  needsJavascriptRule,
  hashRouteRule,
  noResponseRule,
  hreflangInvalidRule,
  hreflangNoSelfRule,
  sitemapUnreadableRule,
  sitemapMalformedRule,
  sitemapTooLargeRule,
  sitemapListsNonIndexableRule,
  snippetRestrictedRule,
  htmlTruncatedRule,
  refreshNotRedirectRule,
  sitemapMissingRule,
  sitemapNotReadRule,
];

const SEVERITY_RANKS: Record<Severity, number> = { error: 0, warning: 1, info: 2 };

function addInstanceKeys(ruleId: string, instances: FindingInstance[]): KeyedFindingInstance[] {
  const countsByUrl = new Map<string, number>();
  return instances.map(({ url, detail }) => {
    const normalizedUrl = normalizeUrlEscapes(url);
    const index = countsByUrl.get(normalizedUrl) ?? 0;
    countsByUrl.set(normalizedUrl, index + 1);
    return { key: `${ruleId} ${normalizedUrl} ${index}`, url, detail };
  });
}

/** Applies `rules` to `audit` and returns the findings, most severe first and then by clicks at risk. */
export function applyRules(rules: readonly FindingRule[], audit: Audit): Finding[] {
  const findings = rules.flatMap(({ findInstances, getAdvice, getFixDetail, ...rule }) => {
    const instances = addInstanceKeys(rule.id, appendSitemapFiles(audit, rule.id, findInstances(audit)));
    if (instances.length === 0) return [];
    const fixDetail = getFixDetail?.(audit, instances);
    return [{ ...rule, ...getAdvice?.(audit), fix: fixDetail ? `${rule.fix} ${fixDetail}` : rule.fix, instances }];
  });
  return sortByClicksAtRisk(audit, findings).sort((a, b) => SEVERITY_RANKS[a.severity] - SEVERITY_RANKS[b.severity]);
}

export const getPageCheckFindings = (audit: Audit): Finding[] => applyRules(CHECK_RULES, audit);
