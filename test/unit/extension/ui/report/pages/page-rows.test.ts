import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseViewHash } from '../../../../../../src/extension/ui/report/navigation/view-hash.ts';
import { PAGE_TABLE_COLUMNS, sortPages } from '../../../../../../src/extension/ui/report/pages/columns.ts';
import {
  filterPages,
  getDepthFacetKey,
  getStatusOptions,
} from '../../../../../../src/extension/ui/report/pages/facets.ts';
import {
  formatPageDetailHash,
  formatPagesHash,
  getPageQuery,
} from '../../../../../../src/extension/ui/report/pages/page-hash.ts';
import {
  formatIndexableShare,
  groupPagesByParameter,
} from '../../../../../../src/extension/ui/report/pages/parameter-groups.ts';
import {
  buildAudit,
  buildLinksHtml,
  buildMetaTag,
  buildPageHtml,
  buildUrlsetXml,
  TEST_SITE_ORIGIN,
} from '../../../../site-builder.ts';

const audit = await buildAudit({
  robots: 'User-agent: *\nDisallow: /shut',
  pages: {
    '/': buildPageHtml('', buildLinksHtml('/p10', '/p9', '/shut', '/чай')),
    '/p10': buildPageHtml(buildMetaTag('noindex'), buildLinksHtml('/p9')),
    '/p9': { status: 404 },
  },
  sitemaps: { '/sitemap.xml': buildUrlsetXml('/', '/lost') },
});
const parsePagesHash = (hash) => getPageQuery(parseViewHash(hash));
const getPaths = (pages) => pages.map(({ url }) => decodeURI(url.slice(TEST_SITE_ORIGIN.length)));

test.each([
  [{ outcome: 'skipped' }, ['/p10', '/p9', '/shut']],
  [{ outcome: 'skipped:Noindex' }, ['/p10']],
  [{ outcome: 'not-crawled', depth: '1' }, ['/чай']],
  [{ status: '2xx' }, ['/', '/p10']],
  [{ status: '4xx' }, ['/p9']],
  [{ status: '404' }, ['/p9']],
  [{ status: '410' }, []],
  [{ status: 'none', depth: '1' }, ['/чай', '/shut']],
  [{ depth: 'none' }, ['/lost']],
  [{ sitemap: 'yes' }, ['/', '/lost']],
  [{ via: 'start' }, ['/']],
  [{ search: ' TEA  p1 ' }, ['/p10']],
  [{ search: 'Чай' }, ['/чай']],
  [{ search: '.*' }, []],
])('the filter %j matches %j', (query, expectedPaths) => {
  expect(getPaths(filterPages(audit.pages, parsePagesHash(formatPagesHash(query))))).toEqual(expectedPaths);
});

test('sorts numbers in URLs numerically, puts pages without a value last, and ignores an unknown column', () => {
  const getSortedPaths = (sort) => getPaths(sortPages(audit.pages, sort, audit));
  expect(getSortedPaths('url').join()).toContain('/p9,/p10');
  expect(getSortedPaths('status').slice(0, 3)).toEqual(['/', '/p10', '/p9']);
  expect(getSortedPaths('-status').slice(0, 3)).toEqual(['/p9', '/', '/p10']);
  expect(getSortedPaths('-inlinks')[0]).toBe('/p9');
  expect(getSortedPaths('colour')).toEqual(getPaths(audit.pages));
});

test('depths of ten or more share one bucket', () => {
  expect([9, 10, 4000].map((depth) => getDepthFacetKey({ ...audit.start, depth }))).toEqual(['9', 'deep', 'deep']);
});

test('any URL round-trips through the fragment, and the fragment of another view is ignored', async () => {
  const isRoundTripEqual = (url) =>
    parsePagesHash(new URL(formatPageDetailHash(url), TEST_SITE_ORIGIN).hash).url === url;
  await fc.assert(fc.property(fc.webUrl({ withQueryParameters: true }), isRoundTripEqual), { seed: 1 });
  expect(parsePagesHash('#map?url=x').url).toBe('');
});

test('the status filter offers each class that occurs, followed by its codes', () => {
  expect(getStatusOptions(audit.pages).map(([value]) => value)).toEqual(['2xx', '200', '4xx', '404', 'none']);
});

test('groups URLs by each decoded parameter name, and computes the indexable share of those with a verdict', async () => {
  const { pages } = await buildAudit({
    pages: {
      '/': buildPageHtml(
        '',
        buildLinksHtml('/?sort=a', '/?sort=b&sort=c&print', '/?sort=d&f%5B%5D=1', '/?=x', '/sort'),
      ),
      '/?sort=a': buildPageHtml(),
      '/?sort=b&sort=c&print': buildPageHtml(buildMetaTag('noindex')),
    },
  });
  const groups = groupPagesByParameter(pages);
  expect(groups.map((group) => [group.name, group.pages.length, formatIndexableShare(group)])).toEqual([
    ['sort', 3, '50%'],
    ['f[]', 1, 'Unknown'],
    ['print', 1, '0%'],
  ]);
  for (const group of groups)
    expect(filterPages(pages, parsePagesHash(formatPagesHash({ parameter: group.name })))).toEqual(group.pages);
  expect(formatIndexableShare({ ...groups[0], indexableCount: 1, nonIndexableCount: 999 })).toBe('1%');
  expect(formatIndexableShare({ ...groups[0], indexableCount: 999, nonIndexableCount: 1 })).toBe('99%');
});

test('the optional columns show the canonical, the directives for the bot and the redirect target', async () => {
  const buildCanonicalTag = (path) => `<link rel="canonical" href="${TEST_SITE_ORIGIN}${path}">`;
  const columnAudit = await buildAudit({
    pages: {
      '/': buildPageHtml(buildCanonicalTag('/'), buildLinksHtml('/a', '/b')),
      '/a': buildPageHtml(
        `${buildCanonicalTag('/')}${buildCanonicalTag('/b')}${buildMetaTag('nofollow, max-snippet:5, nofollow')}<meta name="bingbot" content="noindex">`,
      ),
      '/b': { status: 301, headers: [['location', '/a']] },
    },
  });
  const getValues = (columnId) =>
    columnAudit.pages.map((page) => PAGE_TABLE_COLUMNS.find(({ id }) => id === columnId)!.getValue(page, columnAudit));
  expect(getValues('canonical')).toEqual([`${TEST_SITE_ORIGIN}/`, 'Conflicting canonicals', null]);
  expect(getValues('directives')).toEqual([null, 'nofollow, max-snippet:5', null]);
  expect(getValues('redirect')).toEqual([null, null, `${TEST_SITE_ORIGIN}/a`]);
});
