import { expect, test } from 'vitest';
import { getRedirectChain } from '../../../../src/core/audit/redirect-chain.ts';
import { createEmptyBatch } from '../../../../src/core/model/site.ts';
import {
  createPageResponse,
  createRedirectResponse,
  createTextResponse,
  renderLinks,
} from '../../../sites/responses.ts';
import { crawlFakeWeb, createFakeWeb, createMemoryStore, FAKE_WEB_ORIGIN } from '../fake-web.ts';

function crawlList(web, urls, overrides) {
  const list = urls.map((url) => ({ url: new URL(url, FAKE_WEB_ORIGIN).href, expectedUrl: null }));
  const store = createMemoryStore();
  store.batches.push({ ...createEmptyBatch(), list });
  return crawlFakeWeb(web, { mode: 'list', startUrl: list[0].url, ...overrides }, { store });
}

test('follows each row’s redirects, applies each host’s robots.txt and fetches no URL twice', async () => {
  const web = createFakeWeb({
    '/a': createRedirectResponse('https://new.example/x'),
    '/b': createRedirectResponse('https://new.example/x'),
    '/c': createRedirectResponse('https://new.example/shut'),
    '/loop': createRedirectResponse('/loop'),
    'https://new.example/robots.txt': createTextResponse('User-agent: *\nDisallow: /shut'),
    '*': createPageResponse(renderLinks('/linked'), { head: '<link rel="canonical" href="/x">' }),
  });
  const { audit, findPage } = await crawlList(web, ['/a', '/b', '/c', '/loop']);
  expect(['/a', '/c'].map((path) => getRedirectChain(audit, findPage(path)).pages.at(-1).reason)).toEqual([
    'indexable',
    'robots-blocked',
  ]);
  expect([audit.pages.length, audit.isCrawlComplete, findPage('/b').via]).toEqual([6, true, 'list']);
  expect([web.requests.length, new Set(web.getPaths()).size]).toEqual([7, 7]);
});

test('continues the list when one host’s firewall blocks requests', async () => {
  const blockedPaths = Array.from({ length: 30 }, (_, index) => `/n${index}`);
  const web = createFakeWeb({
    '*': { status: 403, headers: { 'cf-mitigated': 'challenge' } },
    'https://b.example/z': { ...createPageResponse(), ms: 9000 },
  });
  const { findPage, audit } = await crawlList(web, [...blockedPaths, 'https://b.example/z'], { pace: 'polite' });
  expect([findPage('https://b.example/z').reason, audit.isCrawlComplete]).toEqual(['indexable', false]);
  expect(web.requests.length).toBeLessThan(10);
});

test('continues the list when the first host becomes unreachable', async () => {
  const web = createFakeWeb({
    '/robots.txt': ({ hits }) => (hits === 1 ? { status: 404 } : { failure: 'refused' }),
    '/a': { failure: 'refused' },
    'https://b.example/z': { ...createPageResponse(), ms: 9000 },
  });
  const { findPage } = await crawlList(web, ['/a', 'https://b.example/z']);
  expect([findPage('/a').reason, findPage('https://b.example/z').reason]).toEqual(['no-response', 'indexable']);
});

test('a local row may redirect to a private address, but a public row in the same list may not', async () => {
  const web = createFakeWeb({
    'http://localhost/a': createRedirectResponse('http://127.0.0.1/ok'),
    '/b': createRedirectResponse('http://127.0.0.2/no'),
    '*': createPageResponse(),
  });
  const { findPage } = await crawlList(web, ['http://localhost/a', '/b']);
  expect(findPage('http://127.0.0.1/ok').reason).toBe('indexable');
  expect(web.getPaths().filter((path) => path.includes('127.0.0.2'))).toEqual([]);
});

test('a crawl fetches its seed URLs regardless of links, page limit and exclusions', async () => {
  const web = createFakeWeb({
    '/robots.txt': createTextResponse('User-agent: *\nDisallow: /shut'),
    '/': createPageResponse(renderLinks('/a', '/b')),
    '*': createPageResponse(),
  });
  const { findPage } = await crawlList(web, ['/', '/b', '/unlinked', '/shut'], {
    mode: 'crawl',
    maxPages: 1,
    excludePatterns: ['/b'],
  });
  expect(['/a', '/b', '/unlinked', '/shut'].map((path) => findPage(path).reason)).toEqual([
    'not-fetched',
    'indexable',
    'indexable',
    'robots-blocked',
  ]);
});

test('a public row that redirects to a local host does not affect the rows of that host', async () => {
  const slowUrls = ['a', 'b', 'c'].map((name) => `https://${name}.example/`);
  const web = createFakeWeb({
    ...Object.fromEntries(slowUrls.map((url) => [url, { ...createPageResponse(), ms: 5000 }])),
    '/listed': createRedirectResponse('http://localhost/row'),
    '/unlisted': createRedirectResponse('http://localhost/other'),
    '*': createPageResponse(),
  });
  const { findPage } = await crawlList(web, ['/listed', '/unlisted', ...slowUrls, 'http://localhost/row']);
  expect(findPage('http://localhost/row').reason).toBe('indexable');
  expect(web.getPaths()).not.toContain('http://localhost/other');
});
