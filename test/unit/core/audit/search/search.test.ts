import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { createSearchablePage, matchSearchTerms } from '../../../../../src/core/audit/search/page-search.ts';
import { buildSnippet, getSnippetCandidates } from '../../../../../src/core/audit/search/snippet.ts';
import { parseSearchTerms } from '../../../../../src/core/audit/search/word-matching.ts';
import { compressTextBlocks, decompressTextBlocks } from '../../../../../src/core/model/stored-text.ts';
import { parseHtmlBytes } from '../../../../../src/core/parsers/html/parse-html.ts';

const getHighlights = (query: string, text: string) =>
  buildSnippet([text], parseSearchTerms(query)).flatMap((part) => (part.isHighlighted ? part.text : []));
const isMatch = (query: string, text: string) =>
  matchSearchTerms(createSearchablePage('', [{ level: 0, text }]), parseSearchTerms(query)) !== null;

test.each([
  ['cafe', 'Un CAFÉ noir', ['CAFÉ']],
  ['café', 'Un cafe\u0301 noir', ['cafe\u0301']],
  ['strasse tee', 'Große Straße, Tee', ['Straße', 'Tee']],
  ['istanbul', 'İstanbul', ['İstanbul']],
  ['οδος', 'Η ΟΔΌΣ', ['ΟΔΌΣ']],
  ['елка', 'Ёлка', ['Ёлка']],
  ['كتب', 'هو كَتَبَ', ['كَتَبَ']],
  ['path', 'os.path.join', ['path']],
  ['緑茶', '東京で緑茶を飲みます', ['緑茶']],
  ['iphone', '新しいｉＰｈｏｎｅを買う', ['ｉＰｈｏｎｅ']],
  ['绿茶', '我喜欢喝绿茶。', ['绿茶']],
  ['서울', '서울은 크다', ['서울']],
  ['น้ำ', 'ฉันดื่มน้ำทุกวัน', ['น้ำ']],
  ['C++', 'C, C# and C++17', ['C++']],
  ['c#', 'C, C# and C++', ['C#']],
  ['C', 'C# and C++', []],
  ['c', 'Vitamin C+zinc', ['C']],
  ['C++', 'Vitamin C', []],
  ['.NET', 'Net income in ASP.NET', ['.NET']],
  ['.NET', 'net income', []],
  ['disney', 'On Disney+ now', ['Disney']],
  ['green+tea', 'Green tea', ['Green', 'tea']],
  ['tea', 'steam and teas', []],
  ['京都', '東京都に住む', []],
  ['かき', 'かぎ', []],
  ['мой', 'мои', []],
])('searches for “%s” in “%s”', (query, text, expectedHighlights) => {
  expect(getHighlights(query, text)).toEqual(expectedHighlights);
  expect(isMatch(query, text)).toBe(expectedHighlights.length > 0);
});

test('a page must contain every query term, and punctuation is not a term', () => {
  expect([isMatch('green tea', 'green leaves'), isMatch('.*', 'green')]).toEqual([false, false]);
});

test('finds and highlights a word in any surrounding text', async () => {
  const contextArbitrary = fc.string({ unit: 'grapheme', maxLength: 150 });
  await fc.assert(
    fc.property(contextArbitrary, contextArbitrary, (before, after) => {
      expect(getHighlights('zurich', `${before} Zürich ${after}`)).toEqual(['Zürich']);
    }),
    { seed: 1, numRuns: 200 },
  );
});

test('a match in a long page includes its byte offset', () => {
  const html = `<p>early</p><!--${'é'.repeat(600_000)}--><p>late</p>`;
  const page = createSearchablePage('', parseHtmlBytes(Buffer.from(html), 'https://a.example/', 'text/html').blocks);
  expect([matchSearchTerms(page, ['early'])?.offset, matchSearchTerms(page, ['early', 'late'])?.offset]).toEqual([
    3, 1_200_022,
  ]);
});

const parseBody = (html: string) => parseHtmlBytes(Buffer.from(html), 'https://a.example/', 'text/html; charset=utf-8');

test.each([
  ['coffee', '<nav><a href=/t>Tea</a><a href=/c>Coffee</a></nav>', 'Coffee'],
  ['price', '<p> Our  <span>Price</span><span>12</span>', 'Price'],
  ['ёлка', '<button>Ёлка</button><button>Шар</button>', 'Ёлка'],
  ['oolong', '<h2>Tea<img src=a.png>Oolong</h2>', 'Oolong'],
  ['once', '<p><span class=drop-cap>O</span>nce upon a time', 'Once'],
])('finds “%s” in the stored text of %s', async (query, html, expectedHighlight) => {
  const blocks = await decompressTextBlocks(await compressTextBlocks(parseBody(html).blocks));
  const terms = parseSearchTerms(query);
  expect(matchSearchTerms(createSearchablePage('', blocks), terms)?.matchCount).toBe(1);
  expect(buildSnippet(getSnippetCandidates(blocks), terms)).toContainEqual({
    text: expectedHighlight,
    isHighlighted: true,
  });
});

test('tag boundaries change neither the text nor its hash', async () => {
  await fc.assert(
    fc.property(fc.array(fc.stringMatching(/^[ab1| .é]{0,4}$/)), (parts) => {
      const [tagged, plain] = ['<span>', ''].map((separator) => parseBody(`<p>x${parts.join(separator)}`));
      expect(tagged.blocks.map(({ text }) => text)).toEqual(plain.blocks.map(({ text }) => text));
      expect(tagged.record.textHash).toBe(plain.record.textHash);
      expect(tagged.record.textHash).toBeTypeOf('number');
    }),
    { seed: 1, numRuns: 200 },
  );
});
