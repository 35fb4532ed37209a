import { expect, test } from 'vitest';
import { getExpectedState } from '../../../../src/core/audit/search-console/expected-state.ts';
import { getImportState, getPageClicks } from '../../../../src/core/audit/search-console/page-data.ts';
import { getFindings } from '../../../../src/core/findings/catalogue.ts';
import { formatClicksAtRisk } from '../../../../src/core/findings/clicks-at-risk.ts';
import { formatPagesCsv } from '../../../../src/core/formats/exports/pages-csv.ts';
import { toReport } from '../../../../src/core/formats/json-report.ts';
import { buildClicksImport, buildStateImport } from '../../search-console-builder.ts';
import {
  buildAudit,
  buildLinksHtml,
  buildMetaTag,
  buildPageHtml,
  buildRedirectStub,
  resolveSiteUrl,
} from '../../site-builder.ts';

test('joins imports by URL identity, and the later import applies', async () => {
  const audit = await buildAudit({
    pages: { '/': buildPageHtml('', buildLinksHtml('/~a')), '/~a': buildPageHtml(buildMetaTag('noindex')) },
    searchConsole: [
      buildClicksImport({ '/%7Ea': 5, '/': 7, 'https://shop.site.test/': 9 }),
      buildClicksImport({ '/%7ea': 8 }),
      buildStateImport('Gecrawlt – zurzeit nicht indexiert', '/~a'),
    ],
  });
  expect(toReport(audit, []).pages).toMatchObject([
    { clicks: 7, searchConsoleState: null },
    { clicks: 8, googleState: 'Crawled - currently not indexed', searchConsoleState: 'Excluded by ‘noindex’ tag' },
  ]);
  expect(getExpectedState(audit, audit.pages[1]!)).toBe('noindex');
  expect(formatPagesCsv(audit)).toMatch(/Search Console State"?,"?Clicks"?,"?Google State/);
});

test('keeps an unknown state name verbatim', () => {
  expect(getImportState(buildStateImport('Sivu, jossa on uudelleenohjaus'))).toEqual({
    code: null,
    name: 'Sivu, jossa on uudelleenohjaus',
  });
});

test('an unfetched imported URL has a row, and makes the crawl incomplete only if the budget is spent', async () => {
  const searchConsole = [buildClicksImport({ '/unlinked': 3 })];
  const audit = await buildAudit({ searchConsole });
  expect(audit.pages[1]).toMatchObject({ via: 'list', reason: 'not-fetched', skipReason: 'pending', depth: null });
  expect(audit.incompleteReasons).not.toContain('pending');
  expect((await buildAudit({ searchConsole, settings: { maxPages: 1 } })).incompleteReasons).toContain('pending');
});

test('maps the URLs of production to the staging origin', async () => {
  const audit = await buildAudit({
    settings: { productionOrigin: 'https://example.com' },
    searchConsole: [buildClicksImport({ 'https://www.example.com/': 12 })],
  });
  expect(getPageClicks(audit, audit.start)).toBe(12);
});

test('ranks the findings of one severity, and their instances, by clicks at risk', async () => {
  const pages = {
    '/': buildPageHtml('', buildLinksHtml('/a', '/b', '/loop')),
    '/a': { status: 404 },
    '/b': { status: 404 },
    '/loop': buildRedirectStub('/loop'),
  };
  const getRanking = async (clicksByPath: Record<string, number>, botId = 'googlebot') => {
    const audit = await buildAudit({ pages, settings: { botId }, searchConsole: [buildClicksImport(clicksByPath)] });
    return getFindings(audit)
      .filter(({ id }) => id === 'broken-link' || id === 'redirect-loop')
      .map((finding) => [finding.instances[0]!.url, formatClicksAtRisk(audit, finding)]);
  };
  expect(await getRanking({ '/a': 1, '/b': 1200, '/loop': 9 })).toEqual([
    [resolveSiteUrl('/b'), '1,201 clicks at risk'],
    [resolveSiteUrl('/loop'), '9 clicks at risk'],
  ]);
  expect((await getRanking({ '/a': 1, '/loop': 9 }))[0]).toEqual([resolveSiteUrl('/loop'), '9 clicks at risk']);
  expect((await getRanking({ '/b': 5 }, 'bingbot')).map(([, label]) => label)).toEqual([null, null]);
});

test('a robots.txt that blocks the site puts the clicks of every blocked page at risk', async () => {
  const audit = await buildAudit({
    robots: 'User-agent: *\nDisallow: /',
    searchConsole: [buildClicksImport({ '/': 10, '/a': 5 })],
  });
  const finding = getFindings(audit).find(({ id }) => id === 'robots-blocks-site')!;
  expect(formatClicksAtRisk(audit, finding)).toBe('15 clicks at risk');
});
