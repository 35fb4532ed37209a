import type { WebRequest } from 'webextension-polyfill';
import { parsePageResponse } from '../../../crawler/fetch/parse-page-response.ts';
import { convertWebRequestHeaders, IS_FIREFOX } from '../request-observer.ts';
import { SessionMap } from './session-map.ts';
import type { TabResponse } from './tab-status.ts';

/**
 * Downloads and prerendered pages also count as a tab's responses, and must not evict the response of its current page.
 */
const MAX_RESPONSES_PER_TAB = 8;

/** Stores the most recent responses of each tab, without their bodies. */
export class TabResponses {
  readonly #responsesByTab = new SessionMap<TabResponse[]>('icon-responses');
  /** The credentials sent with each request. If a worker restart loses an entry, `cookies` is assumed. */
  readonly #credentialsByRequestId = new Map<string, TabResponse['credentials']>();

  recordRequest({ requestId, requestHeaders = [] }: WebRequest.OnSendHeadersDetailsType): void {
    const hasHeader = (headerName: string): boolean =>
      requestHeaders.some(({ name }) => name.toLowerCase() === headerName);
    this.#credentialsByRequestId.set(
      requestId,
      hasHeader('authorization') ? 'password' : hasHeader('cookie') ? 'cookies' : 'none',
    );
    // Bound the map's size, because a failed request has no response event.
    if (this.#credentialsByRequestId.size > 200)
      this.#credentialsByRequestId.delete(this.#credentialsByRequestId.keys().next().value!);
  }

  async add(url: string, details: WebRequest.OnResponseStartedDetailsType): Promise<void> {
    const { tabId, requestId, method, fromCache, statusCode, responseHeaders = [], timeStamp } = details;
    const bodilessResponse = {
      status: statusCode,
      headers: convertWebRequestHeaders(responseHeaders),
      hasJoinedHeaders: IS_FIREFOX,
      body: new Uint8Array(),
      isTruncated: false,
      isPrivateAddress: false,
      firstByteMs: 0,
      lastByteMs: 0,
    };
    const response: TabResponse = {
      record: parsePageResponse(url, bodilessResponse, timeStamp).record,
      method,
      isCached: fromCache || statusCode === 304,
      credentials: this.#credentialsByRequestId.get(requestId) ?? 'cookies',
    };
    await this.#responsesByTab.set(
      String(tabId),
      [...(await this.getResponses(tabId)), response].slice(-MAX_RESPONSES_PER_TAB),
    );
  }

  async getResponses(tabId: number): Promise<TabResponse[]> {
    return (await this.#responsesByTab.entries()).get(String(tabId)) ?? [];
  }

  removeTab(tabId: number): Promise<void> {
    return this.#responsesByTab.delete([String(tabId)]);
  }

  async retainEntries(isRetained: (url: string) => boolean): Promise<void> {
    const writes = Array.from(await this.#responsesByTab.entries(), ([tabId, responses]) =>
      this.#responsesByTab.set(
        tabId,
        responses.filter(({ record }) => isRetained(record.url)),
      ),
    );
    await Promise.all(writes);
  }

  clear(): Promise<void> {
    return this.#responsesByTab.clear();
  }
}
