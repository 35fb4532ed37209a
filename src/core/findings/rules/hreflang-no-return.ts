import { getAlternatesByPage, hasCompleteAlternates, hasUnreadSitemap } from '../../audit/alternates.ts';
import { findReferencedPage, hasExternalReturnLink } from '../../audit/site-check-verdicts.ts';
import { DOCUMENTATION_URLS } from '../documentation-urls.ts';
import type { FindingRule } from '../finding.ts';
import { collectPageInstances } from '../rule-helpers.ts';

export const hreflangNoReturnRule: FindingRule = {
  id: 'hreflang-no-return',
  severity: 'warning',
  title: 'Missing hreflang return link',
  why: 'Google ignores a pair unless both pages name each other.',
  fix: 'List every version on every version, itself included.',
  source: DOCUMENTATION_URLS.hreflang,
  findInstances(audit) {
    // The return link may be in an unread part of a sitemap.
    if (hasUnreadSitemap(audit)) return [];
    const alternatesByPage = getAlternatesByPage(audit);
    const isReturnLinkMissing = (target: string, source: string): boolean => {
      const crawledPage = audit.findPageByUrl(target);
      if (crawledPage) return hasCompleteAlternates(crawledPage) && !alternatesByPage.get(target)?.has(source);
      const externalPage = findReferencedPage(audit, target);
      return externalPage !== undefined && hasExternalReturnLink(audit, externalPage, source) === false;
    };
    return collectPageInstances(
      audit,
      ({ url, reason }) =>
        reason === 'indexable' &&
        [...(alternatesByPage.get(url)?.keys() ?? [])]
          .filter((target) => isReturnLinkMissing(target, url))
          .sort()
          .map((target) => `It names ${target}, which does not name it back.`),
    );
  },
};
