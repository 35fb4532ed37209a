import type { ServerResponse } from 'node:http';
import { constants, gzipSync } from 'node:zlib';
import { createRedirectResponse, createTypedResponse, type ResponseSpec, type RouteHandler } from '../test-server.ts';

/** A file split into two parts. A client that treats `start` as the complete file computes a wrong verdict. */
export interface SplitFile {
  type: string;
  start: string;
  end: string;
}

export type TransferFailure = (file: SplitFile) => ResponseSpec | RouteHandler;

const buildResponseHead = (type: string, ...headerLines: string[]) =>
  ['HTTP/1.1 200 OK', `Content-Type: ${type}`, 'Connection: close', ...headerLines, '', ''].join('\r\n');

const createRawHandler =
  (bytes: string): RouteHandler =>
  (_, { socket }) =>
    void socket.end(bytes);

const createGzipResponse = (type: string, body: string | Uint8Array) =>
  createTypedResponse(type, body, { headers: { 'Content-Encoding': 'gzip' } });

const PADDING = Buffer.alloc(65_536, `${' '.repeat(1023)}\n`);

function writeEndlessPadding(response: ServerResponse): void {
  while (response.write(PADDING));
  response.once('drain', () => writeEndlessPadding(response));
}

const FULL_FLUSH = { finishFlush: constants.Z_FULL_FLUSH };
const GZIP_HEADER_BYTES = 10;
const COMPRESSED_10_MB_BLOCK = gzipSync(Buffer.alloc(1e7, PADDING), FULL_FLUSH).subarray(GZIP_HEADER_BYTES);

/**
 * Returns gzip data that inflates to `start` followed by 2 GB of whitespace. Deflate blocks that end in a full flush
 * can be repeated.
 */
const createGzipBomb = (start: string): Buffer =>
  Buffer.concat([gzipSync(start, FULL_FLUSH), ...Array.from({ length: 200 }, () => COMPRESSED_10_MB_BLOCK)]);

/** Transfer failure modes that apply to any file type. */
export const transferFailures = {
  bomb: ({ type, start }) => createGzipResponse(type, createGzipBomb(start)),
  endless:
    ({ type, start }) =>
    (_, response) => {
      response.setHeader('Content-Type', type).write(start);
      writeEndlessPadding(response);
    },
  dripping:
    ({ type, start }) =>
    (_, response) => {
      const timer = setInterval(() => response.write(' '), 200);
      response.on('close', () => clearInterval(timer));
      response.setHeader('Content-Type', type).write(start);
    },
  reset:
    ({ type, start }) =>
    (_, response) =>
      void response.setHeader('Content-Type', type).write(start, () => response.socket?.resetAndDestroy()),
  'last-chunk-missing': ({ type, start }) =>
    createRawHandler(
      `${buildResponseHead(type, 'Transfer-Encoding: chunked')}${start.length.toString(16)}\r\n${start}\r\n`,
    ),
  'length-too-large': ({ type, start, end }) =>
    createRawHandler(buildResponseHead(type, `Content-Length: ${start.length + end.length}`) + start),
  'length-too-small': ({ type, start, end }) =>
    createRawHandler(buildResponseHead(type, `Content-Length: ${start.length}`) + start + end),
  'not-gzip': ({ type, start, end }) => createGzipResponse(type, start + end),
  'gzip-cut-short': ({ type, start }) => createGzipResponse(type, gzipSync(start, FULL_FLUSH)),
  'gzip-undeclared': ({ type, start, end }) => createTypedResponse(type, gzipSync(start + end)),
  'huge-header': ({ type, start, end }) =>
    createTypedResponse(type, start + end, { headers: { 'X-Padding': 'a'.repeat(1e6) } }),
  'no-location': () => ({ status: 301 }),
  'bad-location': () => createRedirectResponse('http://[bad'),
  'long-location': () => createRedirectResponse(`/${'long-'.repeat(20_000)}`),
} satisfies Record<string, TransferFailure>;
