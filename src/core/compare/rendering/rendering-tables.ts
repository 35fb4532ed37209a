import type { Audit } from '../../audit/audit.ts';
import { formatCount, shortenUrl } from '../../text/text-format.ts';
import { describeCrawlerImpact } from './crawler-impact.ts';
import type { BeforeAfterPair, DocumentChanges, LinkChanges } from './document-changes.ts';
import type { RenderingComparison, RenderingDifference, RenderingDifferenceCause } from './rendering-comparison.ts';

export const RENDERING_TITLE = 'JavaScript';

export interface RenderingTableRow extends BeforeAfterPair<string> {
  signal: string;
}

export interface RenderingTable {
  cause: RenderingDifferenceCause;
  caption: string;
  columns: BeforeAfterPair<string>;
  rows: RenderingTableRow[];
  linkLists: { title: string; urls: string[] }[];
  impact: string;
}

/** The display text of a rendering comparison, for the popup and its plain-text output. */
export interface RenderingDescription {
  summary: string;
  tables: RenderingTable[];
}

const RAW_AND_RENDERED_COLUMNS = { before: 'Raw HTML', after: 'In your tab' };

const ISOLATED_LABEL = 'Rendered in isolation';

const UNKNOWN_CAUSE_HEADINGS = {
  caption: 'Cause unknown',
  columns: RAW_AND_RENDERED_COLUMNS,
  lists: {
    added: 'Only in your tab',
    removed: 'Only in the raw HTML',
    nofollowAdded: 'Nofollow only in your tab',
    nofollowRemoved: 'Nofollow only in the raw HTML',
  },
};

const HEADINGS: Record<RenderingDifferenceCause, typeof UNKNOWN_CAUSE_HEADINGS> = {
  script: {
    caption: 'Changed by JavaScript',
    columns: RAW_AND_RENDERED_COLUMNS,
    lists: {
      added: 'Links added',
      removed: 'Links removed',
      nofollowAdded: 'Nofollow added',
      nofollowRemoved: 'Nofollow removed',
    },
  },
  server: {
    caption: 'Served differently to you',
    columns: { before: 'Sent to a crawler', after: 'Sent to you' },
    lists: {
      added: 'Only sent to you',
      removed: 'Only sent to a crawler',
      nofollowAdded: 'Nofollow only for you',
      nofollowRemoved: 'Nofollow only for a crawler',
    },
  },
  navigated: UNKNOWN_CAUSE_HEADINGS,
  uncached: UNKNOWN_CAUSE_HEADINGS,
};

function createRows(changes: DocumentChanges, pageUrl: string): RenderingTableRow[] {
  const { robots, canonical, title, links, text, redirectUrl } = changes;
  const createRow = <Value>(
    signal: string,
    pair: BeforeAfterPair<Value> | null,
    formatValue: (value: Value) => string | null,
  ): RenderingTableRow[] =>
    pair ? [{ signal, before: formatValue(pair.before) || 'None', after: formatValue(pair.after) || 'None' }] : [];
  return [
    ...(redirectUrl ? [{ signal: 'Redirect', before: 'None', after: shortenUrl(redirectUrl, pageUrl) }] : []),
    ...createRow('Robots directives', robots, (directives) => directives.join(', ')),
    ...createRow('Canonical', canonical, (urls) => urls.map((url) => shortenUrl(url, pageUrl)).join(', ')),
    ...createRow('Title', title, (titleText) => titleText && `“${titleText}”`),
    ...createRow('Links', links, (count) => formatCount(count, 'link')),
    ...createRow('Text', text, (length) => formatCount(length, 'character')),
  ];
}

const createLinkLists = (
  links: LinkChanges,
  titles: typeof UNKNOWN_CAUSE_HEADINGS.lists,
): RenderingTable['linkLists'] =>
  (['added', 'removed', 'nofollowAdded', 'nofollowRemoved'] as const)
    .map((kind) => ({ title: titles[kind], urls: links[kind] }))
    .filter(({ urls }) => urls.length > 0);

/** Returns the table of `changes` to the page at `pageUrl`, without its impact on crawlers. */
export function createRenderingTable(
  { cause, changes }: RenderingDifference,
  pageUrl: string,
): Omit<RenderingTable, 'impact'> {
  const { caption, columns, lists } = HEADINGS[cause];
  const linkLists = changes.links ? createLinkLists(changes.links, lists) : [];
  return { cause, caption, columns, rows: createRows(changes, pageUrl), linkLists };
}

export function describeRendering(comparison: RenderingComparison, audit: Audit): RenderingDescription {
  const tables = comparison.differences.map((difference): RenderingTable => ({
    ...createRenderingTable(difference, audit.start.url),
    ...(comparison.isIsolated &&
      difference.cause === 'script' && { columns: { ...RAW_AND_RENDERED_COLUMNS, after: ISOLATED_LABEL } }),
    impact: describeCrawlerImpact(difference, comparison, audit).join(' '),
  }));
  const tableSummaries = tables.map(
    ({ caption, rows }) => `${caption}: ${rows.map(({ signal }) => signal.toLowerCase()).join(', ')}`,
  );
  const summary = tableSummaries.join('. ') || 'No signal differs from the HTML';
  return { summary: comparison.isIsolated ? `${ISOLATED_LABEL}. ${summary}` : summary, tables };
}
