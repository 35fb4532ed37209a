import type { Audit } from '../../audit/audit.ts';
import { findCrawlWaste, isDisallowCandidate } from '../../audit/crawl-waste.ts';
import { suggestRobotsRules } from '../../audit/robots-suggestion/suggest-robots-rules.ts';
import { addThousandsSeparators } from '../../text/text-format.ts';
import { describeUrlPattern } from '../../url/url-patterns.ts';
import type { Reason } from '../../verdict/verdict.ts';
import { DOCUMENTATION_URLS } from '../documentation-urls.ts';
import type { FindingRule } from '../finding.ts';
import { getSiteAdvice } from '../platform-fixes.ts';

const CAUSE_LABELS: Partial<Record<Reason, string>> = { 'client-error': 'client error (4xx)', 'soft-404': 'soft 404' };

function describeCauses(audit: Audit, urls: string[]): string {
  const urlsByReason = Map.groupBy(urls, (url) => audit.findPageByUrl(url)!.reason);
  return Array.from(
    urlsByReason,
    ([reason, { length }]) => `${addThousandsSeparators(length)} ${CAUSE_LABELS[reason] ?? reason}`,
  ).join(', ');
}

export const crawlWasteRule: FindingRule = {
  id: 'crawl-waste',
  severity: 'warning',
  title: 'Crawl budget is spent on non-indexable URLs',
  why: 'A crawler requests each of these URLs to learn that it is non-indexable. On a large site, that delays new and changed pages.',
  fix: 'Remove the links to URLs that fail, and check that the others are meant to be non-indexable. Those need no action on a small site; on a large one, disallow them in robots.txt.',
  getFixDetail: (audit) => getSiteAdvice(audit, 'robots-file'),
  source: DOCUMENTATION_URLS.errors,
  findInstances(audit) {
    const { groups = [], fetchedCount = 0 } = findCrawlWaste(audit) ?? {};
    return groups.map(({ pattern, urls }) => ({
      url: urls[0]!,
      detail: `${addThousandsSeparators(urls.length)} of ${addThousandsSeparators(fetchedCount)} fetched URLs (${Math.round((100 * urls.length) / fetchedCount)}%) have ${describeUrlPattern(pattern)}: ${describeCauses(audit, urls)}.`,
    }));
  },
  getAdvice(audit) {
    const { pages } = findCrawlWaste(audit)!;
    // A noindex or a canonical is deliberate, and a stock CMS produces many of them.
    const errorCount = pages.filter(({ reason }) => reason === 'client-error' || reason === 'soft-404').length;
    const targetUrls = pages.filter(isDisallowCandidate).map(({ url }) => url);
    return { severity: errorCount * 2 > pages.length ? 'warning' : 'info', ...suggestRobotsRules(audit, targetUrls) };
  },
};
