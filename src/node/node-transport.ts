import dns from 'node:dns';
import type { IncomingMessage, RequestOptions } from 'node:http';
import type { LookupFunction, Socket } from 'node:net';
import { setImmediate } from 'node:timers/promises';
import { ACCEPT_ENCODING, decodeContent } from '../core/http/content-decoding.ts';
import { type HeaderLines, REQUEST_HEADERS } from '../core/http/headers.ts';
import { getHostname, getOrigin, getPathAndQuery } from '../core/url/http-url.ts';
import { isLoopbackHost, isPrivateHost, isPrivateIp } from '../core/url/private-address.ts';
import { createUnreadBody, getBodyLimit, readCappedBody, type ResponseBody } from '../crawler/fetch/capped-body.ts';
import { type OnCancel, runWithDeadline } from '../crawler/fetch/deadline.ts';
import { decodeHeaderLine } from '../crawler/fetch/header-line.ts';
import { type HttpRequest, type HttpResult, RESPONSE_TIMEOUT_MS, type Transport } from '../crawler/ports.ts';
import { decodeBrotliWithZlib } from './brotli-decoder.ts';
import { type ConnectionRoute, createConnectionPool, sendHttpRequest } from './connection-pool.ts';
import { createGuardedLookup } from './guarded-lookup.ts';
import { classifyNodeError, getProxyFailure } from './node-failure.ts';
import { createProxyGuard } from './proxy-guard.ts';
import type { Environment } from './proxy-settings.ts';

/** The same header size limit as Chromium's. */
const MAX_HEADER_BYTES = 256 * 1024;

/**
 * A browser that bypasses its cache always sends `cache-control` and `pragma`. They are added so that both transports
 * send the same request.
 */
const DEFAULT_REQUEST_HEADERS = {
  ...REQUEST_HEADERS,
  'accept-encoding': ACCEPT_ENCODING,
  'cache-control': 'no-cache',
  pragma: 'no-cache',
};

/**
 * Resolves `hostname`, mapping `*.localhost` to loopback as browsers do (RFC 6761, section 6.3). Some system resolvers
 * do not.
 */
const resolveHostname: LookupFunction = (hostname, options, callback) =>
  dns.lookup(isLoopbackHost(hostname) ? 'localhost' : hostname, options, callback);

function getResponseHeaderLines({ rawHeaders }: IncomingMessage): HeaderLines {
  const lines: HeaderLines = [];
  for (let i = 0; i < rawHeaders.length; i += 2)
    lines.push(decodeHeaderLine(rawHeaders[i] ?? '', rawHeaders[i + 1] ?? ''));
  return lines;
}

async function readBody(
  response: IncomingMessage,
  status: number,
  headers: HeaderLines,
  maxBytes: number,
): Promise<ResponseBody> {
  if (maxBytes > 0) return readCappedBody(decodeContent(response, headers, decodeBrotliWithZlib), maxBytes);
  // Drain a short body that arrived with the headers, so that the connection can be reused.
  response.resume();
  await setImmediate();
  return createUnreadBody(status, headers);
}

/** Creates the Node HTTP transport. `env` contains the proxy variables. Without it, every connection is direct. */
export function createNodeTransport({
  env = {},
  lookup = resolveHostname,
  timeoutMs = RESPONSE_TIMEOUT_MS,
}: { env?: Environment; lookup?: LookupFunction; timeoutMs?: number } = {}): Transport & { close(): void } {
  // The pools are separate, so that a public-only request never reuses a socket connected to a private address.
  const unrestrictedPool = createConnectionPool(lookup, env);
  const publicOnlyPool = createConnectionPool(createGuardedLookup(lookup), env);
  const checkProxiedHost = createProxyGuard(lookup);
  const respondedHostnames = new Set<string>();
  const isPrivateBySocket = new WeakMap<Socket, boolean>();

  async function performRequest(request: HttpRequest, onCancel: OnCancel): Promise<HttpResult> {
    const hostname = getHostname(request.url);
    const pool = request.allowPrivate ? unrestrictedPool : publicOnlyPool;
    const toFailureResult = (error: Error) => ({ failure: classifyNodeError(error, respondedHostnames.has(hostname)) });
    let isCancelled = false;
    onCancel(() => (isCancelled = true));
    let route: ConnectionRoute;
    let isProxiedHostPrivate: boolean | undefined;
    try {
      route = pool.getRoute(getOrigin(request.url));
      if (route.proxyUrl) isProxiedHostPrivate = await checkProxiedHost(hostname, request.allowPrivate);
    } catch (error) {
      return toFailureResult(error as Error);
    }
    // The timeout or the abort signal settled the result during the DNS lookup.
    if (isCancelled) return { failure: { kind: 'timeout', detail: '' } };
    const { proxyUrl } = route;
    const options: RequestOptions = {
      ...route.options,
      // Destroying a request does not close the socket of a pending CONNECT.
      ...(proxyUrl && { timeout: timeoutMs }),
      method: request.postBody ? 'POST' : 'GET',
      path: getPathAndQuery(request.url),
      headers: { ...DEFAULT_REQUEST_HEADERS, ...request.headers },
      maxHeaderSize: MAX_HEADER_BYTES,
      // Browsers and crawlers accept bare line feeds and folded header lines.
      httpValidation: 'insecure',
    };
    const startedAt = performance.now();
    const response = await sendHttpRequest({ options, proxyUrl }, onCancel, request.postBody).catch((error: Error) => {
      const failure = proxyUrl && getProxyFailure(error);
      return failure ? { failure } : toFailureResult(error);
    });
    if ('failure' in response) return response;
    if (proxyUrl && response.statusCode === 407) {
      response.destroy();
      return { failure: { kind: 'proxy', detail: 'status 407' } };
    }

    const firstByteMs = performance.now() - startedAt;
    respondedHostnames.add(hostname);
    const isPrivateAddress =
      isProxiedHostPrivate ??
      isPrivateBySocket.getOrInsertComputed(response.socket, ({ remoteAddress }) => isPrivateIp(remoteAddress ?? ''));
    const status = response.statusCode ?? 0;
    const headers = getResponseHeaderLines(response);
    const body = await readBody(response, status, headers, getBodyLimit(request, status, headers)).catch(
      toFailureResult,
    );
    if (!response.readableEnded) response.destroy();
    if ('failure' in body) return body;
    const lastByteMs = performance.now() - startedAt;
    return { status, headers, hasJoinedHeaders: false, ...body, isPrivateAddress, firstByteMs, lastByteMs };
  }

  return {
    get: (request) =>
      runWithDeadline(request.signal, timeoutMs, async (onCancel) => {
        const hostname = getHostname(request.url);
        if (request.allowPrivate || !isPrivateHost(hostname)) return performRequest(request, onCancel);
        return { failure: { kind: 'private-address', detail: hostname } };
      }),
    close() {
      unrestrictedPool.close();
      publicOnlyPool.close();
    },
  };
}
