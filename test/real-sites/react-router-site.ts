import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import {
  createHtmlResponse,
  createTypedResponse,
  type RouteHandler,
  serveDirectory,
  type TestServer,
} from '../sites/test-server.ts';
import { buildApp, resolveInstalledFile } from './build-cache.ts';

const PRODUCTS_PER_CATEGORY = 10;

const createJsonResponse = (value: unknown) => createTypedResponse('application/json', JSON.stringify(value));

function createProduct(id: number, productCount: number) {
  return {
    id,
    name: `Lamp ${id}`,
    description: `Lamp ${id} weighs ${300 + id * 7} g, gives ${200 + id * 13} lumens and has a cable of ${(id % 4) + 1} m.`,
    // Every tenth product is a variant of the previous one.
    canonicalId: id % 10 === 0 ? id - 1 : id,
    categoryId: Math.ceil(id / PRODUCTS_PER_CATEGORY),
    relatedIds: [(id % productCount) + 1, ((id * 7) % productCount) + 1],
  };
}

/**
 * Serves a Vite build of a React Router shop. Every URL returns the same app shell, and each route fetches its data.
 * Besides `productCount` products, it has a page for every ten of them, the home page, `/account` (noindex), `/sale`
 * (a client-side redirect), and two links that end on the not-found route.
 */
export async function startReactRouterSite(productCount = 120): Promise<TestServer> {
  const outputDirectory = join(await buildApp('react-router-app', resolveInstalledFile('vite/bin/vite.js')), 'dist');
  const shellResponse = createHtmlResponse(readFileSync(join(outputDirectory, 'index.html')));
  const products = Array.from({ length: productCount }, (_, index) => createProduct(index + 1, productCount));
  const productsByCategory = Map.groupBy(products, ({ categoryId }) => categoryId);

  const server = await serveDirectory(outputDirectory);
  const { routes } = server;
  const serveFile = routes['*'] as RouteHandler;
  routes['*'] = (request, response) =>
    /^\/api\/|\./.test(request.path) ? serveFile(request, response) : shellResponse;
  routes['/api/categories'] = createJsonResponse([...productsByCategory.keys()]);
  for (const [id, members] of productsByCategory) routes[`/api/categories/${id}`] = createJsonResponse(members);
  for (const product of products) routes[`/api/products/${product.id}`] = createJsonResponse(product);
  return server;
}
