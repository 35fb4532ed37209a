import { expect, test } from 'vitest';
import { getCharsetLabel, getMediaType, isHtmlContent } from '../../../../src/core/http/content-type.ts';

test.each([
  ['Text/HTML; charset="a,b"', 'text/html'],
  ['text/plain, text/html, */*', 'text/html'],
  ['html', null],
  [null, null],
])('parses the media type of %j', (header, expected) => expect(getMediaType(header)).toBe(expected));

test('a repeated media type retains the earlier charset', () =>
  expect(getCharsetLabel('text/html;charset=gbk, text/html')).toBe('gbk'));

test.each([
  ['text/html', '%PDF-', true],
  ['application/xhtml+xml', '', true],
  ['text/plain', '<html>', false],
  ['application/octet-stream', '<html>', false],
  [null, '\n<!DOCTYPE html>', true],
  ['unknown/unknown', '<p>', true],
  [null, '%PDF-', false],
  [null, '', false],
])('%j with body %j is HTML: %s', (header, body, expected) =>
  expect(isHtmlContent(header, Buffer.from(body))).toBe(expected),
);
