import { expect, test } from 'vitest';
import { parsePageResponse } from '../../../src/crawler/fetch/parse-page-response.ts';
import type { HttpResult } from '../../../src/crawler/ports.ts';
import { startReaderThread } from '../../../src/node/reader-thread.ts';

const PAGE_URL = 'https://example.com/list?page=2';
const PAGE_HTML = `<title>Chá \u{1F375}</title><meta name=robots content=noindex><link rel=canonical href=/list>
  <meta http-equiv=refresh content="${'9'.repeat(400)}; url=/later"><h1>Teas</h1><a href=green rel=nofollow>Green</a>
  <form><input type=number name=n min=-0 max=1e999><select name=kind><option>Black</select></form>`;

const createHttpResult = (markup: string, status = 200): HttpResult => ({
  status,
  headers: [['content-type', 'text/html']],
  hasJoinedHeaders: false,
  body: new TextEncoder().encode(markup),
  isTruncated: false,
  isPrivateAddress: false,
  firstByteMs: 1,
  lastByteMs: 2,
});

test('returns the same result as readPage for each of several pages', async () => {
  const createResults = (): HttpResult[] => [
    createHttpResult(PAGE_HTML),
    createHttpResult('', 404),
    { failure: { kind: 'timeout', detail: '30 s' } },
  ];
  using thread = startReaderThread({ includesText: true });
  const pages = await Promise.all(createResults().map(async (result) => thread.parsePage(PAGE_URL, result, 7)));
  expect(pages).toEqual(createResults().map((result) => parsePageResponse(PAGE_URL, result, 7)));
});

test('omits only the text blocks when text is disabled', async () => {
  using thread = startReaderThread({ includesText: false });
  expect(await thread.parsePage(PAGE_URL, createHttpResult(PAGE_HTML), 7)).toEqual({
    ...parsePageResponse(PAGE_URL, createHttpResult(PAGE_HTML), 7),
    blocks: [],
  });
});

test('an error in the thread rejects the current page and all later pages', async () => {
  using thread = startReaderThread({ includesText: false });
  const results = [createHttpResult(PAGE_HTML), {} as HttpResult, createHttpResult(PAGE_HTML)];
  const outcomes = await Promise.allSettled(results.map(async (result) => thread.parsePage(PAGE_URL, result, 7)));
  expect(outcomes.map(({ status }) => status)).toEqual(['fulfilled', 'rejected', 'rejected']);
  await expect(thread.parsePage(PAGE_URL, createHttpResult(PAGE_HTML), 7)).rejects.toThrow(TypeError);
});
