import * as fc from 'fast-check';
import { expect, onTestFinished, test } from 'vitest';
import { createNodeTransport } from '../../../src/node/node-transport.ts';
import { getProxyUrl, ProxyError } from '../../../src/node/proxy-settings.ts';
import { selfSignedPem, startUntrustedServer } from '../../sites/hard/untrusted-server.ts';
import { serveProxy } from '../../sites/proxy.ts';
import { createPageResponse, startTestServer } from '../../sites/test-server.ts';
import { runCli } from './run-cli.ts';

const PROXY_URL = 'http://proxy.test:3128/';
const NO_PROXY_VARIABLES = {
  http_proxy: '',
  https_proxy: '',
  no_proxy: '',
  HTTP_PROXY: '',
  HTTPS_PROXY: '',
  NO_PROXY: '',
};
const IP_ADDRESSES_BY_HOST = {
  'public.test': ['203.0.113.1'],
  'inside.test': ['127.0.0.1'],
  'mixed.test': ['203.0.113.1', '127.0.0.1'],
};

function lookupHostname(hostname, options, callback) {
  // Only a socket connection passes `hints`. Resolve those lookups to loopback, so that no connection leaves the
  // machine.
  const addresses = 'hints' in options ? ['127.0.0.1'] : IP_ADDRESSES_BY_HOST[hostname];
  const error = addresses ? null : Object.assign(new Error(hostname), { code: 'ENOTFOUND', syscall: 'getaddrinfo' });
  process.nextTick(
    callback,
    error,
    addresses?.map((address) => ({ address, family: 4 })),
  );
}

function createClient(env) {
  const transport = createNodeTransport({ env, lookup: lookupHostname });
  onTestFinished(() => transport.close());
  const { signal } = new AbortController();
  return (url, allowPrivate = true) => transport.get({ url, allowPrivate, signal, getMaxBodyBytes: () => 1000 });
}

test.for([
  ['http://a.test', { HTTP_PROXY: PROXY_URL }, PROXY_URL],
  ['https://a.test', { HTTP_PROXY: PROXY_URL }, null],
  ['https://a.test', { https_proxy: 'proxy.test:3128', HTTPS_PROXY: 'http://other.test' }, PROXY_URL],
  ['http://localhost:3000', { HTTP_PROXY: PROXY_URL }, null],
  ['http://127.0.0.2', { HTTP_PROXY: 'socks5://proxy.test' }, null],
  ['http://[::1]', { HTTP_PROXY: PROXY_URL }, null],
])('the proxy for %s with %j is %s', ([origin, env, expected]) => expect(getProxyUrl(origin, env)).toBe(expected));

test.for([
  ['*', 'a.test', true],
  ['b.test, A.test', 'www.a.test', true],
  ['.a.test', 'a.test', true],
  ['*.a.test', 'www.a.test.', true],
  ['a.test', 'beta.test', false],
  ['a.test:80', 'a.test', true],
  ['a.test:8080', 'a.test', false],
  ['fd00::/8,10.0.0.0/8', '10.1.2.3', true],
  ['10.0.0.0/8', 'a.test', false],
  ['fd00::1', '[fd00::1]:81', true],
  ['[fd00::1]:81', '[fd00::1]:81', true],
  [',.', 'a.test.', false],
])('NO_PROXY=%s bypasses the proxy for %s: %s', ([NO_PROXY, host, isBypassed]) =>
  expect(getProxyUrl(`http://${host}`, { HTTP_PROXY: PROXY_URL, NO_PROXY })).toBe(isBypassed ? null : PROXY_URL),
);

test('arbitrary variable values produce a proxy URL, null or a ProxyError', () =>
  fc.assert(
    fc.property(fc.string(), fc.string(), (HTTP_PROXY, NO_PROXY) => {
      try {
        expect(getProxyUrl('http://10.0.0.1', { HTTP_PROXY, NO_PROXY }) ?? PROXY_URL).toMatch(/^https?:\/\//);
      } catch (error) {
        expect(error).toBeInstanceOf(ProxyError);
      }
    }),
    { seed: 1, numRuns: 500 },
  ));

test('a site behind a loopback proxy is treated as public, and private hosts stay blocked', async () => {
  await using site = await startTestServer({ '*': createPageResponse() });
  using proxy = await serveProxy([site.port]);
  const sendRequest = createClient({ HTTP_PROXY: proxy.url });
  const publicUrl = `http://public.test:${site.port}//inside.test/`;
  expect(await sendRequest(publicUrl, false)).toMatchObject({ status: 200, isPrivateAddress: false });
  for (const host of ['127.0.0.1', 'localhost', 'inside.test', 'mixed.test', 'intranet', 'wiki.internal']) {
    expect(await sendRequest(`http://${host}:${site.port}/`, false), host).toMatchObject({
      failure: { kind: 'private-address' },
    });
  }
  expect(await sendRequest(`http://unresolved.test:${site.port}/`, false)).toHaveProperty('failure');
  expect(proxy.targets).toEqual([publicUrl]);
  expect(site.requests).toHaveLength(1);
  expect(await sendRequest(`http://inside.test:${site.port}/`)).toMatchObject({ status: 200, isPrivateAddress: true });
  expect(await sendRequest(`http://mixed.test:${site.port}/`)).toMatchObject({ status: 200, isPrivateAddress: false });
});

test('without local DNS, the proxy resolves hostnames', async () => {
  await using site = await startTestServer({ '*': createPageResponse() });
  using proxy = await serveProxy([site.port]);
  const result = await createClient({ HTTP_PROXY: proxy.url })(`http://unresolved.test:${site.port}/`, false);
  expect(result).toMatchObject({ status: 200, isPrivateAddress: false });
});

test('a host in NO_PROXY is requested directly, with the private address guard applied', async () => {
  await using site = await startTestServer({ '*': createPageResponse() });
  using proxy = await serveProxy([site.port]);
  const sendRequest = createClient({ HTTP_PROXY: proxy.url, NO_PROXY: 'inside.test' });
  expect(await sendRequest(`http://inside.test:${site.port}/`)).toMatchObject({ status: 200, isPrivateAddress: true });
  expect(await sendRequest(`http://inside.test:${site.port}/`, false)).toMatchObject({
    failure: { kind: 'private-address' },
  });
  expect(proxy.targets).toEqual([]);
});

test('the retry after a stale connection uses the proxy too', async () => {
  await using site = await startTestServer({
    '/': createPageResponse(),
    '/drop': (_, { socket }) => void socket.destroy(),
  });
  using proxy = await serveProxy([site.port]);
  const sendRequest = createClient({ HTTP_PROXY: proxy.url });
  for (const path of ['/', '/drop']) await sendRequest(`http://inside.test:${site.port}${path}`);
  expect(proxy.targets.map((url) => new URL(url).pathname)).toEqual(['/', '/drop', '/drop']);
  expect(site.requests).toHaveLength(3);
});

test.skipIf(!selfSignedPem)('https is tunnelled, and its certificate is verified', async () => {
  using site = await startUntrustedServer();
  using proxy = await serveProxy([site.port]);
  const sendRequest = createClient({ HTTPS_PROXY: proxy.url });
  expect(await sendRequest(`https://inside.test:${site.port}/`)).toMatchObject({ failure: { kind: 'certificate' } });
  expect(proxy.targets).toEqual([`inside.test:${site.port}`]);
});

test.for(['http', 'https'])('a failure of the %s proxy is not attributed to the site', async (scheme) => {
  await using site = await startTestServer();
  using proxy = await serveProxy([site.port], { credentials: 'ann:secret' });
  const getFailure = async (proxyUrl) =>
    (await createClient({ HTTP_PROXY: proxyUrl, HTTPS_PROXY: proxyUrl })(`${scheme}://inside.test:${site.port}/`))
      .failure;
  expect(await getFailure(proxy.url)).toEqual({ kind: 'proxy', detail: 'status 407' });
  expect(await getFailure(`socks5://ann:secret@${proxy.host}`)).toEqual({
    kind: 'proxy',
    detail: `${scheme.toUpperCase()}_PROXY is not an http or https URL`,
  });
  proxy.close();
  expect(await getFailure(proxy.url)).toEqual({ kind: 'proxy', detail: 'ECONNREFUSED' });
  expect(site.requests).toEqual([]);
});

test('the CLI reads the proxy variables, and exits 2 when the proxy refuses a tunnel', async () => {
  await using site = await startTestServer({ '/': createPageResponse('<h1>Wiki</h1>') });
  using proxy = await serveProxy([site.port], { credentials: 'ann:secret' });
  const env = {
    ...NO_PROXY_VARIABLES,
    HTTP_PROXY: `http://ann:secret@${proxy.host}`,
    HTTPS_PROXY: `http://ann:wrong@${proxy.host}`,
  };
  // A hostname under `.internal` requires no DNS lookup.
  expect(await runCli(['check', `http://wiki.internal:${site.port}/`], '', env)).toMatchObject({ status: 0 });
  expect(proxy.targets).toContain(`http://wiki.internal:${site.port}/`);
  const { status, stderr } = await runCli(['check', `https://wiki.internal:${site.port}/`], '', env);
  expect(status).toBe(2);
  expect(stderr).toMatch(/proxy.*status 407.*HTTPS_PROXY/s);
  expect(stderr).not.toContain('wrong');
});
