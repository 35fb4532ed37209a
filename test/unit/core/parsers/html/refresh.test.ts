import { expect, test } from 'vitest';
import { parseRefresh } from '../../../../../src/core/parsers/html/refresh.ts';

const parseRefreshContent = (content) => parseRefresh(content, 'https://site.test/base/', 'https://site.test/page');

test.each([
  ['5', 5, '/page'],
  [' 0 ; ', 0, '/page'],
  ['0;URL = next', 0, '/base/next'],
  ["1.9, url='/a'b", 1, '/a'],
  ['.5 "/a', 0, '/a'],
  ['0; urlish', 0, '/base/urlish'],
])('parses %j', (content, delaySeconds, path) =>
  expect(parseRefreshContent(content)).toEqual({ delaySeconds, url: `https://site.test${path}` }),
);

test.each(['', '-1', 'url=/a', '0url=/a', '0: /a', '0;url=http://['])('ignores %j', (content) =>
  expect(parseRefreshContent(content)).toBeNull(),
);

test('returns a null url for a non-HTTP target', () =>
  expect(parseRefreshContent('0;url=mailto:a@site.test')).toEqual({ delaySeconds: 0, url: null }));
