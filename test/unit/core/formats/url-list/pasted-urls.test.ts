import { expect, test } from 'vitest';
import { parsePastedUrls } from '../../../../../src/core/formats/url-list/pasted-urls.ts';

const ORIGIN = 'https://shop.test';

test.each([
  ['/a?b=1#c', '/a?b=1'],
  ['//twice', '//twice'],
  ['\uFEFF  /café \r\n\r\n/café', '/caf%C3%A9'],
  ['HTTPS://user:secret@SHOP.test:443/a', '/a'],
  ['shop.test/a', '/a'],
  ['"https://shop.test/a"\t200\tOK', '/a'],
])('parses %j as %s', (pastedText, path) => {
  expect(parsePastedUrls(pastedText, ORIGIN)).toEqual({ urls: [ORIGIN + path], rejectedLines: [] });
});

test('reports each rejected line with its line number and cause', () => {
  const lines = ['To do', '', 'http://shop.test/', 'other.test/a', 'page.html', 'ftp://shop.test/', '/kept'];
  const { urls, rejectedLines } = parsePastedUrls(lines.join('\n'), ORIGIN);
  expect(urls).toEqual([`${ORIGIN}/kept`]);
  expect(rejectedLines.map(({ line, cause }) => `${line} ${cause}`)).toEqual([
    '1 not-a-url',
    '3 other-origin',
    '4 other-origin',
    '5 not-a-url',
    '6 not-a-url',
  ]);
});

test.each([
  ['Address,Status\nhttps://shop.test/a,200\n"/b,c",404\n', ['/a', '/b,c']],
  ['Address;Size, kB\r\n/a;1,5\r\n/b,c;2,5', ['/a', '/b,c']],
  ['"https://shop.test/a","200"', ['/a']],
  ['/a,b\n/c,d', ['/a,b', '/c,d']],
  ['Old pages, to check\n/a,b\n/c', ['/a,b', '/c']],
])('a comma or semicolon is a delimiter only in a table: %j', (pastedText, paths) => {
  expect(parsePastedUrls(pastedText, ORIGIN).urls).toEqual(paths.map((path) => ORIGIN + path));
});

test.each(['https://shop.test/a https://shop.test/b', '/a,https://shop.test/b', '/a, /b'])(
  'parses %j as two URLs',
  (text) => {
    expect(parsePastedUrls(text, ORIGIN)).toEqual({ urls: [`${ORIGIN}/a`, `${ORIGIN}/b`], rejectedLines: [] });
  },
);
