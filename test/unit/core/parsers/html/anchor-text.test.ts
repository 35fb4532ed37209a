import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { splitAnchorTexts } from '../../../../../src/core/parsers/html/anchor-text.ts';
import { parseHtmlText } from '../../../../../src/core/parsers/html/parse-html.ts';
import { malformedMarkupArbitrary } from './malformed-markup.ts';

const parseAnchorTexts = (html: string): string[][] =>
  parseHtmlText(html, 'https://site.test/', 'utf-8').links.map(({ anchorTexts }) => splitAnchorTexts(anchorTexts!));

test.each([
  ['<a href=/a>\n Green\t<b>te</b>a &amp; cake </a> after', [['Green tea & cake']]],
  ['<a href=/a><h2>Tea</h2><p>From Japan<br>New</p></a>', [['Tea From Japan New']]],
  ['<a href=/a><img alt=""><img alt=" Logo "></a>', [['Logo']]],
  ['<a href=/a><img alt=Photo>Tea</a>', [['Tea']]],
  ['<a href=/a></a><img alt=Photo>Tea', [[]]],
  ['<map><area href=/a alt=North></map>', [['North']]],
  ['<a href=/a><img alt=Photo></a><a href=/a#top>Tea</a><a href=a>Tea</a>', [['Photo', 'Tea']]],
  ['<a href=/a>One<a href=/b>Two<a name=c>Three', [['One'], ['Two']]],
  ['<a href=/a><div>One</a>Two</div>', [['One']]],
  ['<a href=/a><style>p{}</style><svg><title>Icon</title></svg><template>No</template>Tea</a>', [['Tea']]],
  ['<svg><a href=/a><text>Tea</text></a><text>No</text></svg>', [['Tea']]],
  ['<p><noscript><a href=/a>Tea</noscript>No', [['Tea']]],
])('extracts the anchor texts of %j', (html, expected) => {
  expect(parseAnchorTexts(html)).toEqual(expected);
});

test('limits the length and the number of anchor texts', () => {
  expect(parseAnchorTexts(`<a href=/a>${'😀'.repeat(500)}`)).toEqual([[`${'😀'.repeat(99)}…`]]);
  const repeatedLinks = Array.from({ length: 20 }, (_, index) => `<a href=/a#${index}>${index}</a>`).join('');
  expect(parseAnchorTexts(repeatedLinks)[0]).toHaveLength(8);
});

test('an anchor text of malformed markup is trimmed and has no separator character', async () => {
  await fc.assert(
    fc.asyncProperty(malformedMarkupArbitrary, async (html) => {
      for (const text of parseAnchorTexts(`<a href=/a>${html}`).flat()) expect(text).toMatch(/^\S+(?: \S+)*$/);
    }),
    { seed: 14, numRuns: 200 },
  );
});
