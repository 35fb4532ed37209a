import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseHtmlBytes, parseHtmlText } from '../../../../../src/core/parsers/html/parse-html.ts';
import { malformedMarkupArbitrary } from './malformed-markup.ts';
import { extractRecordWithParse5, toComparableRecord } from './parse5-oracle.ts';

const PAGE_URL = 'https://site.test/dir/page';
const PROPERTY_OPTIONS = { seed: 1, numRuns: 4000 };

test('malformed markup produces the same record as parse5', async () => {
  await fc.assert(
    fc.property(malformedMarkupArbitrary, (html) => {
      expect(toComparableRecord(parseHtmlText(html, PAGE_URL, 'UTF-8'))).toEqual(
        extractRecordWithParse5(html, PAGE_URL),
      );
    }),
    PROPERTY_OPTIONS,
  );
});

test.each([
  '</p ="><a href=x>',
  '</p a=b="><a href=x>',
  '</p a="" ="><a href=x>',
  '</p a = "><a href=x>"><a href=y>',
  '<lin\u212A rel=canonical href=x>',
])('%s produces the same record as parse5', (html) => {
  expect(toComparableRecord(parseHtmlText(html, PAGE_URL, 'UTF-8'))).toEqual(extractRecordWithParse5(html, PAGE_URL));
});

test('an offset is a byte count for any bytes that precede the tag', async () => {
  const bytesArbitrary = fc.uint8Array({ maxLength: 40 }).map((bytes) => bytes.filter((byte) => byte !== 0x3c));
  await fc.assert(
    fc.property(bytesArbitrary, fc.constantFrom('utf-8', 'shift_jis', 'gbk', 'windows-1251'), (bytes, charset) => {
      const bytesThroughTag = Buffer.concat([Buffer.from('<p>'), bytes, Buffer.from('   <a href=x>')]);
      const { links } = parseHtmlBytes(
        Buffer.concat([bytesThroughTag, bytes]),
        PAGE_URL,
        `text/html; charset=${charset}`,
      );
      expect(links[0].offset).toBe(bytesThroughTag.length);
    }),
    { ...PROPERTY_OPTIONS, numRuns: 500 },
  );
});
