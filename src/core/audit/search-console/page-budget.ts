import { MAX_PAGES } from '../../model/settings.ts';
import { getSearchConsoleEntries } from '../../model/search-console.ts';
import type { Site } from '../../model/site.ts';

/** The number of page requests that imported URLs leave for the URLs found by links. */
const LINK_PAGE_COUNT = 100;

/** Returns the part of `reservedCount` that the requests for URLs outside the imports have not used yet. */
function getUnusedReserve(site: Site, reservedCount: number): number {
  const importedPageCount = [...getSearchConsoleEntries(site).keys()].filter((url) => site.isFetched(url)).length;
  return Math.max(0, reservedCount - (site.pageRequestCount - importedPageCount));
}

/** Returns the page request count at which the crawl of `site` stops fetching imported URLs and follows links. */
export function getImportRequestLimit(site: Site): number {
  const { maxPages } = site.settings;
  return maxPages - getUnusedReserve(site, Math.min(LINK_PAGE_COUNT, Math.floor(maxPages / 2)));
}

/** Returns the page limit at which the crawl of `site` fetches `pendingCount` more imported URLs. */
export const getPageLimitForImports = (site: Site, pendingCount: number): number =>
  Math.min(
    MAX_PAGES,
    Math.max(site.settings.maxPages, site.pageRequestCount + pendingCount + getUnusedReserve(site, LINK_PAGE_COUNT)),
  );
