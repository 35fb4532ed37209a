import { getLinkAnchorTexts } from '../../audit/anchor-texts.ts';
import type { Audit, AuditedPage } from '../../audit/audit.ts';
import { LINK_FLAGS } from '../../parsers/html/html-record.ts';
import { getIgnoredSources } from '../../verdict/directives.ts';
import { type CsvCell, formatCsvCell, formatCsvHeader } from './csv.ts';
import { getStatusCode, getStatusText } from './pages-csv.ts';
import { createTokenMasker } from './token-mask.ts';

/** The columns have the names of Screaming Frog's "All Outlinks" export, except for `Internal`. */
const COLUMN_NAMES = [
  'Type',
  'Source',
  'Destination',
  'Anchor',
  'Status Code',
  'Status',
  'Internal',
  'Follow',
  'Rel',
  'Link Origin',
];
const LINK_ORIGIN_LABELS = { raw: 'HTML', rendered: 'Rendered HTML', both: 'HTML & Rendered HTML' };
const CHUNK_LENGTH = 1_000_000;

const formatRel = (flags: number): string =>
  Object.entries(LINK_FLAGS)
    .flatMap(([keyword, bit]) => (flags & bit ? keyword : []))
    .join(' ');

function memoize<Key>(formatValue: (key: Key) => string): (key: Key) => string {
  const cache = new Map<Key, string>();
  return (key) => cache.getOrInsertComputed(key, formatValue);
}

/** Returns a function that formats the rows of one page. Each distinct cell is escaped and masked only once. */
function createRowFormatter(audit: Audit): (page: AuditedPage) => string {
  const { site, view } = audit;
  const maskText = createTokenMasker(audit);
  const formatCell = memoize((cell: CsvCell) => maskText(formatCsvCell(cell)));
  const formatUrlCell = memoize((id: number) => formatCell(site.urls[id]));
  const formatRelCell = memoize((flags: number) => formatCell(formatRel(flags)));
  const formatStatusCells = memoize((id: number) => {
    const target = audit.findPageById(id);
    const cells = [
      target && getStatusCode(target),
      target && getStatusText(target),
      `${view.isOnSite(site.urls[id]!)}`,
    ];
    return cells.map(formatCell).join(',');
  });
  return (page) => {
    const rows: string[] = [];
    const ignoredCell = site.settings.ignoreNoindex
      ? `,${formatCell(getIgnoredSources(page.evidence.signals).join(' | '))}`
      : '';
    view.forEachLink(page.id, page, (targetId, flags, _count, linkIndex) => {
      if (targetId === page.id) return;
      const reading = page.renderState === 'rendered' ? (site.getLinkSource(page.id, linkIndex) ?? 'both') : 'raw';
      const leadingCells = `${formatCell('Hyperlink')},${formatUrlCell(page.id)},${formatUrlCell(targetId)}`;
      const followCell = formatCell(page.followsLinks && flags === 0 ? 'true' : 'false');
      const trailingCells = `${formatStatusCells(targetId)},${followCell},${formatRelCell(flags)},${formatCell(LINK_ORIGIN_LABELS[reading])}`;
      const anchorTexts = getLinkAnchorTexts(audit, page, linkIndex);
      for (const anchorText of anchorTexts?.length ? anchorTexts : [''])
        rows.push(`${leadingCells},${formatCell(anchorText)},${trailingCells}${ignoredCell}\r\n`);
    });
    return rows.join('');
  };
}

/**
 * Yields a CSV file with one row for each link that the bot reads and each of its anchor texts, excluding self-links.
 * The file is chunked, because that of a large site exceeds the maximum string length.
 */
export function* generateLinksCsv(audit: Audit): Generator<string, void> {
  const formatRows = createRowFormatter(audit);
  let chunk = formatCsvHeader([...COLUMN_NAMES, ...(audit.site.settings.ignoreNoindex ? ['Ignored Directives'] : [])]);
  for (const page of audit.pages) {
    chunk += formatRows(page);
    if (chunk.length < CHUNK_LENGTH) continue;
    yield chunk;
    chunk = '';
  }
  yield chunk;
}
