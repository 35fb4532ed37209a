import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { removeUserInfo } from '../../../../src/core/url/user-info.ts';

test.for([
  ['https://ann:secret@a.test/@ann', 'https://a.test/@ann'],
  ['https://token@a.test/', 'https://a.test/'],
  ['https://ann:p@ss@a.test/', 'https://a.test/'],
  ['https://ann:se#c/ret@a.test/', 'https://a.test/'],
  ['https://ann:secr', 'https://'],
  ['/a\nann:secret@a.test/b', '/a\na.test/b'],
  ['http://a.test/,http://ann:secret@a.test/b', 'http://a.test/,http://a.test/b'],
])('rewrites %j to %j', ([text, expected]) => expect(removeUserInfo(text)).toBe(expected));

test.for([
  'http://a.test:8080',
  'http://[::1]:80/@ann',
  'http://a.test,http://b.test:81',
  'http://a.test,me@a.test',
  '/a:b@c',
  'title: a@b',
])('returns %j unchanged', (text) => expect(removeUserInfo(text)).toBe(text));

test('removes any user name and password, and nothing else', () =>
  fc.assert(
    fc.property(
      fc.webUrl({ withQueryParameters: true }),
      fc.string({ minLength: 1 }),
      fc.string(),
      (text, username, password) => {
        const url = Object.assign(new URL(text), { search: '' });
        const expected = url.href;
        Object.assign(url, { username: encodeURIComponent(username), password: encodeURIComponent(password) });
        expect(removeUserInfo(url.href)).toBe(expected);
      },
    ),
    { seed: 1, numRuns: 300 },
  ));
