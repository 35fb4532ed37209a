import { getSitemapEligibility } from '../../audit/sitemap-eligibility.ts';
import { areAllReachableLinksKnown, MIN_SECTION_PAGE_COUNT, visitReachablePages } from '../../audit/unlinked-pages.ts';
import { DOCUMENTATION_URLS } from '../documentation-urls.ts';
import type { FindingRule } from '../finding.ts';
import { createInstances, formatFirstUrlWithCount } from '../rule-helpers.ts';

export const noindexCutsSectionRule: FindingRule = {
  id: 'noindex-cuts-section',
  severity: 'warning',
  title: 'Pages linked only from noindex pages',
  why: 'Engines visit a noindex page less and less, and may stop following its links.',
  fix: 'Link to these pages from an indexable one, or list them in a sitemap.',
  source: DOCUMENTATION_URLS.directives,
  findInstances(audit) {
    if (!audit.pages.some(({ reason }) => reason === 'noindex') || !areAllReachableLinksKnown(audit)) return [];
    const visited = new Uint8Array(audit.site.urls.length);
    for (const page of audit.pages) {
      if (visited[page.id] || (page !== audit.start && !page.inSitemap)) continue;
      visitReachablePages(audit, page, visited, ({ reason }, isFollowed) => isFollowed && reason !== 'noindex');
    }
    const noindexPages = audit.pages.filter(
      ({ id, reason, index }) => reason === 'noindex' && index === 'no' && visited[id],
    );
    return noindexPages.flatMap((noindexPage) => {
      const dependentPages = visitReachablePages(audit, noindexPage, visited, (_, isFollowed) => isFollowed).filter(
        (page) => getSitemapEligibility(audit, page) === 'eligible',
      );
      return createInstances(
        noindexPage.url,
        dependentPages.length >= MIN_SECTION_PAGE_COUNT &&
          `Only noindex pages lead to ${formatFirstUrlWithCount(dependentPages[0]!.url, dependentPages.length)}.`,
      );
    });
  },
};
