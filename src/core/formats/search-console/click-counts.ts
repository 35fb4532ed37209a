/** Matches "clicks" in the interface languages. An unlisted language is recognized by its columns' values. */
const CLICKS_PATTERN = /cli(?:c|que)|kli[kc]|клик|клік|クリック|点击|點擊|클릭|tıklama|نقرات|קליק|κλικ|คลิก|nhấp/i;
/** Matches the headers of a date comparison that do not hold the current period. */
const OTHER_PERIOD_PATTERN = /previous|difference|last year/i;
/** Matches an integer with any group separator, and an optional fraction of one or two zeros. */
const COUNT_PATTERN = /^(\d+|[1-9]\d{0,2}(?:[.,'’٬\s]\d{2,3})*[.,'’٬\s]\d{3})(?:[.,]00?)?$/;

/** Converts Arabic-Indic digits to ASCII. In both of their Unicode ranges, the low four bits are the digit's value. */
const toAsciiDigits = (text: string): string =>
  text.replace(/[\u0660-\u0669\u06F0-\u06F9]/g, (digit) => String(digit.charCodeAt(0) % 16));

/** Returns the integer in `cell`, or null. A count has no fraction, so "1.234" and "1,234" are both 1234. */
export function parseCount(cell: string): number | null {
  const digits = COUNT_PATTERN.exec(toAsciiDigits(cell.normalize('NFKC').replace(/\p{Cf}/gu, '')))?.[1];
  const count = Number(digits?.replace(/\D/g, ''));
  return Number.isSafeInteger(count) ? count : null;
}

/** Returns true if `cell` is a number, a percentage or a numeric date. */
export const isNumericCell = (cell: string): boolean => /\p{Nd}/u.test(cell) && !/\p{L}/u.test(cell);

/**
 * Returns true if the cells of `rows` from `firstIndex` are clicks, impressions and CTR, each with `periodCount`
 * columns.
 */
const hasMetricColumns = (rows: string[][], firstIndex: number, periodCount: number): boolean =>
  rows.every((cells) => {
    const clicks = parseCount(cells[firstIndex] ?? '');
    const impressions = parseCount(cells[firstIndex + periodCount] ?? '');
    const ctrCell = cells[firstIndex + 2 * periodCount] ?? '';
    return clicks !== null && impressions !== null && clicks <= impressions && /[%٪]|^[01](?:[.,]\d+)?$/.test(ctrCell);
  });

/** Returns the index of the column of clicks, or -1. In a date comparison it is that of the current period. */
export function findClicksColumn(headers: string[], rows: string[][], urlIndex: number): number {
  const headerIndex = headers.findIndex(
    (header, index) => index !== urlIndex && CLICKS_PATTERN.test(header) && !OTHER_PERIOD_PATTERN.test(header),
  );
  // Some languages name CTR with the word for clicks, but not the clicks themselves.
  const isCtrColumn = rows.some((cells) => /[%٪]/.test(cells[headerIndex] ?? ''));
  if (headerIndex >= 0 && !isCtrColumn) return headerIndex;
  const hasMetrics = [1, 2].some((periodCount) => hasMetricColumns(rows, urlIndex + 1, periodCount));
  return hasMetrics ? urlIndex + 1 : -1;
}
