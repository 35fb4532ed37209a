import type { Page } from 'puppeteer-core';
import { afterAll, afterEach, beforeAll, beforeEach } from 'vitest';
import { createSettings, type Credentials, type Settings } from '../../src/core/model/settings.ts';
import { type FirefoxHarness, launchFirefox, waitUntilTruthy } from './firefox-harness.ts';
import { type FirefoxOptions, firefoxPath } from './firefox-launch.ts';

export type FirefoxPopup = Awaited<ReturnType<FirefoxHarness['clickIcon']>>;

/** Skips every test in the current file or suite, with a reason, if Firefox is not installed. */
const skipUnlessFirefoxInstalled = () =>
  beforeEach(({ skip }) => skip(!firefoxPath, 'Firefox was not found: install it, or set FIREFOX_PATH'));

/**
 * Launches one Firefox instance for the test file and returns a getter for it. Closes the popup and the tabs after each
 * test.
 */
export function useFirefox(options?: FirefoxOptions): () => FirefoxHarness {
  let firefox: FirefoxHarness;
  skipUnlessFirefoxInstalled();
  if (firefoxPath) {
    beforeAll(async () => void (firefox = await launchFirefox(options)));
    afterEach(async () => {
      await firefox.closePopup();
      for (const tab of await firefox.browser.pages()) if (tab !== firefox.extensionPage) await tab.close();
    });
    afterAll(() => firefox?.close());
  }
  return () => firefox;
}

/** Waits until `popup` has rendered its final verdict, and returns the verdict. */
export const waitForFirefoxVerdict = (popup: FirefoxPopup) =>
  waitUntilTruthy(() =>
    popup.evaluate(() => {
      const verdict = document.querySelector<HTMLElement>('[data-reason]');
      if (!verdict || verdict.ariaBusy === 'true') return null;
      const { reason, crawl, index, follow } = verdict.dataset;
      return { reason, crawl, index, follow };
    }),
  );

/** Activates the button, link or disclosure in `popup` whose text or ARIA label contains `label`. */
export async function clickFirefoxPopupControl(popup: FirefoxPopup, label: string): Promise<void> {
  const focusControl = (label: string) => {
    const control = [...document.querySelectorAll('button, a, summary .title')]
      .find((element) => (element.ariaLabel ?? element.textContent).includes(label))
      ?.closest<HTMLElement>('button, a, summary');
    control?.focus();
    return document.activeElement === control;
  };
  await waitUntilTruthy(() => popup.evaluate(focusControl, label));
  await popup.pressEnter();
}

export const REPORT_PAGE_PATH = 'src/extension/ui/report/index.html';

/** Starts a crawl of `origin` with the `owner` rate limit preset and opens its report while the crawl runs. */
export async function startFirefoxCrawl(
  firefox: FirefoxHarness,
  origin: string,
  overrides: Partial<Settings> = {},
  credentials?: Credentials,
): Promise<Page> {
  const settings = createSettings('crawl', new URL(origin).href, { pace: 'owner', ...overrides });
  const message = JSON.stringify({ name: 'start-crawl', argument: { settings, credentials } });
  const response = await firefox.extensionPage.evaluate(`browser.runtime.sendMessage(${message})`);
  if (response.error) throw new Error(response.error);
  return firefox.openPage(
    `${REPORT_PAGE_PATH}?${new URLSearchParams({ site: settings.startUrl, run: response.value })}`,
  );
}
