import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, test } from 'vitest';
import { selfSignedPem, startUntrustedServer } from '../sites/hard/untrusted-server.ts';
import { createPageResponse, renderLinks, startTestServer, type TestServer } from '../sites/test-server.ts';
import { runCliWithMemoryLimit, waitForStoredReport } from './malformed-input-driver.ts';
import { useExtension } from './popup-driver.ts';
import { startCrawlAndOpenReport } from './report-harness.ts';

const getHarness = useExtension();
const PATHS = Array.from({ length: 20 }, (_, index) => `/p${index}`);

describe.for(
  Object.entries({
    'the extension': async (url) => waitForStoredReport(await startCrawlAndOpenReport(getHarness(), url)),
    'the command line': async (url) => (await runCliWithMemoryLimit('crawl', url, '--pace', 'owner')).report!,
  }),
)('%s', ([, runCrawl]) => {
  test('continues the crawl after the server restarts', async () => {
    const routes = {
      '/robots.txt': { status: 404 },
      '/sitemap.xml': { status: 404 },
      '*': createPageResponse(renderLinks(...PATHS)),
    };
    let restartedServer: Promise<TestServer> | undefined;
    const firstServer = await startTestServer({
      ...routes,
      '/p9': () =>
        void (restartedServer ??= firstServer
          .close()
          .then(() => sleep(2000))
          .then(() => startTestServer(routes, { port: firstServer.port }))),
    });
    const { complete, pages } = await runCrawl(firstServer.origin);
    await using secondServer = await restartedServer!;
    expect(secondServer.getPaths()).toContain('/p9');
    expect([complete, ...pages.map(({ reason }) => reason)]).toEqual([true, ...['/', ...PATHS].map(() => 'indexable')]);
  });
});

describe.skipIf(!selfSignedPem)('an invalid certificate is reported', () => {
  test('by the extension, with an unknown verdict', async () => {
    using server = await startUntrustedServer();
    const tab = await startCrawlAndOpenReport(getHarness(), server.origin);
    expect((await waitForStoredReport(tab)).pages).toMatchObject([{ index: 'unknown' }]);
    await tab.locator('.site-findings summary').click();
    await tab.waitForSelector('::-p-text(the secure connection could not be trusted)');
  });

  test.for(['check', 'crawl'])('by the %s command', async (command) => {
    using server = await startUntrustedServer();
    expect(await runCliWithMemoryLimit(command, server.origin)).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('the secure connection could not be trusted'),
    });
  });
});
