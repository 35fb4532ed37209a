import os from 'node:os';
import { EncodingError } from '../core/http/decoder.ts';
import {
  HEADERS_TOO_LARGE_FAILURE,
  type RequestFailure,
  type RequestFailureKind,
} from '../core/http/request-failure.ts';
import { PrivateAddressError } from './guarded-lookup.ts';
import { ProxyError } from './proxy-settings.ts';

const FAILURE_KIND_PATTERNS: [RegExp, RequestFailureKind][] = [
  [/^(?:ENETDOWN|ENETUNREACH)$/, 'offline'],
  [/^(?:ENOTFOUND|ENODATA|EAI_)/, 'dns'],
  [/^(?:ECONNREFUSED|EHOSTUNREACH|EHOSTDOWN|EADDRNOTAVAIL)$/, 'refused'],
  [/^ETIMEDOUT$/, 'timeout'],
  [/CERT|SSL|TLS|^EPROTO$|^UNABLE_TO_|^INVALID_(?:CA|PURPOSE)$|^PATH_LENGTH_EXCEEDED$/, 'certificate'],
];

const hasNetwork = (): boolean =>
  Object.values(os.networkInterfaces()).some((addresses) =>
    addresses?.some(({ internal, address }) => !internal && !address.startsWith('fe80:')),
  );

/**
 * Converts a Node request `error` to a `Failure`. `hasHostResponded` is true if the same hostname responded earlier.
 */
export function classifyNodeError(error: NodeJS.ErrnoException, hasHostResponded: boolean): RequestFailure {
  if (error instanceof PrivateAddressError) return { kind: 'private-address', detail: error.message };
  if (error instanceof ProxyError) return { kind: 'proxy', detail: error.message };
  if (error instanceof EncodingError) return { kind: 'encoding', detail: error.message };
  if (error.code === 'HPE_HEADER_OVERFLOW') return HEADERS_TOO_LARGE_FAILURE;
  const detail = error.code ?? '';
  if (error instanceof AggregateError) {
    // There is one error per IP address tried. Ignore an unroutable address family if the other family was reachable.
    const failures = error.errors.map((attemptError) => classifyNodeError(attemptError, hasHostResponded));
    return failures.find(({ kind }) => kind !== 'offline') ?? { kind: 'offline', detail };
  }
  const kind = FAILURE_KIND_PATTERNS.find(([pattern]) => pattern.test(detail))?.[1] ?? 'broken';
  // A loss of connectivity first appears as a DNS lookup failure.
  return { kind: kind === 'dns' && (hasHostResponded || !hasNetwork()) ? 'offline' : kind, detail };
}

/** Returns a proxy failure if `error` shows that the proxy was unreachable or refused the tunnel, otherwise null. */
export function getProxyFailure(error: NodeJS.ErrnoException & { statusCode?: number }): RequestFailure | null {
  const { code = '', statusCode, syscall } = error;
  const isUnreachable = error instanceof AggregateError || syscall === 'connect' || syscall === 'getaddrinfo';
  if (!isUnreachable && code !== 'ERR_PROXY_TUNNEL') return null;
  return { kind: 'proxy', detail: statusCode ? `status ${statusCode}` : code };
}
