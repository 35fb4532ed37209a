import { expect, test } from 'vitest';
import type { Audit } from '../../../../../src/core/audit/audit.ts';
import { findChangeSinceCrawl } from '../../../../../src/core/compare/runs/change-since-crawl.ts';
import { compareRuns } from '../../../../../src/core/compare/runs/compare-runs.ts';
import { getFindings } from '../../../../../src/core/findings/catalogue.ts';
import { type Baseline, readBaseline } from '../../../../../src/core/formats/gate/baseline.ts';
import { compareWithBaseline } from '../../../../../src/core/formats/gate/baseline-comparison.ts';
import { toReport } from '../../../../../src/core/formats/json-report.ts';
import { getPathAndQuery } from '../../../../../src/core/url/http-url.ts';
import {
  buildAudit,
  buildCanonicalTag,
  buildLinksHtml,
  buildMetaTag,
  buildRedirectStub,
  buildUrlsetXml,
  type StubResponse,
  TEST_SITE_ORIGIN,
} from '../../../site-builder.ts';

type ResponsesByPath = Record<string, StubResponse>;

const createProse = (topic: string, wordCount = 200): string =>
  `<p>${Array.from({ length: wordCount }, (_, index) => topic + index).join(' ')}</p>`;
const createPage = (title: string, body: string, head = ''): string =>
  `<!doctype html><title>${title}</title>${head}<body>${body}`;
/** Returns a page that uses the site template, which has navigation and a cookie notice. */
const createTemplatePage = (title: string, mainContent: string): string =>
  createPage(
    title,
    `<nav>${buildLinksHtml('/', '/a', '/b', '/old', '/moved', '/app', '/temporary', '/guide.pdf')}</nav><h1>${title}</h1>${mainContent}${createProse('cookie', 50)}`,
  );
const createArticle = (topic: string, wordCount?: number): string =>
  createTemplatePage(topic, createProse(topic, wordCount));
const createFile = (mediaType: string, body: string): StubResponse => ({
  headers: [['content-type', mediaType]],
  body,
});
const replaceArticles = (createResponse: (path: string) => StubResponse): ResponsesByPath =>
  Object.fromEntries(['/', '/a', '/b'].map((path) => [path, createResponse(path)]));

const APP_SHELL = createPage('App', '<div id="app"></div><script src="/app.js"></script>');
const SIGN_IN_FORM = '<form method="post"><input name="user"><input type="password" name="secret"></form>';
const SITE: ResponsesByPath = {
  '/': createArticle('home'),
  '/a': createArticle('assam'),
  '/b': createArticle('bancha'),
  '/old': buildRedirectStub('/moved'),
  '/moved': buildRedirectStub('/a'),
  '/temporary': buildRedirectStub('/b', 302),
  '/app': APP_SHELL,
  '/guide.pdf': createFile('application/pdf', '%PDF-1.7'),
};

/** Version 0.1.0 wrote no `content`, `mediaType`, `refreshesTo` or `reachableByLinks`. */
function createBaseline(audit: Audit, isReleasedFormat = false): Baseline {
  const json = JSON.stringify(toReport(audit, getFindings(audit)), (key, value) =>
    isReleasedFormat && ['content', 'mediaType', 'refreshesTo', 'reachableByLinks'].includes(key) ? undefined : value,
  );
  return readBaseline(new TextEncoder().encode(json)) as Baseline;
}

function listRegressions(baseline: Baseline, after: Audit): string[] {
  const { lost, unknown } = compareWithBaseline(baseline, after);
  return [
    ...lost.map(({ url, cause }) => `${getPathAndQuery(url)} ${cause}`),
    ...unknown.map(({ url, cause }) => `${getPathAndQuery(url)} ${cause}?`),
  ].toSorted();
}

const createArticleRegressions = (cause: string): string[] => ['/', '/a', '/b'].map((path) => `${path} ${cause}`);

test.each<[string, ResponsesByPath, string[]]>([
  ['no change', {}, []],
  ['a rewritten article', { '/a': createArticle('keemun') }, []],
  ['a rewritten site', replaceArticles((path) => createArticle(`new${path}`)), []],
  ['a shortened article', { '/a': createArticle('assam', 30) }, []],
  [
    'a new template',
    replaceArticles((path) => createPage(path, createProse(path) + buildLinksHtml('/', '/a', '/b'))),
    [],
  ],
  ['an article about maintenance', { '/a': createTemplatePage('Kettle under maintenance', createProse('kettle')) }, []],
  ['a sign-in box beside the content', { '/a': createArticle('assam') + SIGN_IN_FORM }, []],
  ['a page that reloads itself', { '/a': `<meta http-equiv="refresh" content="60">${createArticle('assam')}` }, []],
  ['a shortened redirect chain', { '/old': buildRedirectStub('/a', 308) }, []],
  ['a page restored in place of a redirect', { '/old': createArticle('oolong') }, []],
  [
    'a canonical in place of a redirect',
    { '/old': createPage('Copy', createProse('assam'), buildCanonicalTag('/a')) },
    [],
  ],
  ['a temporary redirect to another page', { '/temporary': buildRedirectStub('/a', 302) }, []],
  ['an app shell that is now rendered on the server', { '/app': createArticle('app') }, []],

  [
    'a delayed refresh to another URL',
    { '/a': `<meta http-equiv="refresh" content="3;url=/b">${createArticle('assam')}` },
    ['/a refresh-added'],
  ],
  [
    'a delayed Refresh header',
    {
      '/a': {
        headers: [
          ['content-type', 'text/html'],
          ['refresh', '5;url=/b'],
        ],
        body: createArticle('assam'),
      },
    },
    ['/a refresh-added'],
  ],
  ['an empty page', { '/a': '' }, ['/a verdict']],
  ['a nofollow', { '/a': buildMetaTag('nofollow') + createArticle('assam') }, ['/a nofollow']],
  ['a 204', { '/a': { status: 204 } }, ['/a verdict']],
  ['a not-found notice', { '/a': createTemplatePage('Page not found', '') }, ['/a verdict']],
  ['a page that became an app shell', { '/a': APP_SHELL }, ['/a verdict?']],
  ['a sign-in form', { '/a': createPage('assam', `Members only ${SIGN_IN_FORM}`) }, ['/a sign-in-page']],
  ['a sign-in page without a password', { '/a': createTemplatePage('Log in | Tea', '') }, ['/a sign-in-page']],
  [
    'a default page',
    { '/': createPage('Apache2 Debian Default Page: It works', createProse('x')) },
    ['/ default-page'],
  ],
  ['a maintenance page', { '/b': createTemplatePage('We’ll be back soon', '') }, ['/b maintenance-page']],
  ['an error page', { '/b': createPage('Database Error', '<h1>No connection</h1>') }, ['/b error-page']],
  [
    'a notice in an unknown language',
    { '/a': createPage('Huoltokatko', createProse('pian', 30)) },
    ['/a content-removed'],
  ],
  ['a long page from another site', { '/a': createPage('Parked', createProse('domain')) }, ['/a content-replaced?']],
  ['an empty template', { '/a': createTemplatePage('assam', '') }, ['/a content-removed']],
  [
    'all templates empty',
    replaceArticles((path) => createTemplatePage(`Tea ${path}`, '')),
    createArticleRegressions('content-removed'),
  ],
  ['the home page at every URL', replaceArticles(() => SITE['/']!), ['/a same-page', '/b same-page']],
  [
    'one page at every URL, with a request id',
    replaceArticles((path) => createTemplatePage('Tea', `${createProse('notice')}<p>Request ${path}</p>`)),
    createArticleRegressions('same-page'),
  ],
  ['source code served as text', { '/a': createFile('text/plain', '<?php') }, ['/a media-type']],
  ['a PDF that became a page', { '/guide.pdf': createArticle('fallback') }, ['/guide.pdf media-type']],
  ['an app shell with a noindex', { '/app': buildMetaTag('noindex') + APP_SHELL }, ['/app verdict']],
  ['an app shell that returns 404', { '/app': { status: 404 } }, ['/app verdict']],
  ['an app shell that became a default page', { '/app': createPage('Welcome to nginx!', 'Hi') }, ['/app default-page']],
  ['a redirect that returns 404', { '/old': { status: 404 } }, ['/old redirect-removed']],
  ['a later hop that returns 404', { '/moved': { status: 404 } }, ['/moved redirect-removed']],
  ['a redirect that shows the home page', { '/old': SITE['/']! }, ['/old redirect-removed']],
  ['a redirect that became an app shell', { '/old': APP_SHELL }, ['/old redirect-removed?']],
  ['a redirect to another page', { '/old': buildRedirectStub('/') }, ['/old redirect-retargeted']],
  ['a redirect made temporary', { '/moved': buildRedirectStub('/a', 302) }, ['/moved redirect-temporary']],
  ['a redirect loop', { '/old': buildRedirectStub('/old') }, ['/old redirect-broken']],
  [
    'a temporary redirect to a 404',
    { '/temporary': buildRedirectStub('/missing', 302), '/missing': { status: 404 } },
    ['/temporary redirect-retargeted'],
  ],
])('the gate and the Changes view agree on %s', async (_name, changes, expected) => {
  const before = await buildAudit({ pages: SITE });
  const after = await buildAudit({ pages: { ...SITE, ...changes } });
  expect(listRegressions(createBaseline(before), after)).toEqual(expected);
  const { stopped, uncertain } = compareRuns(before, after);
  const regressions = [...stopped, ...uncertain].map(
    (change) =>
      `${getPathAndQuery(change.after!.url)} ${change.regression!.cause}${stopped.includes(change) ? '' : '?'}`,
  );
  expect(regressions.toSorted()).toEqual(expected);
});

test.each<[string, ResponsesByPath, ResponsesByPath, string[]]>([
  ['an unchanged redirect to a server error', { ...SITE, '/a': { status: 500 } }, {}, []],
  [
    'a removed redirect whose target had a server error',
    { ...SITE, '/a': { status: 500 } },
    { '/old': { status: 404 } },
    ['/old redirect-removed'],
  ],
  [
    'a paywall notice in place of a long article',
    { ...SITE, '/a': createArticle('assam', 600) },
    { '/a': createTemplatePage('assam', createProse('pay', 30)) },
    ['/a content-removed'],
  ],
  [
    'a list that lost its links and kept its heading',
    {
      '/': createPage(
        'Blog',
        `<h1>Blog</h1>${buildLinksHtml(...Array.from({ length: 30 }, (_, index) => `/${index}`))}`,
      ),
    },
    { '/': createPage('Blog', '<h1>Blog</h1>') },
    ['/ content-removed'],
  ],
  [
    'a redirect whose non-indexable target now returns 404',
    { ...SITE, '/a': createPage('Copy', createProse('bancha'), buildCanonicalTag('/b')) },
    { '/a': { status: 404 } },
    ['/moved redirect-broken', '/old redirect-broken'],
  ],
])('%s is a regression', async (_name, pages, changes, expected) => {
  const baseline = createBaseline(await buildAudit({ pages }));
  expect(listRegressions(baseline, await buildAudit({ pages: { ...pages, ...changes } }))).toEqual(expected);
});

test('adding a sign-in form to a link list is not a regression', async () => {
  const listPage = createPage('Index', `<h1>Index</h1>${buildLinksHtml('/1', '/2', '/3')}`);
  const baseline = createBaseline(await buildAudit({ pages: { '/': listPage } }));
  const after = await buildAudit({ pages: { '/': listPage.replace('<h1>', `User ${SIGN_IN_FORM}<h1>`) } });
  expect(listRegressions(baseline, after)).toEqual([]);
});

test('detects an empty template among much longer pages', async () => {
  const pages = replaceArticles((path) => createArticle(`long${path}`, 400));
  const after = await buildAudit({ pages: { ...pages, '/a': createTemplatePage('long/a', '') } });
  expect(listRegressions(createBaseline(await buildAudit({ pages })), after)).toEqual(['/a content-removed']);
});

test('a sign-in page, a broken redirect and duplicates that are already in the baseline are not regressions', async () => {
  const createPages = (token: string): ResponsesByPath => ({
    '/': createArticle('home') + token,
    '/?ref=1': createArticle('home') + token,
    '/a': createPage('Sign in', token + SIGN_IN_FORM),
    '/b': buildRedirectStub(`/missing-${token}`),
    [`/missing-${token}`]: { status: 404 },
  });
  const before = await buildAudit({ pages: createPages('first') });
  expect(listRegressions(createBaseline(before), await buildAudit({ pages: createPages('second') }))).toEqual([]);
});

test.each<[string, ResponsesByPath, string[]]>([
  ['no change', {}, []],
  ['a rewritten article', { '/a': createArticle('keemun') }, []],
  [
    'one sign-in form under the earlier titles',
    { '/a': createPage('assam', `Hi ${SIGN_IN_FORM}`), '/b': createPage('bancha', `Hi ${SIGN_IN_FORM}`) },
    ['/a sign-in-page', '/b sign-in-page'],
  ],
  ['a sign-in form', { '/a': createPage('Sign in', `Hi ${SIGN_IN_FORM}`) }, ['/a sign-in-page']],
  ['the home page at every URL', replaceArticles(() => SITE['/']!), ['/a same-page', '/b same-page']],
  ['an app shell with a noindex', { '/app': buildMetaTag('noindex') + APP_SHELL }, ['/app verdict']],
  ['a redirect that returns 404', { '/old': { status: 404 } }, ['/old redirect-removed']],
])('a baseline without fingerprints gives the expected regressions for %s', async (_name, changes, expected) => {
  const baseline = createBaseline(await buildAudit({ pages: SITE }), true);
  expect(baseline.lacksFingerprints).toBe(true);
  expect(listRegressions(baseline, await buildAudit({ pages: { ...SITE, ...changes } }))).toEqual(expected);
});

test('a soft 404 that version 0.1.0 reported as indexable is not a regression', async () => {
  const url = `${TEST_SITE_ORIGIN}/`;
  const report = {
    formatVersion: 1,
    bot: 'googlebot',
    complete: true,
    pages: [{ url, index: 'yes', reason: 'indexable', title: 'Page not found' }],
    findings: [{ id: 'soft-404', urls: [url] }],
  };
  const baseline = readBaseline(new TextEncoder().encode(JSON.stringify(report))) as Baseline;
  const after = await buildAudit({ pages: { '/': createTemplatePage('Page not found', '') } });
  expect(listRegressions(baseline, after)).toEqual([]);
});

const ARTICLE_PATHS = ['/a', '/b', '/c', '/d'];
const buildLinkedAudit = (navigation: string, otherPages: ResponsesByPath = {}): Promise<Audit> =>
  buildAudit({
    pages: {
      '/': createPage('Home', navigation + createProse('home')),
      ...Object.fromEntries(ARTICLE_PATHS.map((path) => [path, createPage(path, createProse(path))])),
      ...otherPages,
    },
    sitemaps: { '/sitemap.xml': buildUrlsetXml(...ARTICLE_PATHS) },
  });
const NAVIGATION = buildLinksHtml(...ARTICLE_PATHS);
const ALL_ORPHANED = ARTICLE_PATHS.map((path) => `${path} orphaned`);

test.each<[string, string, string, string[]]>([
  ['navigation that was removed', NAVIGATION, '', ALL_ORPHANED],
  ['navigation that became nofollow', NAVIGATION, NAVIGATION.replaceAll('<a ', '<a rel="nofollow" '), ALL_ORPHANED],
  ['two removed links', NAVIGATION, buildLinksHtml('/a', '/b'), []],
  ['pages that were never linked', '', '', []],
])('the gate and the Changes view agree on %s', async (_name, earlierNavigation, laterNavigation, expected) => {
  const before = await buildLinkedAudit(earlierNavigation);
  const after = await buildLinkedAudit(laterNavigation);
  expect(listRegressions(createBaseline(before), after)).toEqual(expected);
  const { stopped } = compareRuns(before, after);
  expect(stopped.map((change) => `${getPathAndQuery(change.after!.url)} ${change.regression!.cause}`)).toEqual(
    expected,
  );
});

test('orphaned pages are unknown if a linked page has a server error', async () => {
  const before = await buildLinkedAudit(NAVIGATION);
  const after = await buildLinkedAudit(buildLinksHtml('/index'), { '/index': { status: 500 } });
  expect(listRegressions(createBaseline(before), after)).toEqual(ALL_ORPHANED.map((entry) => `${entry}?`));
});

test('a server error in the baseline counts as unguarded', async () => {
  const audit = await buildAudit({ pages: { ...SITE, '/a': { status: 500 } } });
  expect(compareWithBaseline(createBaseline(audit), audit).unguarded.noVerdict).toBe(1);
});

test('a page check reports the same regression', async () => {
  const { start, site } = await buildAudit({ pages: SITE });
  const previous = { robots: site.robots.get(TEST_SITE_ORIGIN)!, record: start.record };
  const checkPage = async (body: string) =>
    findChangeSinceCrawl(previous, await buildAudit({ pages: { '/': body }, settings: { mode: 'check' } }));
  expect((await checkPage(createPage('Maintenance', 'Later')))?.regression?.cause).toBe('maintenance-page');
  expect(await checkPage(createArticle('news'))).toBeNull();
});
