import { getLinkGraph } from '../../audit/link-graph.ts';
import { getRedirectChain, isTemporaryRedirect } from '../../audit/redirect-chain.ts';
import { findUnlinkedPages } from '../../audit/unlinked-pages.ts';
import { isLinkGraphComplete } from '../../audit/unseen-links.ts';
import { DOCUMENTATION_URLS } from '../documentation-urls.ts';
import type { FindingRule } from '../finding.ts';

export const orphanPageRule: FindingRule = {
  id: 'orphan-page',
  severity: 'warning',
  title: 'Orphan pages',
  why: 'Visitors cannot find it, and engines take it for unimportant.',
  fix: 'Link to it, or take it out of the sitemap.',
  source: DOCUMENTATION_URLS.sitemaps,
  findInstances(audit) {
    if (!isLinkGraphComplete(audit)) return [];
    const redirectsByTarget = Map.groupBy(audit.pages.filter(isTemporaryRedirect), (page) =>
      getRedirectChain(audit, page).pages.at(-1),
    );
    return findUnlinkedPages(audit).map((page) => {
      const linkDetail =
        getLinkGraph(audit).countInlinks(page.id) > 0
          ? 'It is in a sitemap, and linked only from pages that no link reaches.'
          : 'It is in a sitemap, and no crawled page links to it.';
      const redirectUrl = redirectsByTarget.get(page)?.[0]?.url;
      const redirectDetail = redirectUrl ? ` The redirect from ${redirectUrl} does not count, as it is temporary.` : '';
      return { url: page.url, detail: linkDetail + redirectDetail };
    });
  },
};
