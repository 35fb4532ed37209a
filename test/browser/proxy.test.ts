import { expect, test } from 'vitest';
import { serveProxy } from '../sites/proxy.ts';
import {
  createPageResponse,
  createRedirectResponse,
  createTextResponse,
  startTestServer,
} from '../sites/test-server.ts';
import { launchExtension, waitForVerdict } from './harness.ts';

test('behind a loopback proxy, a public site cannot make the popup request a private address', async () => {
  await using privateSite = await startTestServer({ '*': createPageResponse() });
  await using site = await startTestServer();
  using proxy = await serveProxy([site.port, privateSite.port]);
  await using harness = await launchExtension({ flags: [`--proxy-server=${proxy.url}`] });

  const privateHosts = ['127.0.0.1', 'localhost', 'intranet', 'wiki.internal'];
  for (const [index, host] of privateHosts.entries()) {
    const targetUrl = `http://${host}:${privateSite.port}/`;
    const lastSitemapUrl = `http://cdn.test:${site.port}/last-${index}.xml`;
    site.routes['/'] = createPageResponse('<h1>Public</h1>', { head: `<link rel="canonical" href="${targetUrl}">` });
    site.routes['/moved.xml'] = createRedirectResponse(targetUrl);
    site.routes['/robots.txt'] = createTextResponse(
      [targetUrl, `http://public.test:${site.port}/moved.xml`, lastSitemapUrl]
        .map((url) => `Sitemap: ${url}`)
        .join('\n'),
    );
    const { tab, popup } = await harness.openPopup(`http://public.test:${site.port}/`);
    await waitForVerdict(popup);
    // Sitemaps are fetched after the canonical. The request for this sitemap also proves that other public hosts remain
    // reachable.
    await expect.poll(() => proxy.targets).toContain(lastSitemapUrl);
    expect(privateSite.getPaths(), host).toEqual([]);
    await tab.close();
  }

  const { popup } = await harness.openPopup(`http://wiki.internal:${privateSite.port}/`);
  await waitForVerdict(popup);
  expect(privateSite.getPaths()).toContain('/robots.txt');
});
