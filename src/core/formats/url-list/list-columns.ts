import { hasPathSyntax, isRelativeTarget } from './expected-target.ts';
import { type CellRow, URL_HEADER_PATTERN, type UrlPredicate } from './list-cells.ts';

/** The column headers of a list, and the 0-based indexes of its URL and target columns. */
export interface ListColumns {
  /** One header per column; an empty string if the column has no header. */
  headers: string[];
  urlIndex: number;
  targetIndex: number | null;
}

/**
 * The user's column overrides, each a header or a 1-based column number. An undefined column is detected; a null
 * `target` disables targets.
 */
export interface ColumnSelection {
  url?: string | undefined;
  target?: string | null | undefined;
}

type ColumnRole = 'source' | 'expected' | 'redirect' | null;

interface Column {
  index: number;
  header: string;
  /** The header in lower case, with camelCase and snake_case split into words. */
  normalizedHeader: string;
  role: ColumnRole;
  /** The non-empty cells. */
  values: string[];
  urlCount: number;
}

const SOURCE_HEADER_PATTERN =
  /\b(?:old|from|source|original|before|legacy|previous|alte?|ancien(?:ne)?|antigu?[ao]|to (?:redirect|check|test))\b/;
const EXPECTED_HEADER_PATTERN =
  /\b(?:new|to|target|expected|destination|should|neue?|ziel|nouve(?:au|lle)|cible|nu?[eo]v[ao]|destino|nieuwe?)\b/;
/** Crawler exports use these words for the observed target, so `EXPECTED_HEADER_PATTERN` takes precedence. */
const REDIRECT_HEADER_PATTERN = /\b(?:redirect(?:s|ed|ion)?|final|after)\b/;
/** Matches the headers of columns whose URLs are related to a page but are never its redirect target. */
const RELATED_URL_HEADER_PATTERN =
  /referr|\b(?:images?|sitemaps?|hreflang|alternate|amp|parent|found|linked|linking|inlinks?|encoded|next|prev|notes?|comments?|title|anchor)\b/;
const NON_URL_HEADER_PATTERN =
  /\b(?:status|code|type|keywords?|date|count|chain|loop|h1|name|owner|category|language|locale|country|reason)\b/;
const BARE_ORIGIN = /^(?:https?:\/\/)?[^/]+\/?$/i;

function getColumnRole(normalizedHeader: string): ColumnRole {
  const sourceOffset = normalizedHeader.search(SOURCE_HEADER_PATTERN);
  const expectedOffset = normalizedHeader.search(EXPECTED_HEADER_PATTERN);
  // The first matching word determines the role, as in "New URL for the old page".
  if (sourceOffset >= 0 && (expectedOffset < 0 || sourceOffset <= expectedOffset)) return 'source';
  if (expectedOffset >= 0) return 'expected';
  return REDIRECT_HEADER_PATTERN.test(normalizedHeader) ? 'redirect' : null;
}

function readColumns(headers: string[], rows: CellRow[], isUrl: UrlPredicate): Column[] {
  const valuesByIndex = Array.from(
    { length: Math.max(headers.findLastIndex(Boolean) + 1, 1) },
    (): string[] | undefined => undefined,
  );
  for (const { cells } of rows) cells.forEach((cell, index) => cell && (valuesByIndex[index] ??= []).push(cell));
  return Array.from(valuesByIndex, (values = [], index) => {
    const header = headers[index] ?? '';
    const fullHeader = header.replace(/(?<=[a-z])(?=[A-Z])|_/g, ' ').toLowerCase();
    // A parenthesized remark is ignored in "New URL (from the sitemap)", but not in "URL (new)".
    const headerWithoutRemark = fullHeader.split('(')[0]!;
    const normalizedHeader = getColumnRole(headerWithoutRemark) ? headerWithoutRemark : fullHeader;
    return {
      index,
      header,
      normalizedHeader,
      role: getColumnRole(normalizedHeader),
      values,
      urlCount: values.filter(isUrl).length,
    };
  });
}

const hasMajorityOfUrls = ({ urlCount, values }: Column): boolean => urlCount > 0 && urlCount * 2 >= values.length;

const hasTargetHeader = ({ role, normalizedHeader }: Column): boolean =>
  (role === 'expected' || role === 'redirect') && !RELATED_URL_HEADER_PATTERN.test(normalizedHeader);

function detectUrlColumn(columns: Column[]): Column | undefined {
  const urlColumns = columns.filter(({ urlCount }) => urlCount > 0);
  const isCandidateColumn = (column: Column): boolean =>
    (column.index === 0 && column.header === '') || hasMajorityOfUrls(column) || URL_HEADER_PATTERN.test(column.header);
  return (
    urlColumns.find((column) => isCandidateColumn(column) && !hasTargetHeader(column)) ?? urlColumns[0] ?? columns[0]
  );
}

/**
 * Returns true if the values of `column` look like redirect targets. Used when no header identifies a target column.
 */
function hasTargetValues(column: Column, urlColumn: Column, isUrlPair: boolean): boolean {
  const { header, normalizedHeader, role, values, urlCount } = column;
  const isMigration = urlColumn.role === 'source';
  if (
    role === 'source' ||
    RELATED_URL_HEADER_PATTERN.test(normalizedHeader) ||
    (normalizedHeader.includes('canonical') && !isMigration)
  )
    return false;
  const isSiteLabel =
    /\b(?:site|domain|host|property)\b/.test(normalizedHeader) && values.every((url) => BARE_ORIGIN.test(url));
  if (isSiteLabel && !isMigration) return false;
  if (hasMajorityOfUrls(column)) return true;
  if (!isUrlPair || NON_URL_HEADER_PATTERN.test(normalizedHeader)) return false;
  const acceptsSlugs = header === '' || isMigration;
  const isPath = (text: string): boolean =>
    hasPathSyntax(text) || (acceptsSlugs && isRelativeTarget(text) && !/^\p{Lu}/u.test(text));
  return values.length > 0 && Math.max(urlCount, values.filter(isPath).length) * 2 >= values.length;
}

function detectTargetColumn(columns: Column[], urlColumn: Column): Column | undefined {
  const otherColumns = columns.filter((column) => column !== urlColumn && column.values.length > 0);
  const targetHeaderColumns = otherColumns.filter((column) => {
    const { normalizedHeader, values, urlCount } = column;
    if (!hasTargetHeader(column)) return false;
    if (urlCount > 0 || /\bur[li]s?$/.test(normalizedHeader.trim())) return true;
    return (
      !NON_URL_HEADER_PATTERN.test(normalizedHeader) && values.filter(isRelativeTarget).length * 2 >= values.length
    );
  });
  const getColumnRank = ({ role, normalizedHeader, urlCount }: Column): number =>
    (urlCount > 0 || /\b(?:ur[li]s?|path|slug)\b/.test(normalizedHeader) ? 4 : 0) +
    (role === 'expected' ? 2 : 0) +
    (normalizedHeader.includes('canonical') ? 0 : 1);
  const isUrlPair = (column: Column): boolean =>
    otherColumns.length === 1 ||
    (column.index === urlColumn.index + 1 && (column.header === '' || urlColumn.role === 'source'));
  return (
    targetHeaderColumns.toSorted((first, second) => getColumnRank(second) - getColumnRank(first))[0] ??
    otherColumns.find((column) => hasTargetValues(column, urlColumn, isUrlPair(column)))
  );
}

const findColumn = (columns: Column[], reference: string): Column | undefined =>
  /^\d+$/.test(reference)
    ? columns[Number(reference) - 1]
    : columns.find(({ header }) => header.toLowerCase() === reference.trim().toLowerCase());

export type ColumnError = { code: 'unknown-column'; reference: string } | { code: 'same-column' };

/** Applies `selection`, and detects each unspecified column from the headers and the values. */
export function selectColumns(
  headers: string[],
  rows: CellRow[],
  isUrl: UrlPredicate,
  selection: ColumnSelection,
): { columns: ListColumns; error: ColumnError | null } {
  const allColumns = readColumns(headers, rows, isUrl);
  const references = [selection.url, selection.target];
  const [selectedUrl, selectedTarget] = references.map((reference) =>
    reference ? findColumn(allColumns, reference) : undefined,
  );
  const urlColumn =
    selectedUrl ?? detectUrlColumn(allColumns.filter((column) => column !== selectedTarget)) ?? allColumns[0]!;
  const targetColumn = selection.target === undefined ? detectTargetColumn(allColumns, urlColumn) : selectedTarget;
  const columns = {
    headers: allColumns.map(({ header }) => header),
    urlIndex: urlColumn.index,
    targetIndex: targetColumn?.index ?? null,
  };
  const reference = references.find((candidate) => candidate && !findColumn(allColumns, candidate));
  if (reference) return { columns, error: { code: 'unknown-column', reference } };
  return { columns, error: urlColumn === targetColumn ? { code: 'same-column' } : null };
}
