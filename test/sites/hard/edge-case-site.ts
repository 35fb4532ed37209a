import {
  createPageResponse,
  createTextResponse,
  createUrlsetResponse,
  renderLinks,
  type RouteHandler,
  startTestServer,
  type TestServer,
} from '../test-server.ts';
import type { edgeCases, EdgeCaseScenario, ResourceRole } from './edge-cases.ts';
import { transferFailures } from './transfer-failures.ts';

export type EdgeCaseMap = typeof edgeCases;

export const getScenariosByRole = (
  cases: EdgeCaseMap,
  role: ResourceRole,
): [name: string, scenario: EdgeCaseScenario][] =>
  Object.entries(cases).flatMap(([name, scenarios]) => (scenarios[role] ? [[name, scenarios[role]]] : []));

/** Cases that a browser tab cannot load or lay out. A tab receives a plain page instead. */
const CRAWLER_ONLY_CASES = new Set([...Object.keys(transferFailures), 'many-paragraphs', 'one-letter']);

const createCaseHandler =
  (name: string, [createRoute]: EdgeCaseScenario): RouteHandler =>
  (request, response) => {
    if (CRAWLER_ONLY_CASES.has(name) && !request.headers['user-agent']?.includes('Crawlsight'))
      return createPageResponse();
    const caseRoute = createRoute(request.origin);
    return typeof caseRoute === 'function' ? caseRoute(request, response) : caseRoute;
  };

const VALID_ROUTES = {
  '/listed': createPageResponse(),
  '/part.xml': ({ origin }) => createUrlsetResponse([`${origin}/listed`]),
};

/** A path that wildcard patterns can match in many ways, to exercise backtracking. */
export const EDGE_CASE_START_PATH = `/${'a-'.repeat(500)}`;

/** Serves a site whose start page and sitemap both use the case `name`. */
export function serveEdgeCasePage(
  name: string,
  { page: pageScenario, sitemap }: EdgeCaseMap[string],
): Promise<TestServer> {
  return startTestServer({
    ...VALID_ROUTES,
    [EDGE_CASE_START_PATH]: createCaseHandler(name, pageScenario!),
    '/robots.txt': createTextResponse(sitemap ? 'Sitemap: /map' : ''),
    ...(sitemap && { '/map': createCaseHandler(name, sitemap) }),
  });
}

export const serveEdgeCaseRobots = (name: string, scenario: EdgeCaseScenario): Promise<TestServer> =>
  startTestServer({ [EDGE_CASE_START_PATH]: createPageResponse(), '/robots.txt': createCaseHandler(name, scenario) });

/**
 * Serves every page and sitemap in `cases`, followed by one valid page and one valid sitemap. `/blip` resets the
 * connection only on the first request.
 */
export async function serveEdgeCaseSite(cases: EdgeCaseMap): Promise<TestServer> {
  const createRoleRoutes = (role: ResourceRole) =>
    Object.fromEntries(
      getScenariosByRole(cases, role).map(([name, scenario]) => [
        `/${role}/${name}`,
        createCaseHandler(name, scenario),
      ]),
    );
  const pages = createRoleRoutes('page');
  const sitemaps = {
    ...createRoleRoutes('sitemap'),
    '/last.xml': ({ origin }) => createUrlsetResponse([`${origin}/last-listed`]),
  };
  const pendingFailures = [transferFailures.reset({ type: 'text/html', start: '<p>', end: '' })];
  return startTestServer({
    ...VALID_ROUTES,
    ...pages,
    ...sitemaps,
    '/robots.txt': ({ origin }) =>
      createTextResponse(
        [
          'User-agent: *',
          'Disallow: /private',
          ...Object.keys(sitemaps).map((path) => `Sitemap: ${origin}${path}`),
        ].join('\n'),
      ),
    '/': createPageResponse(renderLinks(...Object.keys(pages), '/blip', '/after')),
    '/blip': (request, response) => (pendingFailures.pop() ?? (() => createPageResponse()))(request, response),
    '/after': createPageResponse(),
    '/last-listed': createPageResponse(),
  });
}
