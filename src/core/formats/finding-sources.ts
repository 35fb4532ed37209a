import type { Audit } from '../audit/audit.ts';
import type { Finding } from '../findings/finding.ts';
import { hasLinkingPages, type LinkingPage, listLinkingPages } from '../findings/linking-pages.ts';
import { SITEMAP_ENTRY_FINDING_IDS } from '../findings/sitemap-entries.ts';
import { getListingSitemapUrls } from '../model/sitemap-membership.ts';

/** The number of linking pages per finding. It covers two site-wide links of the largest crawl. */
const LINKING_PAGE_BUDGET = 20_000;

/** The fields of a finding in the JSON report that locate the references to its URLs. */
export interface FindingSources {
  /** Present if the finding can be fixed by editing links. The links CSV has the `omittedCount` other pages. */
  linkedFrom?: { url: string; pages: LinkingPage[]; omittedCount: number }[];
  /** Present if the finding's URLs are sitemap entries. */
  listedIn?: { url: string; sitemaps: string[] }[];
}

export function getFindingSources(audit: Audit, { id, instances }: Pick<Finding, 'id' | 'instances'>): FindingSources {
  const getUrls = (): string[] => [...new Set(instances.map(({ url }) => url))].sort();
  return {
    ...(hasLinkingPages(audit, { id }) && {
      linkedFrom: Array.from(listLinkingPages(audit, getUrls(), LINKING_PAGE_BUDGET), ([url, list]) => ({
        url,
        ...list,
      })),
    }),
    ...(SITEMAP_ENTRY_FINDING_IDS.has(id) && {
      listedIn: getUrls().map((url) => ({ url, sitemaps: getListingSitemapUrls(audit.site, url) })),
    }),
  };
}
