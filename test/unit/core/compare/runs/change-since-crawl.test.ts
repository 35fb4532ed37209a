import { expect, test } from 'vitest';
import { findChangeSinceCrawl } from '../../../../../src/core/compare/runs/change-since-crawl.ts';
import { createHtmlResponse } from '../../../../sites/responses.ts';
import { createFakeRenderer } from '../../../crawler/fake-renderer.ts';
import { checkFakeWebPage, createFakeWeb } from '../../../crawler/fake-web.ts';

const NOINDEX_TAG = '<meta name="robots" content="noindex">';
const PROSE = `<p>${'Enough words to be a page of its own. '.repeat(10)}</p>`;
const SHELL = '<div></div><script>start()</script>';
const ARTICLE = PROSE + SHELL;

type PageVersion = [rawHtml: string, renderedHtml?: string];

async function auditPage([rawHtml, renderedHtml]: PageVersion) {
  const renderer = renderedHtml ? createFakeRenderer(renderedHtml) : undefined;
  return (await checkFakeWebPage({ ...createFakeWeb({ '/': createHtmlResponse(rawHtml) }), renderer }, '/')).audit;
}

test.each<[string, PageVersion, PageVersion, string | null]>([
  ['a rendered shell and an unrendered one', [SHELL, ARTICLE], [SHELL], null],
  ['an unrendered shell and a rendered one', [SHELL], [SHELL, ARTICLE], null],
  ['a noindex that only the crawl rendered', [ARTICLE, NOINDEX_TAG + ARTICLE], [ARTICLE], null],
  ['a noindex that only the check rendered', [ARTICLE], [ARTICLE, NOINDEX_TAG + ARTICLE], null],
  ['a shell that is now server-rendered', [SHELL, ARTICLE], [ARTICLE], null],
  ['a noindex that a script now adds', [SHELL, ARTICLE], [SHELL, NOINDEX_TAG + ARTICLE], 'noindex'],
  ['a new script that adds a noindex', [PROSE], [ARTICLE, NOINDEX_TAG + ARTICLE], 'noindex'],
  ['a new noindex in the raw HTML', [SHELL, ARTICLE], [NOINDEX_TAG + SHELL], 'noindex'],
])('compares %s', async (_name, crawledVersion, checkedVersion, expectedReason) => {
  const { start } = await auditPage(crawledVersion);
  const previousRecords = { robots: start.policy.record, record: start.rawRecord };
  expect(findChangeSinceCrawl(previousRecords, await auditPage(checkedVersion))?.after.reason ?? null).toBe(
    expectedReason,
  );
});
