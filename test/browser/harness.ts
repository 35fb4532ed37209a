import { resolve } from 'node:path';
import { launch, type Page } from 'puppeteer-core';
import manifest from '../../manifest.json' with { type: 'json' };
import { BROWSER_FLAGS } from '../../src/node/browser/browser-flags.ts';
import { getBrowser } from '../../src/node/browser/get-browser.ts';

/**
 * A Chromium flag that resolves every `*.test` hostname to loopback and blocks all other non-loopback hostnames and IP
 * addresses.
 */
export const LOOPBACK_ONLY_FLAG =
  '--host-resolver-rules=MAP *.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE 127.0.0.2, EXCLUDE localhost';

export interface HarnessOptions {
  /** A profile directory that persists after the browser exits, for restart tests. */
  userDataDir?: string;
  extensionDir?: string;
  enabledInIncognito?: boolean;
  /** The X display on which to run the browser in headed mode. */
  display?: string;
  flags?: string[];
}

export type Harness = Awaited<ReturnType<typeof launchExtension>>;

/** Starts a headless browser with the built extension installed. */
export async function launchExtension({
  userDataDir,
  display,
  flags = [],
  extensionDir = resolve(import.meta.dirname, '../../dist/chrome'),
  enabledInIncognito = false,
}: HarnessOptions = {}) {
  const browser = await launch({
    executablePath: await getBrowser(),
    userDataDir,
    ...(display && {
      headless: false,
      env: { ...process.env, DISPLAY: display, WAYLAND_DISPLAY: '', XDG_SESSION_TYPE: 'x11' },
    }),
    pipe: true,
    enableExtensions: true,
    defaultViewport: null,
    args: [...BROWSER_FLAGS, ...flags, LOOPBACK_ONLY_FLAG, '--disable-gpu', '--disable-quic', '--window-size=1280,900'],
  });
  const extension = await browser.installExtension(extensionDir, { enabledInIncognito }).catch(async (error) => {
    await browser.close();
    throw error;
  });
  const getExtensionUrl = (path: string) => new URL(path, `chrome-extension://${extension.id}/`).href;
  const waitForWorkerTarget = () =>
    browser.waitForTarget(
      (target) => target.type() === 'service_worker' && target.url().startsWith(getExtensionUrl('')),
    );
  await waitForWorkerTarget();

  /** Clicks the toolbar icon with `tab` active and returns the popup. */
  async function clickIcon(tab: Page): Promise<Page> {
    await tab.bringToFront();
    const existingTargets = new Set(browser.targets());
    await tab.triggerExtensionAction(extension);
    const popupUrl = getExtensionUrl(manifest.action.default_popup);
    const popupTarget = await browser.waitForTarget(
      (target) => !existingTargets.has(target) && target.url().startsWith(popupUrl),
    );
    return popupTarget.asPage();
  }

  /**
   * Opens `url` in a new tab and clicks the toolbar icon. If `url` fails to load, the tab shows the browser's error
   * page.
   */
  async function openPopup(url: string): Promise<{ tab: Page; popup: Page }> {
    const tab = await browser.newPage();
    await tab.goto(url).catch((error) => {
      if (!error.message.includes('net::ERR_')) throw error;
    });
    return { tab, popup: await clickIcon(tab) };
  }

  /**
   * Returns the running service worker for evaluating code. The worker does not become idle while the debugger is
   * attached.
   */
  const getWorker = async () => (await (await waitForWorkerTarget()).worker())!;

  /** Terminates the service worker as the browser does. The next event starts a new worker. */
  async function killWorker(): Promise<void> {
    const target = await waitForWorkerTarget();
    await (await target.worker())!.close();
    while (browser.targets().includes(target)) await new Promise((resume) => setTimeout(resume, 20));
  }

  /** Grants or revokes site access through chrome://extensions, as a user would. May change the active tab. */
  async function setSiteAccess(isGranted: boolean): Promise<void> {
    await using extensionsPage = await browser.newPage();
    await extensionsPage.goto('chrome://extensions');
    await extensionsPage.evaluate((update) => chrome.developerPrivate.updateExtensionConfiguration(update), {
      extensionId: extension.id,
      hostAccess: isGranted ? 'ON_ALL_SITES' : 'ON_CLICK',
    });
  }

  const closeBrowser = () => browser.close();
  return {
    browser,
    extension,
    getExtensionUrl,
    openPopup,
    clickIcon,
    getWorker,
    killWorker,
    setSiteAccess,
    close: closeBrowser,
    [Symbol.asyncDispose]: closeBrowser,
  };
}

/** Waits up to `timeout` milliseconds until `popup` has rendered its final verdict, and returns the verdict. */
export async function waitForVerdict(popup: Page, timeout = 30_000) {
  const verdictHandle = await popup.waitForFunction(
    () => {
      const verdict = document.querySelector<HTMLElement>('[data-reason]');
      if (!verdict || verdict.ariaBusy === 'true') return null;
      const { reason, crawl, index, follow } = verdict.dataset;
      return { reason, crawl, index, follow };
    },
    { polling: 'mutation', timeout },
  );
  return (await verdictHandle.jsonValue())!;
}
