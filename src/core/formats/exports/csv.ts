// This build bundles its own Buffer, so it runs in both browsers and Node.js.
import { stringify } from 'csv-stringify/browser/esm/sync';
import { escapeControlCharacters } from '../../text/control-characters.ts';
import { collapseToSingleLine } from '../../text/text-format.ts';

export type CsvCell = string | number | null | undefined;

const CSV_OPTIONS = { quoted: true, escape_formulas: true, record_delimiter: 'windows' } as const;

/** Excel limits a cell to 32,767 characters and moves the excess to a new row. */
const MAX_CELL_LENGTH = 32_000;

/**
 * In locales whose separator is a semicolon, a cell can split at each semicolon, but `escape_formulas` checks only the
 * start of the cell.
 */
const FORMULA_AFTER_SEMICOLON = /;(?="*[=+@-])/g;

/**
 * Matches a URL that has no characters for calling a function or referencing a file. It is not escaped, because an
 * apostrophe would change the URL.
 */
const FORMULA_SAFE_URL = /^(?!.*;=)https?:\/\/[^\s"'(|![]*$/;

function sanitizeCell(cell: CsvCell): CsvCell {
  if (typeof cell !== 'string') return cell;
  const text = escapeControlCharacters(collapseToSingleLine(cell));
  return (FORMULA_SAFE_URL.test(text) ? text : text.replace(FORMULA_AFTER_SEMICOLON, ";'")).slice(0, MAX_CELL_LENGTH);
}

/**
 * Returns CSV with a header row and one row for each of `items`. Formulas are escaped. The byte order mark makes Excel
 * decode the file as UTF-8.
 */
export function formatCsv<Item>(columns: Record<string, (item: Item) => CsvCell>, items: readonly Item[]): string {
  const cellGetters = Object.values(columns);
  const rows = items.map((item) => cellGetters.map((getCell) => sanitizeCell(getCell(item))));
  return stringify([Object.keys(columns), ...rows], { ...CSV_OPTIONS, bom: true });
}

/** Returns the byte order mark and the header row of a file whose rows are built from `formatCsvCell`. */
export const formatCsvHeader = (columnNames: string[]): string =>
  stringify([columnNames], { ...CSV_OPTIONS, bom: true });

/** Returns `cell` as `formatCsv` writes it, without a delimiter. */
export const formatCsvCell = (cell: CsvCell): string =>
  stringify([[sanitizeCell(cell)]], { ...CSV_OPTIONS, eof: false });
