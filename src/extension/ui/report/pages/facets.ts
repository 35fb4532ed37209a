import type { AuditedPage, DiscoverySource } from '../../../../core/audit/audit.ts';
import { getPageLabel } from '../../../../core/presentation/labels.ts';
import { getIndexOutcome, type IndexOutcome } from '../../../../core/presentation/outcome-summary.ts';
import { formatCount } from '../../../../core/text/text-format.ts';
import { decodeUrlForDisplay } from '../../../../core/url/url-display.ts';
import type { PageQuery } from './page-hash.ts';
import { getParameterNames } from './parameter-groups.ts';

export const DISCOVERY_SOURCE_LABELS: Record<DiscoverySource, string> = {
  list: 'List or Search Console',
  start: 'Start',
  link: 'Link',
  redirect: 'Redirect',
  canonical: 'Canonical',
  hreflang: 'hreflang',
  form: 'Form',
  sitemap: 'Sitemap',
};

export const SITEMAP_FACET_LABELS = { yes: 'Listed', no: 'Not listed', unknown: 'Unknown' };

export const getSitemapFacetKey = ({ inSitemap }: AuditedPage): keyof typeof SITEMAP_FACET_LABELS =>
  inSitemap === null ? 'unknown' : inSitemap ? 'yes' : 'no';

/** Depths from this value upwards share one bucket, because a pagination chain can be thousands of links deep. */
const DEEP_BUCKET_MIN_DEPTH = 10;

export const DEPTH_FACET_LABELS: ReadonlyMap<string, string> = new Map([
  ['0', 'Start'],
  ...Array.from(
    { length: DEEP_BUCKET_MIN_DEPTH - 1 },
    (_, index) => [String(index + 1), formatCount(index + 1, 'click')] as const,
  ),
  ['deep', `${DEEP_BUCKET_MIN_DEPTH} or more`],
  ['none', 'No click path'],
]);

export const getDepthFacetKey = ({ depth }: AuditedPage): string =>
  depth === null ? 'none' : depth < DEEP_BUCKET_MIN_DEPTH ? String(depth) : 'deep';

const STATUS_CLASS_LABELS: Record<string, string> = {
  '2xx': 'Success (2xx)',
  '3xx': 'Redirection (3xx)',
  '4xx': 'Client error (4xx)',
  '5xx': 'Server error (5xx)',
  none: 'No status',
};

const getStatusCode = ({ record }: AuditedPage): string => String(record?.status || 'none');
const getStatusClass = (statusCode: string): string => statusCode.replace(/\d\d$/, 'xx');

/** Returns each status class that occurs in `pages`, followed by its status codes. */
export function getStatusOptions(pages: AuditedPage[]): [value: string, label: string][] {
  const codesByClass = Map.groupBy([...new Set(pages.map(getStatusCode))].sort(), getStatusClass);
  return [...codesByClass]
    .flatMap(([statusClass, codes]) => [...new Set([statusClass, ...codes])])
    .map((value) => [value, STATUS_CLASS_LABELS[value] ?? value]);
}

export const getCauseFacetKey = (outcome: IndexOutcome, label: string): string => `${outcome}:${label}`;

function hasAllTerms(searchTerms: string[], { url, record }: AuditedPage): boolean {
  const text = `${url} ${url.includes('%') ? decodeUrlForDisplay(url) : ''} ${record?.html?.title ?? ''}`.toLowerCase();
  return searchTerms.every((term) => text.includes(term));
}

/**
 * Returns the pages that match every filter and contain every search term in their URL or title, in their original
 * order.
 */
export function filterPages(pages: AuditedPage[], query: PageQuery): AuditedPage[] {
  const { search, outcome, status, parameter, depth, sitemap, via } = query;
  const searchTerms = search.toLowerCase().match(/\S+/g);
  return pages.filter(
    (page) =>
      (!outcome ||
        outcome === getIndexOutcome(page) ||
        outcome === getCauseFacetKey(getIndexOutcome(page), getPageLabel(page))) &&
      (!status || status === getStatusCode(page) || status === getStatusClass(getStatusCode(page))) &&
      (!parameter || getParameterNames(page.url).includes(parameter)) &&
      (!depth || depth === getDepthFacetKey(page)) &&
      (!sitemap || sitemap === getSitemapFacetKey(page)) &&
      (!via || via === page.via) &&
      (!searchTerms || hasAllTerms(searchTerms, page)),
  );
}
