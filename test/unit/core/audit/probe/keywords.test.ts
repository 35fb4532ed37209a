import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { KeywordSelector } from '../../../../../src/core/audit/probe/keyword-selector.ts';
import { extractKeywords } from '../../../../../src/core/audit/probe/word-segmentation.ts';

test('extracts keywords in any writing system, excluding numbers and short English words', () => {
  expect(extractKeywords('An Oak, 1984, ёж, 東京の料理')).toEqual(['oak', 'ёж', '東京', '料理']);
});

test('ranks result words before seed words, and prefers rarer words after full result pages', () => {
  const keywords = new KeywordSelector(['seed']);
  keywords.collectKeywords(['oak elm fir ash', 'oak elm fir']);
  expect(keywords.rankKeywords().toArray().slice(-2)).toEqual(['ash', 'seed']);
  keywords.markKeywordAttempted('oak', true);
  keywords.markKeywordAttempted('elm', true);
  expect(keywords.rankKeywords().toArray()).toEqual(['ash', 'fir', 'seed']);
});

test('the ranking contains exactly the unused words', async () => {
  const wordsArbitrary = fc.array(fc.constantFrom('oak', 'elm', 'fir', 'ash', 'yew'));
  await fc.assert(
    fc.asyncProperty(wordsArbitrary, wordsArbitrary, wordsArbitrary, async (seedWords, usedWords, resultWords) => {
      const keywords = new KeywordSelector(seedWords);
      for (const word of usedWords) keywords.markKeywordAttempted(word, false);
      keywords.collectKeywords(resultWords);
      expect(new Set(keywords.rankKeywords())).toEqual(
        new Set([...seedWords, ...resultWords]).difference(new Set(usedWords)),
      );
    }),
    { seed: 5 },
  );
});
