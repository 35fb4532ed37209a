import { expect, test } from 'vitest';
import { createPageAnnotations } from '../../../../src/core/audit/page-annotations.ts';
import { parseHtmlText } from '../../../../src/core/parsers/html/parse-html.ts';
import {
  createPageResponse,
  createTextResponse,
  type PageResponseOptions,
  renderLinks,
} from '../../../sites/test-server.ts';
import { auditRoutes } from '../presentation/audit-routes.ts';

async function getLinkAnnotationKinds(
  body: string,
  scriptAddedHtml: string,
  robotsRules = '',
  options?: PageResponseOptions,
) {
  const audit = await auditRoutes({
    '/': createPageResponse(body, options),
    '/robots.txt': createTextResponse(`User-agent: *\n${robotsRules}`),
  });
  const { url } = audit.start;
  audit.site.tabSnapshot = {
    url,
    status: 200,
    isClientNavigated: false,
    renderedDom: parseHtmlText(body + scriptAddedHtml, url, 'UTF-8'),
    rawHtml: null,
  };
  return createPageAnnotations(audit).links.map(([, { kind }]) => kind);
}

test('a nofollow link is annotated as followed if the HTML also links to the URL without nofollow', async () => {
  expect(await getLinkAnnotationKinds(`<a rel=nofollow href=/a>a</a>${renderLinks('/a')}`, '')).toEqual([
    'followed',
    'followed',
  ]);
});

test('a link that exists only in the rendered DOM is never annotated as followed', async () => {
  const scriptAddedHtml = `${renderLinks('/a', '/private')}<a rel=ugc href=/b>b</a>`;
  expect(await getLinkAnnotationKinds('<p>Tea.</p>', scriptAddedHtml, 'Disallow: /private')).toEqual([
    'unknown',
    'disallowed',
    'nofollow',
  ]);
});

test('a page-level nofollow or robots.txt block applies to the links of the page', async () => {
  expect(await getLinkAnnotationKinds(renderLinks('/a'), '', '', { headers: { 'X-Robots-Tag': 'nofollow' } })).toEqual([
    'nofollow',
  ]);
  expect(await getLinkAnnotationKinds(renderLinks('/a'), '', 'Disallow: /$')).toEqual(['skipped']);
});
