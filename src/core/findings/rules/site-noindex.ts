import type { Audit, AuditedPage } from '../../audit/audit.ts';
import { getRedirectChain } from '../../audit/redirect-chain.ts';
import { DOCUMENTATION_URLS } from '../documentation-urls.ts';
import type { FindingRule } from '../finding.ts';
import { describeNonIndexableReason } from '../non-indexable.ts';
import { createInstances } from '../rule-helpers.ts';
import { collectPageAdvice, getNoindexAdvice } from '../platform-fixes.ts';

const isNoindex = ({ reason, index }: AuditedPage): boolean => reason === 'noindex' && index === 'no';

/** Returns the root URLs of the site, each after its redirects. */
const findHomePages = (audit: Audit): AuditedPage[] =>
  audit.pages
    .filter((page) => page.record && new URL('/', page.url).href === page.url)
    .filter((page) => page === audit.start || audit.view.isOnSite(page.url))
    .map((page) => getRedirectChain(audit, page).pages.at(-1)!);

export const siteNoindexRule: FindingRule = {
  id: 'site-noindex',
  severity: 'error',
  title: 'Noindex on the home page or the whole site',
  why: 'Search engines drop these pages. A setting left over from staging is the usual cause.',
  fix: 'If the site is public, remove every noindex from its templates and response headers.',
  getFixDetail: (audit, instances) => collectPageAdvice(audit, instances, (page) => getNoindexAdvice(audit, page)),
  source: DOCUMENTATION_URLS.directives,
  findInstances(audit) {
    const { pages, site } = audit;
    const firstNoindexPage = pages.find(isNoindex);
    if (!firstNoindexPage) return [];
    const homePages = new Set(findHomePages(audit).filter(isNoindex));
    if (homePages.size > 0)
      return [...homePages].flatMap((page) =>
        createInstances(page.url, `The home page ${describeNonIndexableReason(page)}.`),
      );
    const mayHaveIndexablePage = pages.some(({ record, index }) => record && index !== 'no');
    if (site.settings.mode !== 'crawl' || mayHaveIndexablePage) return [];
    return createInstances(
      firstNoindexPage.url,
      `No crawled page is indexable. This one ${describeNonIndexableReason(firstNoindexPage)}.`,
    );
  },
};
