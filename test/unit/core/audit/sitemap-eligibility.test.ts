import { expect, test } from 'vitest';
import { getFindings } from '../../../../src/core/findings/catalogue.ts';
import {
  getSitemapExportNotes,
  getSitemapUnavailableReason,
  renderSitemapXml,
} from '../../../../src/core/formats/exports/sitemap-xml.ts';
import { compareSitemaps } from '../../../../src/core/presentation/sitemap-comparison.ts';
import {
  createPageResponse,
  createSitemapIndexResponse,
  createTypedResponse,
  createUrlsetResponse,
  renderLinks,
} from '../../../sites/responses.ts';
import { crawlFakeWeb, createFakeWeb, FAKE_WEB_ORIGIN } from '../../crawler/fake-web.ts';

const createArticle = (topic: string, head = '') =>
  createPageResponse(`<p>Everything worth knowing about ${topic}.</p>`, { head });
const createUrlset = (...paths: string[]) =>
  createUrlsetResponse(paths.map((path) => new URL(path, FAKE_WEB_ORIGIN).href));
const toPaths = (urls: string[]) => urls.map((url) => url.replace(FAKE_WEB_ORIGIN, '')).sort();
const getExportedPaths = (audit) => toPaths(renderSitemapXml(audit).match(/(?<=<loc>)[^<]+/g)!);
const getFindingPaths = (audit, id: string) =>
  toPaths(getFindings(audit).flatMap((finding) => (finding.id === id ? finding.instances.map(({ url }) => url) : [])));

test('the export, the Sitemaps view and the findings agree', async () => {
  const hreflangTags = ['gb', 'us'].map(
    (code) => `<link rel="alternate" hreflang="en-${code}" href="${FAKE_WEB_ORIGIN}/${code}">`,
  );
  const routes = {
    '/tea?ref=home': createArticle('tea'),
    '/tea': createArticle('tea'),
    '/pots/': createArticle('pots'),
    '/pots/index.html': createArticle('pots'),
    '/gb': createArticle('cups', hreflangTags.join('')),
    '/us': createArticle('cups', hreflangTags.join('')),
    '/gone': createPageResponse('<h1>Page not found</h1>', { title: 'Page not found' }),
    '/empty': createPageResponse(''),
    '/guide.pdf': createTypedResponse('application/pdf', '%PDF'),
    '/notes.txt': createTypedResponse('text/plain', 'Notes'),
  };
  const { audit } = await crawlFakeWeb(
    createFakeWeb({
      ...routes,
      '/': createPageResponse(renderLinks(...Object.keys(routes))),
      '/sitemap.xml': createUrlset('/', '/pots/', '/pots/index.html', '/gone', '/empty'),
    }),
  );
  const { indexable, duplicates, nonIndexable, missingUrls } = compareSitemaps(audit);
  expect(getExportedPaths(audit)).toEqual(['/', '/gb', '/guide.pdf', '/pots/', '/tea', '/us']);
  expect(toPaths([...indexable, ...missingUrls])).toEqual(getExportedPaths(audit));
  expect(toPaths(duplicates)).toEqual(['/pots/index.html']);
  expect(getFindingPaths(audit, 'missing-from-sitemap')).toEqual(toPaths(missingUrls));
  expect(getFindingPaths(audit, 'sitemap-lists-non-indexable')).toEqual(['/empty', '/gone']);
  expect(toPaths([...nonIndexable.values()].flat())).toEqual(['/empty', '/gone']);
  expect(getSitemapExportNotes(audit)[0]).toContain('2 URLs (same text as another page)');
});

test('excludes the empty years of an infinite calendar and includes a year with an event', async () => {
  const { audit } = await crawlFakeWeb(
    createFakeWeb({
      '/': createPageResponse(renderLinks('/events?year=2020')),
      '/events': ({ query }) => {
        const year = Number(query.get('year'));
        const events = year === 2021 ? 'A tasting of spring teas' : 'No events are planned';
        return createPageResponse(`<p>${events} in ${year}.</p><a href="/events?year=${year + 1}">Next</a>`, {
          title: `${year}`,
        });
      },
    }),
  );
  expect(getFindingPaths(audit, 'crawl-trap')).toHaveLength(1);
  expect([getSitemapUnavailableReason(audit), getExportedPaths(audit)]).toEqual([null, ['/', '/events?year=2021']]);
});

const UNREACHABLE_ORIGIN = 'https://old.example.com';
const SEARCH_ROUTES = {
  '/': createPageResponse(
    '<p>Teas of China, India and Japan</p><form action="/search"><input name="q"><button>Search</button></form>',
  ),
  '/search': ({ query }) => createArticle(query.get('q')),
};

test.each([
  ['a probe that reached its limit', SEARCH_ROUTES, { probe: { maxSubmissions: 1, formKey: null } }],
  [
    'a sitemap entry on a dead host',
    {
      '/sitemap.xml': createUrlset('/', `${UNREACHABLE_ORIGIN}/a`),
      [`${UNREACHABLE_ORIGIN}/robots.txt`]: { failure: 'refused' },
    },
    { scope: 'domain' },
  ],
  [
    'a sitemap entry on a host that returns 503',
    {
      '/sitemap.xml': createUrlset('/', `${UNREACHABLE_ORIGIN}/a`),
      [`${UNREACHABLE_ORIGIN}/robots.txt`]: { status: 503 },
    },
    { scope: 'domain' },
  ],
  ['a sitemap entry that times out', { '/sitemap.xml': createUrlset('/', '/a'), '/a': { failure: 'timeout' } }, {}],
  [
    'an index entry that times out',
    { '/sitemap.xml': createSitemapIndexResponse([`${FAKE_WEB_ORIGIN}/a.xml`]), '/a.xml': { failure: 'timeout' } },
    {},
  ],
])('the export is written, with a note, after %s', async (_, routes, settings) => {
  const { audit } = await crawlFakeWeb(createFakeWeb({ '/': createPageResponse(), ...routes }), settings);
  expect([getSitemapUnavailableReason(audit), getExportedPaths(audit)]).toEqual([null, ['/']]);
  expect(getSitemapExportNotes(audit)).not.toEqual([]);
});

test.each([
  ['a firewall', { status: 403, headers: { 'cf-mitigated': 'challenge' } }, {}],
  ['the depth limit', createPageResponse(), { maxDepth: 0 }],
  ['still queued', createPageResponse(), { maxPages: 1 }],
])('the export is rejected if pages of the origin were not crawled: %s', async (expectedReason, response, settings) => {
  const { audit } = await crawlFakeWeb(
    createFakeWeb({ '/': createPageResponse(renderLinks('/a')), '/a': response }),
    settings,
  );
  expect(getSitemapUnavailableReason(audit)).toContain(expectedReason);
});
