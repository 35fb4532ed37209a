import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { getFindings } from '../../../../src/core/findings/catalogue.ts';
import { buildAudit, buildLinksHtml, buildUrlsetXml, resolveSiteUrl } from '../../site-builder.ts';
import { createTopicPage } from './crawl-cases.ts';

test('site-wide findings do not depend on the order in which pages are fetched', async () => {
  const homePage = createTopicPage('home', buildLinksHtml('/hub'));
  const pageEntries = Object.entries({
    '/hub': createTopicPage('hub', buildLinksHtml('/a', '/b', '/c', '/d', '/gone')),
    '/a': createTopicPage('tea'),
    '/b': createTopicPage('tea'),
    '/c': createTopicPage('tea', 'Also in York.'),
    '/d': createTopicPage('tea', buildLinksHtml('/gone')).replace('tea7 ', ''),
    '/gone': { status: 404 },
    '/lost': createTopicPage('lost'),
  });
  const sitemaps = { '/sitemap.xml': buildUrlsetXml('/', '/lost') };
  const collectFindings = async (entries) =>
    getFindings(await buildAudit({ pages: { '/': homePage, ...Object.fromEntries(entries) }, sitemaps }));
  const expected = await collectFindings(pageEntries);
  expect(expected.map(({ id }) => id)).toEqual([
    'broken-link',
    'orphan-page',
    'duplicate-content',
    'near-duplicate',
    'title-duplicate',
    'missing-from-sitemap',
  ]);
  expect(expected[2]!.instances.map(({ url }) => url)).toEqual([resolveSiteUrl('/a'), resolveSiteUrl('/b')]);
  await fc.assert(
    fc.asyncProperty(fc.shuffledSubarray(pageEntries, { minLength: pageEntries.length }), async (entries) => {
      expect(await collectFindings(entries)).toEqual(expected);
    }),
    { seed: 1, numRuns: 20 },
  );
});
