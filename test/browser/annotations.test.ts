import type { Page } from 'puppeteer-core';
import { expect, test } from 'vitest';
import { createPageResponse, startTestServer } from '../sites/test-server.ts';
import {
  ANNOTATIONS_SWITCH_SELECTOR,
  expectAnnotations,
  EXPECTED_SITE_ANNOTATIONS,
  serveAnnotationSite,
} from './annotations-driver.ts';
import { waitForVerdict } from './harness.ts';
import { expectAccessible, expectText, useExtension } from './popup-driver.ts';

const getHarness = useExtension();

/** Returns the accessibility tree of `tab` as JSON, including the content of closed shadow roots. */
const getAccessibilityTreeJson = async (tab: Page) => JSON.stringify(await tab.accessibility.snapshot());

const toggleAnnotations = async (popup: Page) =>
  (await popup.waitForSelector(ANNOTATIONS_SWITCH_SELECTOR))!.evaluate((checkbox) => checkbox.click());

async function openAnnotatedPage(url: string) {
  const tabAndPopup = await getHarness().openPopup(url);
  await toggleAnnotations(tabAndPopup.popup);
  await expectAnnotations(tabAndPopup.tab).toHaveProperty('plain');
  return tabAndPopup;
}

const readTabSnapshot = (popup: Page) =>
  popup.evaluate(async () => {
    const [{ id }] = await chrome.tabs.query({ active: true, currentWindow: true });
    return (await chrome.tabs.sendMessage(id, { name: 'read-page', argument: null })).value;
  });

test('annotates links and forms for the selected bot under a strict CSP, and sends no requests to other sites', async () => {
  await using otherSite = await startTestServer();
  await using site = await serveAnnotationSite(otherSite.origin);
  const { tab, popup } = await openAnnotatedPage(`${site.origin}/`);
  await expectAnnotations(tab).toEqual(EXPECTED_SITE_ANNOTATIONS);
  await expectText(popup, /1 followed, 1 unknown, 4 not, 1 only in your tab.*fill in 1 of 2/s);
  expect(await getAccessibilityTreeJson(tab)).toMatch(
    /Form: eligible.*“Words”.*Form: not eligible.*asks for a password.*by Googlebot’s rules/,
  );
  await expectAccessible(popup);

  await popup.select('select.bot-picker', 'bingbot');
  await expectAnnotations(tab).toMatchObject({ plain: 'disallowed', private: 'yes' });
  await popup.select('select.bot-picker', 'googlebot');
  await expectAnnotations(tab).toMatchObject({ plain: 'yes' });
  await popup.close();
  await tab.hover('#private');
  await expect.poll(() => getAccessibilityTreeJson(tab)).toContain('Blocked by robots.txt, line 2');
  expect(otherSite.requests).toEqual([]);
});

test('annotations do not affect layout or tab snapshots, persist after the popup closes, and are removed completely', async () => {
  await using site = await serveAnnotationSite();
  const { tab, popup } = await getHarness().openPopup(`${site.origin}/`);
  await waitForVerdict(popup);
  const getLayout = () =>
    tab.$$eval('body, body *', (elements) =>
      elements.map((element) => JSON.stringify(element.getBoundingClientRect())),
    );
  const getDomState = () =>
    tab.evaluate(() => [
      document.documentElement.getHTML({ shadowRoots: [document.querySelector('#host')!.shadowRoot!] }),
      document.styleSheets.length + document.adoptedStyleSheets.length + document.getAnimations().length,
    ]);
  const baseline = {
    layout: await getLayout(),
    domState: await getDomState(),
    tabSnapshot: await readTabSnapshot(popup),
  };

  await toggleAnnotations(popup);
  await expectAnnotations(tab).toHaveProperty('plain');
  await popup.close();
  expect(await getLayout()).toEqual(baseline.layout);
  const reopenedPopup = await getHarness().clickIcon(tab);
  await reopenedPopup.waitForSelector(`${ANNOTATIONS_SWITCH_SELECTOR}:checked`);
  expect(await readTabSnapshot(reopenedPopup)).toEqual(baseline.tabSnapshot);

  await toggleAnnotations(reopenedPopup);
  await expectAnnotations(tab).toEqual({});
  await tab.hover('#plain');
  expect(await getDomState()).toEqual(baseline.domState);
  expect(await getAccessibilityTreeJson(tab)).not.toContain('Crawlsight');
});

test('annotates added or changed elements as unknown, and removes annotations when a script changes the URL', async () => {
  await using site = await serveAnnotationSite();
  const { tab, popup } = await openAnnotatedPage(`${site.origin}/`);
  await popup.close();
  await tab.evaluate(() => {
    document.querySelector<HTMLAnchorElement>('#plain')!.href = '/private/3';
    document.querySelector<HTMLFormElement>('#search')!.method = 'post';
    const addedLink = Object.assign(document.createElement('a'), { id: 'late', href: '/late', text: 'late' });
    document.querySelector('#host')!.shadowRoot!.append(addedLink);
  });
  await expectAnnotations(tab).toMatchObject({ plain: 'unknown', search: 'unknown', late: 'unknown', ad: 'no' });

  const reopenedPopup = await getHarness().clickIcon(tab);
  await expectAnnotations(tab).toMatchObject({ plain: 'disallowed', search: 'no' });
  await reopenedPopup.close();
  await tab.evaluate(() => history.pushState(null, '', '/next'));
  await expectAnnotations(tab).toEqual({});
  expect(await getAccessibilityTreeJson(tab)).not.toContain('Crawlsight');
});

test('the legend button removes the annotations', async () => {
  await using site = await serveAnnotationSite();
  const { tab, popup } = await openAnnotatedPage(`${site.origin}/`);
  await popup.close();
  await tab.click('aria/Remove highlights');
  await expectAnnotations(tab).toEqual({});
});

test('annotates 10,000 links', async () => {
  const linkTags = Array.from({ length: 10_000 }, (_, index) => `<a id=n${index} href=/p/${index}>Link ${index}</a>`);
  await using site = await startTestServer({ '/': createPageResponse(linkTags.join(' ')) });
  const { tab, popup } = await getHarness().openPopup(`${site.origin}/`);
  await toggleAnnotations(popup);
  await expectAnnotations(tab).toMatchObject({ n0: 'yes', n9999: 'yes' });
  await toggleAnnotations(popup);
  await expectAnnotations(tab).toEqual({});
});

test('annotations do not return on Back, and Erase removes them', async () => {
  await using site = await serveAnnotationSite();
  const { tab, popup } = await openAnnotatedPage(`${site.origin}/`);
  await popup.close();
  await tab.evaluate(() => Object.assign(window, { isSameDocument: true }));
  await tab.goto(`${site.origin}/robots.txt`);
  await tab.goBack();
  expect(await tab.evaluate(() => 'isSameDocument' in window)).toBe(true);
  await expectAnnotations(tab).toEqual({});

  const reopenedPopup = await getHarness().clickIcon(tab);
  await toggleAnnotations(reopenedPopup);
  await expectAnnotations(tab).toHaveProperty('plain');
  await reopenedPopup.evaluate(() => void chrome.runtime.sendMessage({ name: 'erase-everything', argument: null }));
  await expectAnnotations(tab).toEqual({});
});
