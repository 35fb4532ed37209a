import type { Audit, AuditedPage } from '../../../../core/audit/audit.ts';
import { getLinkGraph } from '../../../../core/audit/link-graph.ts';
import { getLinkValueLookup } from '../../../../core/audit/link-value.ts';
import {
  getImportedState,
  getPageClicks,
  hasImportedClicks,
  hasImportedStates,
} from '../../../../core/audit/search-console/page-data.ts';
import { getPageLabel } from '../../../../core/presentation/labels.ts';
import { DISCOVERY_SOURCE_LABELS, getSitemapFacetKey, SITEMAP_FACET_LABELS } from './facets.ts';

export interface PageTableColumn {
  id: string;
  title: string;
  isNumeric?: true;
  /** If true, the value is a URL, which is displayed without the site's origin. */
  isUrl?: true;
  /** If true, the column is hidden until the user selects it. */
  isOptional?: true;
  /** Returns false if `audit` has no data for the column. */
  isAvailable?: (audit: Audit) => boolean;
  /** If true, the column is hidden while the page detail panel is open. */
  isSecondary?: true;
  /**
   * Returns the cell value, or null if `page` has none. Link metrics come from `audit`, which may be older than `page`.
   */
  getValue: (page: AuditedPage, audit: Audit) => string | number | null;
}

/** Returns the distinct directives of the page's robots tags and headers that address the bot. */
const formatRobotsDirectives = ({ evidence }: AuditedPage): string | null =>
  [...new Set(evidence.signals.map(({ name, value }) => (value === null ? name : `${name}:${value}`)))].join(', ') ||
  null;

const getCanonicalValue = ({ evidence: { canonical, canonicals } }: AuditedPage): string | null =>
  canonical?.url ?? (canonicals.length > 1 ? 'Conflicting canonicals' : null);

export const PAGE_TABLE_COLUMNS: readonly PageTableColumn[] = [
  { id: 'url', title: 'URL', isUrl: true, getValue: ({ url }) => url },
  { id: 'outcome', title: 'Outcome', getValue: getPageLabel },
  { id: 'status', title: 'Status', isNumeric: true, getValue: ({ record }) => record?.status ?? null },
  {
    id: 'clicks',
    title: 'Clicks',
    isNumeric: true,
    isAvailable: hasImportedClicks,
    getValue: (page, audit) => getPageClicks(audit, page),
  },
  {
    id: 'google-state',
    title: 'Google’s state',
    isSecondary: true,
    isAvailable: hasImportedStates,
    getValue: (page, audit) => getImportedState(audit, page)?.name ?? null,
  },
  {
    id: 'canonical',
    title: 'Canonical',
    isUrl: true,
    isOptional: true,
    isSecondary: true,
    getValue: getCanonicalValue,
  },
  {
    id: 'directives',
    title: 'Robots directives',
    isOptional: true,
    isSecondary: true,
    getValue: formatRobotsDirectives,
  },
  {
    id: 'redirect',
    title: 'Redirect target',
    isUrl: true,
    isOptional: true,
    isSecondary: true,
    getValue: ({ evidence }) => evidence.redirect?.targetUrl ?? null,
  },
  { id: 'title', title: 'Title', isSecondary: true, getValue: ({ record }) => record?.html?.title || null },
  { id: 'depth', title: 'Depth', isNumeric: true, getValue: ({ depth }) => depth },
  {
    id: 'via',
    title: 'Found by',
    isOptional: true,
    isSecondary: true,
    getValue: ({ via }) => DISCOVERY_SOURCE_LABELS[via],
  },
  {
    id: 'sitemap',
    title: 'Sitemap',
    isSecondary: true,
    getValue: (page) => SITEMAP_FACET_LABELS[getSitemapFacetKey(page)],
  },
  {
    id: 'inlinks',
    title: 'Inlinks',
    isNumeric: true,
    getValue: ({ id }, audit) => (audit.findPageById(id) ? getLinkGraph(audit).countInlinks(id) : null),
  },
  {
    id: 'value',
    title: 'Link value',
    isNumeric: true,
    isSecondary: true,
    getValue: ({ id }, audit) => (audit.findPageById(id) ? getLinkValueLookup(audit)(id) : null),
  },
  {
    id: 'time',
    isOptional: true,
    title: 'Time, ms',
    isNumeric: true,
    isSecondary: true,
    getValue: ({ record }) => (record?.status ? Math.round(record.lastByteMs) : null),
  },
];

/** Numeric collation sorts `/page/9` before `/page/10`. */
const collator = new Intl.Collator('en', { numeric: true });

/**
 * Returns `pages` sorted by `sortKey`. The sort is stable, and pages with a null value come last in both directions.
 */
export function sortPages(pages: AuditedPage[], sortKey: string, audit: Audit): AuditedPage[] {
  const column = PAGE_TABLE_COLUMNS.find(({ id }) => sortKey === id || sortKey === `-${id}`);
  if (!column) return pages;
  const direction = sortKey === column.id ? 1 : -1;
  return pages
    .map((page) => ({ page, value: column.getValue(page, audit) }))
    .sort(({ value: a }, { value: b }) => {
      if (a === b) return 0;
      if (a === null || b === null) return a === null ? 1 : -1;
      return direction * (typeof a === 'number' ? a - Number(b) : collator.compare(a, String(b)));
    })
    .map(({ page }) => page);
}
