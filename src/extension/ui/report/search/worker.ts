import {
  createSearchablePage,
  matchSearchTerms,
  type SearchablePage,
  type SearchMatch,
} from '../../../../core/audit/search/page-search.ts';
import { selectBySource } from '../../../../core/model/rendered-page.ts';
import { decompressTextBlocks } from '../../../../core/model/stored-text.ts';
import { getAllStoredTexts, type TextKey } from '../../../storage/texts.ts';
import type { SearchWorkerRequest, SearchWorkerResponse } from './search-messages.ts';

/** The number of texts that are decompressed concurrently between two progress messages. */
const BATCH_SIZE = 100;

/** The searchable pages of a single run. The view starts a separate worker for each run. */
const pageCache = new Map<number, TextKey & { searchablePage: SearchablePage }>();
let latestRequest: SearchWorkerRequest | null = null;
let requestQueue = Promise.resolve();

const postResponse = (response: SearchWorkerResponse): void => postMessage(response);

function isCached({ pageId, fetchedAt, isRendered }: TextKey): boolean {
  const cacheEntry = pageCache.get(pageId);
  return cacheEntry?.fetchedAt === fetchedAt && cacheEntry.isRendered === isRendered;
}

async function readNewPages({ runId, pages }: SearchWorkerRequest): Promise<void> {
  const unreadPages = pages.filter((page) => !isCached(page));
  if (unreadPages.length === 0) return;
  const texts = new Map(await getAllStoredTexts(runId));
  for (let offset = 0; offset < unreadPages.length; offset += BATCH_SIZE) {
    postResponse({
      type: 'progress',
      loadedCount: pages.length - unreadPages.length + offset,
      totalCount: pages.length,
    });
    await Promise.all(
      unreadPages.slice(offset, offset + BATCH_SIZE).map(async ({ title, ...textKey }) => {
        const text = texts.get(textKey.pageId);
        const blocks = text ? selectBySource(await decompressTextBlocks(text), textKey.isRendered) : [];
        pageCache.set(textKey.pageId, { ...textKey, searchablePage: createSearchablePage(title, blocks) });
      }),
    );
  }
}

async function runSearch(request: SearchWorkerRequest): Promise<void> {
  if (request === latestRequest) await readNewPages(request);
  if (request !== latestRequest) return;
  const matches = new Map<number, SearchMatch>();
  for (const [id, { searchablePage }] of pageCache) {
    const match = matchSearchTerms(searchablePage, request.terms);
    if (match) matches.set(id, match);
  }
  postResponse({ type: 'matches', terms: request.terms, matches, searchedCount: pageCache.size });
}

addEventListener('message', ({ data: request }: MessageEvent<SearchWorkerRequest>) => {
  latestRequest = request;
  requestQueue = requestQueue
    .then(() => runSearch(request))
    .catch((error: Error) => postResponse({ type: 'fault', message: error.message }));
});
