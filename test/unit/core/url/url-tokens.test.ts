import { expect, test } from 'vitest';
import { hasToken, replaceTokens } from '../../../../src/core/url/url-tokens.ts';

const ORIGIN = 'https://a.test';
const HEX_TOKEN = '3fa94c07be215d68a0c1e7f4b29d8536';

test.each([
  [`/user/reset/1/1700000000/${HEX_TOKEN}/login`, '/user/reset/1/1700000000/X/login'],
  [`/unsubscribe?u=${HEX_TOKEN}&list=news&utm_id=${HEX_TOKEN}`, `/unsubscribe?u=X&list=news&utm_id=${HEX_TOKEN}`],
  ['/unsubscribe/aB3dE5fG', '/unsubscribe/X'],
  ['/unsubscribe?to=ann%40b.test', '/unsubscribe?to=X'],
  ['/logout?_wpnonce=abcdefabcd', '/logout?_wpnonce=X'],
  ['/x?password=hunter2', '/x?password=X'],
  ['/f?sv=2024&sig=Zk3%2Bq9XbT0aLw8RmC1vHs7Yd%3D', '/f?sv=2024&sig=X'],
  [`/shop;jsessionid=${HEX_TOKEN}?c=2`, '/shop;jsessionid=X?c=2'],
])('the tokens of %s are replaced', (path, expected) => {
  expect(replaceTokens(ORIGIN + path, () => 'X')).toBe(ORIGIN + expected);
  expect(hasToken(ORIGIN + path)).toBe(true);
});

test.each(['/unsubscribe/', '/kfz/abmelden', '/posts/12/delete', '/shop?add-to-cart=3'])('%s has no token', (path) => {
  expect(hasToken(ORIGIN + path)).toBe(false);
});
