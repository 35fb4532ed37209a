import type { Page } from 'puppeteer-core';
import { expect, test, vi } from 'vitest';
import { REPORT_VIEWS } from '../../src/extension/ui/report/views.ts';
import { POLL_TIMEOUT_MS } from '../poll-timeout.ts';
import { createPageResponse, renderLinks, startTestServer } from '../sites/test-server.ts';
import { clickButton, expectAccessible, expectText, getInnerText, useExtension } from './popup-driver.ts';
import { clickViewLink, runCrawlAndOpenReport, runRecrawl } from './report-harness.ts';
import { openReportStartPage } from './run-file-driver.ts';

const getHarness = useExtension();
const TEA_PATHS = Array.from({ length: 60 }, (_, index) => `/tea/${index}`);
const BROKEN_PATHS = Array.from({ length: 30 }, (_, index) => `/removed?item=${index}`);
const SCROLL_TOP = 40;

/** Serves a site with enough rows for every view to scroll. `getEdition` returns a part of each title. */
async function serveTeaSite(getEdition = () => 1) {
  const site = await startTestServer({
    '/': createPageResponse(renderLinks(...TEA_PATHS, ...BROKEN_PATHS)),
    '/sitemap.xml': () => ({
      headers: { 'Content-Type': 'application/xml' },
      body: `<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">${TEA_PATHS.map((path) => `<url><loc>${site.origin}${path}</loc></url>`).join('')}</urlset>`,
    }),
    '*'({ path }) {
      const index = TEA_PATHS.indexOf(path);
      if (index < 0) return { status: 404 };
      const script = index < 3 ? `<script>document.title += '!'</script>` : '';
      const form = `<form method="post" action="/order/${index}"><input name="count"></form>`;
      const body = `<p>Oolong ${index}</p>${renderLinks(`http://shop-${index}.test/`)}${form}${script}`;
      return createPageResponse(body, { title: `Tea ${index}, edition ${getEdition()}` });
    },
  });
  return site;
}

/** Returns the filters, selections, expanded rows and scroll offsets of the displayed view. */
const readViewState = (tab: Page) =>
  tab.evaluate(() => {
    const selectAll = (selector: string) => [...document.querySelectorAll<HTMLInputElement>(`.view ${selector}`)];
    return {
      hash: location.hash,
      values: selectAll(':is(input, select)').map(({ type, checked, value }) =>
        type === 'checkbox' ? checked : value,
      ),
      activeLabels: selectAll(
        ':is([aria-pressed=true], [aria-selected=true], [aria-expanded=true], [open] > summary)',
      ).map(({ textContent }) => textContent),
      rowCount: selectAll('.rows > li').length,
      scrollOffsets: [...document.querySelectorAll('.view, .view *')].map(({ scrollTop }) => scrollTop).filter(Boolean),
    };
  });

/** Scrolls the container that matches `selector` once the page is idle, and returns the resulting offset. */
const scrollContainer = (tab: Page, selector: string) =>
  tab.evaluate(
    async (selector, top) => {
      await new Promise((resolve) => requestIdleCallback(resolve, { timeout: 200 }));
      const container = document.querySelector(selector);
      container?.scrollTo({ top });
      return container?.scrollTop;
    },
    selector,
    SCROLL_TOP,
  );

const fillSearch = (tab: Page, text: string) => tab.locator('.view input[type=search]').fill(text);
const clickElement = async (tab: Page, selector: string) =>
  (await tab.waitForSelector(`.view ${selector}`))!.evaluate((element) => (element as HTMLElement).click());

interface ViewCase {
  /** The container to scroll. Defaults to the view itself. */
  scrollSelector?: string;
  changeState?: (tab: Page, origin: string) => Promise<unknown>;
}

const VIEW_CASES: Record<string, ViewCase> = {
  overview: { scrollSelector: '.overview', changeState: (tab) => clickElement(tab, '.fold:not([open]) > summary') },
  pages: {
    scrollSelector: '.page-table',
    async changeState(tab) {
      await fillSearch(tab, 'removed');
      await tab.select('[name=status]', '4xx');
      await clickElement(tab, '[name=group]');
      await clickElement(tab, '.parameter-table th button');
      await clickElement(tab, '[role=rowgroup] > :nth-child(3)');
      await clickElement(tab, '.page-detail .fold:not([open]) > summary');
    },
  },
  map: {
    scrollSelector: '.map-tree',
    async changeState(tab) {
      await clickElement(tab, '.bar [aria-pressed=false]');
      await clickButton(tab, 'Expand all');
      await clickElement(tab, '.stop-filter .tone-error');
      await clickElement(tab, '[role=treeitem]:nth-child(4)');
    },
  },
  javascript: { changeState: (tab) => fillSearch(tab, 'tea').then(() => clickElement(tab, '[role=tab]:nth-child(2)')) },
  sitemaps: {
    changeState: (tab) => fillSearch(tab, '/tea/1').then(() => clickButton(tab, 'Indexable URLs in sitemap')),
  },
  'search-console': {
    async changeState(tab, origin) {
      const csv = `Top pages,Clicks\n${BROKEN_PATHS.map((path) => `${origin}${path},5`).join('\n')}`;
      await (await tab.waitForSelector('.view input[type=file]'))!.evaluate((input, csv) => {
        const transfer = new DataTransfer();
        transfer.items.add(new File([csv], 'Pages.csv'));
        (input as HTMLInputElement).files = transfer.files;
        input.dispatchEvent(new Event('change'));
      }, csv);
      await fillSearch(tab, 'item=1');
    },
  },
  forms: { changeState: (tab) => clickButton(tab, 'Show more') },
  'other-sites': { changeState: (tab) => fillSearch(tab, '.test').then(() => clickElement(tab, 'summary')) },
  search: { changeState: (tab) => fillSearch(tab, 'oolong').then(() => clickButton(tab, 'Show more')) },
  workbench: {
    scrollSelector: '.results .virtual-list',
    changeState: (tab) => clickElement(tab, '[role=tab]:nth-child(2)'),
  },
  list: {
    scrollSelector: '.virtual-list',
    async changeState(tab, origin) {
      await (await tab.waitForSelector('.view textarea'))!.focus();
      await tab.keyboard.sendCharacter(BROKEN_PATHS.map((path) => origin + path).join('\n'));
      await clickElement(tab, '[name=pace][value=owner]');
      await clickElement(tab, 'button.primary');
      await clickButton(tab, `Failed ${BROKEN_PATHS.length}`);
      await expectText(tab, 'Finished', '.view');
      await clickElement(tab, '.virtual-list li:nth-child(2) [aria-expanded]');
    },
  },
  export: {},
  changes: {
    async changeState(tab) {
      const selects = await tab.waitForSelector('.changes select').then(() => tab.$$('.changes select'));
      const [before, after] = await Promise.all(selects.map((select) => select.evaluate(({ value }) => value)));
      await selects[0]!.select(after!);
      await selects[1]!.select(before!);
      await clickButton(tab, 'Show more');
    },
  },
  history: {},
};

test(
  'every view restores its state after a view change, Back, Forward and a reload',
  { timeout: 240_000 },
  async () => {
    let edition = 1;
    await using site = await serveTeaSite(() => edition);
    const tab = await runCrawlAndOpenReport(getHarness(), site.origin);
    edition++;
    await runRecrawl(tab, 'Crawl again');
    await tab.setViewport({ width: 1000, height: 200 });

    expect(Object.keys(VIEW_CASES).sort()).toEqual(REPORT_VIEWS.map(({ id }) => id).sort());
    for (const [viewId, { scrollSelector = '.view', changeState }] of Object.entries(VIEW_CASES)) {
      const otherViewId = viewId === 'export' ? 'forms' : 'export';
      await clickViewLink(tab, viewId);
      await changeState?.(tab, site.origin);
      // Content that is still loading changes the state, so wait for two equal readings.
      let expectedState = await readViewState(tab);
      await vi.waitFor(async () => {
        const previousState = expectedState;
        expect(await scrollContainer(tab, scrollSelector), `${viewId} scrolls`).toBe(SCROLL_TOP);
        expectedState = await readViewState(tab);
        expect(expectedState).toEqual(previousState);
      }, POLL_TIMEOUT_MS);
      const expectRestored = (action: string) =>
        expect.poll(() => readViewState(tab), { message: `${viewId} after ${action}` }).toEqual(expectedState);
      const traverseHistory = async (delta: number, expectedViewId: string) => {
        await tab.evaluate((delta) => history.go(delta), delta);
        await tab.waitForSelector(`[data-view=${expectedViewId}][aria-current]`);
      };

      await clickViewLink(tab, otherViewId);
      await traverseHistory(-1, viewId);
      await expectRestored('Back');
      await clickViewLink(tab, otherViewId);
      await clickViewLink(tab, viewId);
      await expectRestored('a view change');
      await tab.reload();
      await expectRestored('a reload');
      await traverseHistory(-1, otherViewId);
      await traverseHistory(1, viewId);
      await expectRestored('Forward');
    }
  },
);

test('a recent site opens with one click, and the sidebar and the Pages controls work by keyboard and in a narrow window', async () => {
  await using site = await serveTeaSite();
  await runCrawlAndOpenReport(getHarness(), site.origin, { render: 'never' });
  const tab = await openReportStartPage(getHarness());
  await expectText(tab, new RegExp(`^${site.origin}\\s.*Finished\\s+91$`), '.recent-sites tbody tr');
  await expectAccessible(tab);
  await Promise.all([tab.waitForNavigation(), tab.click('.recent-sites tbody a')]);
  await expectText(tab, /Pages\s+91.*Forms\s+60.*External links\s+60/s, '.sidebar');

  await tab.focus('.sidebar a');
  for (const key of ['End', 'Home', 'ArrowDown', 'Enter'] as const) await tab.keyboard.press(key);
  await clickButton(tab, 'Columns');
  await tab.locator('.column-chooser [value=canonical]').click();
  await tab.locator('.column-chooser [value=title]').click();
  await tab.waitForSelector('.column-title', { hidden: true });
  await clickElement(tab, '[name=group]');
  await expectText(tab, /^item\s+30\s+0\s+30\s+0\s+0%/, '.parameter-table tbody');
  await expectAccessible(tab);
  await tab.reload();
  await tab.waitForSelector('.column-canonical');
  expect(await getInnerText(tab, '.page-table [role=row]')).not.toMatch(/Title|Clicks/);

  await tab.setViewport({ width: 320, height: 400 });
  await tab.waitForSelector('.sidebar', { hidden: true });
  await clickButton(tab, 'Views');
  await expectAccessible(tab);
  await tab.locator('[data-view=history]').click();
  await tab.waitForSelector('.history');
  await tab.waitForSelector('.sidebar', { hidden: true });
  expect(await tab.evaluate(() => document.documentElement.scrollWidth)).toBe(320);
});
