import type { Page } from 'puppeteer-core';

/** A CSS selector, and a pattern that the text of a selected element must match. */
export type PaintCondition = [selector: string, pattern?: string];

/** A control's selector and the value to set. If `value` is omitted, the control is clicked. */
export type UiAction = [selector: string, value?: string];

/**
 * Runs in the page. Returns the time in ms from `action`, or from navigation start if it is omitted, to the end of the
 * first frame that satisfies the condition.
 */
async function measureTimeToPaint([selector, pattern = '']: PaintCondition, action?: UiAction): Promise<number> {
  const startTime = action ? performance.now() : 0;
  if (action) {
    const control = document.querySelector<HTMLInputElement>(action[0])!;
    if (action[1] === undefined) control.click();
    else {
      control.value = action[1];
      for (const type of ['input', 'change']) control.dispatchEvent(new Event(type, { bubbles: true }));
    }
  }
  do await new Promise(requestAnimationFrame);
  while (![...document.querySelectorAll(selector)].some(({ textContent }) => new RegExp(pattern).test(textContent)));
  // A posted task runs only after the frame has been painted.
  await scheduler.postTask(() => {}, { priority: 'user-blocking' });
  return performance.now() - startTime;
}

const waitForIdleCallback = (tab: Page): Promise<unknown> =>
  tab.evaluate(() => new Promise((resolve) => setTimeout(() => requestIdleCallback(resolve), 100)));

export async function measureActionToPaint(tab: Page, action: UiAction, condition: PaintCondition): Promise<number> {
  await tab.waitForSelector(action[0]);
  await waitForIdleCallback(tab);
  return tab.evaluate(measureTimeToPaint, condition, action);
}

/**
 * Loads `url` in the blank `tab` and returns the time in ms until each of `conditions` is met, measured with the page's
 * clock.
 */
export async function measureNavigationToPaint(
  tab: Page,
  url: string,
  ...conditions: PaintCondition[]
): Promise<number[]> {
  await tab.evaluateOnNewDocument(
    `window.painted = ${JSON.stringify(conditions)}.map((sign) => (${String(measureTimeToPaint)})(sign))`,
  );
  await tab.goto(url);
  return tab.evaluate('Promise.all(painted)') as Promise<number[]>;
}
