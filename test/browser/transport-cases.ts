import { brotliCompressSync, deflateRawSync, deflateSync, gzipSync, zstdCompressSync } from 'node:zlib';
import { expect } from 'vitest';
import type { ResponseSpec, RouteHandler } from '../sites/test-server.ts';

/**
 * Creates a handler that writes `bytes` to the socket as Latin-1 (one byte per character) and closes the connection.
 */
const createRawHandler =
  (bytes: string): RouteHandler =>
  (_, { socket }) =>
    void socket.end(bytes, 'latin1');
const buildResponseHead = (status: number, ...headerLines: string[]) =>
  [`HTTP/1.1 ${status} X`, 'Connection: close', ...headerLines, '', ''].join('\r\n');
const toUtf8ByteString = (text: string) => Buffer.from(text).toString('latin1');
const createEncodedResponse = (contentEncoding: string, body: Uint8Array | string) => ({
  headers: { 'content-encoding': contentEncoding },
  body,
});
const createStreamingHandler =
  (chunk: string, intervalMs: number): RouteHandler =>
  (_, response) => {
    const timer = setInterval(() => response.write(chunk), intervalMs);
    response.setHeader('content-type', 'text/html').on('close', () => clearInterval(timer));
  };

const createExpectedFailure = (kind: string) => ({ failure: { kind } });
const createHeaderMatcher = (status: number, ...headerEntry: string[]) => ({
  status,
  headers: expect.arrayContaining([headerEntry]),
});
const helloResult = { status: 200, body: 'hello', isTruncated: false };
const truncatedResult = { status: 200, body: 'a'.repeat(1000), isTruncated: true };
const gzipBomb = gzipSync(gzipSync(Buffer.alloc(200e6, 'a'), { level: 1 }));
const gzipWithFileName = Buffer.concat([
  Buffer.from('\x1f\x8b\x08\x08\0\0\0\0\0\x03a.html\0', 'latin1'),
  gzipSync('hello').subarray(10),
]);
const gzipByteString = gzipSync('hello '.repeat(50)).toString('latin1');

/**
 * Pairs of a server response and the result that every transport must return for it with a body limit of 1,000 bytes.
 */
export const transportCases: Record<string, [ResponseSpec | RouteHandler, object]> = {
  'a page': [{ body: 'hello' }, { ...helloResult, isPrivateAddress: true }],
  'a body just at the limit': [{ body: 'a'.repeat(1000) }, { ...truncatedResult, isTruncated: false }],
  'a body past the limit': [{ body: 'a'.repeat(1001) }, truncatedResult],
  'no content': [{ status: 204 }, { status: 204, body: '', isTruncated: false }],
  'not modified': [{ status: 304 }, { status: 304, body: '', isTruncated: false }],
  'a server error': [
    { status: 503, body: 'later' },
    { status: 503, body: 'later' },
  ],
  'a password challenge': [{ status: 401, headers: { 'www-authenticate': 'Basic realm="x"' } }, { status: 401 }],
  'early hints': [
    createRawHandler(`HTTP/1.1 103 Early Hints\r\nLink: </a>\r\n\r\n${buildResponseHead(200)}hello`),
    helloResult,
  ],
  'a redirect': [
    createRawHandler(`${buildResponseHead(301, 'Location: /next')}moved`),
    { ...createHeaderMatcher(301, 'location', '/next'), body: '' },
  ],
  'a redirect without Location': [createRawHandler(buildResponseHead(302)), { status: 302 }],
  'a malformed Location': [
    createRawHandler(buildResponseHead(302, 'Location: http://[bad')),
    createHeaderMatcher(302, 'location', 'http://[bad'),
  ],
  'a Location of another scheme': [
    createRawHandler(buildResponseHead(302, 'Location: data:,x')),
    createHeaderMatcher(302, 'location', 'data:,x'),
  ],
  'a Location in UTF-8': [
    createRawHandler(buildResponseHead(301, toUtf8ByteString('Location: /café/страх'))),
    createHeaderMatcher(301, 'location', '/café/страх'),
  ],
  'a Location in Latin-1': [
    createRawHandler(buildResponseHead(301, 'Location: /café')),
    createHeaderMatcher(301, 'location', '/caf%E9'),
  ],
  'a Link in UTF-8': [
    createRawHandler(buildResponseHead(200, toUtf8ByteString('Link: </là>; title=à'))),
    createHeaderMatcher(200, 'link', '</là>; title=à'),
  ],
  'a header in Latin-1': [
    createRawHandler(buildResponseHead(200, 'X-Note: café')),
    createHeaderMatcher(200, 'x-note', 'café'),
  ],
  'bare line feeds': [
    createRawHandler('HTTP/1.1 200 OK\nX-Robots-Tag: none\n\nhello'),
    createHeaderMatcher(200, 'x-robots-tag', 'none'),
  ],
  'a folded line': [
    createRawHandler(buildResponseHead(200, 'X-Robots-Tag: a,', ' b')),
    createHeaderMatcher(200, 'x-robots-tag', 'a, b'),
  ],
  'a 100 kB header': [createRawHandler(`${buildResponseHead(200, `X-Big: ${'a'.repeat(1e5)}`)}hello`), helloResult],
  'a megabyte header': [
    createRawHandler(buildResponseHead(200, `X-Big: ${'a'.repeat(1e6)}`)),
    createExpectedFailure('limit'),
  ],
  gzip: [createEncodedResponse('gzip', gzipSync('hello')), helloResult],
  deflate: [createEncodedResponse('deflate', deflateSync('hello')), helloResult],
  'bare deflate': [createEncodedResponse('deflate', deflateRawSync('hello')), helloResult],
  brotli: [createEncodedResponse('br', brotliCompressSync('hello')), helloResult],
  zstd: [createEncodedResponse('zstd', zstdCompressSync('hello')), helloResult],
  'two codings': [createEncodedResponse('deflate, GZIP', gzipSync(deflateSync('hello'))), helloResult],
  'an unknown coding': [createEncodedResponse('none', 'hello'), helloResult],
  'an empty gzip body': [createEncodedResponse('gzip', ''), { status: 200, body: '' }],
  'gzip without its trailer': [createEncodedResponse('gzip', gzipSync('hello').subarray(0, -8)), helloResult],
  'gzip followed by stray bytes': [
    createEncodedResponse('gzip', Buffer.concat([gzipSync('hello'), Buffer.from('\n<!-- x -->')])),
    helloResult,
  ],
  'two zstd frames': [
    createEncodedResponse('zstd', Buffer.concat([zstdCompressSync('hel'), zstdCompressSync('lo')])),
    helloResult,
  ],
  'an empty brotli body': [createEncodedResponse('br', ''), { status: 200, body: '' }],
  'a brotli body past the limit': [createEncodedResponse('br', brotliCompressSync('a'.repeat(1e6))), truncatedResult],
  'a zstd body past the limit': [createEncodedResponse('zstd', zstdCompressSync('a'.repeat(1e6))), truncatedResult],
  'gzip with a file name': [createEncodedResponse('gzip', gzipWithFileName), helloResult],
  'a gzip bomb': [createEncodedResponse('gzip, gzip', gzipBomb), truncatedResult],
  'plain text called gzip': [createEncodedResponse('gzip', 'hello, this is plain'), createExpectedFailure('encoding')],
  'a Content-Length too small': [
    createRawHandler(`${buildResponseHead(200, 'Content-Length: 5')}hello world`),
    helloResult,
  ],
  'a Content-Length too large': [
    createRawHandler(`${buildResponseHead(200, 'Content-Length: 50')}hello`),
    createExpectedFailure('broken'),
  ],
  'a gzip body cut off': [
    createRawHandler(
      buildResponseHead(200, 'Content-Encoding: gzip', 'Transfer-Encoding: chunked') +
        `ff\r\n${gzipByteString.slice(0, 16)}`,
    ),
    createExpectedFailure('broken'),
  ],
  'a reset in the body': [
    (_, response) => void response.write('hello', () => setTimeout(() => response.socket.resetAndDestroy(), 50)),
    createExpectedFailure('broken'),
  ],
  'a hang-up': [createRawHandler(''), createExpectedFailure('broken')],
  'an endless body': [createStreamingHandler('a'.repeat(65_536), 1), truncatedResult],
  'a dripping body': [createStreamingHandler('a', 100), createExpectedFailure('timeout')],
};

/** Responses with malformed headers that browsers accept but Node's HTTP parser rejects even in lenient mode. */
export const malformedHeaderHandlers: Record<string, RouteHandler> = {
  'a space in a header name': createRawHandler(`${buildResponseHead(200, 'Bad Name: x')}hello`),
  'a header line without a colon': createRawHandler(`${buildResponseHead(200, 'stray')}hello`),
  'a repeated Content-Length': createRawHandler(
    `${buildResponseHead(200, 'Content-Length: 5', 'Content-Length: 5')}hello`,
  ),
};

export const ENCODERS = { gzip: gzipSync, deflate: deflateSync, br: brotliCompressSync, zstd: zstdCompressSync };
