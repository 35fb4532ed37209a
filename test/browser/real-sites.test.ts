import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import type { Report } from '../../src/core/formats/json-report.ts';
import { startDocsifySite } from '../real-sites/docsify-site.ts';
import { startNextSite } from '../real-sites/next-site.ts';
import { startReactRouterSite } from '../real-sites/react-router-site.ts';
import type { RealSite } from '../real-sites/real-site.ts';
import { runCli } from '../unit/cli/run-cli.ts';
import { readStoredReport } from './crawl-driver.ts';
import { type Harness, launchExtension } from './harness.ts';
import { runCrawlAndOpenReport } from './report-harness.ts';
import { crawlInTabs, type TabPage } from './tab-crawler.ts';

/** The first run installs the frameworks and builds the apps. */
const SETUP_TIMEOUT_MS = 600_000;

const SITES = [
  { name: 'docsify in hash mode', startSite: () => startDocsifySite('hash'), pageCount: 1 },
  { name: 'docsify in history mode', startSite: () => startDocsifySite('history'), pageCount: 10 },
  { name: 'React Router', startSite: () => startReactRouterSite(10), pageCount: 16 },
  { name: 'Next.js', startSite: startNextSite, pageCount: 11, botIds: ['googlebot', 'bingbot'] },
];

/** Returns what a crawl should report of a page that a tab loaded from `url`. */
function getExpectedSignals(url: string, { redirectsTo, title, robots, canonical }: TabPage) {
  if (redirectsTo) return { reason: 'redirect', redirectsTo };
  const isCanonicalised = canonical !== null && canonical !== url;
  const reason = robots.length > 0 ? 'noindex' : isCanonicalised ? 'canonicalised' : 'indexable';
  return { reason, title, robots: [...new Set(robots)], canonical };
}

function getReportedSignals({ reason, redirectsTo, title, causes, canonical }: Report['pages'][number]) {
  if (redirectsTo) return { reason, redirectsTo };
  const robots = causes.flatMap((source) => /<meta [^>]*content="([^"]*)"/.exec(source)?.[1] ?? []);
  return { reason, title, robots: [...new Set(robots)], canonical };
}

let harness: Harness;
beforeAll(async () => {
  harness = await launchExtension();
  return harness.close;
});

describe.each(SITES)('$name', ({ startSite, pageCount, botIds = ['googlebot'] }) => {
  let site: RealSite;
  let tabPages: Map<string, TabPage>;
  beforeAll(async () => {
    site = await startSite();
    // Each page shows a heading once it has loaded its data or followed its redirect.
    tabPages = await crawlInTabs(harness.browser, site.origin, 'h1');
    expect(tabPages.size).toBe(pageCount);
  }, SETUP_TIMEOUT_MS);
  afterAll(() => site?.close());

  function expectSameSignalsAsTabs({ bot, pages, findings }: Report): void {
    // Googlebot ignores a canonical that Next.js streams into the body. Bingbot is served it in the head.
    const ignoredCanonicalUrls = [...tabPages.keys()].filter(
      (url) => bot === 'googlebot' && tabPages.get(url)!.isCanonicalInBody,
    );
    expect(Object.fromEntries(pages.map((page) => [page.url, getReportedSignals(page)]))).toEqual(
      Object.fromEntries(
        [...tabPages].map(([url, page]) => [
          url,
          getExpectedSignals(url, ignoredCanonicalUrls.includes(url) ? { ...page, canonical: null } : page),
        ]),
      ),
    );
    expect(findings.find(({ id }) => id === 'canonical-outside-head')?.urls ?? []).toEqual(ignoredCanonicalUrls.sort());
  }

  test.each(botIds)('the command line finds the pages, robots tags and canonicals of a tab, for %s', async (botId) => {
    const { status, stdout, stderr } = await runCli([
      'crawl',
      site.origin,
      '--pace',
      'owner',
      '--bot',
      botId,
      '--json',
    ]);
    expect({ status, stderr }).toEqual({ status: 0, stderr: '' });
    expectSameSignalsAsTabs(JSON.parse(stdout));
  });

  test.each(botIds)('the extension finds the pages, robots tags and canonicals of a tab, for %s', async (botId) => {
    await using tab = await runCrawlAndOpenReport(harness, site.origin, { botId });
    expectSameSignalsAsTabs(await readStoredReport(tab));
  });
});
