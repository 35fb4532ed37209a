import { type CellRow, parseCells, URL_HEADER_PATTERN, type UrlPredicate } from './list-cells.ts';
import { type ColumnError, type ColumnSelection, type ListColumns, selectColumns } from './list-columns.ts';

/** An unvalidated row of a URL list. */
export interface ListEntry {
  number: number;
  urlText: string;
  /** The expected target, or an empty string if the row has none. */
  targetText: string;
  /**
   * True if the row has more cells than the table has columns, so a delimiter inside the URL may have split the URL.
   */
  hasExtraCells: boolean;
}

export interface ListEntries {
  entries: ListEntry[];
  columns: ListColumns;
  columnError: ColumnError | null;
  /** True if each line was parsed as one URL, but the file could also be a table without a header. */
  isAmbiguous: boolean;
}

const MAX_HEADER_SEARCH_ROWS = 20;

const getRowWidth = ({ cells }: CellRow): number => cells.findLastIndex(Boolean) + 1;

/** Returns the index of the header row, or -1. A mistyped first URL is not treated as a header. */
function findHeaderIndex(rows: CellRow[], isUrl: UrlPredicate): number {
  const leadingRows = rows.slice(0, MAX_HEADER_SEARCH_ROWS);
  const hasNoUrls = ({ cells }: CellRow): boolean => !cells.some((cell) => isUrl(cell) || /:\/|\.\w+\//.test(cell));
  const urlHeaderIndex = leadingRows.findIndex((row, index) => {
    const columnIndex = row.cells.findIndex((cell) => URL_HEADER_PATTERN.test(cell));
    return (
      columnIndex >= 0 &&
      hasNoUrls(row) &&
      !leadingRows.slice(0, index).some(({ cells }) => isUrl(cells[columnIndex] ?? ''))
    );
  });
  if (urlHeaderIndex >= 0) return urlHeaderIndex;
  const firstDataIndex = leadingRows.findIndex((row) => !hasNoUrls(row));
  return leadingRows
    .slice(0, Math.max(firstDataIndex, 0))
    .findLastIndex(({ cells }) => cells.filter(Boolean).length > 1);
}

function getMostCommonWidth(rows: CellRow[]): number {
  const rowsByWidth = Map.groupBy(rows, ({ cells }) => cells.length);
  return [...rowsByWidth].sort(([, a], [, b]) => b.length - a.length)[0]?.[0] ?? 0;
}

/**
 * Returns true if the row's only cell has a comma or semicolon followed by text that is not a parameter such as
 * `;id=1`.
 */
const hasPossibleDelimiter = ({ cells }: CellRow): boolean =>
  cells.length === 1 && /[,;][^,;=]+(?:[,;]|$)/.test(cells[0]!);

/** Extracts the URLs and their expected targets from plain lines or a table, skipping any title rows and the header. */
export function parseListEntries(text: string, isUrl: UrlPredicate, selection: ColumnSelection = {}): ListEntries {
  const { rows, canSplitUrls } = parseCells(text, isUrl);
  const headerIndex = findHeaderIndex(rows, isUrl);
  const header = rows[headerIndex]?.cells ?? [];
  const dataRows = rows.slice(headerIndex + 1);
  const { columns, error: columnError } = selectColumns(header, dataRows, isUrl, selection);
  const { urlIndex, targetIndex } = columns;
  const width = header.length || getMostCommonWidth(dataRows);
  const entries = dataRows.map((row) => ({
    number: row.number,
    urlText: row.cells[urlIndex] ?? '',
    targetText: targetIndex === null ? '' : (row.cells[targetIndex] ?? ''),
    hasExtraCells: canSplitUrls && getRowWidth(row) > width,
  }));
  const hasUrls = rows.some(({ cells }) => cells.some(isUrl));
  return {
    entries,
    columns,
    columnError,
    isAmbiguous:
      hasUrls && headerIndex < 0 && !canSplitUrls && rows.filter(hasPossibleDelimiter).length * 2 > rows.length,
  };
}
