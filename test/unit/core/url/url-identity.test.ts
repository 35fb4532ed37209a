import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { isSameUrl, normalizeUrlEscapes, UrlMap, UrlSet } from '../../../../src/core/url/url-identity.ts';

const ORIGIN = 'https://a.test';

test.each([
  ['/caf%c3%a9', '/caf%C3%A9', true],
  ['/%7eann/%41%2d1?%71=%5f', '/~ann/A-1?q=_', true],
  ['/a%2fb', '/a%2Fb', true],
  ['/a%2Fb', '/a/b', false],
  ['/a', '/A', false],
  ['/a', '/a/', false],
  ['/?q=a%26b', '/?q=a&b', false],
  ['/%2541', '/%41', false],
  ['/%%32%46', '/%2F', false],
])('isSameUrl(%s, %s) is %s', (firstPath, secondPath, expected) => {
  expect(isSameUrl(ORIGIN + firstPath, ORIGIN + secondPath)).toBe(expected);
});

test('normalization is idempotent and preserves the decoded bytes', async () => {
  const decodeBytes = (text) => text.replace(/%([\da-f]{2})/gi, (_, hex) => String.fromCharCode(Number(`0x${hex}`)));
  const fragmentArbitrary = fc.constantFrom('%', '4', '1', 'f', '/', '%41', '%34', '%2f', '%c3', '%7E', '%25');
  await fc.assert(
    fc.property(fc.array(fragmentArbitrary, { maxLength: 8 }), (fragments) => {
      const normalized = normalizeUrlEscapes(fragments.join(''));
      expect(normalizeUrlEscapes(normalized)).toBe(normalized);
      expect(decodeBytes(normalized)).toBe(decodeBytes(fragments.join('')));
    }),
    { seed: 1, numRuns: 3000 },
  );
});

test.each([
  ['/%c3%a9', '/%C3%A9'],
  ['/%C3%A9', '/%c3%a9'],
  ['/%c3%A9', '/%C3%a9'],
])('UrlMap and UrlSet store the key %s and find it by %s', (firstPath, secondPath) => {
  const map = new UrlMap([[firstPath, 1]]);
  expect(map.getOrInsert(secondPath, 3)).toBe(1);
  expect([...map.set(secondPath, 2)]).toEqual([[firstPath, 2]]);
  expect(map.delete(secondPath)).toBe(true);
  expect([...map.set(secondPath, 4).keys()]).toEqual([secondPath]);
  expect([...new UrlSet([firstPath, secondPath])]).toEqual([firstPath]);
});
