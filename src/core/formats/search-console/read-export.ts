import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { findGoogleState } from '../../audit/search-console/google-states.ts';
import { CrawlsightError } from '../../model/crawlsight-error.ts';
import { MAX_SEARCH_CONSOLE_ROWS, type SearchConsoleImport } from '../../model/search-console.ts';
import { collapseToSingleLine, formatCount } from '../../text/text-format.ts';
import { parseRecords } from '../url-list/list-cells.ts';
import { quoteCell } from '../url-list/list-messages.ts';
import { isNumericCell } from './click-counts.ts';
import { readUrlTable, type UrlTable } from './url-table.ts';
import { MAX_EXPORT_BYTES, readZipTables, WORKBOOK_MESSAGE } from './zip-entries.ts';

/** The records of a table that has no URL column. The first is the header. */
type PlainTable = string[][];

const MAX_STATE_NAME_LENGTH = 200;
const SITEMAP_KEY_PATTERN = /site\s?map|site haritası|mapa (?:del sitio|witryny)|サイトマップ|사이트맵|站点地图/i;
const IMPORT_HINT = 'Import the whole zip file, or its table of pages (Pages.csv or Table.csv in English).';

function readPlainTable(text: string): PlainTable {
  const delimiter = /[\t;,]/.exec(text)?.[0] ?? ',';
  return parseRecords(text, delimiter)
    .map((cells) => cells.map(collapseToSingleLine).filter(Boolean))
    .filter((cells) => cells.length > 1);
}

/** Returns the kind and state of the indexing `table`, from the table of properties and values among `siblingTables`. */
function readState(table: UrlTable, siblingTables: PlainTable[]): Pick<SearchConsoleImport, 'kind' | 'stateName'> {
  const isMetadata = (records: PlainTable): boolean =>
    records.length > 1 && records.every((cells) => cells.length === 2 && !isNumericCell(cells[1]!));
  const metadataTables = siblingTables.filter(isMetadata);
  const properties = metadataTables.length === 1 ? metadataTables[0]!.slice(1) : [];
  // The first property is the sitemap filter, and the second is the issue. The list of indexed pages has no issue.
  const stateName = (properties.find(([, value]) => findGoogleState(value!)) ?? properties[1])?.[1];
  if (stateName) return { kind: 'indexing', stateName: stateName.slice(0, MAX_STATE_NAME_LENGTH).toWellFormed() };
  const isIndexed = table.columnCount === 2 && SITEMAP_KEY_PATTERN.test(properties[0]?.[0] ?? '');
  return { kind: isIndexed ? 'indexed' : 'indexing', stateName: null };
}

/** Returns the reason that an export with `tables` has no table of URLs. */
function describeMissingUrls(tables: PlainTable[]): string {
  const isOverview = ([, cells]: PlainTable): boolean => cells?.length === 4 && cells.findIndex(isNumericCell) === 3;
  if (tables.some(isOverview))
    return 'It is the overview of the Page indexing report, which has counts but no URLs. Open one reason there, and export that list.';
  const [headers, firstRow] = tables.length === 1 ? tables[0]! : [];
  if (firstRow?.some((cell) => /^https?:\/\//i.test(cell)))
    return `It has neither a column of clicks nor one of crawl dates. ${IMPORT_HINT}`;
  if (headers && firstRow) return `Its table ${quoteCell(headers[0]!)} lists no page URLs. ${IMPORT_HINT}`;
  if (headers) return 'Its table has a header and no rows.';
  return 'It has no table with page URLs, and clicks or crawl dates. Export the Performance report, or one list of the Page indexing report.';
}

function decodeTable(bytes: Uint8Array<ArrayBuffer>): string {
  const text = legacyHookDecode(bytes, 'utf-8');
  if (text.includes('\0')) throw new CrawlsightError('It is neither UTF-8 text nor a zip file of such tables.');
  // Count the lines first, because parsing is much slower.
  if (
    text
      .matchAll(/\S.*/g)
      .drop(2 * MAX_SEARCH_CONSOLE_ROWS)
      .next().value
  )
    throw new CrawlsightError(`It has over ${formatCount(MAX_SEARCH_CONSOLE_ROWS, 'row')}.`);
  return text;
}

function readImports(fileName: string, bytes: Uint8Array<ArrayBuffer>): SearchConsoleImport[] {
  if (bytes.length === 0) throw new CrawlsightError('It is empty.');
  if (bytes.length > MAX_EXPORT_BYTES) throw new CrawlsightError('It is over 20 MB.');
  const signature = bytes.subarray(0, 4).toHex();
  if (signature === 'd0cf11e0') throw new CrawlsightError(WORKBOOK_MESSAGE);
  const entries = ['504b0304', '504b0506'].includes(signature) ? readZipTables(bytes) : [{ path: '', bytes }];
  const tables = entries.map((entry) => {
    const text = decodeTable(entry.bytes);
    const urlTable = readUrlTable(text);
    return { directory: entry.path.replace(/[^/]*$/, ''), urlTable, records: urlTable ? [] : readPlainTable(text) };
  });
  // A zip file that a user made may hold several exports, each in its own directory.
  const imports = [...Map.groupBy(tables, ({ directory }) => directory).values()].flatMap((siblings) =>
    siblings.flatMap(({ urlTable }): SearchConsoleImport[] => {
      if (!urlTable) return [];
      const { hasClicks, rows, skippedRowCount } = urlTable;
      if (hasClicks) return [{ fileName, kind: 'performance', stateName: null, rows, skippedRowCount }];
      const siblingTables = siblings.map(({ records }) => records);
      return [{ fileName, ...readState(urlTable, siblingTables), rows, skippedRowCount }];
    }),
  );
  if (imports.length === 0) throw new CrawlsightError(describeMissingUrls(tables.map(({ records }) => records)));
  return imports;
}

/**
 * Parses a Search Console export, zip or CSV. Tables are recognized by content, because their names and headers are
 * translated. Throws a `CrawlsightError` that names `fileName` and the cause.
 */
export function readSearchConsoleExport(fileName: string, bytes: Uint8Array<ArrayBuffer>): SearchConsoleImport[] {
  try {
    return readImports(fileName, bytes);
  } catch (error) {
    throw error instanceof CrawlsightError
      ? new CrawlsightError(`${fileName} was not imported. ${error.message}`)
      : error;
  }
}
