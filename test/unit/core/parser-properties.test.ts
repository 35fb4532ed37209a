import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { readBaseline } from '../../../src/core/formats/gate/baseline.ts';
import { parsePastedUrls } from '../../../src/core/formats/url-list/pasted-urls.ts';
import { getCharsetLabel, getMediaType } from '../../../src/core/http/content-type.ts';
import { parseRefresh } from '../../../src/core/parsers/html/refresh.ts';
import { parseFeedDate, parseW3cDate } from '../../../src/core/parsers/sitemap/lastmod.ts';
import { parseExpiry } from '../../../src/core/verdict/directive-syntax.ts';
import { parseRetryAfterMs } from '../../../src/crawler/throttle/polite-transport.ts';

const PROPERTY_OPTIONS = { seed: 8, numRuns: 300 };
const PAGE_URL = 'https://a.test/folder/page';
const dateArbitrary = fc.integer({ min: 1e9, max: 2e9 }).map((delaySeconds) => new Date(1000 * delaySeconds));
const whitespaceArbitrary = fc.constantFrom('', ' ', '\t ');
const wordArbitrary = fc.stringMatching(/^[a-z]{1,8}$/);
const createStringArbitrary = (...fragments: string[]) =>
  fc.string({ unit: fc.constantFrom(...fragments), maxLength: 30 });

test('a formatted date parses to its original timestamp', async () => {
  const property = fc.property(dateArbitrary, (date) => {
    const [isoDate, httpDate] = [date.toISOString(), date.toUTCString()];
    const timestamps = [
      parseW3cDate(isoDate),
      parseFeedDate(isoDate),
      parseFeedDate(httpDate),
      parseExpiry(isoDate),
      parseExpiry(httpDate),
    ];
    expect(new Set(timestamps)).toEqual(new Set([date.getTime()]));
  });
  await fc.assert(property, PROPERTY_OPTIONS);
});

test('a word followed by a number does not parse as a date', async () => {
  const property = fc.property(wordArbitrary, fc.nat(3000), (name, number) => {
    const text = `${name} ${number}`;
    expect([parseW3cDate(text), parseFeedDate(text), parseExpiry(text)]).toEqual([NaN, NaN, null]);
  });
  await fc.assert(property, PROPERTY_OPTIONS);
});

test('Retry-After gives the same delay in seconds and as a date, regardless of the local clock', async () => {
  const property = fc.property(dateArbitrary, dateArbitrary, fc.nat(1e5), (responseDate, now, delaySeconds) => {
    for (const value of [String(delaySeconds), new Date(+responseDate + 1000 * delaySeconds).toUTCString()]) {
      const headers = Object.entries({ date: responseDate.toUTCString(), 'retry-after': value });
      expect(parseRetryAfterMs(headers, +now)).toBe(1000 * delaySeconds);
    }
  });
  await fc.assert(property, PROPERTY_OPTIONS);
});

test('parses a refresh value with any whitespace and quoting', async () => {
  const syntaxArbitrary = fc.tuple(
    whitespaceArbitrary,
    fc.constantFrom(';', ',', ' '),
    fc.constantFrom('url', 'URL'),
    fc.constantFrom('', '"', "'"),
  );
  const property = fc.property(
    fc.nat(),
    wordArbitrary,
    syntaxArbitrary,
    (delaySeconds, path, [whitespace, separator, key, quote]) => {
      const content = ['', delaySeconds, separator, key, '=', quote + path + quote].join(whitespace);
      expect(parseRefresh(content, PAGE_URL, PAGE_URL)).toEqual({
        delaySeconds,
        url: `https://a.test/folder/${path}`,
      });
    },
  );
  await fc.assert(property, PROPERTY_OPTIONS);
});

test('parses Content-Type in the same way as fetch', async () => {
  const headerArbitrary = createStringArbitrary(
    'text/html',
    'Text/Plain',
    '*/*',
    'x',
    ',',
    ';',
    ' ',
    ';charset=',
    'gbk',
    ';a="b,c"',
  );
  const property = fc.asyncProperty(headerArbitrary, async (value) => {
    const { type } = await new Response('', { headers: { 'content-type': value } }).blob();
    expect([getMediaType(value), getCharsetLabel(value) !== undefined]).toEqual([
      type.split(';')[0] || null,
      /;charset=/.test(type),
    ]);
  });
  await fc.assert(property, PROPERTY_OPTIONS);
});

test('parses all pasted paths with any line endings and whitespace', async () => {
  const property = fc.property(
    fc.uniqueArray(wordArbitrary),
    whitespaceArbitrary,
    fc.constantFrom('\n', '\r\n', '\n\n'),
    (names, whitespace, lineEnding) => {
      const { urls, rejectedLines } = parsePastedUrls(
        names.map((name) => `${whitespace}/${name}${whitespace}${lineEnding}`).join(''),
        'https://a.test',
      );
      expect([urls, rejectedLines]).toEqual([names.map((name) => `https://a.test/${name}`), []]);
    },
  );
  await fc.assert(property, PROPERTY_OPTIONS);
});

test('rejects a baseline that is truncated at any offset', async () => {
  const property = fc.property(fc.uniqueArray(wordArbitrary, { minLength: 1 }), fc.nat(), (names, truncationOffset) => {
    const pages = names.map((name) => ({ url: `https://a.test/${name}`, index: 'yes' }));
    const bytes = Buffer.from(JSON.stringify({ formatVersion: 1, bot: 'googlebot', complete: true, pages }));
    expect(readBaseline(bytes)).toMatchObject({ pages });
    expect(readBaseline(bytes.subarray(0, truncationOffset % bytes.length))).toHaveProperty('problem');
  });
  await fc.assert(property, PROPERTY_OPTIONS);
});
