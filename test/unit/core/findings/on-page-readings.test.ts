import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { getFindings } from '../../../../src/core/findings/catalogue.ts';
import { parseHtmlBytes } from '../../../../src/core/parsers/html/parse-html.ts';
import { normalizeUrl } from '../../../../src/core/url/http-url.ts';
import { createHtmlResponse } from '../../../sites/responses.ts';
import { checkFakeWebPage, crawlFakeWeb, createFakeWeb } from '../../crawler/fake-web.ts';
import { createRenderingWeb, createShell, PROSE } from '../../crawler/render/fake-renderer.ts';
import { buildCanonicalTag } from '../../site-builder.ts';
import { createTopicPage } from './crawl-cases.ts';

test.each([
  ['<span routerLink="/pricing">Pricing</span>', true],
  ['<a routerLink="/pricing" href="/pricing">Pricing</a>', false],
])('link-not-crawlable reads the rendered DOM: %s', async (markup, isExpected) => {
  const { audit } = await crawlFakeWeb(createRenderingWeb({ '/': createShell() }, () => ({ body: PROSE + markup })));
  expect(getFindings(audit).some(({ id }) => id === 'link-not-crawlable')).toBe(isExpected);
});

test('a page check reports a canonical to other content', async () => {
  const web = createFakeWeb({
    '/': createHtmlResponse(createTopicPage('first')),
    '/page/2': createHtmlResponse(buildCanonicalTag('/') + createTopicPage('second')),
  });
  const { audit } = await checkFakeWebPage(web, '/page/2');
  expect(getFindings(audit).map(({ id }) => id)).toContain('canonical-content-differs');
});

test('uncrawlable links are limited in number and have normalized URLs, for any attribute value', async () => {
  const tagArbitrary = fc
    .tuple(fc.constantFrom(`<a href="javascript:go('/%')">`, `<b onclick="location='%'">`, '<i href="%">'), fc.string())
    .map(([template, value]) => template.replace('%', () => value));
  const property = fc.property(fc.array(tagArbitrary, { maxLength: 60, size: 'max' }), (tags) => {
    const { record } = parseHtmlBytes(new TextEncoder().encode(tags.join('')), 'https://site.test/', 'text/html');
    const urls = (record.uncrawlableLinks ?? []).map(({ url }) => url!);
    expect(urls.length).toBeLessThanOrEqual(20);
    expect(urls.map((url) => normalizeUrl(url))).toEqual(urls);
  });
  await fc.assert(property, { seed: 1 });
});
