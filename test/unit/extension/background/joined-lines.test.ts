import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { splitJoinedHeaders } from '../../../../src/extension/background/joined-headers.ts';

const dateArbitrary = fc
  .date({ min: new Date(0), max: new Date(4e12), noInvalidDate: true })
  .map((timestamp) => timestamp.toUTCString());
const secondsArbitrary = fc.nat(999).map(String);
const refreshArbitrary = fc
  .tuple(secondsArbitrary, fc.constantFrom('', ';url=/a', '; URL=/b?c=1,2', ', url=/d'))
  .map((parts) => parts.join(''));

test.each([
  ['retry-after', ', ', fc.oneof(dateArbitrary, secondsArbitrary, fc.constant('Wednesday, 06-Nov-30 08:49:37 GMT'))],
  ['last-modified', ', ', dateArbitrary],
  ['refresh', ', ', refreshArbitrary],
  ['www-authenticate', '\n', fc.constantFrom('Bearer', 'Basic realm="a, b", charset="UTF-8"')],
])('splits joined %s headers into the original lines', async (name, separator, lineArbitrary) => {
  const property = fc.property(fc.array(lineArbitrary, { minLength: 1, maxLength: 4 }), (lines) => {
    expect(splitJoinedHeaders([[name, lines.join(separator)]])).toEqual(lines.map((value) => [name, value]));
  });
  await fc.assert(property, { seed: 1 });
});

test.each([
  ['location', '/tea, 5'],
  ['x-robots-tag', 'bingbot: nofollow, noindex'],
  ['link', '</a>; rel=canonical, </b>; rel=alternate'],
])('does not split a %s header', (name, value) => {
  expect(splitJoinedHeaders([[name, value]])).toEqual([[name, value]]);
});
