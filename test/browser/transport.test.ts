import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { getHeaderValues, REQUEST_HEADERS } from '../../src/core/http/headers.ts';
import { selfSignedPem, startUntrustedServer } from '../sites/hard/untrusted-server.ts';
import { startTestServer } from '../sites/test-server.ts';
import { firefoxPath } from './firefox-launch.ts';
import { ENCODERS, malformedHeaderHandlers, transportCases } from './transport-cases.ts';
import { createChromiumClient, createFirefoxClient, createNodeClient } from './transport-extension/clients.ts';

for (const [runtimeName, createClient] of Object.entries({
  Node: createNodeClient,
  Chromium: createChromiumClient,
  Firefox: createFirefoxClient,
})) {
  describe.skipIf(runtimeName === 'Firefox' && !firefoxPath)(runtimeName, () => {
    let client;
    beforeAll(async () => void (client = await createClient()));
    afterAll(() => client?.close());
    const sendRequest = async (url, options = {}) => (await client.run([{ url, ...options }]))[0];

    test.for(Object.entries(transportCases))('returns the expected result for %s', async ([, [route, expected]]) => {
      await using site = await startTestServer({ '/': route });
      expect(await sendRequest(`${site.origin}/`)).toMatchObject(expected);
      expect(new Set(site.getPaths())).toEqual(new Set(['/']));
    });

    // Firefox decodes the body itself: it stops after the first gzip member, and accepts an incomplete stream.
    test.skipIf(runtimeName === 'Firefox')('reads every gzip member', async () => {
      const body = Buffer.concat(['hel', 'lo'].map((part) => ENCODERS.gzip(part)));
      await using site = await startTestServer({ '/': { headers: { 'content-encoding': 'gzip' }, body } });
      expect(await sendRequest(`${site.origin}/`)).toMatchObject({ body: 'hello', isTruncated: false });
    });

    test.skipIf(runtimeName === 'Firefox').for(Object.entries(ENCODERS))(
      'reads a long %s stream, and rejects one that ends early in a valid HTTP message',
      async ([contentEncoding, encodeBody]) => {
        const body = Array.from({ length: 40_000 }, (_, index) => `Disallow: /${index ** 2}\n`).join('');
        const encodedBody = encodeBody(body);
        const headers = { 'content-encoding': contentEncoding };
        await using site = await startTestServer({
          '/complete': { headers, body: encodedBody },
          '/incomplete': { headers, body: encodedBody.subarray(0, -100) },
        });
        const origin = `http://a.test:${site.port}`;
        expect((await sendRequest(`${origin}/complete`, { limit: 2e6 })).body === body).toBe(true);
        expect(await sendRequest(`${origin}/incomplete`, { limit: 2e6 })).toEqual({
          failure: { kind: 'encoding', detail: 'the compressed data ends early' },
        });
      },
    );

    test.for(Object.entries(malformedHeaderHandlers))(
      'parses %s in browsers and returns a failure in Node',
      async ([, route]) => {
        await using site = await startTestServer({ '/': route });
        expect(await sendRequest(`${site.origin}/`)).toMatchObject(
          runtimeName === 'Node' ? { failure: { kind: 'broken' } } : { body: 'hello' },
        );
      },
    );

    test.for(['127.0.0.1', 'a.test'])(
      'sends only the fixed request headers to %s and never sends cookies',
      async (host) => {
        await using site = await startTestServer({
          '*': { headers: { 'set-cookie': 'a=1', 'cache-control': 'max-age=600' } },
        });
        const url = `http://${host}:${site.port}/page?`;
        await sendRequest(url);
        await sendRequest(url, { headers: { from: 'me@example.com' } });
        const expectedHeaders = {
          ...REQUEST_HEADERS,
          host: `${host}:${site.port}`,
          connection: 'keep-alive',
          'cache-control': 'no-cache',
          pragma: 'no-cache',
          // Firefox adds the `priority` header after extensions have modified the request.
          ...(runtimeName === 'Firefox' && { priority: 'u=4' }),
          'accept-encoding':
            runtimeName === 'Firefox' ? expect.stringMatching(/^gzip, deflate/) : 'gzip, deflate, br, zstd',
        };
        expect(site.requests.map(({ headers }) => headers)).toEqual([
          expectedHeaders,
          { ...expectedHeaders, from: 'me@example.com' },
        ]);
        expect(site.getPaths()).toEqual(['/page?', '/page?']);
      },
    );

    test('returns repeated headers separately or sets hasJoinedHeaders', async () => {
      const lines = ['otherbot: nofollow', 'noindex'];
      await using site = await startTestServer({ '/': { headers: { 'X-Robots-Tag': lines } } });
      const { headers, hasJoinedHeaders } = await sendRequest(`${site.origin}/`);
      expect(hasJoinedHeaders).toBe(runtimeName === 'Firefox');
      expect(getHeaderValues(headers, 'x-robots-tag')).toEqual(hasJoinedHeaders ? [lines.join(', ')] : lines);
    });

    test('matches each of many concurrent requests for one URL to its own response', async () => {
      let requestCount = 0;
      await using site = await startTestServer({
        '/': () => ({ headers: { 'x-count': `${++requestCount}` }, body: `${requestCount}` }),
      });
      const results = await client.run(Array.from({ length: 30 }, () => ({ url: `${site.origin}/` })));
      expect(results.map(({ headers }) => getHeaderValues(headers, 'x-count')[0])).toEqual(
        results.map(({ body }) => body),
      );
      expect(requestCount).toBe(30);
    });

    test('reads no body with a limit of 0 and closes the connection', async () => {
      const connectionClosed = Promise.withResolvers();
      await using site = await startTestServer({
        '/': (_, response) => void response.on('close', connectionClosed.resolve).write('a'.repeat(5000)),
      });
      expect(await sendRequest(`${site.origin}/`, { limit: 0 })).toMatchObject({
        status: 200,
        body: '',
        isTruncated: true,
      });
      await connectionClosed.promise;
    });

    test('rejects when the caller aborts', async () => {
      await using site = await startTestServer({ '/': () => {} });
      expect(await sendRequest(`${site.origin}/`, { abortAfterMs: 100 })).toEqual({ rejected: 'with the reason' });
    });

    test('returns a refused failure for a closed port', async () => {
      const site = await startTestServer();
      await site.close();
      expect(await sendRequest(`${site.origin}/`)).toMatchObject({ failure: { kind: 'refused' } });
    });

    test.skipIf(!selfSignedPem)('returns a certificate failure for an untrusted certificate', async () => {
      using server = await startUntrustedServer();
      expect(await sendRequest(`https://a.test:${server.port}/`)).toMatchObject({ failure: { kind: 'certificate' } });
    });

    test.for(['127.0.0.1', 'localhost', '[::ffff:7f00:1]'])(
      'sends no request to %s when allowPrivate is false',
      async (host) => {
        await using site = await startTestServer();
        const result = await sendRequest(`http://${host}:${site.port}/`, { allowPrivate: false });
        expect(result).toMatchObject({ failure: { kind: 'private-address' } });
        expect(site.requests).toEqual([]);
      },
    );

    test.for([200, 302])('rejects a hostname that resolves to a private address and returns %i', async (status) => {
      await using site = await startTestServer({ '/': { status, headers: { location: '/next' } } });
      const url = `http://inside-${status}.test:${site.port}/`;
      const expectedFailure = { failure: { kind: 'private-address' } };
      expect(await sendRequest(url, { allowPrivate: false })).toMatchObject(expectedFailure);
      expect(await sendRequest(url, { allowPrivate: false })).toMatchObject(expectedFailure);
      expect(site.requests).toHaveLength(runtimeName === 'Node' ? 0 : 1);
      expect(await sendRequest(url)).toMatchObject({ status, isPrivateAddress: true });
      expect(await sendRequest(url, { allowPrivate: false })).toMatchObject(expectedFailure);
    });

    test.skipIf(runtimeName === 'Node')('rejects a URL that exceeds the browser’s length limit', async () => {
      await using site = await startTestServer();
      expect(await sendRequest(`${site.origin}/${'a'.repeat(3e6)}`)).toEqual({
        failure: { kind: 'browser', detail: '', code: 'browser-url-limit' },
      });
    });

    // The .dev TLD is on the browsers' HSTS preload list. The test browsers resolve no hostname to an external address.
    test.skipIf(runtimeName === 'Node')('does not treat an HSTS upgrade as a response from the site', async () => {
      await using site = await startTestServer();
      expect(await sendRequest(`http://crawlsight.dev:${site.port}/`)).toEqual({
        failure: { kind: 'browser', detail: '', code: 'https-upgrade' },
      });
    });

    test.runIf(runtimeName === 'Chromium')(
      'removes its webRequest listeners when idle and registers them again for the next request',
      async () => {
        await using site = await startTestServer();
        const worker = await client.harness.getWorker();
        const isListening = () => worker.evaluate('chrome.webRequest.onHeadersReceived.hasListeners()');
        await expect.poll(isListening, { interval: 500 }).toBe(false);
        expect(await sendRequest(`${site.origin}/`)).toMatchObject({ status: 404 });
      },
    );

    test.runIf(runtimeName === 'Chromium')('does not modify the requests of a tab or send its cookies', async () => {
      await using site = await startTestServer({ '/': { headers: { 'set-cookie': 'a=1' }, body: 'hello' } });
      await using tab = await client.harness.browser.newPage();
      await tab.goto(site.origin);
      await tab.evaluate(() => fetch('/tab'));
      await sendRequest(`${site.origin}/ours`);
      const getSentHeaders = (expectedPath) => site.requests.find(({ path }) => path === expectedPath).headers;
      expect(getSentHeaders('/tab')).toMatchObject({ cookie: 'a=1', 'user-agent': expect.stringContaining('Chrome') });
      expect(getSentHeaders('/ours')).not.toHaveProperty('cookie');
    });

    test.runIf(runtimeName === 'Chromium')(
      'sends no request while host permission is denied, and works once it is granted',
      async () => {
        await using site = await startTestServer();
        await client.harness.setSiteAccess(false);
        expect(await sendRequest(`${site.origin}/withheld`)).toEqual({
          failure: { kind: 'browser', detail: '', code: 'permission-denied' },
        });
        await client.harness.setSiteAccess(true);
        expect(await sendRequest(`${site.origin}/granted`)).toMatchObject({ status: 404 });
        expect(site.getPaths()).toEqual(['/granted']);
      },
    );
  });
}
