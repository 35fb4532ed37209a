import {
  buildCanonicalTag,
  buildLinksHtml,
  buildMetaTag,
  buildPageHtml,
  buildRedirectStub,
  buildUrlsetXml,
  resolveSiteUrl,
  type SiteSpec,
  type StubResponse,
} from '../../site-builder.ts';
import type { RuleCases } from './rule-cases.ts';

const SITEMAP_PATH = '/sitemap.xml';
const NO_SITEMAP = { [SITEMAP_PATH]: { status: 404, error: { code: 'error-status' }, isSiteError: true } };
const APP_SHELL = '<div id="root"></div><script src="/app.js"></script>';
const CHALLENGE_RESPONSE: StubResponse = { status: 403, headers: [['cf-mitigated', 'challenge']] };

export const generateTopicWords = (topic: string, wordCount = 300): string =>
  Array.from({ length: wordCount }, (_, index) => topic + index).join(' ');
export const createTopicPage = (topic: string, extraHtml = ''): string =>
  buildPageHtml('', `<p>${generateTopicWords(topic)}</p>${extraHtml}`);
/** Returns a site whose home page links to each entry of `pages`. */
const createHubSite = (pages: Record<string, StubResponse>, sitemaps: SiteSpec['sitemaps'] = NO_SITEMAP): SiteSpec => ({
  pages: { '/': createTopicPage('home', buildLinksHtml(...Object.keys(pages))), ...pages },
  sitemaps,
});
const createSiteWithOrphan = (linkedPages: Record<string, StubResponse>, settings = {}): SiteSpec => ({
  pages: { ...createHubSite(linkedPages).pages, '/lost': createTopicPage('lost') },
  sitemaps: { [SITEMAP_PATH]: buildUrlsetXml('/', '/lost') },
  settings,
});
/**
 * Sites with a page whose links were not extracted because it is blocked by robots.txt, an action URL, linked with
 * nofollow, a crawl trap, unauthorized (401) or truncated.
 */
const UNSEEN_LINK_CASES: RuleCases['positiveCases'] = (
  [
    [
      {
        ...createSiteWithOrphan({ '/a': buildPageHtml('', buildLinksHtml('/page/2')) }),
        robots: 'User-agent: *\nDisallow: /page/',
      },
      '/page/2',
    ],
    [createSiteWithOrphan({ '/a': buildPageHtml('', buildLinksHtml('/logout')) }), '/logout'],
    [createSiteWithOrphan({ '/a': buildPageHtml('', '<a rel="nofollow" href="/archive">Archive</a>') }), '/archive'],
    [
      createSiteWithOrphan({ '/a': buildPageHtml('', buildLinksHtml('/more/more/more/more/')) }),
      '/more/more/more/more/',
    ],
    [createSiteWithOrphan({ '/members': { status: 401 } }), '/members'],
    [createSiteWithOrphan({ '/a': { body: buildPageHtml(), truncated: true } }), '/a'],
  ] as [SiteSpec, string][]
).map(([site, unreadPath]) => [site, '/lost', resolveSiteUrl(unreadPath)]);
const SECTION_PAGES = { '/1': createTopicPage('one'), '/2': createTopicPage('two'), '/3': createTopicPage('three') };
const createSectionEntryPage = (directive: string): string =>
  buildPageHtml(buildMetaTag(directive), buildLinksHtml(...Object.keys(SECTION_PAGES)));
const createNoindexSectionSite = (sitemaps?: SiteSpec['sitemaps']): SiteSpec => {
  const site = createHubSite({ '/gate': createSectionEntryPage('noindex') }, sitemaps);
  return { ...site, pages: { ...site.pages, ...SECTION_PAGES } };
};
const createHreflangTag = (languageCode: string, path: string): string =>
  `<link rel="alternate" hreflang="${languageCode}" href="${resolveSiteUrl(path)}">`;
const ENGLISH_PAGE = buildPageHtml(createHreflangTag('de', '/de'));
const createUrlsetXml = (body: string): string =>
  `<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9" xmlns:xhtml="http://www.w3.org/1999/xhtml">${body}</urlset>`;
const DE_TO_EN_HREFLANG_SITEMAP = createUrlsetXml(
  `<url><loc>${resolveSiteUrl('/de')}</loc><xhtml:link rel="alternate" hreflang="en" href="${resolveSiteUrl('/en')}"/></url>`,
);
const createLastmodSite = (...dates: string[]): SiteSpec =>
  createHubSite(
    {},
    {
      [SITEMAP_PATH]: createUrlsetXml(
        dates
          .map((date, index) => `<url><loc>${resolveSiteUrl(`/${index}`)}</loc><lastmod>${date}</lastmod></url>`)
          .join(''),
      ),
    },
  );
const createDeclaredSitemapSite = (path: string, ...urls: string[]): SiteSpec => ({
  robots: `Sitemap: ${resolveSiteUrl(path)}`,
  sitemaps: { [path]: buildUrlsetXml(...urls) },
});
const createSiteWithTitle = (title: string, body = 'Sorry.', path = '/a'): SiteSpec =>
  createHubSite({ [path]: `<title>${title}</title>${body}` });
const createTemplatedSite = (template: string, pageCount: number): SiteSpec =>
  createHubSite(
    Object.fromEntries(
      Array.from({ length: pageCount }, (_, index) => [
        `/${index}`,
        buildPageHtml('', `${template}<p>${generateTopicWords(`own${index}x`, 8)}`),
      ]),
    ),
  );

export const CRAWL_CASES: Record<string, RuleCases> = {
  'server-error': {
    positiveCases: [[createHubSite({ '/a': { status: 502 } }), '/a', '502']],
    negativeCases: [createHubSite({ '/a': { status: 404 }, '/b': CHALLENGE_RESPONSE })],
  },
  'page-challenged': {
    positiveCases: [[createHubSite({ '/a': CHALLENGE_RESPONSE }), '/a', 'Not read']],
    negativeCases: [createHubSite({ '/a': { status: 403 } })],
  },
  'orphan-page': {
    positiveCases: [
      [createSiteWithOrphan({}), '/lost', 'no crawled page'],
      [createSiteWithOrphan({ '/gone': { status: 404 } }), '/lost', 'no crawled page'],
      [createSiteWithOrphan({ '/a': buildPageHtml(createHreflangTag('de', '/lost')) }), '/lost', 'no crawled page'],
    ],
    negativeCases: [
      createSiteWithOrphan({ '/a': buildPageHtml('', buildLinksHtml('/lost')) }),
      createSiteWithOrphan({ '/a': buildPageHtml(buildCanonicalTag('/lost')) }),
      createSiteWithOrphan({ '/a': buildPageHtml('<meta http-equiv="refresh" content="5;url=/lost">') }),
      createSiteWithOrphan({ '/a': buildPageHtml('', buildLinksHtml('/unfetched')) }),
      createSiteWithOrphan({ '/a': { status: 500 } }),
      ...UNSEEN_LINK_CASES.map(([site]) => site),
      createSiteWithOrphan({ '/a': APP_SHELL }),
      createSiteWithOrphan({ '/a': APP_SHELL }, { bot: 'gptbot' }),
    ],
  },
  'orphan-page-possible': {
    positiveCases: [
      [createSiteWithOrphan({ '/a': { status: 500 } }), '/lost', resolveSiteUrl('/a')],
      ...UNSEEN_LINK_CASES,
    ],
    negativeCases: [
      createSiteWithOrphan({}),
      createSiteWithOrphan({ '/a': { status: 500 }, '/b': APP_SHELL }),
      createSiteWithOrphan({ '/a': { status: 500 }, '/b': CHALLENGE_RESPONSE }),
    ],
  },
  'missing-from-sitemap': {
    positiveCases: [
      [createHubSite({ '/a': createTopicPage('a') }, { [SITEMAP_PATH]: buildUrlsetXml('/') }), '/a', 'no sitemap'],
    ],
    negativeCases: [
      createHubSite({ '/a': createTopicPage('a') }),
      createHubSite({ '/a': buildPageHtml(buildMetaTag('noindex')) }, { [SITEMAP_PATH]: buildUrlsetXml('/') }),
      createHubSite(
        { '/a/': createTopicPage('a'), '/a/index.html': createTopicPage('a') },
        { [SITEMAP_PATH]: buildUrlsetXml('/', '/a/') },
      ),
    ],
  },
  'duplicate-content': {
    positiveCases: [
      [
        createHubSite({
          '/a/': createTopicPage('a'),
          '/a/index.html': createTopicPage('a'),
          '/b/': createTopicPage('b'),
          '/b/index.php': createTopicPage('b'),
        }),
        '/a/index.html',
        'happens: 2',
      ],
    ],
    negativeCases: [
      createHubSite({
        '/a': buildPageHtml(),
        '/b': buildPageHtml(buildCanonicalTag('/a')),
        '/c': buildPageHtml(buildMetaTag('noindex')),
      }),
      createHubSite({ '/en': ENGLISH_PAGE, '/de': buildPageHtml(createHreflangTag('en', '/en')) }),
      { ...createHubSite({ '/a': APP_SHELL, '/b': APP_SHELL }), settings: { botId: 'gptbot' } },
      createHubSite({
        '/a': '<title>Owl</title><img src=a>A photograph from our garden',
        '/b': '<title>Jay</title><img src=b>A photograph from our garden',
      }),
    ],
  },
  'near-duplicate': {
    positiveCases: [
      [
        createHubSite({ '/a': createTopicPage('tea', 'In Leeds.'), '/b': createTopicPage('tea', 'In York.') }),
        '/b',
        resolveSiteUrl('/a'),
      ],
      [
        createHubSite({ '/a': createTopicPage('tea'), '/b': createTopicPage('tea').replace('tea150', 'coffee') }),
        '/b',
        resolveSiteUrl('/a'),
      ],
    ],
    negativeCases: [
      createHubSite({ '/a': createTopicPage('tea'), '/b': createTopicPage('tea') }),
      createHubSite({
        '/a': createTopicPage('tea', generateTopicWords('leeds')),
        '/b': createTopicPage('tea', generateTopicWords('york')),
      }),
      createTemplatedSite(`<nav>${generateTopicWords('menu')}</nav>`, 3),
      createTemplatedSite(`<div>${generateTopicWords('menu').replaceAll(/\w+/g, '<a href="/">$&</a>')}</div>`, 3),
    ],
  },
  'site-noindex': {
    positiveCases: [[{ pages: { '/': buildPageHtml(buildMetaTag('noindex')) } }, '/', 'The home page has <meta']],
    negativeCases: [createHubSite({ '/a': buildPageHtml(buildMetaTag('noindex')) })],
  },
  'soft-404': {
    positiveCases: [
      'Page not found | Tea',
      'Oops! That page can’t be found.',
      '404 Not Found',
      'Error 404',
      'Seite nicht gefunden – Tee',
      'Erreur 404 : page introuvable',
      'Página no encontrada',
      'Página não encontrada',
      'Страница не найдена',
      'Không tìm thấy trang',
    ].map((title) => [createSiteWithTitle(title), '/a', title]),
    negativeCases: [
      createSiteWithTitle('How to fix “page not found”'),
      createSiteWithTitle('Room 404'),
      createSiteWithTitle('Lost, not found'),
      createSiteWithTitle('404 Not Found', generateTopicWords('explanation')),
      createSiteWithTitle('404 Not Found', 'The server has no such resource.', '/status/404'),
      createSiteWithTitle('Page not found', buildMetaTag('noindex')),
    ],
  },
  'hreflang-no-self': {
    positiveCases: [
      [createHubSite({ '/en': ENGLISH_PAGE }), '/en', resolveSiteUrl('/de')],
      [
        createHubSite({ '/de': buildPageHtml() }, { [SITEMAP_PATH]: DE_TO_EN_HREFLANG_SITEMAP }),
        '/de',
        resolveSiteUrl('/en'),
      ],
      [
        createHubSite({
          '/en': {
            body: buildPageHtml(),
            headers: [['link', `<${resolveSiteUrl('/de')}>; rel=alternate; hreflang=de`]],
          },
        }),
        '/en',
        resolveSiteUrl('/de'),
      ],
    ],
    negativeCases: [
      createHubSite({ '/en': buildPageHtml(createHreflangTag('en', '/en') + createHreflangTag('de', '/de')) }),
      createHubSite({
        '/gr%C3%BCn': buildPageHtml(createHreflangTag('de', '/gr%c3%bcn') + createHreflangTag('en', '/en')),
      }),
      createHubSite(
        { '/de': buildPageHtml(createHreflangTag('de', '/de')) },
        { [SITEMAP_PATH]: DE_TO_EN_HREFLANG_SITEMAP },
      ),
      createHubSite({ '/en?ref=1': buildPageHtml(buildCanonicalTag('/en') + createHreflangTag('en', '/en')) }),
      createHubSite({ '/en': ENGLISH_PAGE }, {}),
    ],
  },
  'hreflang-no-return': {
    positiveCases: [
      [createHubSite({ '/en': ENGLISH_PAGE, '/de': buildPageHtml() }), '/en', resolveSiteUrl('/de')],
      [
        createHubSite(
          { '/en': buildPageHtml(), '/de': buildPageHtml() },
          { [SITEMAP_PATH]: DE_TO_EN_HREFLANG_SITEMAP },
        ),
        '/de',
        resolveSiteUrl('/en'),
      ],
    ],
    negativeCases: [
      createHubSite({ '/en': ENGLISH_PAGE }),
      createHubSite({ '/en': ENGLISH_PAGE, '/de': CHALLENGE_RESPONSE }),
      createHubSite({ '/en': ENGLISH_PAGE, '/de': buildPageHtml() }, {}),
      createHubSite({ '/en': ENGLISH_PAGE, '/de': buildPageHtml() }, { [SITEMAP_PATH]: DE_TO_EN_HREFLANG_SITEMAP }),
      createHubSite({
        '/en': ENGLISH_PAGE,
        '/de': {
          body: buildPageHtml(),
          headers: [['link', `<${resolveSiteUrl('/en')}>; rel="alternate"; hreflang="en"`]],
        },
      }),
    ],
  },
  'hreflang-non-indexable': {
    positiveCases: [
      [createHubSite({ '/en': ENGLISH_PAGE, '/de': buildPageHtml(buildMetaTag('noindex')) }), '/en', 'noindex'],
      [createHubSite({ '/en': ENGLISH_PAGE, '/de': buildRedirectStub('/') }), '/en', 'redirects'],
    ],
    negativeCases: [
      createHubSite({ '/en': ENGLISH_PAGE }),
      createHubSite({
        '/en': buildPageHtml(createHreflangTag('x-default', '/go')),
        '/go': buildRedirectStub('/en', 302),
      }),
    ],
  },
  'nofollow-cuts-section': {
    positiveCases: [[createHubSite({ '/gate': createSectionEntryPage('nofollow') }), '/gate', 'and 2 more']],
    negativeCases: [
      createHubSite({ '/gate': createSectionEntryPage('nofollow'), ...SECTION_PAGES }),
      createHubSite({
        '/gate': createSectionEntryPage('nofollow'),
        '/a': buildPageHtml('', buildLinksHtml('/unfetched')),
      }),
    ],
  },
  'noindex-cuts-section': {
    positiveCases: [[createNoindexSectionSite(), '/gate', 'and 2 more']],
    negativeCases: [
      createHubSite({ '/gate': createSectionEntryPage('noindex'), ...SECTION_PAGES }),
      createNoindexSectionSite({ [SITEMAP_PATH]: buildUrlsetXml('/1', '/2', '/3') }),
    ],
  },
  'sitemap-scope': {
    positiveCases: ['http://site.test/a', 'https://www.site.test/a'].map((url) => [
      createDeclaredSitemapSite(SITEMAP_PATH, '/', url),
      SITEMAP_PATH,
      url,
    ]),
    negativeCases: [
      createDeclaredSitemapSite(SITEMAP_PATH, '/'),
      createDeclaredSitemapSite('https://cdn.test/s.xml', '/'),
    ],
  },
  'sitemap-folder': {
    positiveCases: [[createDeclaredSitemapSite('/blog/s.xml', '/blog/a', '/blogroll'), '/blog/s.xml', '/blogroll']],
    negativeCases: [
      createDeclaredSitemapSite('/blog/s.xml', '/blog', '/blog/a'),
      createDeclaredSitemapSite('https://cdn.test/maps/s.xml', '/'),
    ],
  },
  'sitemap-lastmod': {
    positiveCases: [
      [createLastmodSite('2026-01-01', '2028-01-01'), SITEMAP_PATH, 'future'],
      [createLastmodSite(...Array(10).fill('2026-01-01')), SITEMAP_PATH, 'All 10'],
    ],
    negativeCases: [
      createLastmodSite('2027-01-02', '2027-01-02'),
      createLastmodSite('2025-01-01', ...Array(10).fill('2026-01-01')),
    ],
  },
};
