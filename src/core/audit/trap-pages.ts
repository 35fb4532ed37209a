import { compilePattern, matchesPattern } from '../parsers/robots/path-pattern.ts';
import { getQueryParameters } from '../url/http-url.ts';
import type { Audit, AuditedPage } from './audit.ts';

/** A URL with at least this many query parameters is treated as a filtered view, even if its text is unique. */
const MIN_FILTER_PARAMETERS = 3;

const countParameters = (url: string): number => getQueryParameters(url).length;

/**
 * Returns the trap pages that were fetched before the trap was detected. A trap pattern may also match real pages, such
 * as calendar months with events, so a page must also duplicate another page's text or have at least
 * `MIN_FILTER_PARAMETERS` parameters.
 */
export function findTrapPages({ pages, site, view }: Audit): Set<AuditedPage> {
  const skippedTrapPatterns = pages
    .filter(({ skipReason }) => skipReason === 'trap')
    .map(({ id }) => view.getTrapPattern(id)!);
  const candidates = pages.filter(({ record }) => typeof record?.normalizedTextHash === 'number');
  const trapPages = new Set<AuditedPage>();
  for (const trapPattern of new Set([...skippedTrapPatterns, ...site.trapPatterns.values()])) {
    const pattern = compilePattern(trapPattern);
    const matchingPages = candidates.filter(({ url }) => matchesPattern(pattern, url));
    for (const group of Map.groupBy(matchingPages, ({ record }) => record!.normalizedTextHash).values()) {
      for (const page of group) {
        if (group.length > 1 || countParameters(page.url) >= MIN_FILTER_PARAMETERS) trapPages.add(page);
      }
    }
  }
  return trapPages;
}
