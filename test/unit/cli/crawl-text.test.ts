import { expect, test } from 'vitest';
import { formatCrawlReport } from '../../../src/cli/crawl-text.ts';
import { getFindings } from '../../../src/core/findings/catalogue.ts';
import { createPageResponse, createRedirectResponse, renderLinks } from '../../sites/responses.ts';
import { crawlFakeWeb, createFakeWeb } from '../crawler/fake-web.ts';

const renderForm = (hiddenInputs) => `<form action="/search"><input name="q">${hiddenInputs}</form>`;

test('lists each form and each broken link source once, and prints an internationalized domain in Unicode', async () => {
  const body =
    renderForm('') +
    renderForm('<input type="hidden" name="area" value="all">') +
    renderLinks('/gone', 'https://пример.рф/');
  const { audit } = await crawlFakeWeb(createFakeWeb({ '/': createPageResponse(body) }));
  const text = formatCrawlReport(audit, getFindings(audit), 'Finished.', '');
  expect(text.match(/^ {2}\/search - /gm)).toHaveLength(1);
  expect(text).toContain('It returns 404. Linked from /\n');
  expect(text).toContain('пример.рф (xn--e1afmkfd.xn--p1ai)');
});

test.each([
  [502, true],
  [404, false],
])('prints the refetch hint for a page that returns %i: %s', async (status, isHintExpected) => {
  const { audit } = await crawlFakeWeb(createFakeWeb({ '/': createPageResponse(renderLinks('/a')), '/a': { status } }));
  expect(/1 page got a server error.*--since/.test(formatCrawlReport(audit, [], 'Finished.', ''))).toBe(isHintExpected);
});

test.each([
  ['The start URL returns 404.', { '/': { status: 404 } }],
  ['The start URL returns 500.', { '/': { status: 500 } }],
  [
    'The start URL redirects to /gone, which returns 410.',
    { '/': createRedirectResponse('/gone'), '/gone': { status: 410 } },
  ],
  [
    'The start URL’s redirects reach no page.',
    { '/': createRedirectResponse('/a'), '/a': createRedirectResponse('/') },
  ],
  [undefined, { '/': createPageResponse(renderLinks('/gone')) }],
  [undefined, { '/': createRedirectResponse('/a'), '/a': createPageResponse() }],
])('prints the note on the start URL: %s', async (expectedNote, routes) => {
  const { audit } = await crawlFakeWeb(createFakeWeb(routes));
  expect(/^The start URL.*?\./m.exec(formatCrawlReport(audit, [], 'Finished.', ''))?.[0]).toBe(expectedNote);
});
