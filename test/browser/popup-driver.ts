import axe from 'axe-core';
import type { Page } from 'puppeteer-core';
import { afterAll, afterEach, beforeAll, expect } from 'vitest';
import { type Harness, launchExtension } from './harness.ts';

/**
 * Launches one browser for the test file and returns a getter for its harness. Closes tabs and popups after each test.
 */
export function useExtension(): () => Harness {
  let harness: Harness;
  beforeAll(async () => void (harness = await launchExtension()));
  afterEach(async () => {
    const [, ...openedPages] = await harness.browser.pages();
    // Ignore errors, because a popup may already have closed together with its tab.
    for (const page of openedPages.reverse()) await page.close().catch(() => {});
  });
  afterAll(() => harness.close());
  return () => harness;
}

export const getInnerText = (popup: Page, selector = 'body') =>
  popup.evaluate((selector) => document.querySelector<HTMLElement>(selector)?.innerText ?? '', selector);

export const expectText = (popup: Page, expected: string | RegExp, selector = 'body') =>
  expect.poll(() => getInnerText(popup, selector)).toMatch(expected);

/** Activates the button or disclosure whose text or ARIA label starts with, or else contains, `label`, by focusing it and pressing Enter. */
export async function clickButton(popup: Page, label: string): Promise<void> {
  const control = await popup.waitForFunction(
    (label) => {
      const getName = (element: Element) => element.ariaLabel ?? element.textContent;
      const matches = [...document.querySelectorAll('button, summary .title')].filter((element) =>
        getName(element).includes(label),
      );
      return (matches.find((element) => getName(element).startsWith(label)) ?? matches[0])?.closest<HTMLElement>(
        'button, summary',
      );
    },
    { polling: 'mutation' },
    label,
  );
  await control.evaluate((element) => element!.focus());
  await popup.keyboard.press('Enter');
}

/** Activates "Copy as text" in `popup`, and waits until the copied text matches `expected`. */
export async function expectCopiedText(popup: Page, expected: RegExp): Promise<void> {
  await popup.evaluate(() => {
    navigator.clipboard.writeText = async (text) => void (document.body.dataset.copied = text);
  });
  await clickButton(popup, 'Copy as text');
  await expect.poll(() => popup.evaluate(() => document.body.dataset.copied ?? '')).toMatch(expected);
}

export async function expectAccessible(popup: Page): Promise<void> {
  await popup.evaluate(axe.source);
  for (const colorScheme of ['light', 'dark']) {
    await popup.emulateMediaFeatures([{ name: 'prefers-color-scheme', value: colorScheme }]);
    const { violations } = (await popup.evaluate('axe.run()')) as axe.AxeResults;
    expect(violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${colorScheme} ${id}: ${html}`))).toEqual([]);
  }
}

/**
 * Expands the disclosures in `page` one at a time, because a disclosure renders its content, including nested
 * disclosures, only when open.
 */
export async function expandAllDisclosures(page: Page): Promise<void> {
  await page.evaluate(async () => {
    for (let disclosure; (disclosure = document.querySelector<HTMLDetailsElement>('details:not([open], [name])'));) {
      const toggleEvent = new Promise((resolve) => disclosure.addEventListener('toggle', resolve, { once: true }));
      disclosure.open = true;
      await toggleEvent;
      await new Promise(requestAnimationFrame);
    }
  });
}
