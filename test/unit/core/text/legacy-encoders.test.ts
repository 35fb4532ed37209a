import { percentEncodeAfterEncoding } from '@exodus/bytes/whatwg.js';
import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { encodeFormText } from '../../../../src/core/parsers/forms/submission-url.ts';
import { percentEncodeLegacyQuery } from '../../../../src/core/text/legacy-encoders.ts';
import '@exodus/bytes/encoding.js';

const MULTI_BYTE_CHARSETS = ['Shift_JIS', 'EUC-JP', 'ISO-2022-JP', 'EUC-KR', 'Big5', 'GBK', 'gb18030'];
const SINGLE_BYTE_CHARSETS = ['windows-1252', 'windows-874', 'KOI8-U', 'ISO-8859-8-I', 'macintosh', 'x-user-defined'];

const encodeWithReference = (text: string, charset: string) => percentEncodeAfterEncoding(charset, text, ` "#'<>`);

describe.each([...MULTI_BYTE_CHARSETS, ...SINGLE_BYTE_CHARSETS])('a query in %s', (charset) => {
  test('matches the reference encoder for every non-ASCII code point of the first three planes', () => {
    const blockSize = 0x80;
    const endCodePoint = MULTI_BYTE_CHARSETS.includes(charset) ? 0x3_0000 : 0x1_0000 + blockSize;
    for (let start = 0x80; start < endCodePoint; start += blockSize) {
      const text = String.fromCodePoint(...Array.from({ length: blockSize }, (_, offset) => start + offset));
      expect(percentEncodeLegacyQuery(text, charset), `block ${start}`).toBe(encodeWithReference(text, charset));
    }
  });

  test('matches the reference encoder when character sets alternate', async () => {
    const unit = fc.constantFrom('¥', '‾', '−', 'ｶ', 'ﾞ', '日', '€', 'é', '한', '😀', '\u{10FFFF}', '\uD800');
    await fc.assert(
      fc.property(fc.string({ unit }), (text) => {
        expect(percentEncodeLegacyQuery(text, charset)).toBe(encodeWithReference(text, charset));
      }),
      { seed: 1 },
    );
  });
});

test('a form encodes the euro sign in one byte in GBK and in two bytes in GB18030', () => {
  expect([encodeFormText('€', 'GBK'), encodeFormText('€', 'gb18030')]).toEqual(['%80', '%A2%E3']);
});
