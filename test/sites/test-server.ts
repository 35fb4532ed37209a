import { hash } from 'node:crypto';
import { once } from 'node:events';
import { readFile, stat } from 'node:fs/promises';
import { createServer, type IncomingHttpHeaders, type ServerResponse } from 'node:http';
import type { AddressInfo, Socket } from 'node:net';
import { extname, join, sep } from 'node:path';
import { createPageResponse, createTypedResponse, type ResponseSpec } from './responses.ts';

export * from './responses.ts';

export interface RecordedRequest {
  method: string;
  /** The request target as received, including the query string. */
  path: string;
  /** The origin from the `Host` header, which may be a hostname mapped to loopback. */
  origin: string;
  headers: IncomingHttpHeaders;
  /** The value of `performance.now()` when the request was received. */
  receivedAt: number;
}

/**
 * Returns a `ResponseSpec`, or returns nothing and controls `response` directly, for example to stream, stall or close
 * the connection.
 */
export type RouteHandler = (
  request: RecordedRequest,
  response: ServerResponse,
) => ResponseSpec | void | Promise<ResponseSpec | void>;

/** A route is looked up by path and query, then by path, then by `*`. An unmatched request returns 404. */
export type Routes = Record<string, ResponseSpec | RouteHandler>;

export interface TestServer extends AsyncDisposable {
  origin: string;
  port: number;
  /** The object passed to `startTestServer`. Changes apply to the next request. */
  routes: Routes;
  requests: RecordedRequest[];
  /** Returns the number of bytes sent so far, including headers. */
  getBytesSent: () => number;
  /** Returns the path of each request received so far, in order. */
  getPaths: () => string[];
  close: () => Promise<void>;
}

export interface TestServerOptions {
  port?: number;
  /** The loopback IP address to listen on. */
  host?: string;
}

const notFoundResponse = createPageResponse('<h1>Not found</h1>', { title: 'Not found', status: 404 });
const stripQuery = (path: string) => path.replace(/\?.*/, '');

export async function startTestServer(
  routes: Routes = {},
  { port = 0, host = '127.0.0.1' }: TestServerOptions = {},
): Promise<TestServer> {
  const requests: RecordedRequest[] = [];
  const server = createServer(async ({ method = 'GET', url: path = '/', headers }, response) => {
    const request = { method, path, origin: `http://${headers.host}`, headers, receivedAt: performance.now() };
    requests.push(request);
    const route = routes[path] ?? routes[stripQuery(path)] ?? routes['*'] ?? notFoundResponse;
    const responseSpec = typeof route === 'function' ? await route(request, response) : route;
    if (!responseSpec) return;
    response.statusCode = responseSpec.status ?? 200;
    for (const [name, value] of Object.entries(responseSpec.headers ?? {})) response.setHeader(name, value);
    response.end(responseSpec.body);
  });
  const sockets: Socket[] = [];
  server.on('connection', (socket) => sockets.push(socket));
  await once(server.listen(port, host), 'listening');

  const boundPort = (server.address() as AddressInfo).port;
  const close = () =>
    new Promise<void>((resolve) => {
      server.close(() => resolve());
      server.closeAllConnections();
    });
  return {
    origin: `http://${host.includes(':') ? `[${host}]` : host}:${boundPort}`,
    port: boundPort,
    routes,
    requests,
    getBytesSent: () => sockets.reduce((sum, socket) => sum + socket.bytesWritten, 0),
    getPaths: () => requests.map(({ path }) => path),
    close,
    [Symbol.asyncDispose]: close,
  };
}

const CONTENT_TYPES: Record<string, string> = {
  '.html': 'text/html',
  '.css': 'text/css',
  '.js': 'text/javascript',
  '.txt': 'text/plain',
  '.xml': 'application/xml',
  '.json': 'application/json',
  '.pdf': 'application/pdf',
  '.svg': 'image/svg+xml',
  '.png': 'image/png',
  '.jpg': 'image/jpeg',
  '.gif': 'image/gif',
};

/**
 * Adds `ETag` and `Last-Modified` to `responseSpec`, and returns 206 or 304 like a static file server. Never returns
 * 304 for a request with `Cache-Control: no-cache`.
 */
export function applyValidators(
  { headers }: RecordedRequest,
  responseSpec: ResponseSpec,
  lastModified = new Date(0),
): ResponseSpec {
  const validators = {
    ETag: `"${hash('sha1', responseSpec.body ?? '')}"`,
    'Last-Modified': lastModified.toUTCString(),
  };
  const {
    'if-none-match': etag,
    'if-modified-since': modifiedSince = '',
    'cache-control': cacheControl = '',
  } = headers;
  const isCacheEntryFresh = etag
    ? etag === validators.ETag
    : Date.parse(modifiedSince) >= Date.parse(validators['Last-Modified']);
  if (isCacheEntryFresh && !cacheControl.includes('no-cache')) return { status: 304, headers: validators };
  const fullResponse = { ...responseSpec, headers: { ...responseSpec.headers, ...validators } };
  if (headers.range !== 'bytes=0-0') return fullResponse;
  const body = Buffer.from(responseSpec.body ?? '');
  if (body.length === 0) return { status: 416 };
  const contentRange = { 'Content-Range': `bytes 0-0/${body.length}` };
  return { status: 206, headers: { ...fullResponse.headers, ...contentRange }, body: body.subarray(0, 1) };
}

/** Serves `directory` as a static site. `extraRoutes`, such as a robots.txt, take precedence over the files. */
export function serveDirectory(
  directory: string,
  extraRoutes: Routes = {},
  options?: TestServerOptions,
): Promise<TestServer> {
  const root = join(directory, sep);
  const serveFile: RouteHandler = async (request) => {
    const { path } = request;
    try {
      const file = join(root, decodeURIComponent(stripQuery(path)).replace(/\/$/, '/index.html'));
      if (!file.startsWith(root)) return notFoundResponse;
      const responseSpec = createTypedResponse(
        CONTENT_TYPES[extname(file)] ?? 'application/octet-stream',
        await readFile(file),
      );
      return applyValidators(request, responseSpec, (await stat(file)).mtime);
    } catch {
      return notFoundResponse;
    }
  };
  return startTestServer({ '*': serveFile, ...extraRoutes }, options);
}
