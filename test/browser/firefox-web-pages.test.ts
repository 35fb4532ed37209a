import { expect, test } from 'vitest';
import { createPageResponse, createRedirectResponse, startTestServer } from '../sites/test-server.ts';
import { useFirefox } from './firefox-driver.ts';

const getFirefox = useFirefox();

test('a web page cannot open the report by script or redirect', async () => {
  const { browser, getExtensionUrl, openPage } = getFirefox();
  await using targetSite = await startTestServer({ '*': createPageResponse() });
  const robotsTesterPath = `src/extension/ui/report/index.html?site=${targetSite.origin}#workbench`;
  await using site = await startTestServer({
    '/': createPageResponse(),
    '/redirect': createRedirectResponse(getExtensionUrl(robotsTesterPath), 302),
  });
  const tab = await browser.newPage();
  await tab.goto(`${site.origin}/`);
  await expect(tab.evaluate((url) => location.assign(url), getExtensionUrl(robotsTesterPath))).rejects.toThrow(
    /denied/,
  );
  await expect(tab.goto(`${site.origin}/redirect`)).rejects.toThrow(/NS_ERROR/);
  expect(targetSite.requests).toEqual([]);

  await openPage(robotsTesterPath);
  await expect.poll(targetSite.getPaths).toContain('/robots.txt');
});
