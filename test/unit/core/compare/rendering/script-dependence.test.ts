import { parse } from 'csv-parse/sync';
import { expect, test } from 'vitest';
import { auditSite } from '../../../../../src/core/audit/audit.ts';
import { findUnloadedResources } from '../../../../../src/core/audit/unloaded-resources.ts';
import { getScriptDependence } from '../../../../../src/core/compare/rendering/script-dependence.ts';
import { formatFindingsMarkdown } from '../../../../../src/core/formats/exports/finding-markdown.ts';
import { renderHtmlReport } from '../../../../../src/core/formats/exports/html-report.ts';
import { formatPagesCsv } from '../../../../../src/core/formats/exports/pages-csv.ts';
import { createDraftRobotsRecord } from '../../../../../src/core/model/robots-record.ts';
import { describeRenderCoverage } from '../../../../../src/core/presentation/render-coverage.ts';
import {
  describeLink,
  formatScriptHeadline,
  listChangedSignals,
} from '../../../../../src/core/presentation/script-dependence-messages.ts';
import { getBotProfile } from '../../../../../src/core/verdict/bots/bot-registry.ts';
import {
  createPageResponse,
  createTextResponse,
  createUrlsetResponse,
  renderLinks,
} from '../../../../sites/responses.ts';
import { crawlFakeWeb, createFakeWeb, FAKE_WEB_ORIGIN } from '../../../crawler/fake-web.ts';

const SCRIPT = '<script src="/app.js"></script>';
const createProse = (topic: string, sentenceCount = 3) =>
  `<p>${`This sentence says something about ${topic}. `.repeat(sentenceCount)}</p>`;
const getPaths = (pages) => pages.map(({ url }) => url.replace(FAKE_WEB_ORIGIN, '')).sort();

/**
 * Crawls `pages` with a fake renderer. In each page, `raw` is the body, and `added` and `head` are the markup that its
 * script adds. A page that has only `raw` has no script.
 */
function crawlPages(pages, { routes = {}, ...overrides } = {}) {
  const pageRoutes = Object.entries(pages).map(([path, { raw = '', ...effects }]) => [
    path,
    createPageResponse(raw + (Object.keys(effects).length > 0 ? SCRIPT : '')),
  ]);
  const renderer = {
    async render(url, { html }, { loadResource }) {
      const { added = '', head = '', requests = [], navigationUrl = null, failure } = pages[new URL(url).pathname];
      for (const path of requests) await loadResource({ url: new URL(path, url).href, method: 'GET', type: 'fetch' });
      if (failure) return { failure };
      const renderedHtml = html.replace('</head>', `${head}</head>`).replace('</body>', `${added}</body>`);
      return { html: renderedHtml, finalUrl: url, navigationUrl, isIdle: true };
    },
  };
  return crawlFakeWeb({ ...createFakeWeb({ ...Object.fromEntries(pageRoutes), ...routes }), renderer }, overrides);
}

const MIXED_SITE = {
  '/': {
    raw: createProse('home', 9) + renderLinks('/static', '/shell', '/layout', '/short', '/hidden', '/moved'),
    added: renderLinks('/static', '/menu', '/listed'),
  },
  '/static': { raw: createProse('static') },
  '/shell': { added: createProse('shell') },
  '/layout': { raw: createProse('navigation'), added: createProse('article', 20) },
  '/short': { raw: '<h1>Contact</h1>', added: '' },
  '/hidden': { raw: createProse('hidden'), head: '<meta name="robots" content="noindex">' },
  '/moved': { raw: createProse('moved'), navigationUrl: `${FAKE_WEB_ORIGIN}/static` },
  '/menu': { raw: createProse('menu') + renderLinks('/menu/item') },
  '/menu/item': { raw: createProse('item') },
  '/listed': { raw: createProse('listed') },
};
const SITEMAP_ROUTES = { '/sitemap.xml': createUrlsetResponse([`${FAKE_WEB_ORIGIN}/listed`]) };

test.each([
  ['no robots.txt rules', ''],
  ['rules that block AI bots', 'User-agent: GPTBot\nUser-agent: ClaudeBot\nDisallow: /'],
  ['rules that allow only Googlebot', 'User-agent: Googlebot\nAllow: /\n\nUser-agent: *\nDisallow: /'],
])('indexable pages are partitioned by their availability without scripts, with %s', async (_, robotsText) => {
  const routes = { ...SITEMAP_ROUTES, '/robots.txt': createTextResponse(robotsText) };
  const dependence = getScriptDependence((await crawlPages(MIXED_SITE, { routes })).audit);
  expect(Object.values(dependence.indexablePages).map(getPaths)).toEqual([
    ['/', '/listed', '/short', '/static'],
    ['/layout', '/shell'],
    ['/menu', '/menu/item'],
    [],
  ]);
  expect(formatScriptHeadline(dependence)).toBe('AI crawlers get 4 of your 8 pages');
});

test('changed pages name their signals, and rendered link targets their parent page', async () => {
  const { audit, findPage } = await crawlPages(MIXED_SITE, { routes: SITEMAP_ROUTES });
  const { changedPages, renderedLinkTargets } = getScriptDependence(audit);
  expect(changedPages.map(({ page, changes }) => [...getPaths([page]), listChangedSignals(changes, page.url)])).toEqual(
    [
      ['/layout', 'Text'],
      ['/shell', 'Text'],
      ['/', 'Links'],
      ['/hidden', 'Robots directives'],
      ['/moved', 'Redirect'],
    ],
  );
  expect(
    renderedLinkTargets.map((target) => [
      ...getPaths([target.parentPage, target.page]),
      target.isDiscoveredWithoutScripts,
    ]),
  ).toEqual([
    ['/', '/listed', true],
    ['/', '/menu', false],
    ['/menu', '/menu/item', false],
  ]);
  const describeHomeLink = (path) => describeLink(audit, findPage('/'), FAKE_WEB_ORIGIN + path, null);
  expect(['/menu', '/static'].map(describeHomeLink)).toEqual(['Only after rendering', '']);
});

test('a page is not called undiscovered while unread raw HTML may link to it', async () => {
  const { audit } = await crawlPages(
    {
      '/': { raw: createProse('home') + renderLinks('/skipped'), added: renderLinks('/menu') },
      '/skipped': { raw: renderLinks('/menu') },
      '/menu': { raw: createProse('menu') },
    },
    { excludePatterns: ['/skipped'] },
  );
  const dependence = getScriptDependence(audit);
  expect(getPaths(dependence.indexablePages.unknown)).toEqual(['/menu']);
  expect(formatScriptHeadline(dependence)).toBe('AI crawlers get at least 1 of the 2 pages found');
});

test('resources are grouped by URL, with the robots.txt line of the live file or the draft', async () => {
  const createPage = (topic, links = '') => ({
    raw: createProse(topic) + links,
    requests: ['/api/data', '/ok', `/gone-${topic}`, `https://www.google-analytics.com/g/collect?page=${topic}`],
  });
  const { audit } = await crawlPages(
    { '/': createPage('a', renderLinks('/b')), '/b': createPage('b') },
    {
      routes: { '/robots.txt': createTextResponse('User-agent: *\nDisallow: /api/'), '/ok': createTextResponse('{}') },
    },
  );
  const listResources = (selectedAudit) =>
    findUnloadedResources(selectedAudit).map((resource) => [
      ...getPaths([resource]),
      resource.category,
      resource.robotsLine,
      getPaths(resource.pages),
    ]);
  expect(listResources(audit)).toEqual([
    ['/api/data', 'blocked', 'Line 2: Disallow: /api/', ['/', '/b']],
    ['/gone-a', 'broken', null, ['/']],
    ['/gone-b', 'broken', null, ['/b']],
    ['https://www.google-analytics.com/g/collect', 'ignored', null, ['/', '/b']],
  ]);
  const draft = createDraftRobotsRecord(FAKE_WEB_ORIGIN, 'User-agent: *\n\nDisallow: /ok');
  expect(
    listResources(auditSite(audit.site, audit.bot, draft)).filter(([, category]) => category === 'blocked'),
  ).toEqual([['/ok', 'blocked', 'Line 3: Disallow: /ok', ['/', '/b']]]);
});

test('the coverage sentence counts rendered, failed and unrendered pages for the selected bot', async () => {
  const pages = {
    '/': { raw: createProse('home') + renderLinks('/loop'), added: '' },
    '/loop': { raw: createProse('loop'), failure: 'timeout' },
  };
  const { audit } = await crawlPages(pages);
  expect(describeRenderCoverage(audit)).toBe(
    'Rendered 1 of 2 pages with scripts (1 render failed), so links and tags that scripts add to 1 page are not counted.',
  );
  expect(describeRenderCoverage(auditSite(audit.site, getBotProfile('gptbot')))).toBe(
    'No page was rendered for GPTBot, which runs no JavaScript.',
  );
  expect(describeRenderCoverage((await crawlPages(pages, { render: 'never' })).audit)).toMatch(
    /^Rendered 0 of 2 pages/,
  );
  expect(describeRenderCoverage((await crawlPages({ '/': { raw: createProse('home') } })).audit)).toMatch(
    /no fetched page has scripts/,
  );
});

test('the exports state what was rendered', async () => {
  const { audit } = await crawlPages(MIXED_SITE);
  const sentence = 'Rendered 6 of 6 pages with scripts.';
  expect(await renderHtmlReport(audit, [])).toContain(sentence);
  expect(formatFindingsMarkdown(audit, [])).toContain(sentence);
  const rows: Record<string, string>[] = parse(formatPagesCsv(audit), { bom: true, columns: true });
  const findRow = (path) => rows.find(({ Address }) => Address === FAKE_WEB_ORIGIN + path);
  expect(findRow('/moved')).toMatchObject({ 'Redirect Type': 'JavaScript Redirect', Rendered: 'yes' });
  expect(findRow('/static')).toMatchObject({ Rendered: '' });
});
