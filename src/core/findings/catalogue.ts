import type { Audit } from '../audit/audit.ts';
import { applyRules, CHECK_RULES } from './check-catalogue.ts';
import type { Finding, FindingRule } from './finding.ts';
import { brokenLinkRule } from './rules/broken-link.ts';
import { crawlTrapRule } from './rules/crawl-trap.ts';
import { crawlWasteRule } from './rules/crawl-waste.ts';
import { duplicateContentRule } from './rules/duplicate-content.ts';
import { formEndlessUrlsRule } from './rules/form-endless-urls.ts';
import { formOnlyPageRule } from './rules/form-only-page.ts';
import { hreflangNoReturnRule } from './rules/hreflang-no-return.ts';
import { hreflangNonIndexableRule } from './rules/hreflang-non-indexable.ts';
import { linkNotCrawlableRule } from './rules/link-not-crawlable.ts';
import { linkToRedirectRule } from './rules/link-to-redirect.ts';
import { missingFromSitemapRule } from './rules/missing-from-sitemap.ts';
import { missingPageReturns200Rule } from './rules/missing-page-returns-200.ts';
import { nearDuplicateRule } from './rules/near-duplicate.ts';
import { nofollowCutsSectionRule } from './rules/nofollow-cuts-section.ts';
import { noindexCutsSectionRule } from './rules/noindex-cuts-section.ts';
import { orphanPageRule } from './rules/orphan-page.ts';
import { orphanPagePossibleRule } from './rules/orphan-page-possible.ts';
import { pageChallengedRule } from './rules/page-challenged.ts';
import { serverErrorRule } from './rules/server-error.ts';
import { sitemapFolderRule } from './rules/sitemap-folder.ts';
import { sitemapLastmodRule } from './rules/sitemap-lastmod.ts';
import { sitemapScopeRule } from './rules/sitemap-scope.ts';
import { titleDuplicateRule } from './rules/title-duplicate.ts';
import { titleMissingRule } from './rules/title-missing.ts';
import { trafficPageNonIndexableRule } from './rules/traffic-page-non-indexable.ts';
import { urlVariantIndexableRule } from './rules/url-variant-indexable.ts';

/** The rules that require a crawl. The popup does not load them. */
const CRAWL_RULES: readonly FindingRule[] = [
  trafficPageNonIndexableRule,
  brokenLinkRule,
  crawlTrapRule,
  crawlWasteRule,
  formEndlessUrlsRule,
  formOnlyPageRule,
  serverErrorRule,
  nofollowCutsSectionRule,
  noindexCutsSectionRule,
  orphanPageRule,
  linkNotCrawlableRule,
  missingPageReturns200Rule,
  urlVariantIndexableRule,
  duplicateContentRule,
  titleMissingRule,
  hreflangNoReturnRule,
  hreflangNonIndexableRule,
  sitemapScopeRule,
  nearDuplicateRule,
  linkToRedirectRule,
  titleDuplicateRule,
  orphanPagePossibleRule,
  missingFromSitemapRule,
  sitemapFolderRule,
  sitemapLastmodRule,
  pageChallengedRule,
];

export const FINDING_RULES: readonly FindingRule[] = [...CHECK_RULES, ...CRAWL_RULES];

/** Returns the findings for `audit`, most severe first. */
export const getFindings = (audit: Audit): Finding[] =>
  applyRules(audit.site.settings.mode === 'crawl' ? FINDING_RULES : CHECK_RULES, audit);
