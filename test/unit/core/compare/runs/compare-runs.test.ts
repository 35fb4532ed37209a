import { expect, test } from 'vitest';
import { auditSite } from '../../../../../src/core/audit/audit.ts';
import { compareRuns } from '../../../../../src/core/compare/runs/compare-runs.ts';
import { getPathAndQuery } from '../../../../../src/core/url/http-url.ts';
import {
  buildAudit,
  buildCanonicalTag,
  buildLinksHtml,
  buildMetaTag,
  buildPageHtml,
  buildRedirectStub,
  type SiteSpec,
} from '../../../site-builder.ts';

/** Builds the audit of a crawl that has requested the sitemap, which a complete crawl requires. */
const buildCrawlAudit = (spec: SiteSpec) =>
  buildAudit({
    sitemaps: { '/sitemap.xml': { status: 404, error: { code: 'error-status' }, isSiteError: true } },
    ...spec,
  });

/** Returns the non-empty change lists of the comparison. Each entry is a path followed by the aspects that differ. */
async function summarizeChanges(before: SiteSpec, after: SiteSpec) {
  const {
    robots: _robots,
    unchanged: _unchanged,
    byPath: _byPath,
    ...changeLists
  } = compareRuns(await buildCrawlAudit(before), await buildCrawlAudit(after));
  return Object.fromEntries(
    Object.entries(changeLists)
      .filter(([, changeList]) => changeList.length > 0)
      .map(([kind, changeList]) => [
        kind,
        changeList.map((change) =>
          [
            getPathAndQuery((change.after ?? change.before)!.url),
            ...change.differences.map(({ aspect }) => aspect),
          ].join(' '),
        ),
      ]),
  );
}

const homePage = buildPageHtml('', buildLinksHtml('/a'));
const chainedPages = { '/': homePage, '/a': buildPageHtml('', buildLinksHtml('/a/b')), '/a/b': buildPageHtml() };

test.each([
  ['noindex', buildPageHtml(), buildPageHtml(buildMetaTag('noindex')), { stopped: ['/a directives'] }],
  ['404', buildPageHtml(buildMetaTag('noarchive')), { status: 404 }, { stopped: ['/a status'] }],
  ['canonical', buildPageHtml(), buildPageHtml(buildCanonicalTag('/')), { stopped: ['/a canonical'] }],
  ['no response', buildPageHtml(), { failure: { kind: 'timeout', detail: '' } }, { uncertain: ['/a status'] }],
  ['noindex lifted', buildPageHtml(buildMetaTag('noindex')), buildPageHtml(), { changed: ['/a directives'] }],
  ['text', buildPageHtml(), buildPageHtml('', 'More'), { changed: ['/a text'] }],
  ['title', buildPageHtml(), buildPageHtml().replace('Tea', 'Coffee'), { changed: ['/a title'] }],
  [
    'description',
    buildPageHtml(),
    buildPageHtml(buildMetaTag('Loose leaf', 'description')),
    { changed: ['/a description'] },
  ],
  ['redirect target', buildRedirectStub('/'), buildRedirectStub('https://other.test/'), { stopped: ['/a redirect'] }],
  [
    'directives reordered',
    buildPageHtml(buildMetaTag('nosnippet, noarchive')),
    buildPageHtml(buildMetaTag('NOARCHIVE,nosnippet')),
    {},
  ],
  ['another bot’s tag', buildPageHtml(), buildPageHtml(buildMetaTag('noindex', 'bingbot')), {}],
])('%s', async (_name, before, after, expected) => {
  expect(
    await summarizeChanges({ pages: { '/': homePage, '/a': before } }, { pages: { '/': homePage, '/a': after } }),
  ).toEqual(expected);
});

test('reports a page as gone or added only if the other run would have discovered it', async () => {
  const unlinkedSite = { pages: { '/': homePage, '/a': buildPageHtml() } };
  expect(await summarizeChanges({ pages: chainedPages }, unlinkedSite)).toEqual({
    changed: ['/a text'],
    gone: ['/a/b'],
  });
  expect(await summarizeChanges(unlinkedSite, { pages: chainedPages })).toEqual({
    changed: ['/a text'],
    added: ['/a/b'],
  });
  const partialSite = { pages: { '/': homePage } };
  expect(await summarizeChanges({ pages: chainedPages }, partialSite)).toEqual({ uncompared: ['/a', '/a/b'] });
  expect(await summarizeChanges(partialSite, { pages: chainedPages })).toEqual({ uncompared: ['/a', '/a/b'] });
});

test('does not report a page as gone if its only inlink is on a page that returns a server error', async () => {
  expect(await summarizeChanges({ pages: chainedPages }, { pages: { '/': homePage, '/a': { status: 500 } } })).toEqual({
    stopped: ['/a status'],
    uncompared: ['/a/b'],
  });
});

test('reports every page under a newly blocked path prefix as stopped, even without a crawled inlink', async () => {
  const blockedSite = { robots: 'User-agent: *\nDisallow: /a', pages: { '/': homePage } };
  expect(await summarizeChanges({ pages: chainedPages }, blockedSite)).toEqual({ stopped: ['/a', '/a/b'] });
  expect(await summarizeChanges(blockedSite, { pages: chainedPages })).toEqual({ changed: ['/a', '/a/b'] });
});

test('compares runs of different origins by path, including canonicals and robots.txt', async () => {
  const buildOriginAudit = async (origin: string, head: string) => {
    const audit = await buildCrawlAudit({
      robots: { origin },
      pages: {
        [`${origin}/`]: buildPageHtml(buildCanonicalTag('/'), buildLinksHtml('/a')),
        [`${origin}/a`]: buildPageHtml(head),
      },
    });
    audit.site.robots.set(origin, { ...audit.site.robots.values().next().value!, body: head });
    return auditSite(audit.site, audit.bot);
  };
  const comparison = compareRuns(
    await buildOriginAudit('https://site.test', ''),
    await buildOriginAudit('https://next.test', buildMetaTag('noindex')),
  );
  expect(comparison).toMatchObject({ byPath: true, unchanged: 1, added: [], gone: [], changed: [] });
  expect(comparison.stopped.map(({ after }) => after?.url)).toEqual(['https://next.test/a']);
  expect(comparison.robots.map(({ after }) => after.origin)).toEqual(['https://next.test']);
});
