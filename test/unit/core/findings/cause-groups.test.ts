import { expect, test } from 'vitest';
import { getFindings } from '../../../../src/core/findings/catalogue.ts';
import { groupFindingsByCause } from '../../../../src/core/findings/cause-groups.ts';
import {
  describeFindingScope,
  describeSiteHealth,
  isActionable,
} from '../../../../src/core/presentation/overview-messages.ts';
import { createPageResponse, createUrlsetResponse, renderLinks } from '../../../sites/responses.ts';
import { crawlFakeWeb, createFakeWeb, FAKE_WEB_ORIGIN } from '../../crawler/fake-web.ts';

const POST_PATHS = ['sencha', 'oolong', 'assam', 'matcha', 'puer', 'rooibos'].map((name) => `/blog/${name}`);

/** Crawls a blog whose pages all have `head` and `footer`, and whose posts also have `postHead`. */
async function auditBlog({ head = '', postHead = '', footer = '', sitemapPaths = [] as string[], settings = {} }) {
  const createPage = (path, body, extraHead) =>
    createPageResponse(`<p>${`About ${path}. `.repeat(10)}</p>${body}${footer}`, {
      title: path,
      head: head + extraHead,
    });
  const { audit } = await crawlFakeWeb(
    createFakeWeb({
      '/': createPage('/', renderLinks(...POST_PATHS), ''),
      '/sitemap.xml': createUrlsetResponse(['/', ...POST_PATHS, ...sitemapPaths].map((path) => FAKE_WEB_ORIGIN + path)),
      ...Object.fromEntries(POST_PATHS.map((path) => [path, createPage(path, '', postHead)])),
    }),
    settings,
  );
  const findings = getFindings(audit);
  const groups = groupFindingsByCause(audit, findings);
  expect(groups.flatMap(({ finding, relatedFindings }) => [finding, ...relatedFindings])).toHaveLength(findings.length);
  return {
    ...describeSiteHealth(audit, groups),
    items: groups
      .filter(isActionable)
      .map(({ finding, relatedFindings }) => [
        finding.id,
        describeFindingScope(audit, finding),
        ...relatedFindings.map(({ id }) => id),
      ]),
  };
}

test('a healthy site has nothing to fix, and a partial crawl says how far that holds', async () => {
  expect(await auditBlog({})).toEqual({
    headline: 'Googlebot can index 7 pages, and no error or warning was found.',
    statusLevel: 'good',
    items: [],
  });
  expect((await auditBlog({ settings: { maxPages: 3 } })).headline).toContain('in the 3 URLs crawled so far');
});

test('a site-wide noindex is one item with its consequences', async () => {
  const { items, statusLevel } = await auditBlog({ head: '<meta name="robots" content="noindex">' });
  expect(items).toEqual([['site-noindex', expect.any(String), 'sitemap-lists-non-indexable']]);
  expect(statusLevel).toBe('error');
});

test('two faults of one template are one item', async () => {
  const postHead = '<meta name="robots" content="no-index"><link rel="alternate" hreflang="english" href="/">';
  const { items } = await auditBlog({ postHead });
  expect(items).toHaveLength(1);
  expect(items[0]).toEqual(
    expect.arrayContaining(['directive-unknown', '6 URLs: likely one template or setting', 'hreflang-invalid']),
  );
});

test('a broken footer link is one item, and an unrelated sitemap entry another', async () => {
  const footer = renderLinks('/imprint');
  expect((await auditBlog({ footer, sitemapPaths: ['/imprint'] })).items).toEqual([
    ['broken-link', '/imprint, linked from nearly every page', 'sitemap-lists-non-indexable'],
  ]);
  expect((await auditBlog({ footer, sitemapPaths: ['/old/a', '/old/b'] })).items[1]).toEqual([
    'sitemap-lists-non-indexable',
    '2 URLs under /old/',
  ]);
});
