import { beforeEach, expect, test } from 'vitest';
import { createPageResponse, startTestServer } from '../sites/test-server.ts';
import { useFirefox } from './firefox-driver.ts';
import { EXTENSION_EXPRESSION, launchFirefox, waitUntilTruthy } from './firefox-harness.ts';
import { defineIconCases } from './icon-cases.ts';
import { createIconDriver } from './icon-driver.ts';

const getFirefox = useFirefox();

function createIconBrowser() {
  const { browser, extensionPage, evaluateInChromeScope, terminateBackground, setSiteAccess } = getFirefox();
  const getBackgroundState = () => evaluateInChromeScope<string>(`${EXTENSION_EXPRESSION}.backgroundState`);
  return {
    ...createIconDriver(browser, extensionPage),
    async stopBackground() {
      await terminateBackground();
      // After the icon scope changes, the background page restarts itself once, so it must be terminated again.
      const alarms = await extensionPage.evaluate('browser.alarms.getAll().then((alarms) => alarms.length)');
      if (alarms === 0 && (await getBackgroundState()) === 'stopped') return;
      await waitUntilTruthy(async () => (await getBackgroundState()) === 'running');
      await terminateBackground();
    },
    isBackgroundRunning: async () => (await getBackgroundState()) !== 'stopped',
    setSiteAccess,
  };
}

beforeEach(() => createIconBrowser().writeLocalStorage({ bot: 'googlebot' }));
defineIconCases(createIconBrowser);

test('sends no request and stores nothing for a private tab', async () => {
  await using privateFirefox = await launchFirefox();
  await using privateSite = await startTestServer({ '*': createPageResponse() });
  await using site = await startTestServer({ '*': createPageResponse() });
  const { setIconScope, openTab, expectIcon, readStorage } = createIconDriver(
    privateFirefox.browser,
    privateFirefox.extensionPage,
  );
  await setIconScope('all');
  // Grant the "Run in Private Windows" permission directly, which avoids the reload that would close the extension's
  // pages.
  await privateFirefox.evaluateInChromeScope(
    `void (${EXTENSION_EXPRESSION}.policy.permissions = [...${EXTENSION_EXPRESSION}.policy.permissions, 'internal:privateBrowsingAllowed'])`,
  );
  await privateFirefox.evaluateInChromeScope(
    `new Promise((opened) => openTrustedLinkIn('${privateSite.origin}/', 'window', { private: true, resolveOnContentBrowserCreated: () => opened() }))`,
  );
  await waitUntilTruthy(() =>
    privateFirefox.extensionPage.evaluate(
      async (url) => (await chrome.tabs.query({ status: 'complete' })).some((tab) => tab.incognito && tab.url === url),
      `${privateSite.origin}/`,
    ),
  );
  await privateFirefox.evaluateInChromeScope(
    `[...Services.wm.getEnumerator('navigator:browser')].find((other) => other !== window).close()`,
  );
  await openTab(`${site.origin}/`);
  await expectIcon(/^✓ /);
  expect(privateSite.getPaths()).not.toContain('/robots.txt');
  expect(await readStorage('session')).not.toContain(privateSite.origin);
});

test('shows unknown when joined header values make the scope of a directive ambiguous', async () => {
  const { setIconScope, openTab, expectIcon } = createIconBrowser();
  await using site = await startTestServer({
    '/': createPageResponse(undefined, { headers: { 'X-Robots-Tag': ['bingbot: nofollow', 'noindex'] } }),
  });
  await setIconScope('all');
  await openTab(`${site.origin}/`);
  await expectIcon(/^\? .*joins repeated header lines/);
});
