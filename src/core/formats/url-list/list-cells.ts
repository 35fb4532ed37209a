// This csv-parse build bundles a Buffer implementation, so it runs in both browsers and Node.js.
import { CsvError, parse } from 'csv-parse/browser/esm/sync';

export interface CellRow {
  /** The 1-based row number, counting empty rows. */
  number: number;
  cells: string[];
}

export interface ParsedCells {
  /** The non-empty rows. */
  rows: CellRow[];
  /** True if the delimiter is a character that can also occur in a URL (comma or semicolon). */
  canSplitUrls: boolean;
}

export type UrlPredicate = (text: string) => boolean;

const SAMPLE_LINE_COUNT = 200;
const STATUS_CODE_PATTERN = /^(?:200|30[12378]|40[0134]|410|429|50[0234])$/;
/** Matches the headers that common exports use for the URL column. */
export const URL_HEADER_PATTERN =
  /^(?:(?:old|source|original|current|top|landing|page|full)[ _-]?)*(?:ur[li]s?|address(?:es)?|pages?|links?|loc|paths?|from|source|old)$/i;

/**
 * Returns the cell delimiter of `text`, or null. URLs may contain commas and semicolons, so either is a delimiter only
 * if the text is recognizably a table.
 */
function detectDelimiter(text: string, isUrl: UrlPredicate): string | null {
  const lines = text.split(/[\r\n]+/, SAMPLE_LINE_COUNT).filter((line) => /[^\s,;"]/.test(line));
  const splitCells = (line: string): string[] => line.split(/[\t,;]/).map((cell) => cell.replaceAll('"', '').trim());
  const hasUrl = (line: string): boolean => splitCells(line).some(isUrl);
  const dataLines = lines.filter(hasUrl).map((line) => line.replace(/"(?:[^"]|"")*"/g, '"'));
  const isHeaderLine = (line: string): boolean =>
    !hasUrl(line) && splitCells(line).some((cell) => URL_HEADER_PATTERN.test(cell));
  const header = lines.find(isHeaderLine) ?? lines[lines.findIndex(hasUrl) - 1] ?? '';
  const matchesMajorityOfLines = (predicate: (line: string) => boolean): boolean =>
    dataLines.filter(predicate).length * 2 > dataLines.length;
  if (matchesMajorityOfLines((line) => line.trim().includes('\t')) || header.trim().includes('\t')) return '\t';
  const isDelimiter = (candidate: string): boolean => {
    const boundaryPattern = new RegExp(
      `"\\s*${candidate}|^${candidate}|${candidate}(?:\\s|"|/|https?://|www\\.|$)`,
      'i',
    );
    const isInHeader = header.includes(candidate);
    const isTable = matchesMajorityOfLines(
      (line) => boundaryPattern.test(line) || (isInHeader && line.includes(candidate)),
    );
    return (
      isTable ||
      (header === '' && dataLines.every((line) => STATUS_CODE_PATTERN.test(line.split(candidate)[1]?.trim() ?? '')))
    );
  };
  const candidates = [';', ','];
  const headerCandidates = candidates.filter((candidate) => header.includes(candidate));
  return (
    (dataLines.length === 0 ? headerCandidates[0] : [...headerCandidates, ...candidates].find(isDelimiter)) ?? null
  );
}

/**
 * Splits a plain-list `line` that contains a second URL. A URL after a bare comma inside a query string is part of the
 * query.
 */
function splitUrlPair(line: string): string[] {
  const separatorMatch = /(?:\s(?:->|=>|→)|[\s,;])\s?(?=https?:\/\/)|\s(?:->|=>|→)\s|\s(?=\/\S)|,(?=\/)/i.exec(line);
  if (
    !separatorMatch ||
    (separatorMatch[0].trim() === separatorMatch[0] && line.lastIndexOf('?', separatorMatch.index) >= 0)
  )
    return [line];
  return [
    line.slice(0, separatorMatch.index).trim().replace(/[,;]$/, ''),
    line.slice(separatorMatch.index + separatorMatch[0].length),
  ];
}

export function parseRecords(text: string, delimiter: string): string[][] {
  const options = { delimiter, record_delimiter: ['\r\n', '\n', '\r'], relax_column_count: true, relax_quotes: true };
  try {
    return parse(text, { ...options, ltrim: delimiter !== '\t' });
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    // Parse again without quoting, so that an unclosed quote affects only its own row.
    const records: string[][] = parse(text, { ...options, quote: false });
    return records.map((cells) => cells.map((cell) => cell.trim().replace(/^"(.*)"$/, '$1')));
  }
}

/** Parses plain lines, CSV or TSV into rows of cells. */
export function parseCells(fileText: string, isUrl: UrlPredicate): ParsedCells {
  const delimiterHint = /^\uFEFF?"?sep=(.)"?[,;\t]*(?=[\r\n])/i.exec(fileText);
  const text = fileText.slice(delimiterHint?.[0].length).replace(/^\uFEFF/, '');
  const delimiter = delimiterHint?.[1] ?? detectDelimiter(text, isUrl);
  const rows = parseRecords(text, delimiter ?? '\t').flatMap((record, index) => {
    const cells = record.map((cell) => cell.replaceAll('\u200B', '').trim());
    const nonEmptyCells = cells.filter(Boolean);
    if (nonEmptyCells.every((cell) => /^[,;]+$/.test(cell))) return [];
    return { number: index + 1, cells: delimiter ? cells : nonEmptyCells.flatMap(splitUrlPair) };
  });
  return { rows, canSplitUrls: delimiter === ',' || delimiter === ';' };
}
