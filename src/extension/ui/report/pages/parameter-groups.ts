import type { AuditedPage } from '../../../../core/audit/audit.ts';
import { getIndexOutcome } from '../../../../core/presentation/outcome-summary.ts';
import { removeQuery } from '../../../../core/url/http-url.ts';

export interface ParameterGroup {
  name: string;
  pages: AuditedPage[];
  indexableCount: number;
  nonIndexableCount: number;
}

/** Returns the distinct, decoded names of the query parameters of `url`. */
export const getParameterNames = (url: string): string[] =>
  url.includes('?') ? [...new Set(new URLSearchParams(url.slice(removeQuery(url).length)).keys())].filter(Boolean) : [];

/** Returns one group for each parameter name, largest first. A page is in the group of each of its parameters. */
export function groupPagesByParameter(pages: AuditedPage[]): ParameterGroup[] {
  const groups = new Map<string, ParameterGroup>();
  for (const page of pages) {
    for (const name of getParameterNames(page.url)) {
      const group = groups.getOrInsert(name, { name, pages: [], indexableCount: 0, nonIndexableCount: 0 });
      const outcome = getIndexOutcome(page);
      group.pages.push(page);
      if (outcome === 'indexed') group.indexableCount++;
      if (outcome === 'skipped') group.nonIndexableCount++;
    }
  }
  return [...groups.values()].sort((a, b) => b.pages.length - a.pages.length || (a.name < b.name ? -1 : 1));
}

/** Formats the indexable share of the pages that have a verdict. It is 0% or 100% only if that is exact. */
export function formatIndexableShare({ indexableCount, nonIndexableCount }: ParameterGroup): string {
  if (indexableCount === 0) return nonIndexableCount === 0 ? 'Unknown' : '0%';
  if (nonIndexableCount === 0) return '100%';
  return `${Math.min(99, Math.max(1, Math.round((100 * indexableCount) / (indexableCount + nonIndexableCount))))}%`;
}
