import { getBOMEncoding, legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { describeSitemapProblem } from '../../findings/sitemap-messages.ts';
import { type CellError, type ListRow, MAX_PAGES, type UnreadableListRow } from '../../model/settings.ts';
import { isGzip } from '../../parsers/sitemap/inflate.ts';
import { parseSitemap } from '../../parsers/sitemap/parse-sitemap.ts';
import { SITEMAP_LIMITS } from '../../parsers/sitemap/sitemap-limits.ts';
import { normalizeUrl, parseTypedUrl } from '../../url/http-url.ts';
import { isRelativeTarget, toUrlReference } from './expected-target.ts';
import type { ColumnSelection, ListColumns } from './list-columns.ts';
import { type ListEntries, type ListEntry, parseListEntries } from './list-entries.ts';
import { describeCellError, describeColumnError, describeTargetError } from './list-messages.ts';

export interface ListProblem {
  /** The 1-based row number in the file, or 0 for a problem that applies to the whole file. */
  number: number;
  message: string;
}

export interface UrlList {
  rows: (ListRow & { number: number })[];
  unreadableRows: UnreadableListRow[];
  /** Null for a sitemap, and for a file that was rejected before its columns were parsed. */
  columns: ListColumns | null;
  problems: ListProblem[];
}

export const MAX_LIST_BYTES = SITEMAP_LIMITS.maxBytes;

const TOO_MANY_URLS_MESSAGE = `A list holds ${MAX_PAGES.toLocaleString('en')} URLs at most. Split this one into several.`;
const AMBIGUOUS_DELIMITER_MESSAGE =
  'The commas or semicolons in this list may part columns, or belong to the URLs. Add a first line that names the ' +
  'columns, such as “URL,Clicks”, or “URL” alone if each line is one URL.';
/** A cell may span lines, so a file is rejected before parsing only if its line count is far above `MAX_PAGES`. */
const MAX_LINES = 5 * MAX_PAGES;
/** The magic numbers, in hexadecimal, of a zip file (.xlsx, .ods) and of an .xls file. */
const WORKBOOK_SIGNATURES = ['504b0304', 'd0cf11e0'];
/** Matches text that, without a scheme, is a file name or prose rather than a host. */
const NON_HOST_PATTERN = /^[^/?#]*\.(?:html?|php|aspx?|jsp|pdf|xml|txt|csv|jpe?g|png)(?:[/?#]|$)|^[^/]*[\s,%]/i;
/** Matches localhost, an IP address or a name with an alphabetic TLD. Excludes numbers such as 4.2E+00 or 1.5K. */
const HOST_PATTERN =
  /^(?:localhost|\d+(?:\.\d+){3}|\[[\da-f:]+\]|[^/]*\.(?:[\p{L}\p{M}]{2,}|xn--[\w-]+))\.?(?:[:/?#]|$)/iu;

const MAX_CELL_LENGTH = 2048;

const createRejectedList = (message: string): UrlList => ({
  rows: [],
  unreadableRows: [],
  columns: null,
  problems: [{ number: 0, message }],
});

function parseUrlCell(text: string): string | null {
  // The URL parser would strip line breaks, and treat a second URL as part of the path.
  if (/[\r\n\uFFFD]|\shttps?:\/\//i.test(text)) return null;
  return /^https?:\/\//i.test(text) || (HOST_PATTERN.test(text) && !NON_HOST_PATTERN.test(text))
    ? parseTypedUrl(text)
    : null;
}

const isPath = (text: string): boolean => /^\/[^\r\n\uFFFD]*$/.test(text);

/** Prepares a cell for storage and display: removes a URL's userinfo, and truncates it to `MAX_CELL_LENGTH`. */
const sanitizeCell = (text: string): string =>
  text
    .replace(/\/\/(?:[^/:]*:.*|[^/]*)@/s, '//')
    .replace(/^(?!mailto:|\w+:\/\/)[^\s:/]*:\S*@/i, '')
    .replace(/\s+/g, ' ')
    .slice(0, MAX_CELL_LENGTH)
    .toWellFormed();

function getErrorCode(text: string): CellError['code'] {
  if (text === '') return 'empty';
  if (text.includes('\uFFFD')) return 'replacement-character';
  return isPath(text) ? 'path' : 'not-url';
}

function resolveTarget(targetText: string, url: string): string | null {
  if (isPath(targetText)) return normalizeUrl(targetText, url);
  return (
    parseUrlCell(targetText) ?? (isRelativeTarget(targetText) ? normalizeUrl(toUrlReference(targetText), url) : null)
  );
}

function parseEntry({ number, urlText, targetText, hasExtraCells }: ListEntry): UrlList['rows'][0] | UnreadableListRow {
  const url = parseUrlCell(urlText);
  if (!url || hasExtraCells) {
    const error = { code: url ? 'too-many-cells' : getErrorCode(urlText), text: sanitizeCell(urlText) } as const;
    return { number, error, targetText: sanitizeCell(targetText) };
  }
  if (!targetText) return { number, url, expectedUrl: null };
  const expectedUrl = resolveTarget(targetText, url);
  if (expectedUrl) return { number, url, expectedUrl };
  const code = targetText.includes('\uFFFD') ? 'replacement-character' : 'not-url';
  return { number, url, expectedUrl, targetError: { code, text: sanitizeCell(targetText) } };
}

function createListFromEntries({ entries, columns, columnError, isAmbiguous }: ListEntries): UrlList {
  if (isAmbiguous) return createRejectedList(AMBIGUOUS_DELIMITER_MESSAGE);
  if (entries.length === 0) return createRejectedList('The list holds no URL.');
  if (entries.length > MAX_PAGES) return createRejectedList(TOO_MANY_URLS_MESSAGE);
  if (columnError) return { ...createRejectedList(describeColumnError(columnError, columns)), columns };
  const list: UrlList = { rows: [], unreadableRows: [], columns, problems: [] };
  for (const row of entries.map(parseEntry)) {
    const { number } = row;
    if ('error' in row) {
      list.unreadableRows.push(row);
      list.problems.push({ number, message: describeCellError(row.error) });
    } else {
      list.rows.push(row);
      if (row.targetError) list.problems.push({ number, message: describeTargetError(row.targetError) });
    }
  }
  return list;
}

async function readListFromSitemap(bytes: Uint8Array<ArrayBuffer>, selection: ColumnSelection): Promise<UrlList> {
  if (selection.url || selection.target)
    return createRejectedList('This is a sitemap, which has no columns to select.');
  const { format, urls, problems } = await parseSitemap(bytes);
  if (format === 'index') return createRejectedList('This is a sitemap index. Load one of the sitemaps that it lists.');
  if (urls.length > MAX_PAGES) return createRejectedList(TOO_MANY_URLS_MESSAGE);
  const errors = problems.filter(({ kind }) => kind !== 'bad-lastmod');
  if (urls.length === 0 && errors.length === 0) return createRejectedList('The sitemap lists no URL.');
  return {
    rows: urls.map((url, index) => ({ number: index + 1, url, expectedUrl: null })),
    unreadableRows: [],
    columns: null,
    problems: errors.map((error) => ({ number: 0, message: describeSitemapProblem(error) })),
  };
}

/** Returns true if `bytes` is valid UTF-8, or valid UTF-16 with a byte order mark (Excel's "Unicode Text"). */
function isDecodableText(bytes: Uint8Array<ArrayBuffer>): boolean {
  try {
    new TextDecoder(getBOMEncoding(bytes) ?? 'utf-8', { fatal: true }).decode(bytes);
    return true;
  } catch {
    return false;
  }
}

function describeEncodingError(text: string): string {
  const offset = text.includes('\0') ? text.indexOf('\0') : text.indexOf('\uFFFD');
  const lineNumber = text.slice(0, offset).split(/\r\n?|\n/).length;
  return (
    `The file is not UTF-8 text (line ${lineNumber}). In Excel, choose Save As and “CSV UTF-8”; ` +
    'in a text editor, save it with the encoding UTF-8.'
  );
}

/**
 * Parses `bytes` as plain lines, CSV, TSV or a sitemap. A rejected file has no rows, and one problem that gives the
 * reason.
 */
export async function readUrlList(bytes: Uint8Array<ArrayBuffer>, selection: ColumnSelection = {}): Promise<UrlList> {
  if (bytes.length > MAX_LIST_BYTES) return createRejectedList('The file is over 50 MB. Split it into several.');
  if (WORKBOOK_SIGNATURES.includes(bytes.subarray(0, 4).toHex())) {
    return createRejectedList(
      'This is a workbook (such as .xlsx) or a zip file. Save the sheet as CSV, or unpack the zip file.',
    );
  }
  if (isGzip(bytes)) return readListFromSitemap(bytes, selection);
  const text = legacyHookDecode(bytes, 'utf-8');
  if (/^\s*<(?!https?:)/i.test(text)) return readListFromSitemap(bytes, selection);
  if (text.includes('\0') || !isDecodableText(bytes)) return createRejectedList(describeEncodingError(text));
  if (text.matchAll(/\w.*/g).drop(MAX_LINES).next().value) return createRejectedList(TOO_MANY_URLS_MESSAGE);
  return createListFromEntries(
    parseListEntries(text, (cell) => isPath(cell) || parseUrlCell(cell.replaceAll('\uFFFD', '')) !== null, selection),
  );
}
