import { expect, test } from 'vitest';
import { createDraftRobotsRecord } from '../../../../src/core/model/robots-record.ts';
import { parseHtmlText } from '../../../../src/core/parsers/html/parse-html.ts';
import { getBotProfile } from '../../../../src/core/verdict/bots/bot-registry.ts';
import { parsePageResponse } from '../../../../src/crawler/fetch/parse-page-response.ts';
import { getOriginsToEvict, isCacheEntryFresh } from '../../../../src/extension/background/icon/robots-expiry.ts';
import { getTabStatus, type TabResponse } from '../../../../src/extension/background/icon/tab-status.ts';

const ORIGIN = 'https://a.test';
const url = `${ORIGIN}/`;
const PLAIN_HTML = `<p>${'Words. '.repeat(20)}</p><script></script>`;
const NOINDEX_HTML = `<meta name="robots" content="noindex">${PLAIN_HTML}`;

function createTabResponse(receivedAt: number, headers = {}, overrides: Partial<TabResponse> = {}): TabResponse {
  const httpResult = {
    status: 200,
    headers: Object.entries({ 'content-type': 'text/html', ...headers }),
    body: new Uint8Array(),
  };
  return {
    record: parsePageResponse(url, httpResult, receivedAt).record,
    method: 'GET',
    isCached: false,
    credentials: 'none',
    ...overrides,
  };
}

function getStatusLevel(
  responses: TabResponse[],
  { rendered = PLAIN_HTML, hasRawHtml = true, bot = 'googlebot' } = {},
) {
  const parsedDocument = parseHtmlText(rendered, url, 'utf-8');
  const tabSnapshot = {
    url,
    status: 200,
    isClientNavigated: false,
    renderedDom: parsedDocument,
    rawHtml: hasRawHtml ? parsedDocument : null,
  };
  const visit = { tabSnapshot, startedAt: 5000, parsedAt: 6000, isServiceWorkerControlled: false };
  return getTabStatus({ url, robotsRecord: createDraftRobotsRecord(ORIGIN, ''), responses, visit }, getBotProfile(bot))
    .statusLevel;
}

test('uses only the response received while the document was loading', () => {
  const unrelatedResponses = [1000, 9000].map((receivedAt) =>
    createTabResponse(receivedAt, { 'x-robots-tag': 'noindex' }),
  );
  expect(getStatusLevel([unrelatedResponses[0], createTabResponse(5500), unrelatedResponses[1]])).toBe('good');
  expect(getStatusLevel(unrelatedResponses)).toBe('unknown');
});

test.each([
  ['password', {}, 'unknown'],
  ['cookies', { vary: 'Accept-Encoding, Cookie' }, 'unknown'],
  ['cookies', { 'cache-control': 'no-store' }, 'unknown'],
  ['cookies', { vary: 'Accept-Encoding' }, 'unknown'],
  ['none', { 'cache-control': 'private' }, 'good'],
] as const)(
  'a request with credentials %s and response headers %o has status level %s',
  (credentials, headers, expectedLevel) => {
    expect(getStatusLevel([createTabResponse(5500, headers, { credentials })])).toBe(expectedLevel);
  },
);

test.each([
  ['no script', '<p>Words.</p>', 'googlebot', 'unknown'],
  ['scripts', PLAIN_HTML, 'googlebot', 'unknown'],
  ['scripts and a noindex', NOINDEX_HTML, 'googlebot', 'skipped'],
  ['scripts and a noindex', NOINDEX_HTML, 'generic', 'unknown'],
])('computes the status level without raw HTML for a page with %s (case %#)', (_name, rendered, bot, expectedLevel) => {
  expect(getStatusLevel([createTabResponse(5500)], { rendered, hasRawHtml: false, bot })).toBe(expectedLevel);
});

const createRobotsRecord = (index: number, body = '') => ({
  ...createDraftRobotsRecord(`https://${index}.test`, body),
  fetchedAt: index,
});

test('caches robots.txt for ten minutes, and a failed fetch for one minute', () => {
  expect([599_000, 601_000].map((now) => isCacheEntryFresh(createRobotsRecord(0), now))).toEqual([true, false]);
  expect([59_000, 61_000].map((now) => isCacheEntryFresh({ ...createRobotsRecord(0), status: 503 }, now))).toEqual([
    true,
    false,
  ]);
});

test('evicts the oldest robots.txt records above 100 entries or 2 MB', () => {
  expect(
    getOriginsToEvict(
      Array.from({ length: 101 }, (_, index) => createRobotsRecord(index)),
      200,
    ),
  ).toEqual(['https://0.test']);
  expect(
    getOriginsToEvict(
      [1, 2, 3].map((index) => createRobotsRecord(index, '#'.repeat(900_000))),
      200,
    ),
  ).toEqual(['https://1.test']);
});
