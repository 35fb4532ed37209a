import { expect, test } from 'vitest';
import { traceRedirects } from '../../../../src/core/http/trace-redirects.ts';

const ORIGIN = 'https://example.com';

test.each<[string, Record<string, string>, number | undefined, string[]]>([
  ['returns only the first URL if it has no target', {}, undefined, ['/a']],
  ['follows a chain to its end', { '/a': '/b', '/b': '/c' }, undefined, ['/a', '/b', '/c']],
  ['stops at maxRedirects', { '/a': '/b', '/b': '/c' }, 1, ['/a', '/b']],
  ['stops before a repeated URL', { '/a': '/b', '/b': '/a' }, undefined, ['/a', '/b']],
  ['detects a loop through an equivalent percent-encoding', { '/a': '/b', '/b': '/%61' }, undefined, ['/a', '/b']],
])('traceRedirects %s', (_name, targetsByPath, maxRedirects, expectedPaths) => {
  const targetsByUrl = new Map(Object.entries(targetsByPath).map(([path, target]) => [ORIGIN + path, ORIGIN + target]));
  const urls = traceRedirects(`${ORIGIN}/a`, (url) => targetsByUrl.get(url), maxRedirects);
  expect(urls).toEqual(expectedPaths.map((path) => ORIGIN + path));
});
