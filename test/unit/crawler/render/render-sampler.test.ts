import { expect, test } from 'vitest';
import { compressTextBlocks } from '../../../../src/core/model/stored-text.ts';
import { createPageResponse, renderLinks } from '../../../sites/responses.ts';
import { crawlFakeWeb } from '../fake-web.ts';
import { createRenderingWeb, createScriptedPage, createShell, PROSE } from './fake-renderer.ts';

const createPaths = (count, prefix) => Array.from({ length: count }, (_, index) => `${prefix}${index}`);
const countRendered = ({ pages }, prefix) =>
  pages.filter(({ url, renderState }) => url.includes(prefix) && renderState === 'rendered').length;
const createSiteWeb = (paths, runScripts?) =>
  createRenderingWeb(
    {
      '/': createPageResponse(renderLinks(...paths)),
      '*': ({ path }) => (path.startsWith('/app/') ? createShell() : createScriptedPage()),
    },
    runScripts,
  );

test('after 200 pages, renders shells, the first pages of a template, and about one in ten of the rest', async () => {
  const web = createSiteWeb([...createPaths(500, '/post/'), ...createPaths(20, '/app/'), ...createPaths(3, '/tag/')]);
  const { audit } = await crawlFakeWeb(web, { maxPages: 1000 });
  expect(countRendered(audit, '/post/')).toSatisfy((count) => count > 215 && count < 250);
  expect([countRendered(audit, '/app/'), countRendered(audit, '/tag/')]).toEqual([20, 3]);
});

test('renders the skipped pages of a template once rendering has changed one of them', async () => {
  const paths = createPaths(400, '/post/');
  const web = createSiteWeb(paths, ({ path }) =>
    paths.indexOf(path) > 300 ? { head: '<meta name="robots" content="noindex">' } : {},
  );
  const { audit } = await crawlFakeWeb(web, { maxPages: 1000 });
  expect(countRendered(audit, '/post/')).toBe(400);
  expect(audit.pages.filter(({ reason }) => reason === 'noindex')).toHaveLength(99);
});

test('renders the rest, and follows the new links, when a run resumes with render: always', async () => {
  const web = createRenderingWeb({ '*': createShell() }, ({ path }) => ({
    body: PROSE + (path === '/' ? renderLinks('/a') : ''),
  }));
  const { store, audit } = await crawlFakeWeb(web, { render: 'never' });
  expect(audit.pages).toMatchObject([{ reason: 'needs-rendering' }]);
  const resumed = await crawlFakeWeb(web, { render: 'always' }, { store });
  expect(resumed.audit.pages).toMatchObject([{ reason: 'indexable' }, { reason: 'indexable', depth: 1 }]);
});

test('stops rendering once the renderer is unavailable', async () => {
  const web = createRenderingWeb({ '*': createScriptedPage(renderLinks('/a', '/b')) }, () => ({
    failure: 'unavailable',
  }));
  const { audit } = await crawlFakeWeb(web);
  expect(web.renderedPaths).toEqual(['/']);
  expect(audit.pages.map(({ renderState }) => renderState)).toEqual(Array(3).fill('not-rendered'));
  expect(web.getPaths().filter((path) => path === '/')).toHaveLength(1);
});

test('a quick recrawl renders an unchanged shell again', async () => {
  const routes = { '/': { ...createShell(), headers: { ...createShell().headers, ETag: '"1"' } } };
  const { audit } = await crawlFakeWeb(createRenderingWeb(routes, () => ({ body: PROSE })));
  const previousRun = { site: audit.site, getPageText: () => compressTextBlocks([]) };
  const recrawl = await crawlFakeWeb(
    createRenderingWeb(routes),
    { recrawl: { runId: 'run', isQuick: true } },
    { previousRun },
  );
  expect([audit.start.reason, recrawl.audit.start.reason]).toEqual(['indexable', 'no-content']);
});

test('does not take the query pages of an app for a trap', async () => {
  const paths = createPaths(60, '/item?id=');
  const describeItem = (path) => `<h1>Tea ${'x'.repeat(paths.indexOf(path) + 1)}</h1>${PROSE}`;
  const web = createRenderingWeb({ '*': createShell() }, ({ path }) => ({
    body: path === '/' ? renderLinks(...paths) : describeItem(path),
  }));
  expect(countRendered((await crawlFakeWeb(web)).audit, '/item')).toBe(60);
});
