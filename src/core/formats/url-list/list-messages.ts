import type { CellError } from '../../model/settings.ts';
import type { ColumnError, ListColumns } from './list-columns.ts';

const MAX_QUOTED_LENGTH = 100;
const MAX_LISTED_COLUMNS = 20;

export const quoteCell = (text: string): string =>
  `“${text.length > MAX_QUOTED_LENGTH ? `${text.slice(0, MAX_QUOTED_LENGTH).toWellFormed()}…` : text}”`;

export function describeCellError({ code, text }: CellError): string {
  switch (code) {
    case 'empty':
      return 'The cell for the URL is empty.';
    case 'replacement-character':
      return `${quoteCell(text)} lost a character in an earlier conversion to UTF-8. Copy the URL again.`;
    case 'path':
      return `${quoteCell(text)} is a path. Write the whole URL, with its host.`;
    case 'not-url':
      return `${quoteCell(text)} is not an http or https URL.`;
    case 'too-many-cells':
      return 'The row has too many cells. Put quotes round a URL that holds a comma or a semicolon.';
  }
}

export const describeTargetError = (error: CellError): string =>
  `The expected target ${describeCellError(error)} The row is checked without it, and cannot pass.`;

export const getColumnLabel = ({ headers }: ListColumns, index: number): string =>
  `column ${index + 1}${headers[index] ? ` ${quoteCell(headers[index])}` : ''}`;

export function describeColumns(columns: ListColumns): string {
  const { urlIndex, targetIndex } = columns;
  const target = targetIndex === null ? 'none' : getColumnLabel(columns, targetIndex);
  return `URLs: ${getColumnLabel(columns, urlIndex)}. Expected targets: ${target}.`;
}

export function describeColumnError(error: ColumnError, columns: ListColumns): string {
  if (error.code === 'same-column') {
    return `The URLs and the expected targets cannot both be ${getColumnLabel(columns, columns.urlIndex)}.`;
  }
  const labels = columns.headers.slice(0, MAX_LISTED_COLUMNS).map((_, index) => getColumnLabel(columns, index));
  const ellipsis = columns.headers.length > MAX_LISTED_COLUMNS ? '…' : '.';
  return `The list has no column ${quoteCell(error.reference)}. It has ${labels.join(', ')}${ellipsis}`;
}
