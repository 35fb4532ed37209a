import { buildClicksImport } from '../../search-console-builder.ts';
import {
  buildCanonicalTag,
  buildMetaTag,
  buildPageHtml,
  buildRedirectStub,
  type SiteSpec,
  type StubResponse,
} from '../../site-builder.ts';
import type { RuleCases } from './rule-cases.ts';

const NOINDEX_PAGE = buildPageHtml(buildMetaTag('noindex'));

const createTrafficSite = (pages: Record<string, StubResponse>, clicks = 42): SiteSpec => ({
  pages: { '/': buildPageHtml(), ...pages },
  searchConsole: [buildClicksImport({ '/': 90, '/a': clicks })],
});

export const SEARCH_CONSOLE_CASES: Record<string, RuleCases> = {
  'traffic-page-non-indexable': {
    positiveCases: [
      [createTrafficSite({ '/a': NOINDEX_PAGE }), '/a', 'It had 42 clicks, and has <meta'],
      [createTrafficSite({ '/a': { status: 404 } }), '/a', '404'],
      [{ ...createTrafficSite({}), robots: 'User-agent: *\nDisallow: /a' }, '/a', 'blocked by robots.txt'],
      [createTrafficSite({ '/a': buildPageHtml(buildCanonicalTag('/')) }), '/a', 'https://site.test/'],
      [createTrafficSite({ '/a': buildRedirectStub('/', 302) }), '/a', 'temporarily redirects'],
      [createTrafficSite({ '/a': buildRedirectStub('/a') }), '/a', 'redirects'],
      [createTrafficSite({ '/a': buildRedirectStub('/b'), '/b': NOINDEX_PAGE }), '/a', '/b, which has'],
    ],
    negativeCases: [
      createTrafficSite({ '/a': NOINDEX_PAGE }, 0),
      createTrafficSite({}),
      createTrafficSite({ '/a': buildRedirectStub('/b'), '/b': buildPageHtml() }),
      createTrafficSite({ '/a': buildRedirectStub('/b') }),
      createTrafficSite({ '/a': buildRedirectStub('https://other.test/') }),
      createTrafficSite({ '/a': buildRedirectStub('/?from=a'), '/?from=a': buildPageHtml(buildCanonicalTag('/')) }),
      { ...createTrafficSite({ '/a': NOINDEX_PAGE }), settings: { botId: 'bingbot' } },
    ],
  },
};
