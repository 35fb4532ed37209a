import { expect, test } from 'vitest';
import { nearDuplicateRule } from '../../../../src/core/findings/rules/near-duplicate.ts';
import { buildAudit, buildLinksHtml, buildPageHtml, resolveSiteUrl } from '../../site-builder.ts';
import { generateTopicWords } from './crawl-cases.ts';

const createPages = (prefix: string, pageCount: number, getText: (index: number) => string) =>
  Object.fromEntries(
    Array.from({ length: pageCount }, (_, index) => [`/${prefix}/${index}`, buildPageHtml('', getText(index))]),
  );
const createCluster = (topic: string, pageCount: number, template = '') =>
  createPages(
    topic,
    pageCount,
    (index) => `${template}<p>${generateTopicWords(topic)} ${generateTopicWords(`${topic}town${index}x`, 3)}`,
  );

async function findNearDuplicates(pages: Record<string, string>, homeText = generateTopicWords('home')) {
  const homePage = buildPageHtml('', `<p>${homeText}</p>${buildLinksHtml(...Object.keys(pages))}`);
  return nearDuplicateRule.findInstances(await buildAudit({ pages: { '/': homePage, ...pages } }));
}

test.each([10, 11, 14, 400])('every page after the first of a cluster of %i is reported', async (pageCount) => {
  expect(await findNearDuplicates(createCluster('plumber', pageCount))).toHaveLength(pageCount - 1);
});

test('reports each of many large clusters against its own first page when all pages share a template', async () => {
  const template = `<div>${generateTopicWords('terms', 100)}</div>`;
  const topics = Array.from({ length: 15 }, (_, index) => `trade${index}y`);
  const pages = Object.assign({}, ...topics.map((topic) => createCluster(topic, 12, template)));
  const instances = await findNearDuplicates(pages, template + generateTopicWords('home'));
  expect(instances).toHaveLength(15 * 11);
  for (const { url, detail } of instances) expect(detail).toContain(resolveSiteUrl(`/${url.split('/')[3]}/`));
});

test.each([30, 3000])(
  'a template shared with a home page of %i additional words does not form a cluster',
  async (wordCount) => {
    const template = `<div>${generateTopicWords('terms', 600)}</div>`;
    const pages = createPages('item', 30, (index) => `${template}<p>${generateTopicWords(`own${index}x`, 12)}`);
    const otherPages = { '/bare': buildPageHtml('', generateTopicWords('bare')) };
    expect(
      await findNearDuplicates({ ...pages, ...otherPages }, template + generateTopicWords('home', wordCount)),
    ).toEqual([]);
  },
);

test('pages with a shared section template and unique text do not form a cluster', async () => {
  const pages = createPages(
    'item',
    30,
    (index) => `<div>${generateTopicWords('shipping')}</div><p>${generateTopicWords(`own${index}x`, 150)}`,
  );
  expect(await findNearDuplicates(pages)).toEqual([]);
});
