import type { Audit } from '../../audit/audit.ts';
import { isDisallowCandidate } from '../../audit/crawl-waste.ts';
import { getPatternStatistics, isNonIndexableResponse } from '../../audit/pattern-statistics.ts';
import { suggestRobotsRules } from '../../audit/robots-suggestion/suggest-robots-rules.ts';
import { compilePattern, matchesPattern } from '../../parsers/robots/path-pattern.ts';
import { formatCount } from '../../text/text-format.ts';
import { getPathAndQuery } from '../../url/http-url.ts';
import { getRawParameters, getUrlPatterns } from '../../url/url-patterns.ts';
import { DOCUMENTATION_URLS } from '../documentation-urls.ts';
import type { FindingRule } from '../finding.ts';
import { getSiteAdvice } from '../platform-fixes.ts';

const MAX_LISTED_PARAMETER_COUNT = 8;

/** Returns the URLs that the crawl skipped as part of a trap, by the trap's pattern. */
function groupTrapUrls({ site, view, pages }: Audit): [trapPattern: string, urls: string[]][] {
  const skippedIds = pages.filter(({ skipReason }) => skipReason === 'trap').map(({ id }) => id);
  const idsByPattern = Map.groupBy(new Set([...skippedIds, ...site.trapPatterns.keys()]), (id) =>
    view.getTrapPattern(id)!,
  );
  return Array.from(idsByPattern, ([trapPattern, ids]) => [trapPattern, ids.map((id) => site.urls[id]!)]);
}

/** Names the parameters of a query trap, because its pattern also matches the real pages of the same path. */
function describeTrap(trapPattern: string, urls: string[]): string {
  const names = new Set(urls.flatMap((url) => getRawParameters(url).map(([name]) => `“${name}”`)));
  const trait =
    trapPattern.endsWith('?*') && names.size > 0
      ? `of this path, with ${[...names].slice(0, MAX_LISTED_PARAMETER_COUNT).join(', ')} in the query`
      : `like ${trapPattern}`;
  return `The crawl skipped ${formatCount(urls.length, 'URL')} ${trait}.`;
}

/** Returns the Disallow pattern for a path segment that repeats, which spares the copies that the crawl fetched. */
function getRepeatedSegmentPatterns(trapPattern: string): string[][] {
  const segment = /^\/\*([^*$]+)\/\*\1$/.exec(getPathAndQuery(trapPattern))?.[1];
  return segment ? [[`/*${segment}`.repeat(4)]] : [];
}

export const crawlTrapRule: FindingRule = {
  id: 'crawl-trap',
  severity: 'warning',
  title: 'Crawl trap',
  why: 'Crawlers spend crawl budget on copies.',
  fix: 'Correct the links that generate these URLs. Disallow them only with a rule that spares your indexable pages.',
  getFixDetail: (audit) => getSiteAdvice(audit, 'robots-file'),
  source: DOCUMENTATION_URLS.errors,
  likely: true,
  findInstances: (audit) =>
    groupTrapUrls(audit).map(([trapPattern, urls]) => ({ url: urls[0]!, detail: describeTrap(trapPattern, urls) })),
  getAdvice(audit) {
    const traps = groupTrapUrls(audit);
    const skippedUrls = traps.flatMap(([, urls]) => urls);
    const statistics = getPatternStatistics(audit);
    const skippedKeys = new Set(skippedUrls.map((url) => statistics.findNonIndexablePattern(url)));
    const trapPatterns = traps.map(([trapPattern]) => compilePattern(trapPattern));
    const fetchedPages = audit.pages.filter(
      (page) =>
        isNonIndexableResponse(page) &&
        page.reason !== 'client-error' &&
        trapPatterns.some((pattern) => matchesPattern(pattern, page.url)) &&
        getUrlPatterns(page.url).some(({ key }) => skippedKeys.has(key)),
    );
    // A noindex or a canonical on all of these URLs, as on a wiki's edit pages or a forum's permalinks, is deliberate.
    const isDeliberate =
      !skippedKeys.has(null) &&
      fetchedPages.length > 0 &&
      fetchedPages.every(({ reason }) => reason === 'noindex' || reason === 'canonicalised');
    const fetchedUrls = fetchedPages.filter(isDisallowCandidate).map(({ url }) => url);
    const suggestion = suggestRobotsRules(audit, [...fetchedUrls, ...skippedUrls], {
      preferredPatterns: traps.flatMap(([trapPattern]) => getRepeatedSegmentPatterns(trapPattern)),
    });
    return { severity: isDeliberate ? 'info' : 'warning', ...suggestion };
  },
};
