import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseHtmlText } from '../../../../../src/core/parsers/html/parse-html.ts';
import { computeProseSketch, SKETCH_SIZE } from '../../../../../src/core/parsers/html/prose-sketch.ts';

test('a sketch is sorted, has at most SKETCH_SIZE unique values and does not depend on whitespace', async () => {
  await fc.assert(
    fc.property(fc.array(fc.string({ maxLength: 60 }), { maxLength: 30 }), (fragments) => {
      const { proseSketch } = computeProseSketch(fragments.join(''));
      expect(proseSketch).toEqual(computeProseSketch(fragments.join('\n ')).proseSketch);
      expect(proseSketch).toEqual([...new Set(proseSketch)].sort((a, b) => a - b).slice(0, SKETCH_SIZE));
    }),
    { seed: 1 },
  );
});

test('prose excludes links and navigation but includes a named anchor', () => {
  const html = '<nav><a href=/>Home</a> Menu</nav><a name=top>Green</a> <a href=/b>more</a> tea<footer>Terms</footer>';
  expect(parseHtmlText(html, 'https://site.test/', 'UTF-8').record).toMatchObject(computeProseSketch('Green tea'));
});

test('repetitive text produces a full sketch that does not depend on the repeat count', () => {
  const repeatedText = Array.from({ length: 40 }, (_, index) => `word${index}`).join(' ');
  const { proseSketch } = computeProseSketch(repeatedText.repeat(1000));
  expect(proseSketch).toHaveLength(SKETCH_SIZE);
  expect(proseSketch).toEqual(computeProseSketch(repeatedText.repeat(2)).proseSketch);
});
