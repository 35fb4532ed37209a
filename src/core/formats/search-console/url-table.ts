import { CrawlsightError } from '../../model/crawlsight-error.ts';
import type { SearchConsoleRow } from '../../model/search-console.ts';
import { normalizeUrl } from '../../url/http-url.ts';
import { UrlMap } from '../../url/url-identity.ts';
import { type CellRow, parseCells } from '../url-list/list-cells.ts';
import { quoteCell } from '../url-list/list-messages.ts';
import { findClicksColumn, isNumericCell, parseCount } from './click-counts.ts';

export interface UrlTable {
  hasClicks: boolean;
  /** The number of columns that have a header. */
  columnCount: number;
  rows: SearchConsoleRow[];
  skippedRowCount: number;
}

const MAX_DATE_LENGTH = 40;
/** Matches a date in any format that has a year and another number, or a month name. */
const DATE_PATTERN = /\d{1,4}\s?[-/.年년]\s?\d{1,2}\s?[-/.月월]\s?\d|\p{L}{3}\P{L}*\d{2}/u;
/** Matches "N/A" and its translations, and the Unix epoch: the values for a URL that Google never crawled. */
const NEVER_CRAWLED_PATTERN = /^\P{Nd}*$|1970/u;

const isUrlCell = (cell: string): boolean => /^https?:\/\/\S/i.test(cell);

function parseRowUrl({ number, cells }: CellRow, urlIndex: number): string {
  const cell = cells[urlIndex]!;
  if (cell.includes('\uFFFD'))
    throw new CrawlsightError(`Row ${number} has a URL that is not UTF-8. Save the file as “CSV UTF-8”.`);
  const url = /[\r\n]/.test(cell) ? null : normalizeUrl(cell);
  if (url === null) throw new CrawlsightError(`Row ${number} has an invalid URL.`);
  return url;
}

/** Returns one row for each URL. Search Console lists each fragment of a URL apart, so their clicks are added. */
function readClickRows(cellRows: CellRow[], urlIndex: number, clicksIndex: number): SearchConsoleRow[] {
  const clicksByUrl = new UrlMap<number>();
  for (const row of cellRows) {
    const url = parseRowUrl(row, urlIndex);
    const cell = row.cells[clicksIndex] ?? '';
    const clicks = parseCount(cell);
    if (clicks === null)
      throw new CrawlsightError(`Row ${row.number} has ${quoteCell(cell)} as its clicks, which is not an integer.`);
    clicksByUrl.set(url, Math.min(Number.MAX_SAFE_INTEGER, (clicksByUrl.get(url) ?? 0) + clicks));
  }
  return Array.from(clicksByUrl, ([url, clicks]) => ({ url, clicks }));
}

function readIndexingRows(cellRows: CellRow[], urlIndex: number, dateIndex: number): SearchConsoleRow[] | null {
  const rowsByUrl = new UrlMap<SearchConsoleRow>();
  for (const row of cellRows) {
    const dateCell = row.cells[dateIndex] ?? '';
    const isCrawled = !NEVER_CRAWLED_PATTERN.test(dateCell);
    if (isCrawled && (dateCell.length > MAX_DATE_LENGTH || !DATE_PATTERN.test(dateCell))) return null;
    const url = parseRowUrl(row, urlIndex);
    rowsByUrl.getOrInsert(url, { url, ...(isCrawled && { lastCrawled: dateCell }) });
  }
  return [...rowsByUrl.values()];
}

/** Parses `text` as a Performance or indexing table of URLs. Returns null if it is another table. */
export function readUrlTable(text: string): UrlTable | null {
  const { rows: cellRows } = parseCells(text, isUrlCell);
  const firstIndex = cellRows.findIndex(({ cells }) => cells.some(isUrlCell));
  if (firstIndex < 0) return null;
  const urlIndex = cellRows[firstIndex]!.cells.findIndex(isUrlCell);
  const urlRows = cellRows.filter(({ cells }) => isUrlCell(cells[urlIndex] ?? ''));
  const isOtherDataRow = ({ cells }: CellRow): boolean =>
    !isUrlCell(cells[urlIndex] ?? '') && isNumericCell(cells[urlIndex + 1] ?? '');
  const skippedRowCount = cellRows.filter(isOtherDataRow).length;
  // A search query can be a URL, but most are not.
  if (skippedRowCount > urlRows.length) return null;
  const headers = cellRows.slice(0, firstIndex).findLast((row) => !isOtherDataRow(row))?.cells ?? [];
  const columnCount = headers.filter(Boolean).length;
  const urlCells = urlRows.map(({ cells }) => cells);
  const clicksIndex = findClicksColumn(headers, urlCells, urlIndex);
  if (clicksIndex >= 0)
    return { hasClicks: true, columnCount, skippedRowCount, rows: readClickRows(urlRows, urlIndex, clicksIndex) };
  const dateIndex = headers.findIndex(
    (_, index) => index !== urlIndex && urlCells.some((cells) => DATE_PATTERN.test(cells[index] ?? '')),
  );
  // If Google crawled none of the URLs, the column after them has no date. A table of filters has no such column.
  if (dateIndex < 0 && !headers[urlIndex + 1]) return null;
  const rows = readIndexingRows(urlRows, urlIndex, dateIndex < 0 ? urlIndex + 1 : dateIndex);
  return rows && { hasClicks: false, columnCount, skippedRowCount, rows };
}
