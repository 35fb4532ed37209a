import { readFileSync } from 'node:fs';
import {
  createSitemapIndexResponse,
  createTextResponse,
  createTypedResponse,
  createUrlsetResponse,
  type RouteHandler,
  startTestServer,
  type TestServer,
} from '../test-server.ts';
import { archiveRoutes } from './archive.ts';
import { guidePage } from './guide.ts';
import { indexablePageRoutes } from './pages.ts';
import { problemPageRoutes } from './problem-pages.ts';
import { teaPaths, teaRoutes } from './teas.ts';

const buildRobotsTxt = (origin: string) => `# Tin & Kettle

User-agent: *
Disallow: /trade/
Disallow: /staff/

# Not for training models.
User-agent: GPTBot
User-agent: ClaudeBot
User-agent: CCBot
User-agent: Google-Extended
Disallow: /

# AI search may read the shop, but not the drafts.
User-agent: OAI-SearchBot
User-agent: PerplexityBot
Disallow: /trade/
Disallow: /staff/
Disallow: /drafts/

Sitemap: ${origin}/sitemap.xml
`;

const createAssetResponse = (contentType: string, name: string) =>
  createTypedResponse(contentType, readFileSync(new URL(name, import.meta.url)));

const createSitemapHandler =
  (createResponse: typeof createUrlsetResponse, paths: string[]): RouteHandler =>
  ({ origin }) =>
    createResponse(paths.map((path) => origin + path));

/** Serves Tin & Kettle, a fictional shop whose home page links to an example of each verdict. */
export const startDemoSite = (port = 0): Promise<TestServer> =>
  startTestServer(
    {
      '/': guidePage,
      ...teaRoutes,
      ...archiveRoutes,
      ...indexablePageRoutes,
      ...problemPageRoutes,
      '/robots.txt': ({ origin }) => createTextResponse(buildRobotsTxt(origin)),
      '/sitemap.xml': createSitemapHandler(createSitemapIndexResponse, ['/sitemap-teas.xml', '/sitemap-pages.xml']),
      '/sitemap-teas.xml': createSitemapHandler(createUrlsetResponse, ['/teas', '/archive', ...teaPaths]),
      // /brewing/cold is an orphan page, and /offers/winter is expired but still listed.
      '/sitemap-pages.xml': createSitemapHandler(createUrlsetResponse, [
        '/',
        ...Object.keys(indexablePageRoutes),
        '/offers/winter',
      ]),
      '/assets/shop.css': createAssetResponse('text/css', 'shop.css'),
      '/assets/logo.svg': createAssetResponse('image/svg+xml', 'logo.svg'),
    },
    { port },
  );
