import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseLinkHeaders } from '../../../../../src/core/parsers/html/link-header.ts';

const parseHeaderValues = (...values) => parseLinkHeaders(values, 'https://site.test/page');

test('parses canonicals and alternates', () => {
  expect(
    parseHeaderValues('</a,b>; rel="Canonical", <https://site.test/de>; title="x, y"; rel=alternate; hreflang=de'),
  ).toEqual({
    canonicals: [
      {
        url: 'https://site.test/a,b',
        isQualified: false,
        offset: 0,
        inHead: true,
        source: 'Link: </a,b>; rel="Canonical"',
      },
    ],
    alternates: [{ url: 'https://site.test/de', hreflang: 'de', isAbsolute: true, offset: 0, inHead: true }],
  });
});

test('a malformed link does not affect the links after it', () => {
  expect(
    parseHeaderValues('junk, </f>; rel=preload; crossorigin, </a>; rel=canonical; type=text/html').canonicals,
  ).toMatchObject([{ isQualified: true }]);
});

test('parses the parameter after one that has no value', () => {
  expect(parseHeaderValues('</a>; crossorigin; rel=canonical').canonicals).toHaveLength(1);
});

test.each(['a=', 'title*=x', "title*=UTF-8''%", String.raw`a="\""; b`, 'uri=x'])(
  'parses the parameter after %s',
  (parameter) =>
    expect(parseHeaderValues(`</c>; ${parameter}; rel=canonical`).canonicals).toMatchObject([
      { url: 'https://site.test/c' },
    ]),
);

test('deduplicates a repeated relation type', () =>
  expect(parseHeaderValues('</de>; rel="alternate alternate"; hreflang=de').alternates).toHaveLength(1));

test('ignores a link whose anchor is another resource', () =>
  expect(parseHeaderValues('</a>; rel=canonical; anchor="/b"').canonicals).toEqual([]));

test('a malformed header line does not affect the next line', async () => {
  const headerArbitrary = fc.array(
    fc.constantFrom(
      '<',
      '>',
      '</a>',
      ';',
      ',',
      '"',
      '\\',
      '=',
      '*',
      ' ',
      'rel',
      'uri',
      'anchor',
      'hreflang',
      'canonical',
      ';rel=alternate',
    ),
    { maxLength: 20, size: 'max' },
  );
  await fc.assert(
    fc.property(headerArbitrary, (parts) => {
      expect(parseHeaderValues(parts.join(''), '</z>; rel=canonical').canonicals.at(-1).url).toBe(
        'https://site.test/z',
      );
    }),
    { seed: 1, numRuns: 2000 },
  );
});
