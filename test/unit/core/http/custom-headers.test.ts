import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseCustomHeaders, splitHeaderLines } from '../../../../src/core/http/custom-headers.ts';

test('lower-cases names, trims values and joins repeated names', () => {
  const lines = splitHeaderLines('X-Key:a:b \r\n\n Cookie: a=1\ncookie: b=2\nX-Key: c\n__proto__: d\n');
  expect(Object.entries(parseCustomHeaders(lines).headers)).toEqual([
    ['x-key', 'a:b, c'],
    ['cookie', 'a=1; b=2'],
    ['__proto__', 'd'],
  ]);
});

test.each([
  ['s3cret', 'has no colon'],
  ['s3cret:', 'has no value'],
  [': s3cret', 'invalid name'],
  ['X Key: s3cret', 'invalid name'],
  ['X-\u212Aey: s3cret', 'invalid name'],
  ['X-Key: s3cret\r\nHost: a.test', 'line break'],
  ['X-Key: s3creté', 'non-ASCII'],
  [`X-Key: ${'s3cret'.repeat(2000)}`, 'longer than'],
  ['HOST: s3cret', 'taken from the URL'],
  ['User-Agent: s3cret', 'identifies Crawlsight'],
  ['Content-Length: s3cret', 'cannot be set'],
  ['Proxy-Authorization: s3cret', 'cannot be set'],
  ['If-None-Match: s3cret', 'cannot be set'],
])('rejects invalid header %# by its number, without quoting it', (line, expectedMessage) => {
  const { error } = parseCustomHeaders(['A: b', line]);
  expect(error).toMatch(new RegExp(`^Header 2 .*${expectedMessage}`));
  expect(error).not.toContain('s3cret');
});

test('every accepted header is valid for the Fetch API', async () => {
  const text = fc.string({ unit: fc.constantFrom(...'aaaaB-_: \t\n\0é"'.split('')), maxLength: 6 });
  await fc.assert(
    fc.property(text, text, (name, value) => {
      const { headers = {} } = parseCustomHeaders([`${name}:${value}`]);
      expect(Object.fromEntries(new Headers(headers))).toEqual(headers);
    }),
    { seed: 1, numRuns: 1000 },
  );
});
