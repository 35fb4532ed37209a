import { expect, test } from 'vitest';
import { servePageTree } from './crawl-driver.ts';
import { clickButton, expectText, useExtension } from './popup-driver.ts';

const getHarness = useExtension();

test('version 1 defaults, host settings and drafts are still used', async () => {
  await using site = await servePageTree(2);
  const version1Items = {
    defaults: { maxPages: 7, order: 'breadth', from: 'seo@a.test', quietHours: { from: 540, to: 600 }, pace: 'polite' },
    [`crawl-settings ${new URL(site.origin).host}`]: {
      start: `${site.origin}/`,
      pace: 'owner',
      exclude: ['/cart'],
      draft: 'User-agent: *\nDisallow: /draft',
      production: 'https://www.a.test',
    },
    [`draft ${site.origin}`]: { text: 'User-agent: *\nDisallow: /draft', base: null },
  };
  await (await getHarness().getWorker()).evaluate(`chrome.storage.local.set(${JSON.stringify(version1Items)})`);
  const tab = await getHarness().browser.newPage();
  await tab.goto(getHarness().getExtensionUrl(`src/extension/ui/report/index.html?site=${site.origin}/#workbench`));
  await expectText(tab, 'Disallow: /draft', '.cm-content');

  await clickButton(tab, 'New crawl');
  await tab.waitForSelector('dialog [name=draftText]');
  expect(await tab.$eval('dialog form', (form) => Object.fromEntries(new FormData(form)))).toMatchObject({
    maxPages: '7',
    contactEmail: 'seo@a.test',
    quietFrom: '09:00',
    quietTo: '10:00',
    pace: 'owner',
    excludePatterns: '/cart',
    draftText: 'User-agent: *\nDisallow: /draft',
    productionOrigin: 'https://www.a.test',
  });
});
