import { randomBytes } from 'node:crypto';
import os from 'node:os';
import { gzipSync } from 'node:zlib';
import { afterEach, expect, onTestFinished, test, vi } from 'vitest';
import { createGuardedLookup } from '../../../src/node/guarded-lookup.ts';
import { classifyNodeError } from '../../../src/node/node-failure.ts';
import { createNodeTransport } from '../../../src/node/node-transport.ts';
import { lookupLoopback } from '../../sites/loopback-lookup.ts';
import { startTestServer } from '../../sites/test-server.ts';

// Behaviour shared by both transports is tested in test/browser/transport.test.ts.

function createClient(lookup = lookupLoopback) {
  const transport = createNodeTransport({ lookup });
  onTestFinished(() => transport.close());
  const signal = new AbortController().signal;
  return (url, limit = 1e6) => transport.get({ url, signal, allowPrivate: true, getMaxBodyBytes: () => limit });
}
const mockNetworkInterface = (address, internal) =>
  vi.spyOn(os, 'networkInterfaces').mockReturnValue({ a: [{ address, internal }] });
const createCodedError = (code) => Object.assign(new Error(), { code });
afterEach(() => vi.restoreAllMocks());

test('reuses one connection across plain, compressed, unread and redirect responses', async () => {
  const sockets = new Set();
  const createSocketRecorder =
    (response) =>
    (_, { socket }) => (sockets.add(socket), response);
  await using site = await startTestServer({
    '/plain': createSocketRecorder({ body: 'hello' }),
    '/gzip': createSocketRecorder({ headers: { 'content-encoding': 'gzip' }, body: gzipSync(randomBytes(200_000)) }),
    '/moved': createSocketRecorder({ status: 301, headers: { location: '/' }, body: 'moved' }),
  });
  const sendRequest = createClient();
  for (const [path, limit] of [['/plain'], ['/gzip'], ['/plain', 0], ['/moved'], ['/plain']]) {
    expect(await sendRequest(site.origin + path, limit)).toHaveProperty('status');
  }
  expect(sockets.size).toBe(1);
});

test('retries once when the server closes a reused connection', async () => {
  const usedSockets = new Set();
  await using site = await startTestServer({
    '/': (_, { socket }) =>
      usedSockets.has(socket) ? void socket.destroy() : (usedSockets.add(socket), { body: 'hello' }),
    '/drop': (_, { socket }) => void socket.destroy(),
  });
  const sendRequest = createClient();
  for (let i = 0; i < 3; i++) expect(await sendRequest(`${site.origin}/`)).toMatchObject({ status: 200 });
  expect(await sendRequest(`${site.origin}/drop`)).toMatchObject({ failure: { kind: 'broken' } });
  expect(site.getPaths().filter((path) => path === '/drop')).toHaveLength(2);
});

test('resolves any subdomain of localhost', async () => {
  await using site = await startTestServer({ '/': { body: 'hello' } });
  const transport = createNodeTransport();
  onTestFinished(() => transport.close());
  const url = `http://app.localhost:${site.port}/`;
  const result = await transport.get({
    url,
    signal: new AbortController().signal,
    allowPrivate: true,
    getMaxBodyBytes: () => 9,
  });
  expect(result).toMatchObject({ status: 200, isPrivateAddress: true });
});

test('classifies a failed lookup as a DNS failure only if the machine has a network interface', async () => {
  const sendRequest = createClient();
  mockNetworkInterface('192.0.2.1', false);
  expect(await sendRequest('http://missing.invalid/')).toEqual({ failure: { kind: 'dns', detail: 'ENOTFOUND' } });
  mockNetworkInterface('127.0.0.1', true);
  expect(await sendRequest('http://missing.invalid/')).toEqual({ failure: { kind: 'offline', detail: 'ENOTFOUND' } });
});

test('classifies a hostname that stops resolving as offline, and recovers when it resolves again', async () => {
  await using site = await startTestServer({ '/': { headers: { connection: 'close' } } });
  mockNetworkInterface('192.0.2.1', false);
  let isOnline = true;
  const sendRequest = createClient((name, ...rest) => lookupLoopback(isOnline ? name : 'missing.invalid', ...rest));
  const results = [];
  for (isOnline of [true, false, true]) results.push(await sendRequest(`http://a.test:${site.port}/`));
  expect(results).toMatchObject([{ status: 200 }, { failure: { kind: 'offline' } }, { status: 200 }]);
});

test('classifies ENETUNREACH as offline only if it occurs for every IP address', () => {
  const getFailureKind = (...codes) => classifyNodeError(new AggregateError(codes.map(createCodedError)), false).kind;
  expect(getFailureKind('ENETUNREACH', 'ECONNREFUSED')).toBe('refused');
  expect(getFailureKind('ENETUNREACH', 'ENETUNREACH')).toBe('offline');
});

test('the guarded lookup returns only the public IP addresses of a hostname', () => {
  const resolvedAddresses = ['127.0.0.1', '203.0.113.1'].map((address) => ({ address, family: 4 }));
  const callback = vi.fn();
  createGuardedLookup((_name, _options, onResolved) => onResolved(null, resolvedAddresses))(
    'a.test',
    { all: true },
    callback,
  );
  expect(callback).toHaveBeenCalledExactlyOnceWith(null, [resolvedAddresses[1]]);
});
