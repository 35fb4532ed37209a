import {
  createPageResponse,
  createSitemapIndexResponse,
  createTextResponse,
  createUrlsetResponse,
  createXmlResponse,
  renderLinks,
  type ResponseSpec,
  type RouteHandler,
} from '../test-server.ts';
import { type SplitFile, transferFailures } from './transfer-failures.ts';

/**
 * A function that creates the route for an origin, and the page reason and finding expected in the audit for Googlebot.
 */
export type EdgeCaseScenario = [
  createRoute: (origin: string) => ResponseSpec | RouteHandler,
  reason: string,
  finding?: string,
];

export type ResourceRole = 'page' | 'robots' | 'sitemap';

const URLSET_START_TAG = '<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">';

const FILE_FACTORIES: Record<ResourceRole, (origin: string) => SplitFile> = {
  page: () => ({
    type: 'text/html',
    start: '<!doctype html><title>Hard</title><p>The first half.</p>',
    end: '<meta name=robots content=noindex>',
  }),
  robots: () => ({ type: 'text/plain', start: 'User-agent: *\nDisallow: /private\n', end: 'Disallow: /\n' }),
  sitemap: (origin) => ({
    type: 'application/xml',
    start: `${URLSET_START_TAG}<url><loc>${origin}/listed</loc></url>`,
    end: '</urlset>',
  }),
};

type ExpectedOutcome = [reason: string, finding?: string];

/**
 * Returns a case that applies the transfer failure `name` to each resource role. A sitemap failure never changes the
 * page's reason.
 */
function createTransferCase(
  name: keyof typeof transferFailures,
  pageOutcome: ExpectedOutcome,
  robotsOutcome: ExpectedOutcome,
  sitemapFinding?: string,
) {
  const createRouteFactory = (role: ResourceRole) => (origin: string) =>
    transferFailures[name](FILE_FACTORIES[role](origin));
  const scenarios: Record<ResourceRole, EdgeCaseScenario> = {
    page: [createRouteFactory('page'), ...pageOutcome],
    robots: [createRouteFactory('robots'), ...robotsOutcome],
    sitemap: [createRouteFactory('sitemap'), 'indexable', sitemapFinding],
  };
  return { [name]: scenarios };
}

const createBrokenTransferCase = (name: keyof typeof transferFailures, sitemapFinding = 'sitemap-unreadable') =>
  createTransferCase(name, ['no-response', 'no-response'], ['no-response', 'robots-unreachable'], sitemapFinding);

/**
 * Returns a case for an oversized body. Googlebot reads the first 2 MB of a page and 500 KiB of robots.txt, and those
 * bytes are received in full.
 */
const createOversizedCase = (name: keyof typeof transferFailures) =>
  createTransferCase(name, ['indexable', 'html-truncated'], ['indexable', 'robots-too-large'], 'sitemap-too-large');

const createInvalidRedirectCase = (name: keyof typeof transferFailures) =>
  createTransferCase(name, ['redirect', 'redirect-broken'], ['indexable', 'robots-redirects'], 'sitemap-unreadable');

const generateStrings = (length: number, createString: (index: number) => string) =>
  Array.from({ length }, (_, index) => createString(index));
const NOINDEX = '<meta name="robots" content="noindex">';
const LONG_PATH = `/${'long-'.repeat(200_000)}`;
const ENTITIES = `<!ENTITY e0 "ha">${generateStrings(12, (index) => `<!ENTITY e${index + 1} "${`&e${index};`.repeat(10)}">`).join('')}`;

export const edgeCases: Record<string, Partial<Record<ResourceRole, EdgeCaseScenario>>> = {
  ...createOversizedCase('bomb'),
  ...createOversizedCase('endless'),
  ...createBrokenTransferCase('dripping', 'sitemap-not-read'),
  ...createBrokenTransferCase('reset'),
  ...createBrokenTransferCase('last-chunk-missing'),
  ...createBrokenTransferCase('length-too-large'),
  // Every HTTP client, including a crawler, stops reading at the declared `Content-Length`.
  ...createTransferCase('length-too-small', ['indexable'], ['indexable'], 'sitemap-malformed'),
  ...createBrokenTransferCase('not-gzip'),
  ...createTransferCase('gzip-undeclared', ['no-response', 'no-response'], ['indexable', 'robots-encoding']),
  ...createTransferCase('huge-header', ['no-response'], ['no-response'], 'sitemap-not-read'),
  ...createInvalidRedirectCase('no-location'),
  ...createInvalidRedirectCase('bad-location'),
  ...createTransferCase('long-location', ['redirect'], ['no-response'], 'sitemap-not-read'),
  entities: {
    page: [() => createPageResponse(`<!DOCTYPE html [${ENTITIES}]><p>&e12;</p>${NOINDEX}`), 'noindex'],
    sitemap: [
      (origin) =>
        createXmlResponse(
          `<!DOCTYPE urlset [${ENTITIES}]>${URLSET_START_TAG}<url><loc>${origin}/&e12;</loc></url></urlset>`,
        ),
      'indexable',
      'sitemap-malformed',
    ],
  },
  nested: {
    page: [() => createPageResponse(`${'<span>'.repeat(100_000)}${NOINDEX}`), 'noindex'],
    sitemap: [
      () =>
        createXmlResponse(`${URLSET_START_TAG}<url>${'<a>'.repeat(100_000)}${'</a>'.repeat(100_000)}</url></urlset>`),
      'indexable',
      'sitemap-malformed',
    ],
  },
  'many-links': {
    page: [
      () =>
        createPageResponse(generateStrings(100_000, (index) => `<a href="/private/${index}"></a>`).join(''), {
          head: NOINDEX,
        }),
      'noindex',
      'html-too-large',
    ],
    sitemap: [
      (origin) => createSitemapIndexResponse(generateStrings(5000, (index) => `${origin}/part.xml?${index}`)),
      'indexable',
    ],
  },
  'megabyte-url': {
    page: [() => createPageResponse(`<a href="${LONG_PATH}">Far</a>`), 'indexable'],
    robots: [(origin) => createTextResponse(`Sitemap: ${origin}${LONG_PATH}`), 'indexable', 'robots-too-large'],
    sitemap: [(origin) => createUrlsetResponse([`${origin}${LONG_PATH}`]), 'indexable', 'sitemap-malformed'],
  },
  'many-paragraphs': {
    page: [() => createPageResponse('<p>a b'.repeat(2e6), { head: NOINDEX }), 'noindex', 'html-too-large'],
  },
  'one-letter': { page: [() => createPageResponse('a'.repeat(14e6), { head: NOINDEX }), 'noindex', 'html-too-large'] },
  'many-directives': {
    page: [
      () => createPageResponse(renderLinks('/'), { headers: { 'X-Robots-Tag': `${'a,'.repeat(50_000)}noindex` } }),
      'noindex',
      'directive-unknown',
    ],
  },
  wildcards: {
    robots: [
      () =>
        createTextResponse(
          `User-agent: *\n${generateStrings(4000, (index) => `Allow: /${'*a'.repeat(50)}*b${index}$\n`).join('')}Disallow: /*a*a*a`,
        ),
      'robots-blocked',
    ],
  },
};

/** Cases that do not apply to Firefox, which returns a truncated gzip body as if it were complete. */
export const incompleteStreamCases = createBrokenTransferCase('gzip-cut-short');
