import { brotliCompressSync, deflateSync, gzipSync, zstdCompressSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { createTypedResponse } from '../../../sites/responses.ts';
import { crawlFakeWeb, createFakeWeb } from '../fake-web.ts';

const bodyText = Array.from({ length: 300 }, (_, index) => (index * 7919).toString(36)).join(' ');
const HTML = `<title>Tea</title><meta name=robots content=noindex><p>${bodyText}`;
const getPageReason = async (body, contentType = 'text/html') =>
  (await crawlFakeWeb(createFakeWeb({ '/': createTypedResponse(contentType, body) }))).findPage('/').reason;

test.for(
  Object.entries({
    gzip: gzipSync(HTML, { level: 0 }),
    deflate: deflateSync(HTML),
    Brotli: brotliCompressSync(HTML),
    zstd: zstdCompressSync(HTML),
    'UTF-16': Buffer.from(HTML, 'utf16le'),
  }),
)('an undeclared %s body is not treated as a page without directives', async ([, body]) => {
  expect(await getPageReason(body)).toBe('no-response');
});

test('parses declared UTF-16 and a body with stray control characters', async () => {
  expect(await getPageReason(Buffer.from(`\uFEFF${HTML}`, 'utf16le'))).toBe('noindex');
  expect(await getPageReason(Buffer.from(HTML, 'utf16le'), 'text/html; charset=utf-16le')).toBe('noindex');
  expect(await getPageReason(`\0\x01\x0B\x1A${HTML}`)).toBe('noindex');
});
