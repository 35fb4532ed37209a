import { hasCompleteAlternates, hasUnreadSitemap } from '../../audit/alternates.ts';
import { getAlternates } from '../../verdict/page-alternates.ts';
import { isSameUrl, UrlSet } from '../../url/url-identity.ts';
import { DOCUMENTATION_URLS } from '../documentation-urls.ts';
import type { FindingRule } from '../finding.ts';
import { collectPageInstances, formatFirstUrlWithCount } from '../rule-helpers.ts';

export const hreflangNoSelfRule: FindingRule = {
  id: 'hreflang-no-self',
  severity: 'warning',
  title: 'Missing self-referencing hreflang',
  why: 'Google requires each language version to list itself as well as the others.',
  fix: 'Add an hreflang annotation with the page’s own URL and language.',
  source: DOCUMENTATION_URLS.hreflang,
  findInstances(audit) {
    if (hasUnreadSitemap(audit)) return [];
    return collectPageInstances(audit, (page, record) => {
      const urls = getAlternates(audit.site, record, audit.view.evaluationBot).flatMap(({ url }) => url ?? []);
      if (urls.length === 0 || !hasCompleteAlternates(page) || urls.some((url) => isSameUrl(url, page.url)))
        return null;
      return `Its hreflang set names ${formatFirstUrlWithCount(urls[0]!, new UrlSet(urls).size)}, and not the page itself.`;
    });
  },
};
