import { parse } from 'csv-parse/sync';
import { expect, test } from 'vitest';
import { formatCsv } from '../../../../../src/core/formats/exports/csv.ts';

const roundTripCell = (cell: string) => parse(formatCsv({ Cell: () => cell }, [null]), { bom: true })[1][0];

test.for(['/a;-b', '/s?q=a;+b', '/m;@1,2'])('writes the URL %s unescaped', (path) => {
  expect(roundTripCell(`https://a.test${path}`)).toBe(`https://a.test${path}`);
});

test.for([
  ['https://a.test/;=1+1', "https://a.test/;'=1+1"],
  ['https://a.test/;-SUM(1)', "https://a.test/;'-SUM(1)"],
  ['Tea;+1', "Tea;'+1"],
])('escapes %s so that it is not a formula if the delimiter is a semicolon', ([cell, expected]) =>
  expect(roundTripCell(cell)).toBe(expected),
);
