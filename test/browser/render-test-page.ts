// Runs in Node and in an extension's background script, so it imports nothing that is specific to either.
import type { Renderer, RenderOptions, RenderResult, ResourceRequest, Transport } from '../../src/crawler/ports.ts';

/** The request policy of the renderer cases: GET and POST, except to a URL that contains `/denied`. */
const isAllowed = ({ url, method }: ResourceRequest) => ['GET', 'POST'].includes(method) && !url.includes('/denied');

/** Fetches `url` with `transport` and renders it. Returns `aborted` if the render rejects with the abort reason. */
export async function renderTestPage(
  renderer: Renderer,
  transport: Transport,
  url: string,
  abortAfterMs?: number,
): Promise<RenderResult | 'aborted'> {
  const controller = new AbortController();
  const { signal } = controller;
  const sendRequest = async (request: Partial<ResourceRequest> & { url: string }) => {
    const result = await transport.get({
      url: request.url,
      postBody: request.method === 'POST' ? (request.body ?? new Uint8Array()) : undefined,
      headers: Object.fromEntries(
        Object.entries(request.headers ?? {}).filter(([name]) => /^(?:content-type|origin|cookie|x-.*)$/.test(name)),
      ),
      getMaxBodyBytes: () => 2e6,
      allowPrivate: true,
      signal,
    });
    return 'failure' in result ? null : result;
  };
  const options: RenderOptions = {
    signal,
    loadResource: async (request) => (isAllowed(request) ? sendRequest(request).catch(() => null) : null),
    isRequestAllowed: async (request) => isAllowed(request),
    reportFailure: () => {},
    getOriginHeaders: () => ({}),
    runPageRequest: (navigate) => navigate(),
  };

  const { body, headers } = (await sendRequest({ url }))!;
  const charset = /charset=(\S+)/.exec(new Map(headers).get('content-type') ?? '')?.[1] ?? 'utf-8';
  if (abortAfterMs !== undefined) setTimeout(() => controller.abort(), abortAfterMs);
  try {
    return await renderer.render(url, { html: new TextDecoder(charset).decode(body), charset, headers }, options);
  } catch (error) {
    if (signal.aborted && error === signal.reason) return 'aborted';
    throw error;
  } finally {
    controller.abort();
  }
}
