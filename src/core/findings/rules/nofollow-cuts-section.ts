import type { Audit, AuditedPage } from '../../audit/audit.ts';
import { createAuxiliaryPagePredicate, isPaginationUrl } from '../../audit/auxiliary-pages.ts';
import { getPatternStatistics } from '../../audit/pattern-statistics.ts';
import { areAllReachableLinksKnown, MIN_SECTION_PAGE_COUNT } from '../../audit/unlinked-pages.ts';
import { removeQuery } from '../../url/http-url.ts';
import { getUrlPatterns } from '../../url/url-patterns.ts';
import { DOCUMENTATION_URLS } from '../documentation-urls.ts';
import type { FindingRule } from '../finding.ts';
import { createInstances, formatFirstUrlWithCount } from '../rule-helpers.ts';

/** Returns true if the unfetched `target` of the nofollow page `source` is evidently not meant to be indexed. */
function isExcludedOnPurpose(audit: Audit, source: AuditedPage, target: AuditedPage): boolean {
  const statistics = getPatternStatistics(audit);
  if (statistics.findNonIndexablePattern(target.url) !== null) return true;
  // A noindex tool page, such as a page history, links to further views of itself that no indexable URL resembles.
  const isToolPage =
    source.reason === 'noindex' &&
    (removeQuery(source.url) === removeQuery(target.url) || statistics.findNonIndexablePattern(source.url) !== null);
  return (
    isToolPage &&
    getUrlPatterns(target.url).some(({ kind, key }) => kind === 'parameter' && !statistics.hasIndexablePage(key))
  );
}

export const nofollowCutsSectionRule: FindingRule = {
  id: 'nofollow-cuts-section',
  severity: 'warning',
  title: 'Pages with only nofollow inlinks',
  why: 'Crawlers do not take the only links that lead there.',
  fix: 'Remove the nofollow, or link to these pages from elsewhere.',
  source: DOCUMENTATION_URLS.directives,
  findInstances(audit) {
    if (!areAllReachableLinksKnown(audit)) return [];
    const { pages, reachability, view } = audit;
    const isUnreachable = ({ id, reason, inSitemap, skipReason }: AuditedPage): boolean =>
      !reachability.isFollowed[id] && (reason === 'indexable' ? inSitemap === true : skipReason === 'nofollow');
    if (pages.filter(isUnreachable).length < MIN_SECTION_PAGE_COUNT) return [];
    const isAuxiliaryPage = createAuxiliaryPagePredicate(audit);
    const reportedIds = new Set<number>();
    return pages.flatMap((page) => {
      if (!reachability.isFollowed[page.id] || page.crawl !== 'yes' || page.evidence.nofollow?.uncertainty) return [];
      const unreachableUrls: string[] = [];
      view.forEachEdge(page.id, page, (id, kind) => {
        const target =
          kind === 'link' && !reachability.isFollowed[id] && !reportedIds.has(id) && audit.findPageById(id);
        // A rel=nofollow is assumed to be intentional for its link, unless a sitemap lists the target.
        if (!target || !isUnreachable(target) || (page.followsLinks && target.reason !== 'indexable')) return;
        // Pagination is the exception among auxiliary pages, because it leads to older content.
        const isDispensable = isAuxiliaryPage(target) && !isPaginationUrl(target.url);
        if (!target.record && (isDispensable || isExcludedOnPurpose(audit, page, target))) return;
        reportedIds.add(id);
        unreachableUrls.push(target.url);
      });
      const cause = page.followsLinks
        ? 'Its links with rel=nofollow, ugc or sponsored'
        : 'It forbids following its links, which';
      return createInstances(
        page.url,
        unreachableUrls.length >= MIN_SECTION_PAGE_COUNT &&
          `${cause} lead to ${formatFirstUrlWithCount(unreachableUrls[0]!, unreachableUrls.length)}. No followed link does.`,
      );
    });
  },
};
