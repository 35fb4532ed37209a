import type { PageRequest, PageResponse } from '../../messages/render-protocol.ts';
import type { EventLoop } from './event-loop.ts';
import { overrideProperties } from './override.ts';
import type { PageChannel } from './page-channel.ts';

const NULL_BODY_STATUSES = new Set([204, 205, 304]);

/** Sets the properties of `response` that its constructor does not accept, also on its clones. */
function setResponseMetadata(response: Response, metadata: Partial<Response>): Response {
  const cloneResponse = response.clone.bind(response);
  overrideProperties(response, { ...metadata, clone: () => setResponseMetadata(cloneResponse(), metadata) });
  return response;
}

export const toPageRequest = ({ url, method, headers, mode, redirect }: Request, body: Uint8Array): PageRequest => ({
  url,
  method,
  headers: [...headers],
  mode,
  redirect,
  base64Body: body.toBase64(),
});

/** Replaces `fetch` with a function that sends HTTP requests through the background script, and returns it. */
export function installFetch(channel: PageChannel, eventLoop: EventLoop): typeof fetch {
  const nativeFetch = fetch.bind(window);
  const { Promise, Request, Response } = window;

  async function sendRequest(request: Request): Promise<Response> {
    if (!/^https?:/.test(request.url)) return nativeFetch(request);
    const { signal } = request;
    const pageRequest = toPageRequest(request, await request.bytes());
    signal.throwIfAborted();
    const response = await new Promise<PageResponse | null>((resolve, reject) => {
      signal.addEventListener('abort', () => reject(signal.reason));
      void channel
        .callBackground<PageResponse | null>((callId) => ({ type: 'fetch', callId, request: pageRequest }))
        .then(resolve);
    });
    if (!response) throw new TypeError('Failed to fetch');
    const { url, type, isRedirected, status, headers, base64Body } = response;
    const metadata = { url, type, redirected: isRedirected };
    if (status === 0) return setResponseMetadata(Response.error(), metadata);
    const body = NULL_BODY_STATUSES.has(status) ? null : Uint8Array.fromBase64(base64Body);
    return setResponseMetadata(new Response(body, { status, headers }), metadata);
  }

  window.fetch = async (input, init) => eventLoop.trackPromise(sendRequest(new Request(input, init)));
  return window.fetch;
}
