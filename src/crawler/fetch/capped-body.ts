import { getHeaderValue, type HeaderLines } from '../../core/http/headers.ts';
import { isFollowableRedirect } from '../../core/http/status-codes.ts';
import type { HttpRequest, HttpResponse } from '../ports.ts';

export type ResponseBody = Pick<HttpResponse, 'body' | 'isTruncated'>;
const BODILESS_STATUSES = new Set([204, 205, 304]);

/**
 * Returns the maximum number of body bytes to read. It is 0 for a redirect in every transport, because browsers do not
 * expose a redirect's body.
 */
export const getBodyLimit = (request: HttpRequest, status: number, headers: HeaderLines): number =>
  isFollowableRedirect(status) ? 0 : request.getMaxBodyBytes(status, headers);

/**
 * Returns the placeholder for an unread body. It is marked as truncated unless `status` or `headers` indicate an empty
 * body.
 */
export const createUnreadBody = (status: number, headers: HeaderLines): ResponseBody => ({
  body: new Uint8Array(),
  isTruncated: !BODILESS_STATUSES.has(status) && getHeaderValue(headers, 'content-length') !== '0',
});

/**
 * Reads `chunks` up to `maxBytes`. Exiting the loop early cancels the source, so a decompression bomb is never fully
 * inflated.
 */
export async function readCappedBody(chunks: AsyncIterable<Uint8Array>, maxBytes: number): Promise<ResponseBody> {
  const bufferedChunks: Uint8Array[] = [];
  let length = 0;
  for await (const chunk of chunks) {
    bufferedChunks.push(chunk);
    length += chunk.length;
    if (length > maxBytes) break;
  }
  const body = new Uint8Array(Math.min(length, maxBytes));
  let offset = 0;
  for (const chunk of bufferedChunks) {
    body.set(chunk.subarray(0, body.length - offset), offset);
    offset += chunk.length;
  }
  return { body, isTruncated: length > maxBytes };
}
