import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { normalizeUrl } from '../../../../src/core/url/http-url.ts';
import { removeSessionId } from '../../../../src/core/url/session-id.ts';

const ORIGIN = 'https://a.test';
const HEX_TOKEN = '3fa94c07be215d68a0c1e7f4b29d8536';

test.each([
  [`/f?t=1&sid=${HEX_TOKEN}`, '/f?t=1'],
  [`/f?sid=${HEX_TOKEN}&t=a%2fb+c&u`, '/f?t=a%2fb+c&u'],
  ['/f?PHPSESSID=abc', '/f'],
  [`/f?PHPSESSID=${HEX_TOKEN}&`, '/f'],
  [`/index.php?PHPSESSID=${HEX_TOKEN};topic=4.0`, '/index.php?topic=4.0'],
  [`/index.php?topic=4.0;PHPSESSID=${HEX_TOKEN}`, '/index.php?topic=4.0'],
  ['/shop;jsessionid=1A2B.node1?c=2', '/shop?c=2'],
  ['/shop;color=red;JSESSIONID=1A2B/item', '/shop;color=red/item'],
  ['/p.cfm?CFID=12&CFTOKEN=34&id=5', '/p.cfm?id=5'],
  [`/showthread.php?s=${HEX_TOKEN}&t=9`, '/showthread.php?t=9'],
  [`/p?session_id=${HEX_TOKEN}&osCsid=x`, '/p'],
  ['/a/b/..;jsessionid=1', '/a/'],
])('rewrites %s to %s', (path, expected) => {
  expect(removeSessionId(ORIGIN + path)).toBe(ORIGIN + expected);
});

test.each([
  '/story?sid=1234',
  '/talk?session_id=opening-keynote-2024',
  '/?s=green+tea',
  `/p?id=${HEX_TOKEN}`,
  `/p?sesskey=${HEX_TOKEN}`,
  '/p;v=2?',
  '/p?a=1&&b=2;c=3&',
])('%s is unchanged', (path) => {
  expect(removeSessionId(ORIGIN + path)).toBe(ORIGIN + path);
});

test('the result is a serialized URL without a session id', async () => {
  const fragmentArbitrary = fc.constantFrom(
    '/',
    '..',
    ';',
    '?',
    '&',
    '=',
    'a',
    'jsessionid=1',
    `sid=${HEX_TOKEN}`,
    '%2e',
  );
  await fc.assert(
    fc.property(fc.array(fragmentArbitrary, { maxLength: 12 }), (fragments) => {
      const url = removeSessionId(normalizeUrl(`${ORIGIN}/${fragments.join('')}`));
      expect(normalizeUrl(url)).toBe(url);
      expect(removeSessionId(url)).toBe(url);
    }),
    { seed: 1, numRuns: 2000 },
  );
});
