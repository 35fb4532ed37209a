import {
  buildCanonicalTag,
  buildLinksHtml,
  buildMetaTag,
  buildRedirectStub,
  type SiteSpec,
  type StubResponse,
} from '../../site-builder.ts';
import { generateTopicWords } from './crawl-cases.ts';
import type { RuleCases } from './rule-cases.ts';

const SCRIPT = '<script src="/app.js"></script>';

const buildPage = (topic: string, { title = topic, head = '', body = '', lang = 'en' } = {}): string =>
  `<html lang="${lang}"><title>${title}</title>${head}<h1>${topic}</h1><p>${generateTopicWords(topic)}</p>${body}`;
const createSite = (pages: Record<string, StubResponse>, linkedPaths = Object.keys(pages)): SiteSpec => ({
  pages: { '/': buildPage('home', { body: buildLinksHtml(...linkedPaths) }), ...pages },
});
const createRedirectSite = (path: string, target: string, status = 301, page: StubResponse = buildPage('new')) =>
  createSite({ [path]: buildRedirectStub(target, status), ...(target !== '/' && { [target]: page }) }, [path]);
const createCanonicalSite = (path: string, target: string, topic = 'other') =>
  createSite({
    ...(target !== '/' && { [target]: buildPage('tea') }),
    [path]: buildPage(topic, { head: buildCanonicalTag(target), body: '<p>Redirected from Cha</p>' }),
  });
const buildListing = (head: string, ...hrefs: string[]): string =>
  `<title>Shop</title>${head}<p>${generateTopicWords('intro')}</p><a href="#">${hrefs.length}${hrefs[0]}</a>${buildLinksHtml(...hrefs)}`;
const createListingSite = (...secondPageHrefs: string[]) =>
  createSite({
    '/shop': buildListing('', '/item/1', '/shop?page=2', '/login?next=1'),
    '/shop?page=2': buildListing(buildCanonicalTag('/shop'), ...secondPageHrefs),
  });
const createMarkupSite = (body: string, pages = {}): SiteSpec => ({
  pages: { '/': buildPage('home', { body }), ...pages },
});

export const ON_PAGE_CASES: Record<string, RuleCases> = {
  'missing-page-returns-200': {
    positiveCases: [[{ siteChecks: [['missing-page', '/none', buildPage('a')]] }, '/none', 'returns 200']],
    negativeCases: [{ siteChecks: [['missing-page', '/none', { status: 410 }]] }],
  },
  'url-variant-indexable': {
    positiveCases: [
      [{ pages: { '/a/': buildPage('a') }, siteChecks: [['slash-variant', '/a', buildPage('a')]] }, '/a', 'content of'],
    ],
    negativeCases: [
      { pages: { '/a/': buildPage('a') }, siteChecks: [['slash-variant', '/a', buildRedirectStub('/a/')]] },
    ],
  },
  'link-to-redirect': {
    positiveCases: [
      [createRedirectSite('/old', '/new'), '/old', 'redirects to https://site.test/new, and is linked from'],
      [createRedirectSite('/guide', '/guide/', 302), '/guide', '/guide/'],
      [createRedirectSite('/how-to-download', '/new', 308), '/how-to-download', '/new'],
    ],
    negativeCases: [
      createRedirectSite('/offer', '/new', 302),
      createRedirectSite('/wiki/Special:Random', '/new'),
      createRedirectSite('/orders', '/login?next=/orders'),
      createRedirectSite('/manual', '/manual.pdf', 301, { headers: [['content-type', 'application/pdf']] }),
      createRedirectSite('/old', '/gone', 301, { status: 404 }),
      createSite({ '/partner': buildRedirectStub('https://partner.test/') }),
      createSite({ '/old': buildRedirectStub('/new'), '/new': buildPage('new') }, ['/new']),
    ],
  },
  'redirect-to-home': {
    positiveCases: [
      [createRedirectSite('/shop/kettle', '/'), '/shop/kettle', 'home page'],
      [createRedirectSite('/sale-2019', '/?utm_source=old', 302), '/sale-2019', 'home page'],
      [createRedirectSite('/de/kessel', '/de/', 301, buildPage('de', { lang: 'de-DE' })), '/de/kessel', '/de/'],
    ],
    negativeCases: [
      ...['/index.html', '/home', '/en/', '/en-GB', '/fr/index.php', '/?utm_source=a', '/page/1/'].map((path) =>
        createRedirectSite(path, '/'),
      ),
      ...['/set-language/fr', '/checkout', '/random'].map((path) => createRedirectSite(path, '/', 302)),
      createRedirectSite('/old', '/?p=12'),
      createRedirectSite('/hr/jobs', '/hr/'),
    ],
  },
  'canonical-content-differs': {
    positiveCases: [
      [createCanonicalSite('/blog/page/2/', '/blog/'), '/blog/page/2/', 'later page'],
      [createCanonicalSite('/?paged=3', '/'), '/?paged=3', 'later page'],
      [createListingSite('/item/2'), '/shop?page=2', 'later page'],
      [createCanonicalSite('/about', '/'), '/about', 'home page'],
      [createCanonicalSite('/coffee', '/tea'), '/coffee', 'about 0%'],
      [createCanonicalSite('/item.php?id=2', '/item.php'), '/item.php?id=2', 'about 0%'],
    ],
    negativeCases: [
      ...['/tea?sort=price', '/tea?colour=red&page=2', '/tea?oldid=4', '/tea/print', '/v1/tea', '/tea?page=1'].map(
        (path) => createCanonicalSite(path, '/tea'),
      ),
      createCanonicalSite('/wiki/Cha', '/wiki/Tea', 'tea'),
      createCanonicalSite('/tea?page=2', '/tea/all'),
      createListingSite('/shop?page=3', '/item/1', '/login?next=2'),
      createSite({ '/app': `${buildCanonicalTag('/')}<div id="root"></div>${SCRIPT}` }),
    ],
  },
  'title-missing': {
    positiveCases: [
      [createSite({ '/a': buildPage('a', { title: ' ' }) }), '/a', 'missing or empty'],
      [createSite({ '/a': `<svg><title>Icon</title></svg><p>${generateTopicWords('a')}` }), '/a', 'missing or empty'],
      [createSite({ '/a': buildPage('a', { title: '', body: SCRIPT }), '/b': buildPage('b') }), '/a', 'raw HTML'],
    ],
    negativeCases: [
      createSite({ '/a': buildPage('a', { title: '', head: buildMetaTag('noindex') }) }),
      createSite({ '/a': buildPage('a', { title: '', body: SCRIPT }) }),
      createSite({ '/a': `<p>${generateTopicWords('a')}</p><div hidden><title>Streamed</title></div>` }),
      createSite({ '/a.pdf': { headers: [['content-type', 'application/pdf']] } }),
    ],
  },
  'title-duplicate': {
    positiveCases: [[createSite({ '/a': buildPage('a', { title: 'home' }) }), ['/', '/a'], '“home” is also the title']],
    negativeCases: [
      createSite({ '/page/2/': buildPage('a', { title: 'home' }), '/?page=3': buildPage('b', { title: 'home' }) }),
      createSite({ '/de/': buildPage('a', { title: 'home', lang: 'de' }) }),
      createSite({ '/a': buildPage('a', { title: 'home', body: '<link rel="alternate" hreflang="en" href="/">' }) }),
      createSite({ '/a': buildPage('a', { title: 'home', head: '<link rel="alternate" hreflang="en" href="/">' }) }),
      createSite({ '/a': buildPage('a', { title: 'home', head: buildMetaTag('noindex') }) }),
      createSite({ '/a': buildPage('a', { title: 'home', body: SCRIPT }) }),
      createSite({ '/a': buildPage('a'), '/b': buildPage('a') }),
    ],
  },
  'link-not-crawlable': {
    positiveCases: [
      ...[
        `<a href="javascript:go('/pricing')">`,
        `<a href="#" onclick="window.location.href='/pricing'; return false">`,
        `<BUTTON ONCLICK="location.assign(&quot;/pricing&quot;)">`,
        `<div onclick="track('/event'); navigateTo('/pricing')">`,
        '<a routerLink="/pricing">',
        '<span href="pricing">',
        '<a data-url="/pricing">',
      ].map((tag): RuleCases['positiveCases'][0] => [
        createMarkupSite(`${tag}Pricing`),
        '/',
        `${tag} leads to https://site.test/pricing,`,
      ]),
      [createMarkupSite(`<a href="javascript:__doPostBack('grid','Page$2')">2</a>`), '/', 'form submission'],
    ],
    negativeCases: [
      ...[
        '<a href="javascript:void(0)" onclick="toggleMenu()">Menu</a><a name="top"></a><a>Current page</a>',
        '<a href="javascript:window.print()">Print</a><a href="javascript:history.back()">Back</a>',
        `<a href="#" onclick="window.open('https://social.test/share?u=/a')">Share</a>`,
        `<a href="#" onclick="window.open('/help', 'help', 'width=300')">Help</a>`,
        `<button onclick="location.href='/print/12'"></button><button onclick="location.href='/logout'"></button>`,
        `<button onclick="location.href='/item/' + id"></button><button onclick="fetch('/items')"></button>`,
        '<a data-url="/menu" data-toggle="modal">Menu</a><div data-href="/photo.jpg"></div><a data-url="tab-2"></a>',
        '<svg><use href="/icons"/></svg><template><span href="/a"></span></template><span href="{{url}}"></span>',
        '<tr data-href="/a"><a href="/a">A</a></tr><a routerLink="/b" href="/b">B</a>',
        `<a routerLink="/pricing">Pricing</a>${SCRIPT}`,
      ].map((markup) => createMarkupSite(markup)),
      createMarkupSite(`<span href="/b"></span>${buildLinksHtml('/a')}`, {
        '/a': buildPage('a', { body: buildLinksHtml('/b/') }),
      }),
    ],
  },
};
