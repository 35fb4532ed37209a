import {
  buildCanonicalTag,
  buildLinksHtml,
  buildMetaTag,
  buildPageHtml,
  buildRedirectStub,
  buildSitemapIndexXml,
  buildUrlsetXml,
  resolveSiteUrl,
  type SiteSpec,
  type StubResponse,
} from '../../site-builder.ts';
import { CRAWL_CASES } from './crawl-cases.ts';
import { CRAWL_WASTE_CASES } from './crawl-waste-cases.ts';
import { FORM_CASES } from './form-cases.ts';
import { ON_PAGE_CASES } from './on-page-cases.ts';
import { SEARCH_CONSOLE_CASES } from './search-console-cases.ts';

/**
 * Test cases for one rule. A positive case has a site that triggers the rule, the expected paths and a substring
 * of the expected detail. A negative case is a site that does not trigger the rule.
 */
export interface RuleCases {
  positiveCases: [site: SiteSpec, paths: string | string[], detail: string][];
  negativeCases: SiteSpec[];
}

const ROBOTS_PATH = '/robots.txt';
const SITEMAP_PATH = '/sitemap.xml';
const createSiteWithRules = (text: string): SiteSpec => ({ robots: `User-agent: *\n${text}` });
const createSiteWithHead = (tags: string): SiteSpec => ({ pages: { '/': buildPageHtml(tags) } });
const createSiteWithHeader = (name: string, value: string): SiteSpec => ({
  pages: { '/': { body: buildPageHtml(), headers: [[name, value]] } },
});
const createStagingSite = (site: SiteSpec): SiteSpec => ({
  ...site,
  settings: { productionOrigin: 'https://live.test' },
});
const createSiteWithLink = (response: StubResponse, extraPages = {}): SiteSpec => ({
  pages: { '/': buildPageHtml('', buildLinksHtml('/a')), '/a': response, ...extraPages },
});
const createRedirectChainSite = (hopCount: number): SiteSpec => ({
  pages: Object.fromEntries(
    Array.from({ length: hopCount + 1 }, (_, index) => [
      `/${index}`,
      index < hopCount ? buildRedirectStub(`/${index + 1}`) : buildPageHtml(),
    ]),
  ),
});
const createRefreshTag = (content: string): string => `<meta http-equiv="refresh" content="${content}">`;
const createHreflangTag = (languageCode: string, href = resolveSiteUrl('/')): string =>
  `<link rel="alternate" hreflang="${languageCode}" href="${href}">`;
const createDefaultSitemapSite = (file: NonNullable<SiteSpec['sitemaps']>[string]): SiteSpec => ({
  sitemaps: { [SITEMAP_PATH]: file },
});
const createDeclaredSitemapSite: typeof createDefaultSitemapSite = (file) => ({
  robots: `Sitemap: ${resolveSiteUrl(SITEMAP_PATH)}`,
  ...createDefaultSitemapSite(file),
});
const createLatin1Site = (html: string): SiteSpec => ({
  pages: { '/': { body: Buffer.from(html, 'latin1'), headers: [['content-type', 'text/html']] } },
});
const createEncodedRobotsSite = (encoding: BufferEncoding, text: string): SiteSpec => ({
  robots: { body: Buffer.from(text, encoding).toString('latin1') },
});
const MISSING_SITEMAP = { status: 404, error: { code: 'error-status' }, isSiteError: true };
const FIREWALLED_SITEMAP = {
  status: 403,
  error: { code: 'challenge', challenge: { code: 'firewall', vendor: 'A firewall', marker: 'HTTP 403' } },
  isSiteError: false,
};
const CHALLENGE_RESPONSE: StubResponse = { status: 403, headers: [['cf-mitigated', 'challenge']] };
const SCRIPT_TAG = '<script src="/js/app.js"></script>';
const APP_SHELL = `<!doctype html><div id="root"></div>${SCRIPT_TAG}`;

export const RULE_CASES: Record<string, RuleCases> = {
  ...CRAWL_CASES,
  ...FORM_CASES,
  ...CRAWL_WASTE_CASES,
  ...SEARCH_CONSOLE_CASES,
  ...ON_PAGE_CASES,
  'robots-blocks-site': {
    positiveCases: [
      [createSiteWithRules('Disallow: /'), ROBOTS_PATH, 'Line 2: Disallow: /'],
      [createSiteWithRules('Allow: /ads.txt\nDisallow: /*'), ROBOTS_PATH, 'Line 3'],
      [{ robots: 'User-agent: Other\nAllow: /shop\nUser-agent: *\nDisallow: /' }, ROBOTS_PATH, 'Line 4'],
    ],
    negativeCases: [
      createSiteWithRules('Disallow: /$'),
      createSiteWithRules('Disallow: /\nAllow: /shop'),
      { robots: 'User-agent: GPTBot\nDisallow: /' },
    ],
  },
  'robots-unreachable': {
    positiveCases: [
      [{ robots: { status: 503 } }, ROBOTS_PATH, '503, so Googlebot stops'],
      [{ robots: { status: null, failure: { kind: 'timeout', detail: '' } } }, ROBOTS_PATH, 'timed out'],
    ],
    negativeCases: [
      { robots: { status: 404 } },
      { robots: { status: 503, challenge: { code: 'firewall', vendor: 'Acme', marker: 'HTTP 403' } } },
      { robots: { status: null, failure: { kind: 'offline', detail: '' } } },
    ],
  },
  'robots-groups-merged': {
    positiveCases: [[createSiteWithRules('Crawl-delay: 5\n\nUser-agent: Bad\nDisallow: /'), ROBOTS_PATH, 'Line 4']],
    negativeCases: [{ robots: 'User-agent: A\nUser-agent: B\nDisallow: /' }],
  },
  'robots-too-large': {
    positiveCases: [[createSiteWithRules('#'.repeat(512_000)), ROBOTS_PATH, '500 KiB']],
    negativeCases: [createSiteWithRules('#'.repeat(500_000))],
  },
  'robots-encoding': {
    positiveCases: [
      [createEncodedRobotsSite('utf16le', '\ufeffUser-agent: *\r\nDisallow: /'), ROBOTS_PATH, 'UTF-16'],
      [
        createEncodedRobotsSite('latin1', 'User-agent: *\nDisallow: /café'),
        ROBOTS_PATH,
        'Line 2: The path is not UTF-8',
      ],
    ],
    negativeCases: [
      createEncodedRobotsSite('utf8', '\ufeffUser-agent: *\r\nDisallow: /café'),
      createEncodedRobotsSite('latin1', 'User-agent: * # Größe'),
    ],
  },
  'robots-syntax': {
    positiveCases: [
      [createSiteWithRules('Dissallow: /b'), ROBOTS_PATH, 'Line 2: Google reads “dissallow” as Disallow'],
    ],
    negativeCases: [
      createSiteWithRules('Crawl-delay: 1\nContent-Signal: search=yes\nDisallow: /b\nClean-param: ref'),
      { robots: buildPageHtml() },
    ],
  },
  'robots-is-html': {
    positiveCases: [[{ robots: buildPageHtml() }, ROBOTS_PATH, 'HTML']],
    negativeCases: [{ robots: { mediaType: 'text/html', body: 'User-agent: *\nDisallow:' } }],
  },
  'robots-redirects': {
    positiveCases: [
      [{ robots: { status: 301, redirects: [resolveSiteUrl('/r')] } }, ROBOTS_PATH, resolveSiteUrl('/r')],
    ],
    negativeCases: [{ robots: { redirects: [resolveSiteUrl('/r')] } }],
  },
  'resource-blocked': {
    positiveCases: [
      [{ ...createSiteWithRules('Disallow: /js/'), ...createSiteWithHead(SCRIPT_TAG) }, '/js/app.js', 'Line 2'],
    ],
    negativeCases: [
      createSiteWithHead(SCRIPT_TAG),
      { ...createSiteWithRules('Disallow: /'), ...createSiteWithHead(SCRIPT_TAG) },
      { ...createSiteWithRules('Disallow: /cdn-cgi/'), ...createSiteWithHead('<script src="/cdn-cgi/a.js"></script>') },
    ],
  },
  'noindex-hidden-by-robots': {
    positiveCases: [
      [
        { ...createSiteWithRules('Disallow: /'), ...createSiteWithHead(buildMetaTag('noindex')) },
        '/',
        buildMetaTag('noindex'),
      ],
    ],
    negativeCases: [createSiteWithHead(buildMetaTag('noindex')), createSiteWithRules('Disallow: /')],
  },
  'directive-unknown': {
    positiveCases: [
      [createSiteWithHead(buildMetaTag('NOINDE')), '/', 'Did you mean “noindex”?'],
      [createSiteWithHead(buildMetaTag('no follow')), '/', 'Did you mean “nofollow”?'],
      [createSiteWithHeader('x-robots-tag', 'no-index'), '/', 'Did you mean “noindex”?'],
      [createSiteWithHead(buildMetaTag('noindex', 'robot')), '/', 'Did you mean “robots”?'],
      [createSiteWithHead(buildMetaTag('max-snippet:lots')), '/', 'needs a number'],
      [createSiteWithHead(buildMetaTag('max-image-preview:big')), '/', 'standard or large'],
      [createSiteWithHead(buildMetaTag('unavailable_after: soon')), '/', 'needs a date'],
    ],
    negativeCases: [
      createSiteWithHead(buildMetaTag('INDEX, follow, noodp, noyaca, noai, max-snippet:-1, max-image-preview: large,')),
      createSiteWithHeader('x-robots-tag', 'googlebot: unavailable_after: Fri, 01 Jan 2100 00:00:00 GMT'),
      createSiteWithHeader('x-robots-tag', 'otherbot: whatever'),
      createSiteWithHead(buildMetaTag('abc', 'chatbot-id')),
      createSiteWithHead('<meta name="robots" content=“noindex”>'),
    ],
  },
  'directive-conflict': {
    positiveCases: [
      [createSiteWithHead(buildMetaTag('index') + buildMetaTag('noindex')), '/', 'against'],
      [createSiteWithHead(buildMetaTag('follow, nofollow')), '/', 'follow, nofollow'],
    ],
    negativeCases: [
      createSiteWithHead(buildMetaTag('noindex, follow')),
      createSiteWithHead(buildMetaTag('index') + buildMetaTag('noindex', 'googlebot')),
      createSiteWithHead(buildMetaTag('index, max-image-preview:none')),
    ],
  },
  'curly-quotes': {
    positiveCases: [[createSiteWithHead('<meta name=“robots” content=“noindex”>'), '/', '“robots”']],
    negativeCases: [createSiteWithHead(buildMetaTag('“Tea”', 'description'))],
  },
  'noindex-with-canonical': {
    positiveCases: [
      [createSiteWithHead(buildMetaTag('noindex') + buildCanonicalTag('/b')), '/', buildCanonicalTag('/b')],
    ],
    negativeCases: [createSiteWithHead(buildMetaTag('noindex') + buildCanonicalTag('/'))],
  },
  'canonical-outside-head': {
    positiveCases: [[createSiteWithHead(`<div></div>${buildCanonicalTag('/b')}`), '/', 'ended early by <div>']],
    negativeCases: [
      createSiteWithHead(buildCanonicalTag('/b')),
      { pages: { '/': buildPageHtml(buildCanonicalTag('/'), buildCanonicalTag('/')) } },
    ],
  },
  'canonical-conflict': {
    positiveCases: [[createSiteWithHead(buildCanonicalTag('/a') + buildCanonicalTag('/b')), '/', resolveSiteUrl('/b')]],
    negativeCases: [createSiteWithHead(buildCanonicalTag('/a') + buildCanonicalTag(resolveSiteUrl('/a')))],
  },
  'canonical-target-non-indexable': {
    positiveCases: [
      [
        { pages: { '/': buildPageHtml(buildCanonicalTag('/t')), '/t': buildPageHtml(buildMetaTag('noindex')) } },
        '/',
        'noindex',
      ],
      [{ ...createSiteWithRules('Disallow: /t'), ...createSiteWithHead(buildCanonicalTag('/t')) }, '/', 'line 2'],
    ],
    negativeCases: [
      createSiteWithHead(buildCanonicalTag('/t')),
      { pages: { '/': buildPageHtml(buildCanonicalTag('/t')), '/t': CHALLENGE_RESPONSE } },
      createSiteWithHead(buildMetaTag('noindex') + buildCanonicalTag('/')),
    ],
  },
  'canonical-names-staging': {
    positiveCases: [
      [createStagingSite(createSiteWithHead(buildCanonicalTag(resolveSiteUrl('/')))), '/', resolveSiteUrl('/')],
      [createStagingSite(createSiteWithHead(buildCanonicalTag('//SITE.test:443/'))), '/', '//SITE.test'],
      [createStagingSite(createSiteWithHeader('link', `<${resolveSiteUrl('/')}>; rel=canonical`)), '/', 'Link:'],
    ],
    negativeCases: [
      createSiteWithHead(buildCanonicalTag(resolveSiteUrl('/'))),
      createStagingSite(createSiteWithHead(buildCanonicalTag('/'))),
      createStagingSite(createSiteWithHead(buildCanonicalTag('https://live.test/'))),
    ],
  },
  'canonical-unusable': {
    positiveCases: [
      [createSiteWithHead('<link rel="canonical">'), '/', 'no http'],
      [createSiteWithHead(buildCanonicalTag('www.site.test/')), '/', resolveSiteUrl('/www.site.test/')],
      [createSiteWithHead('<link rel="canonical" href="/b" media="print">'), '/', 'voids'],
    ],
    negativeCases: [createSiteWithHead(buildCanonicalTag('/b'))],
  },
  'refresh-delayed': {
    positiveCases: [
      [createSiteWithHead(createRefreshTag('5; url=/b')), '/', 'After 5 s'],
      [createSiteWithHeader('refresh', '3; url=/b'), '/', 'After 3 s'],
    ],
    negativeCases: [createSiteWithHead(createRefreshTag('0; url=/b')), createSiteWithHead(createRefreshTag('300'))],
  },
  'refresh-not-redirect': {
    positiveCases: [
      [createSiteWithHead(createRefreshTag('300')), '/', 'reloads'],
      [createSiteWithHead(`<noscript>${createRefreshTag('0; url=/b')}</noscript>`), '/', '<noscript>'],
    ],
    negativeCases: [
      createSiteWithHead(createRefreshTag('0; url=/b')),
      createSiteWithHead(createRefreshTag('5; url=/b')),
    ],
  },
  'redirect-chain': {
    positiveCases: [
      [createRedirectChainSite(2), '/0', '2 hops'],
      [createRedirectChainSite(10), '/0', '10 hops'],
    ],
    negativeCases: [createRedirectChainSite(1), createRedirectChainSite(11)],
  },
  'redirect-loop': {
    positiveCases: [
      [createSiteWithLink(buildRedirectStub('/b'), { '/b': buildRedirectStub('/a') }), '/a', resolveSiteUrl('/a')],
    ],
    negativeCases: [createRedirectChainSite(3)],
  },
  'sign-in-required': {
    positiveCases: [
      [{ pages: { '/': buildRedirectStub('/users/sign_in?next=%2F') } }, '/', '/users/sign_in'],
      [
        { pages: { '/': buildRedirectStub('https://id.other.test/a?client_id=1&redirect_uri=x') } },
        '/',
        'id.other.test',
      ],
      [
        {
          pages: { '/': buildRedirectStub('/gate'), '/gate': buildPageHtml('', '<form><input type=password></form>') },
        },
        '/',
        '/gate',
      ],
      [
        { pages: { '/': buildPageHtml('', '<h1>Sign in</h1><form><input type=password></form>') } },
        '/',
        'is a sign-in page',
      ],
    ],
    negativeCases: [
      { pages: { '/': buildPageHtml('', '<h1>Teas</h1><form><input type=password></form>') } },
      {
        pages: {
          '/': buildRedirectStub('/blog/how-to-log-in'),
          '/blog/how-to-log-in': buildPageHtml('', '<h1>How to log in</h1>'),
        },
      },
      createSiteWithLink(buildRedirectStub('/login')),
    ],
  },
  'redirect-broken': {
    positiveCases: [
      [createRedirectChainSite(11), '/0', 'more than 10'],
      [createSiteWithLink({ status: 302 }), '/a', 'no usable target'],
    ],
    negativeCases: [createRedirectChainSite(10)],
  },
  'broken-link': {
    positiveCases: [
      [createSiteWithLink({ status: 404 }), '/a', 'It returns 404.'],
      [
        createSiteWithLink(buildRedirectStub('/b'), { '/b': { status: 410 } }),
        '/a',
        `${resolveSiteUrl('/b')}, which returns 410`,
      ],
    ],
    negativeCases: [
      createSiteWithLink({ status: 401 }),
      createSiteWithLink({ status: 500 }),
      createSiteWithLink(CHALLENGE_RESPONSE),
      { pages: { '/': { status: 404 } } },
      { pages: { '/': buildPageHtml('', buildLinksHtml('/a')) }, settings: { mode: 'check' } },
    ],
  },
  'snippet-restricted': {
    positiveCases: [
      [createSiteWithHead(buildMetaTag('nosnippet')), '/', 'content="nosnippet"'],
      [createSiteWithHead(buildMetaTag('index, max-snippet: 0', 'googlebot')), '/', 'max-snippet: 0'],
      [createSiteWithHeader('x-robots-tag', 'googlebot: NoSnippet'), '/', 'X-Robots-Tag: googlebot: NoSnippet'],
    ],
    negativeCases: [
      createSiteWithHead(buildMetaTag('max-snippet:-1, max-video-preview:0')),
      createSiteWithHead(buildMetaTag('max-snippet:160')),
      createSiteWithHead(buildMetaTag('noindex, nosnippet')),
      createSiteWithHead(buildMetaTag('nosnippet', 'bingbot')),
      { ...createSiteWithHead(buildMetaTag('nosnippet')), settings: { botId: 'gptbot' } },
    ],
  },
  'user-agent-blocked': {
    positiveCases: [
      [
        { robots: { status: 403, challenge: { code: 'user-agent', botId: 'gptbot', status: 403, ownStatus: 200 } } },
        ROBOTS_PATH,
        'As GPTBot: the server returns 403 to the bot’s user agent, and 200 to Crawlsight’s own.',
      ],
    ],
    negativeCases: [
      { robots: { status: 429, challenge: { code: 'rate-limit' } } },
      { pages: { '/': { status: 403 } } },
    ],
  },
  'no-response': {
    positiveCases: [[createSiteWithLink({ failure: { kind: 'broken', detail: 'ECONNRESET' } }), '/a', 'ECONNRESET']],
    negativeCases: (['offline', 'browser', 'private-address'] as const).map((kind) =>
      createSiteWithLink({ failure: { kind, detail: '' } }),
    ),
  },
  'html-encoding': {
    positiveCases: [
      [createLatin1Site('<title>Café</title>'), '/', 'Read as UTF-8, it has unreadable characters in “Caf\uFFFD”'],
      [createLatin1Site(buildPageHtml('<meta charset="utf-8">', buildLinksHtml('/a', '/café'))), '/', '/caf%EF%BF%BD'],
      [createLatin1Site(buildPageHtml(buildCanonicalTag('/café'))), '/', 'rel="canonical"'],
    ],
    negativeCases: [
      createLatin1Site(buildPageHtml('<meta charset="windows-1252">', `<h1>Café</h1>${buildLinksHtml('/café')}`)),
      createLatin1Site(buildPageHtml('<!-- Größe -->')),
      { pages: { '/': buildPageHtml('', `<h1>Café</h1>${buildLinksHtml('/café')}`) } },
    ],
  },
  'html-too-large': {
    positiveCases: [[createSiteWithHead(' '.repeat(2_100_000)), '/', 'about 2 MB']],
    negativeCases: [createSiteWithHead(' '.repeat(1_900_000))],
  },
  'html-truncated': {
    positiveCases: [[{ pages: { '/': { body: buildPageHtml(), truncated: true } } }, '/', 'goes on past']],
    negativeCases: [{}],
  },
  'hash-route': {
    positiveCases: [
      [{ pages: { '/': buildPageHtml('', buildLinksHtml('#/setup', '/#!/usage?a=1')) } }, '/', '#!/usage'],
    ],
    negativeCases: [
      { pages: { '/': buildPageHtml('', buildLinksHtml('#setup', '#/', '#!', 'https://b.example/#/setup')) } },
    ],
  },
  'needs-javascript': {
    positiveCases: [[{ pages: { '/': APP_SHELL } }, '/', 'scripts']],
    negativeCases: [createSiteWithHead(SCRIPT_TAG), { pages: { '/': buildMetaTag('noindex') + APP_SHELL } }],
  },
  'crawl-trap': {
    positiveCases: [
      [
        { pages: { '/': buildPageHtml('', buildLinksHtml('/more/more/more/more/', '/more/more/more/more/more/')) } },
        '/more/more/more/more/',
        '/*more/*more',
      ],
    ],
    negativeCases: [{ pages: { '/': buildPageHtml('', buildLinksHtml('/2011/11/11/tea')) } }],
  },
  'hreflang-invalid': {
    positiveCases: [
      [createSiteWithHead(createHreflangTag('en-UK')), '/', 'no country'],
      [createSiteWithHead(createHreflangTag('en-AN')), '/', 'retired region code AN'],
      [createSiteWithHead(createHreflangTag('sr-Latn-cs')), '/', 'retired region code CS'],
      [createSiteWithHead(createHreflangTag('ru-SU')), '/', 'retired region code SU'],
      [createSiteWithHead(createHreflangTag('iw-IL')), '/', 'retired language code iw'],
      [createSiteWithHead(createHreflangTag('es-IC')), '/', 'no country'],
      [createSiteWithHead(createHreflangTag('jp')), '/', 'language'],
      [createSiteWithHead(createHreflangTag('en_US')), '/', 'not written like'],
      [createSiteWithHead(createHreflangTag('es-419')), '/', 'not written like'],
      [createSiteWithHead(createHreflangTag('zh-Abcd')), '/', 'no script'],
      [createSiteWithHead(createHreflangTag('de', '/de')), '/', 'not absolute'],
      [createSiteWithHead(`<img>${createHreflangTag('de')}`), '/', 'outside the head'],
      [
        createDefaultSitemapSite(
          buildUrlsetXml('/').replace(
            '</loc>',
            `</loc><xhtml:link xmlns:xhtml="http://www.w3.org/1999/xhtml" rel="alternate" hreflang="cn" href="${resolveSiteUrl('/')}"/>`,
          ),
        ),
        SITEMAP_PATH,
        'language',
      ],
    ],
    negativeCases: [
      createSiteWithHead(
        ['en', 'EN-gb', 'uk', 'no', 'tl', 'ar-QA', 'nl-CW', 'zh-hant-TW', 'X-Default']
          .map((languageCode) => createHreflangTag(languageCode))
          .join(''),
      ),
    ],
  },
  'sitemap-malformed': {
    positiveCases: [
      [createDefaultSitemapSite(buildUrlsetXml('/', '/a').slice(0, -20)), SITEMAP_PATH, 'closing tag'],
      [
        { sitemaps: { [SITEMAP_PATH]: buildSitemapIndexXml('/i.xml'), '/i.xml': buildSitemapIndexXml('/p.xml') } },
        '/i.xml',
        'index',
      ],
    ],
    negativeCases: [createDefaultSitemapSite(buildUrlsetXml('/')), createDefaultSitemapSite(buildPageHtml())],
  },
  'sitemap-unreadable': {
    positiveCases: [
      [createDeclaredSitemapSite(MISSING_SITEMAP), SITEMAP_PATH, '404'],
      [createDeclaredSitemapSite(buildPageHtml()), SITEMAP_PATH, 'HTML'],
      [createDeclaredSitemapSite(buildUrlsetXml()), SITEMAP_PATH, 'no URLs'],
    ],
    negativeCases: [
      createDefaultSitemapSite(MISSING_SITEMAP),
      createDefaultSitemapSite(buildPageHtml()),
      createDeclaredSitemapSite(FIREWALLED_SITEMAP),
      createDeclaredSitemapSite(buildUrlsetXml('/')),
    ],
  },
  'sitemap-missing': {
    positiveCases: [
      [createDefaultSitemapSite(MISSING_SITEMAP), SITEMAP_PATH, 'names none'],
      [createDefaultSitemapSite(buildPageHtml()), SITEMAP_PATH, 'names none'],
    ],
    negativeCases: [
      {},
      createDefaultSitemapSite(buildUrlsetXml('/')),
      createDefaultSitemapSite(FIREWALLED_SITEMAP),
      createDeclaredSitemapSite(MISSING_SITEMAP),
    ],
  },
  'sitemap-not-read': {
    positiveCases: [
      [createDeclaredSitemapSite(FIREWALLED_SITEMAP), SITEMAP_PATH, 'firewall'],
      [createDefaultSitemapSite(buildSitemapIndexXml('/p.xml')), '/p.xml', 'Not reached'],
    ],
    negativeCases: [
      createDeclaredSitemapSite(MISSING_SITEMAP),
      { ...createDefaultSitemapSite(buildSitemapIndexXml('/p.xml')), settings: { mode: 'check' } },
    ],
  },
  'sitemap-too-large': {
    positiveCases: [[createDefaultSitemapSite(`${resolveSiteUrl('/')}\n`.repeat(50_001)), SITEMAP_PATH, '50,000']],
    negativeCases: [createDefaultSitemapSite(`${resolveSiteUrl('/')}\n`.repeat(50_000))],
  },
  'sitemap-lists-non-indexable': {
    positiveCases: [
      [
        {
          ...createSiteWithRules('Disallow: /b'),
          ...createDefaultSitemapSite(buildUrlsetXml('/', '/b', '/unfetched')),
        },
        '/b',
        'line 2',
      ],
      [
        { ...createSiteWithLink(buildRedirectStub('/')), ...createDefaultSitemapSite(buildUrlsetXml('/', '/a')) },
        '/a',
        'redirects',
      ],
    ],
    negativeCases: [
      { ...createSiteWithLink(CHALLENGE_RESPONSE), ...createDefaultSitemapSite(buildUrlsetXml('/', '/a')) },
      {
        ...createSiteWithLink(buildPageHtml(buildMetaTag('noindex'))),
        ...createDefaultSitemapSite(buildUrlsetXml('/')),
      },
    ],
  },
};
