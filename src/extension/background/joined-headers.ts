import type { HeaderLines } from '../../core/http/headers.ts';

/** Matches the comma between two dates. A comma after a weekday name is part of a date. */
const DATE_SEPARATOR = /(?<!\b(?:mon|tue|wed|thu|fri|sat|sun)[a-z]{0,6}), /i;

/** The separator between joined values, for non-list headers whose syntax makes it unambiguous. */
const SEPARATOR_BY_HEADER = new Map([
  ['date', DATE_SEPARATOR],
  ['last-modified', DATE_SEPARATOR],
  ['retry-after', DATE_SEPARATOR],
  ['refresh', /, (?=\d+\s*(?:$|[;,]))/],
  ['www-authenticate', /\n/],
]);

/** Splits repeated headers that Firefox has joined, where the syntax allows. X-Robots-Tag cannot be split. */
export const splitJoinedHeaders = (headers: HeaderLines): HeaderLines =>
  headers.flatMap(([name, value]): HeaderLines => {
    const separator = SEPARATOR_BY_HEADER.get(name);
    return separator ? value.split(separator).map((line) => [name, line]) : [[name, value]];
  });
