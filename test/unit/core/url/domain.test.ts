import { expect, test } from 'vitest';
import { getRegistrableDomain } from '../../../../src/core/url/domain.ts';
import { formatDomain, formatOrigin } from '../../../../src/core/url/domain-format.ts';

test.each([
  ['https://www.example.co.uk:8443/a', 'example.co.uk'],
  ['https://one.github.io/', 'one.github.io'],
  ['https://www.example.com./', 'example.com'],
  ['http://127.0.0.1:8080/', '127.0.0.1'],
])('the registrable domain of %s is %s', (url, domain) => expect(getRegistrableDomain(url)).toBe(domain));

test.each([
  ['xn--e1afmkfd.xn--p1ai', 'пример.рф (xn--e1afmkfd.xn--p1ai)'],
  ['example.com', 'example.com'],
  ['xn--ls8h.example', 'xn--ls8h.example'],
  ['xn--9.example', 'xn--9.example'],
])('formats %s as %s', (domain, expected) => expect(formatDomain(domain)).toBe(expected));

test('a formatted origin includes its scheme and port', () => {
  expect(formatOrigin('http://xn--bcher-kva.test:81')).toBe('bücher.test (http://xn--bcher-kva.test:81)');
  expect(formatOrigin('https://site.test')).toBe('https://site.test');
});
