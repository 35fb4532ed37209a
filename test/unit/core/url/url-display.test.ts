import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { decodeUrlForDisplay, decodeUrlsInText } from '../../../../src/core/url/url-display.ts';
import { createPageResponse, renderLinks, startTestServer } from '../../../sites/test-server.ts';
import { runCli } from '../../cli/run-cli.ts';

test.each([
  ['Linked from /caf%C3%A9, https://a.example/?q=%E8%8C%B6', 'Linked from /café, https://a.example/?q=茶'],
  ['/%D1%87%E2%80%AE%D0%B0%C2%9B%20%2F%0A', '/ч%E2%80%AEа%C2%9B%20%2F%0A'],
])('decodes the URLs in %j', (text, expectedText) => expect(decodeUrlsInText(text)).toBe(expectedText));

test.each([
  'Line 2: Disallow: /caf%C3%A9',
  '<link rel="canonical" href="/caf%C3%A9">',
  '/caf%E9',
  '/cafe%CC%81',
  '/%E3%85%A4%EF%BB%BF',
])('does not decode %j', (text) => expect(decodeUrlsInText(text)).toBe(text));

test('a decoded URL parses to the same URL, and has no control character', async () => {
  await fc.assert(
    fc.property(fc.string({ unit: 'binary' }), (path) => {
      const { href } = new URL(`https://a.example/x${encodeURIComponent(path)}`);
      expect(new URL(decodeUrlForDisplay(href)).href).toBe(href);
      expect(decodeUrlForDisplay(href)).not.toMatch(/[\p{C}\p{Z}]/u);
    }),
    { seed: 1, numRuns: 300 },
  );
});

test('the text report has decoded URLs, and the JSON report has encoded ones', async () => {
  await using site = await startTestServer({ '/': createPageResponse(renderLinks('/чай')) });
  const args = ['crawl', site.origin, '--pace', 'owner', '--render', 'never'];
  const [text, json] = await Promise.all([runCli(args), runCli([...args, '--json'])]);
  expect(text.stdout).toContain('/чай');
  expect(text.stdout).not.toContain('%D1');
  expect(json.stdout).toContain('/%D1%87%D0%B0%D0%B9');
});
