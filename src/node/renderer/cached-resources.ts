import type { HttpResponse, RenderOptions, ResourceRequest } from '../../crawler/ports.ts';

interface CachedResource {
  request: ResourceRequest;
  response: HttpResponse;
  /** The options of the last render whose request for the resource was intercepted. */
  options: RenderOptions;
}

/** Returns true if the browser may reuse `response` in later renders. Data requests are never reused. */
export const isCacheable = ({ type }: ResourceRequest, { status }: HttpResponse): boolean =>
  type !== 'fetch' && status === 200;

/**
 * The scripts and stylesheets that may be in the memory cache of one target. A cache hit saves the transfer and the
 * compilation, but is not intercepted, so it is checked against the request policy after the render.
 */
export class CachedResources {
  #resourcesByUrl = new Map<string, CachedResource>();

  async loadResource(request: ResourceRequest, options: RenderOptions): Promise<HttpResponse | null> {
    const response = await options.loadResource(request);
    if (response && isCacheable(request, response))
      this.#resourcesByUrl.set(request.url, { request, response, options });
    return response;
  }

  /** Passes each cache hit among `urls` to `options`. Returns true if all of them get the cached response again. */
  async revalidateUrls(urls: string[], options: RenderOptions): Promise<boolean> {
    const isUnchanged = async (url: string): Promise<boolean> => {
      const resource = this.#resourcesByUrl.get(url.split('#')[0]!);
      if (!resource || resource.options === options) return true;
      const response = await options.loadResource(resource.request);
      return response?.status === 200 && Buffer.compare(response.body, resource.response.body) === 0;
    };
    return (await Promise.all(urls.map(isUnchanged))).every(Boolean);
  }
}
