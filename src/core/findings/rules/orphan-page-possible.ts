import { isAppShellPage } from '../../audit/content-pages.ts';
import { findUnlinkedPages } from '../../audit/unlinked-pages.ts';
import { getPagesWithUndiscoveredLinks } from '../../audit/unseen-links.ts';
import { DOCUMENTATION_URLS } from '../documentation-urls.ts';
import type { FindingRule } from '../finding.ts';
import { formatFirstUrlWithCount } from '../rule-helpers.ts';

export const orphanPagePossibleRule: FindingRule = {
  id: 'orphan-page-possible',
  severity: 'info',
  title: 'Possible orphan pages',
  why: 'No link to it was found, but some pages were blocked, skipped, not rendered or could not be read.',
  fix: 'Check whether those pages link to it. If none does, add a link.',
  source: DOCUMENTATION_URLS.sitemaps,
  findInstances(audit) {
    const { isCrawlComplete, pages, site } = audit;
    const unreadPages = getPagesWithUndiscoveredLinks(audit);
    const isScopeRestricted =
      site.settings.scope === 'folder' ||
      pages.some(({ skipReason }) => skipReason === 'excluded' || skipReason === 'crawlsight-disallowed');
    if (!isCrawlComplete || unreadPages.length === 0 || isScopeRestricted || pages.some(isAppShellPage)) return [];
    const detail = `No link leads to it, unless from ${formatFirstUrlWithCount(unreadPages[0]!.url, unreadPages.length)}, whose links were not all seen.`;
    return findUnlinkedPages(audit).map(({ url }) => ({ url, detail }));
  },
};
