import { parse } from 'csv-parse/sync';
import { expect, test } from 'vitest';
import {
  formatListAsCsv,
  getListResults,
  hasRowFailed,
} from '../../../../../src/core/formats/url-list/list-results.ts';
import { getUnicodeHint } from '../../../../../src/core/formats/url-list/unicode-hint.ts';
import { createEmptyBatch } from '../../../../../src/core/model/site.ts';
import { createPageResponse, createRedirectResponse, createTextResponse } from '../../../../sites/responses.ts';
import { crawlFakeWeb, createFakeWeb, createMemoryStore, FAKE_WEB_ORIGIN } from '../../../crawler/fake-web.ts';

async function getListResult(path, expected) {
  const web = createFakeWeb({
    '/robots.txt': createTextResponse('User-agent: *\nDisallow: /shut'),
    '/old': createRedirectResponse('/caf%c3%a9'),
    '/to-shut': createRedirectResponse('/shut'),
    '/loop': createRedirectResponse('/loop'),
    '/gone': { status: 404 },
    '/walled': { status: 403, headers: { 'cf-mitigated': 'challenge' } },
    '*': createPageResponse(),
  });
  const store = createMemoryStore();
  store.batches.push({
    ...createEmptyBatch(),
    list: [{ url: FAKE_WEB_ORIGIN + path, expectedUrl: expected && FAKE_WEB_ORIGIN + expected }],
  });
  const { audit } = await crawlFakeWeb(web, { mode: 'list', startUrl: FAKE_WEB_ORIGIN + path }, { store });
  return getListResults(audit)[0];
}

test.each([
  ['/old', '/caf%C3%A9', 'yes', true, false, 'Indexable after 1 redirect, at the expected URL'],
  ['/old', '/%63af%C3%A9', 'yes', true, false, 'Indexable after 1 redirect, at the expected URL'],
  ['/old', '/other', 'yes', false, true, 'Indexable after 1 redirect, not at the expected URL'],
  ['/gone', null, 'no', null, true, 'Client error (4xx)'],
  ['/loop', '/loop', 'no', false, true, 'Redirect loop'],
  ['/to-shut', '/other', 'no', null, true, 'Blocked by robots.txt after 1 redirect'],
  ['/walled', '/other', 'unknown', null, false, 'Firewall or rate limit'],
])('evaluates %s against the expected target %s', async (path, expected, ...expectedOutcome) => {
  const result = await getListResult(path, expected);
  expect([result.indexable, result.isAtExpectedUrl, hasRowFailed(result), result.summary]).toEqual(expectedOutcome);
});

test.each([
  ['/cafe%CC%81?q=%2F', '/caf%C3%A9?q=%2F'],
  ['/%E3%81%8B%E3%82%99', '/%E3%81%8C'],
  ['/%E1%84%92%E1%85%A1%E1%86%AB', '/%ED%95%9C'],
  ['/caf%c3%a9', null],
  ['/caf%E9', null],
])('the suggested NFC form of %s is %s', (path, expectedPath) => {
  const hints = [
    { url: FAKE_WEB_ORIGIN + path, expectedUrl: null },
    { url: FAKE_WEB_ORIGIN, expectedUrl: FAKE_WEB_ORIGIN + path },
  ].map(getUnicodeHint);
  for (const hint of hints) expect(hint && hint.split(FAKE_WEB_ORIGIN)[1]).toBe(expectedPath);
});

test('the CSV includes the redirect hops and escapes formulas', async () => {
  const result = { ...(await getListResult('/old', '/other')), summary: '=1+1' };
  expect(parse(formatListAsCsv([result]), { bom: true, columns: true })).toMatchObject([
    {
      'As Expected': 'no',
      Outcome: "'=1+1",
      Hops: `${FAKE_WEB_ORIGIN}/old (301) > ${FAKE_WEB_ORIGIN}/caf%c3%a9 (200)`,
    },
  ]);
});
