import { expect, test } from 'vitest';
import {
  createPageResponse,
  createTextResponse,
  createTypedResponse,
  createXmlResponse,
  startTestServer,
} from '../sites/test-server.ts';
import { launchExtension, waitForVerdict } from './harness.ts';
import { clickButton, expectAccessible, expectText, getInnerText, useExtension } from './popup-driver.ts';

const getHarness = useExtension();

test.each(['chrome://version/', 'about:blank', new URL('../../LICENSE', import.meta.url).href])(
  'reports that crawlers cannot reach %s',
  async (url) => {
    const { popup } = await getHarness().openPopup(url);
    await expectText(popup, 'Crawlers reach only http and https URLs');
    expect(await popup.$('[data-reason], footer')).toBeNull();
    await expectAccessible(popup);
  },
);

test.each([
  ['a PDF', createTypedResponse('application/pdf', '%PDF-1.4\n%%EOF'), 'indexable'],
  [
    'a PDF with a noindex header',
    createTypedResponse('application/pdf', '%PDF-1.4\n%%EOF', { headers: { 'X-Robots-Tag': 'noindex' } }),
    'noindex',
  ],
  [
    'XML that holds a robots tag',
    createXmlResponse('<notes><meta name="robots" content="noindex"/></notes>'),
    'indexable',
  ],
  ['text that holds a robots tag', createTextResponse('<meta name="robots" content="noindex">'), 'indexable'],
])('evaluates %s by its headers only', async (_, response, expectedReason) => {
  await using site = await startTestServer({ '/file': response });
  const { popup } = await getHarness().openPopup(`${site.origin}/file`);
  expect((await waitForVerdict(popup)).reason).toBe(expectedReason);
  expect(await getInnerText(popup)).not.toContain('was not read');
});

test('reports an unreachable server and checks again on retry', async () => {
  const stoppedSite = await startTestServer();
  await stoppedSite.close();
  const { popup } = await getHarness().openPopup(`${stoppedSite.origin}/`);
  expect(await waitForVerdict(popup)).toMatchObject({ reason: 'no-response', crawl: 'unknown' });
  await expectText(popup, 'could not be reached', '.verdict');
  await using _restartedSite = await startTestServer({ '/': createPageResponse() }, { port: stoppedSite.port });
  await clickButton(popup, 'Try again');
  await expectText(popup, 'can index this page');
});

test('reports no site findings when the computer is offline', async () => {
  await using harness = await launchExtension();
  await using site = await startTestServer({ '/': createPageResponse() });
  const { client } = await harness.getWorker();
  await client.send('Network.enable');
  await client.send('Network.emulateNetworkConditions', {
    offline: true,
    latency: 0,
    downloadThroughput: -1,
    uploadThroughput: -1,
  });
  const { popup } = await harness.openPopup(`${site.origin}/`);
  expect((await waitForVerdict(popup)).reason).toBe('no-response');
  await expectText(popup, 'this computer is offline', '.verdict');
  expect(await popup.$('.findings')).toBeNull();
});

test('reports an HTML page served as robots.txt and as the sitemap', async () => {
  await using site = await startTestServer({ '*': createPageResponse() });
  const { popup } = await getHarness().openPopup(`${site.origin}/`);
  expect((await waitForVerdict(popup)).reason).toBe('indexable');
  await expectText(popup, /robots\.txt/, '.findings');
  await popup.$$eval('main > details', (disclosures) => disclosures.forEach((disclosure) => (disclosure.open = true)));
  await expectText(popup, /None found.*No sitemap found.*an HTML page/s);
});

test('shows an internal error when the background is terminated, and recovers on retry', async () => {
  await using site = await startTestServer({ '/': createPageResponse(), '/robots.txt': () => {} });
  const { popup } = await getHarness().openPopup(`${site.origin}/`);
  await expect.poll(site.getPaths).toContain('/robots.txt');
  expect(await popup.$('[data-reason]')).toBeNull();
  await getHarness().killWorker();
  await expectText(popup, 'The error is in Crawlsight');
  site.routes['/robots.txt'] = createTextResponse('');
  await clickButton(popup, 'Try again');
  expect((await waitForVerdict(popup)).reason).toBe('indexable');
});
