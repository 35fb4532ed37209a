import { buildLinksHtml, buildMetaTag, buildPageHtml, type SiteSpec, type StubResponse } from '../../site-builder.ts';
import type { RuleCases } from './rule-cases.ts';

const NOINDEX_PAGE = buildPageHtml(buildMetaTag('noindex'));

function createSortedListSite(urlCount: number, response: StubResponse): SiteSpec {
  const paths = Array.from({ length: urlCount }, (_, index) => `/list?sort=${index}`);
  return {
    pages: {
      '/': buildPageHtml('', buildLinksHtml(...paths)),
      ...Object.fromEntries(paths.map((path) => [path, response])),
    },
  };
}

export const CRAWL_WASTE_CASES: Record<string, RuleCases> = {
  'crawl-waste': {
    positiveCases: [
      [createSortedListSite(12, NOINDEX_PAGE), '/list?sort=0', '12 of 13 fetched URLs (92%) have the parameter “sort”'],
    ],
    negativeCases: [createSortedListSite(5, NOINDEX_PAGE), createSortedListSite(12, buildPageHtml())],
  },
};
