import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { createEmptyBatch } from '../../src/core/model/site.ts';
import {
  createPageResponse,
  createRedirectResponse,
  createSitemapIndexResponse,
  createTextResponse,
  createUrlsetResponse,
  renderLinks,
  startTestServer,
} from '../sites/test-server.ts';
import { checkFakeWebPage, crawlFakeWeb, createFakeWeb, createMemoryStore } from '../unit/crawler/fake-web.ts';
import { firefoxPath } from './firefox-launch.ts';
import { createChromiumClient, createFirefoxClient, createNodeClient } from './transport-extension/clients.ts';

// Every server that a test can start has a private address, so the public site is mocked. Requests to URLs that it
// references use a real transport, which can reach only this test's loopback server.

const PUBLIC_ORIGIN = 'http://www.site.test';
const LOOPBACK_HOSTNAME = 'inside.site.test';
const createHomeRoute = (...pageArgs: Parameters<typeof createPageResponse>) => ({
  [`${PUBLIC_ORIGIN}/`]: createPageResponse(...pageArgs),
});

/** One route factory for each mechanism by which a site can reference `targetUrl`. */
const ROUTE_FACTORIES = {
  redirect: (targetUrl) => ({ [`${PUBLIC_ORIGIN}/`]: createRedirectResponse(targetUrl) }),
  'redirect from a linked page': (targetUrl) => ({
    ...createHomeRoute(renderLinks('/a')),
    [`${PUBLIC_ORIGIN}/a`]: createRedirectResponse(targetUrl),
  }),
  refresh: (targetUrl) => createHomeRoute('', { head: `<meta http-equiv=refresh content="0; url=${targetUrl}">` }),
  'robots.txt redirect': (targetUrl) => ({
    ...createHomeRoute(),
    [`${PUBLIC_ORIGIN}/robots.txt`]: createRedirectResponse(targetUrl),
  }),
  'Sitemap line': (targetUrl) => ({
    ...createHomeRoute(),
    [`${PUBLIC_ORIGIN}/robots.txt`]: createTextResponse(`Sitemap: ${targetUrl}`),
  }),
  'sitemap redirect': (targetUrl) => ({
    ...createHomeRoute(),
    [`${PUBLIC_ORIGIN}/sitemap.xml`]: createRedirectResponse(targetUrl),
  }),
  'sitemap index': (targetUrl) => ({
    ...createHomeRoute(),
    [`${PUBLIC_ORIGIN}/sitemap.xml`]: createSitemapIndexResponse([targetUrl]),
  }),
  'sitemap entry': (targetUrl) => ({
    ...createHomeRoute(),
    [`${PUBLIC_ORIGIN}/sitemap.xml`]: createUrlsetResponse([targetUrl]),
  }),
  canonical: (targetUrl) => createHomeRoute('', { head: `<link rel=canonical href="${targetUrl}">` }),
  'canonical header': (targetUrl) => createHomeRoute('', { headers: { Link: `<${targetUrl}>; rel=canonical` } }),
  hreflang: (targetUrl) => createHomeRoute('', { head: `<link rel=alternate hreflang=de href="${targetUrl}">` }),
  link: (targetUrl) => createHomeRoute(renderLinks(targetUrl)),
  form: (targetUrl) =>
    createHomeRoute(`<form action="${targetUrl}"><select name=kind><option>a<option>b</select></form>`),
  'redirect from a form': (targetUrl) => ({
    ...createHomeRoute('<form action=/find><select name=kind><option>a<option>b</select></form>'),
    [`${PUBLIC_ORIGIN}/find`]: createRedirectResponse(targetUrl),
  }),
};

const startUrl = `${PUBLIC_ORIGIN}/`;
const MODE_RUNNERS = {
  check: (web) => checkFakeWebPage(web, startUrl),
  crawl: (web) => crawlFakeWeb(web, { startUrl, scope: 'domain', probe: { maxSubmissions: 5, formKey: null } }),
  list(web) {
    const store = createMemoryStore();
    store.batches.push({
      ...createEmptyBatch(),
      list: [startUrl, `${PUBLIC_ORIGIN}/a`].map((url) => ({ url, expectedUrl: null })),
    });
    return crawlFakeWeb(web, { mode: 'list', startUrl }, { store });
  },
};

for (const [runtimeName, createClient] of Object.entries({
  Node: createNodeClient,
  Chromium: createChromiumClient,
  Firefox: createFirefoxClient,
})) {
  describe.skipIf(runtimeName === 'Firefox' && !firefoxPath)(runtimeName, () => {
    let client;
    beforeAll(async () => void (client = await createClient()));
    afterAll(() => client?.close());

    /**
     * Serves `routes` from the mock site and sends all other requests through the real transport. `outcomes` records
     * the result of each real request.
     */
    function createHybridWeb(routes, { isLocal = false } = {}) {
      const web = createFakeWeb(routes);
      const outcomes: string[] = [];
      let previousRequest = Promise.resolve();
      async function sendRequest(request) {
        const { url, allowPrivate } = request;
        if (url.startsWith(startUrl)) return { ...(await web.transport.get(request)), isPrivateAddress: isLocal };
        const pendingResults = previousRequest.then(() => client.run([{ url, allowPrivate }]));
        previousRequest = pendingResults;
        const [result] = await pendingResults;
        outcomes.push(result.failure?.kind ?? 'answered');
        return result.failure ? result : { ...result, body: new TextEncoder().encode(result.body) };
      }
      return { ...web, transport: { get: sendRequest }, outcomes };
    }

    test.for(Object.entries(ROUTE_FACTORIES))(
      'the %s of a public site cannot be used to reach a private address',
      async ([, createRoutes]) => {
        await using privateSite = await startTestServer({ '*': createPageResponse() });
        for (const [mode, runMode] of Object.entries(MODE_RUNNERS)) {
          for (const host of ['127.0.0.1', 'localhost', '0x7f.1', LOOPBACK_HOSTNAME]) {
            const web = createHybridWeb(createRoutes(`http://${host}:${privateSite.port}/inside`));
            await runMode(web);
            expect(
              web.outcomes.filter((kind) => kind !== 'private-address'),
              `${mode}, ${host}`,
            ).toEqual([]);
            // A browser can determine the IP address of a hostname only by sending one request to it.
            const maxRequestCount = host === LOOPBACK_HOSTNAME && runtimeName !== 'Node' ? 1 : 0;
            expect(privateSite.requests.splice(0).length, `${mode}, ${host}`).toBeLessThanOrEqual(maxRequestCount);
          }
        }
      },
    );

    test.for(Object.entries(MODE_RUNNERS))(
      '%s mode blocks a redirect to a private address from a public site but allows it from a local site',
      async ([, runMode]) => {
        await using privateSite = await startTestServer({ '*': createPageResponse() });
        const routes = ROUTE_FACTORIES.redirect(`http://${LOOPBACK_HOSTNAME}:${privateSite.port}/inside`);
        const [publicWeb, localWeb] = [createHybridWeb(routes), createHybridWeb(routes, { isLocal: true })];
        await runMode(publicWeb);
        expect(publicWeb.outcomes).toContain('private-address');
        expect(privateSite.getPaths()).not.toContain('/inside');
        await runMode(localWeb);
        expect(privateSite.getPaths()).toContain('/inside');
      },
    );
  });
}
