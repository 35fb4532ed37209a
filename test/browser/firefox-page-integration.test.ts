import type { Page } from 'puppeteer-core';
import { expect, test } from 'vitest';
import { createPageResponse, renderLinks, startTestServer } from '../sites/test-server.ts';
import {
  ANNOTATIONS_SWITCH_SELECTOR,
  expectAnnotations,
  EXPECTED_SITE_ANNOTATIONS,
  serveAnnotationSite,
} from './annotations-driver.ts';
import { type FirefoxPopup, useFirefox, waitForFirefoxVerdict } from './firefox-driver.ts';
import { waitUntilTruthy } from './firefox-harness.ts';

const getFirefox = useFirefox();
const CONTEXT_MENU_EXPRESSION = `document.getElementById('contentAreaContextMenu')`;
const MENU_ITEMS_EXPRESSION = `${CONTEXT_MENU_EXPRESSION}.querySelectorAll('[label="Check this link with Crawlsight"]')`;

async function toggleAnnotations(popup: FirefoxPopup): Promise<void> {
  await waitUntilTruthy(() =>
    popup.evaluate((selector) => document.querySelector(selector) !== null, ANNOTATIONS_SWITCH_SELECTOR),
  );
  await popup.evaluate(
    (selector) => document.querySelector<HTMLElement>(selector)!.click(),
    ANNOTATIONS_SWITCH_SELECTOR,
  );
}

/** Checks the first link in `tab` through the native context menu and returns the popup. */
async function checkFirstLink(tab: Page): Promise<FirefoxPopup> {
  const { evaluateInChromeScope, popup } = getFirefox();
  await tab.click('a', { button: 'right' });
  await waitUntilTruthy(() =>
    evaluateInChromeScope(`${CONTEXT_MENU_EXPRESSION}.state === 'open' && ${MENU_ITEMS_EXPRESSION}.length > 0`),
  );
  expect(await evaluateInChromeScope(`${MENU_ITEMS_EXPRESSION}.length`)).toBe(1);
  await evaluateInChromeScope(`${CONTEXT_MENU_EXPRESSION}.activateItem(${MENU_ITEMS_EXPRESSION}[0])`);
  await waitUntilTruthy(() => popup.evaluate(() => Boolean(document?.querySelector('main'))));
  return popup;
}

test('annotates a page with a strict CSP and restores its DOM afterwards', async () => {
  await using site = await serveAnnotationSite();
  const { tab, popup } = await getFirefox().openPopup(`${site.origin}/`);
  const originalHtml = await tab.content();
  await toggleAnnotations(popup);
  await expectAnnotations(tab).toEqual(EXPECTED_SITE_ANNOTATIONS);
  await getFirefox().closePopup();
  await tab.$eval('#plain', (link) => link.setAttribute('rel', 'ugc'));
  await expectAnnotations(tab).toHaveProperty('plain', 'unknown');
  await tab.$eval('#plain', (link) => link.removeAttribute('rel'));

  await getFirefox().clickIcon(tab);
  await waitUntilTruthy(() =>
    popup.evaluate((selector) => document.querySelector(selector) !== null, `${ANNOTATIONS_SWITCH_SELECTOR}:checked`),
  );
  await toggleAnnotations(popup);
  await expectAnnotations(tab).toEqual({});
  expect(await tab.content()).toBe(originalHtml);
});

test('the context menu checks a link, also after the background page is terminated, and prompts when host permission is denied', async () => {
  await using site = await startTestServer({ '/': createPageResponse(renderLinks('/gone')) });
  const tab = await getFirefox().browser.newPage();
  await tab.goto(`${site.origin}/`);
  expect((await waitForFirefoxVerdict(await checkFirstLink(tab))).reason).toBe('client-error');
  await getFirefox().closePopup();

  await getFirefox().terminateBackground();
  expect((await waitForFirefoxVerdict(await checkFirstLink(tab))).reason).toBe('client-error');
  await getFirefox().closePopup();

  await getFirefox().setSiteAccess(false);
  site.requests.length = 0;
  const popup = await checkFirstLink(tab);
  await waitUntilTruthy(() => popup.evaluate(() => document.body.innerText.includes('Allow access to sites')));
  expect(site.requests).toEqual([]);
});
