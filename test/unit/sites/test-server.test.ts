import { once } from 'node:events';
import { get } from 'node:http';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { createTestDirectory } from '../../../scripts/temp-directory.ts';
import { createTextResponse, serveDirectory, startTestServer } from '../../sites/test-server.ts';

const fetchText = async (url: string) => (await fetch(url)).text();

test('sends repeated headers as separate lines', async () => {
  await using site = await startTestServer({
    '/': createTextResponse('', { headers: { 'X-Robots-Tag': ['otherbot: nofollow', 'noindex'] } }),
  });
  const [response] = await once(get(site.origin), 'response');
  expect(response.headersDistinct['x-robots-tag']).toEqual(['otherbot: nofollow', 'noindex']);
});

test('prefers a route that matches the query, logs requests and applies route changes', async () => {
  await using site = await startTestServer({ '/a?b': createTextResponse('exact'), '/a': createTextResponse('path') });
  expect([await fetchText(`${site.origin}/a?b`), await fetchText(`${site.origin}/a?c`)]).toEqual(['exact', 'path']);
  delete site.routes['/a'];
  expect((await fetch(`${site.origin}/a`)).status).toBe(404);
  expect(site.getPaths()).toEqual(['/a?b', '/a?c', '/a']);
});

test('serves a directory and no file outside it', async () => {
  const directory = createTestDirectory({ 'site/index.html': 'home', 'site/robots.txt': 'file', 'outside.txt': 'no' });
  await using site = await serveDirectory(join(directory, 'site'), { '/robots.txt': createTextResponse('route') });
  expect([await fetchText(site.origin), await fetchText(`${site.origin}/robots.txt`)]).toEqual(['home', 'route']);
  expect((await fetch(`${site.origin}/..%2Foutside.txt`)).status).toBe(404);
});
