import { expect, test } from 'vitest';
import { auditSite } from '../../../../src/core/audit/audit.ts';
import type { TabSnapshot } from '../../../../src/core/model/tab-snapshot.ts';
import { explainVerdict } from '../../../../src/core/presentation/explain-verdict.ts';
import { describeFailedRequest } from '../../../../src/core/presentation/failure-messages.ts';
import { describeSitemapState, formatPageCheckText } from '../../../../src/core/presentation/page-text.ts';
import type { BotProfile } from '../../../../src/core/verdict/bots/bot-profile.ts';
import { createDefaultProfile } from '../../../../src/core/verdict/bots/default-profile.ts';
import { GOOGLEBOT } from '../../../../src/core/verdict/bots/google-bots.ts';
import {
  createPageResponse,
  createRedirectResponse,
  createTextResponse,
  createTypedResponse,
  createUrlsetResponse,
  type Routes,
} from '../../../sites/test-server.ts';
import { auditRoutes } from './audit-routes.ts';

const NOINDEX_TAG = '<meta name="robots" content="noindex">';
const createResponseWithHead = (head: string) => createPageResponse(undefined, { head });
const disallowAllResponse = createTextResponse('# Staging\nUser-agent: *\nDisallow: /');
const destroyConnection: Routes[string] = (_request, response) => void response.destroy();

async function explainRoutes(routes: Routes, bot?: BotProfile, path?: string) {
  const audit = await auditRoutes(routes, bot, path);
  return explainVerdict(audit, audit.start);
}

test.each<[string, Routes, string, string | null]>([
  ['Googlebot can index this page.', { '/': createPageResponse() }, 'good', null],
  ['can index this file', { '/': createTypedResponse('application/pdf', '%PDF') }, 'good', null],
  ['will not follow its links', { '/': createResponseWithHead('<meta name=robots content=nofollow>') }, 'good', null],
  [
    'line 3 of robots.txt blocks it.',
    { '/': createPageResponse(), '/robots.txt': disallowAllResponse },
    'skipped',
    'Blocked by robots.txt',
  ],
  ['while robots.txt returns 503', { '/': createPageResponse(), '/robots.txt': { status: 503 } }, 'error', null],
  [
    'no usable response for robots.txt',
    { '/': createPageResponse(), '/robots.txt': destroyConnection },
    'unknown',
    null,
  ],
  ['no usable response for this page', { '/': destroyConnection }, 'unknown', null],
  ['Crawlsight was blocked', { '*': { status: 403 } }, 'unknown', null],
  [
    'leads Googlebot to /b.',
    { '/': createRedirectResponse('/b'), '/b': createPageResponse() },
    'skipped',
    'Page with redirect',
  ],
  ['/b, which is not indexable', { '/': createRedirectResponse('/b') }, 'skipped', 'Page with redirect'],
  ['loop', { '/': createRedirectResponse('/b'), '/b': createRedirectResponse('/') }, 'error', 'Redirect error'],
  ['no usable target', { '/': { status: 302 } }, 'error', 'Redirect error'],
  ['returns 500', { '/': { status: 500 } }, 'error', 'Server error (5xx)'],
  ['returns 404', {}, 'error', 'Not found (404)'],
  ['returns 418', { '/': { status: 418 } }, 'error', 'Blocked due to other 4xx issue'],
  ['a meta tag says “noindex”', { '/': createResponseWithHead(NOINDEX_TAG) }, 'skipped', 'Excluded by ‘noindex’ tag'],
  [
    'has passed',
    { '/': createResponseWithHead('<meta name=robots content="unavailable_after: 2020-01-01">') },
    'skipped',
    null,
  ],
  ['asks to be indexed as /gone', { '/': createResponseWithHead('<link rel=canonical href=/gone>') }, 'skipped', null],
  ['until scripts run', { '/': createPageResponse('<script src=/app.js></script>') }, 'unknown', null],
  ['returns 204', { '/': { status: 204 } }, 'unknown', null],
])('the headline contains: %s', async (expectedText, routes, statusLevel, searchConsole) => {
  const audit = await auditRoutes(routes);
  expect(explainVerdict(audit, audit.start)).toMatchObject({
    headline: expect.stringContaining(expectedText),
    statusLevel,
    searchConsole,
  });
  expect(formatPageCheckText(audit, [])).not.toMatch(/undefined|null|\[object/);
});

test('a robots.txt block quotes its lines, reports the hidden noindex and warns that the URL can still be listed', async () => {
  const { headline, crawl, index } = await explainRoutes({
    '/': createResponseWithHead(NOINDEX_TAG),
    '/robots.txt': disallowAllResponse,
  });
  expect(headline).toContain('hides its noindex');
  expect(crawl.quotes).toEqual(['Line 2: User-agent: *', 'Line 3: Disallow: /']);
  expect(index).toEqual({ text: expect.stringContaining('bare URL can still be listed'), quotes: [NOINDEX_TAG] });
});

test('only the source URL of a temporary redirect may remain listed', async () => {
  expect((await explainRoutes({ '/': createRedirectResponse('/b', 302) })).index.text).toContain('may stay listed');
  expect((await explainRoutes({ '/': createRedirectResponse('/b', 301) })).index.text).not.toContain('may stay listed');
});

test('qualifies behavior that the vendor of a bot does not document', async () => {
  const bot: BotProfile = { ...createDefaultProfile('OtherBot'), obeysRobots: 'unknown' };
  expect(await explainRoutes({ '/': createResponseWithHead(NOINDEX_TAG) }, bot)).toMatchObject({
    headline: expect.stringContaining('not documented to obey'),
    statusLevel: 'unknown',
    searchConsole: null,
  });
  expect((await explainRoutes({ '/robots.txt': { status: 500 } }, bot)).crawl.text).toContain('assumed');
  expect((await explainRoutes({ '/robots.txt': disallowAllResponse }, bot)).notes).toEqual([
    expect.stringContaining('may not obey'),
  ]);
});

test('a control token is described as opted in or out, and as not fetching pages', async () => {
  const bot: BotProfile = { ...createDefaultProfile('Vendor-Extended'), purpose: 'control' };
  expect((await explainRoutes({ '/robots.txt': disallowAllResponse }, bot)).headline).toContain(
    'is opted out of Vendor-Extended',
  );
  expect((await explainRoutes({ '/': createPageResponse() }, bot)).index.text).toContain('fetches nothing');
});

test('the headline of an action URL states why it was not requested', async () => {
  expect((await explainRoutes({}, GOOGLEBOT, '/logout')).headline).toMatch(/did not request.*logout/);
});

test('adds a note if robots-parser interprets the rules differently', async () => {
  const { notes } = await explainRoutes({
    '/': createPageResponse(),
    '/robots.txt': createTextResponse('User-agent: *\nDisalow: /'),
  });
  expect(notes).toEqual([expect.stringMatching(/Lighthouse and Crawlee.*allowed/)]);
});

test('adds a note if a signed-in user receives a different page', async () => {
  const { start } = await auditRoutes({ '/': createPageResponse() });
  const { site } = await auditRoutes({ '/': createRedirectResponse('/sign-in', 302) });
  const renderedDom = { record: start.record!.html!, links: [] };
  site.tabSnapshot = {
    url: site.settings.startUrl,
    status: 200,
    isClientNavigated: false,
    renderedDom,
    rawHtml: null,
  } satisfies TabSnapshot;
  const audit = auditSite(site, GOOGLEBOT);
  expect(explainVerdict(audit, audit.start).notes).toEqual([expect.stringMatching(/another page.*got 200.*got 302/)]);
});

test('attributes a client-side failure to Crawlsight', () => {
  expect(describeFailedRequest('this page', { kind: 'offline', detail: '' })).toBe(
    'Crawlsight could not check this page: this computer is offline.',
  );
});

test.each<[string, Routes]>([
  ['Listed in', { '/sitemap.xml': ({ origin }) => createUrlsetResponse([`${origin}/`]) }],
  ['Not listed', { '/sitemap.xml': ({ origin }) => createUrlsetResponse([`${origin}/other`]) }],
  ['No sitemap found', {}],
  ['HTML page', { '/sitemap.xml': createPageResponse() }],
])('the sitemap state contains: %s', async (expectedText, routes) => {
  const audit = await auditRoutes({ '/': createPageResponse(), ...routes });
  expect(describeSitemapState(audit, audit.start)).toContain(expectedText);
});
