import { expect, test } from 'vitest';
import { createPageResponse, renderLinks, startTestServer } from '../sites/test-server.ts';
import { expandAllDisclosures, expectAccessible, expectText, getInnerText, useExtension } from './popup-driver.ts';
import { runCrawlAndOpenReport } from './report-harness.ts';

const getHarness = useExtension();

test('a finding lists its linking pages, and its mutes are shared with the popup and reversible', async () => {
  const paths = Array.from({ length: 7 }, (_, index) => `/article-${index}`);
  await using site = await startTestServer({
    '/': createPageResponse(`${renderLinks(...paths)}<a href=/rare>Price list</a>`, {
      headers: { 'X-Robots-Tag': 'noindx' },
    }),
    ...Object.fromEntries(paths.map((path) => [path, createPageResponse(`<p>${path}</p><a href=/gone>Old offer</a>`)])),
  });
  const tab = await runCrawlAndOpenReport(getHarness(), site.origin);
  const clickMuteButton = (page, label: string) => page.locator(`button[aria-label^="${label}"]`).click();
  await expect
    .poll(async () => {
      await expandAllDisclosures(tab);
      return (await getInnerText(tab)).match(/“Old offer”|“Price list”/g);
    })
    .toHaveLength(8);

  await clickMuteButton(tab, `Mute URL: broken-link at ${site.origin}/gone`);
  await expectText(tab, '1 mute', '.muted-findings');
  expect(await getInnerText(tab)).not.toContain('Old offer');
  await expect.poll(() => tab.evaluate(() => document.activeElement!.matches('button.mute, summary'))).toBe(true);
  await clickMuteButton(tab, 'Mute for this site: directive-unknown');
  await expectText(tab, '2 mutes', '.muted-findings');
  await expandAllDisclosures(tab);
  await expectAccessible(tab);

  const { popup } = await getHarness().openPopup(`${site.origin}/`);
  await expectText(popup, '1 mute', '.muted-findings');
  await popup.click('.muted-findings summary');
  await clickMuteButton(popup, 'Unmute: directive-unknown');
  await popup.waitForSelector('.muted-findings', { hidden: true });
  await tab.bringToFront();
  await expectText(tab, '1 mute', '.muted-findings');
});
