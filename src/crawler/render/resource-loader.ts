import type { SiteView } from '../../core/audit/site-view.ts';
import { allowsOrigin } from '../../core/http/cors.ts';
import { detectHeaderChallenge } from '../../core/http/firewall-headers.ts';
import { isErrorStatus } from '../../core/http/status-codes.ts';
import type { ResourceOutcome, ResourceRecord } from '../../core/model/rendering-record.ts';
import { getResolvedSettings, toStagingUrl } from '../../core/model/staging.ts';
import { hasSideEffect } from '../../core/url/action-url.ts';
import { getRegistrableDomain } from '../../core/url/domain.ts';
import { getOrigin, normalizeUrl } from '../../core/url/http-url.ts';
import { HTML_MAX_BYTES } from '../../core/verdict/bots/bot-profile.ts';
import { CRAWLSIGHT_PROFILE } from '../../core/verdict/bots/default-profile.ts';
import type { Fetcher } from '../fetch/fetcher.ts';
import { isProductionUrl } from '../fetch/staging.ts';
import type { HttpResponse, HttpResult, ResourceRequest } from '../ports.ts';
import type { ResourceCache } from './resource-cache.ts';
import { isTrackerUrl } from './tracker-hosts.ts';

/** An unbundled development server loads several hundred modules. */
const MAX_STATIC_REQUESTS = 1500;
const MAX_DATA_REQUESTS = 100;
/** Beyond this count, only blocked and failed resources are recorded, up to twice the count. */
const MAX_RECORDED_RESOURCES = 100;

/** Headers that carry the browser's state or identity, or that the transport sets. */
const DROPPED_HEADER_PATTERN =
  /^(?:cookie2?|user-agent|from|host|connection|content-length|transfer-encoding|te|upgrade|expect|accept-(?:encoding|language)|(?:sec|proxy|if)-.*)$/;
/** A file name that cannot be an action, even if it is named after one, as `logout-3f2a.js` is. */
const STATIC_FILE_PATTERN = /^[^?]*\.(?:m?js|css|json|md|wasm)(?:\?|$)/i;
/** Client errors that may be temporary, or caused by Crawlsight's User-Agent. */
const INCONCLUSIVE_STATUSES = new Set([403, 408, 429]);

function classifyStatus(status: number | null): ResourceOutcome {
  if (status === null || status >= 500 || INCONCLUSIVE_STATUSES.has(status)) return 'failed';
  return isErrorStatus(status) ? 'client-error' : 'loaded';
}

function classifyResult(result: HttpResult): ResourceOutcome {
  if ('failure' in result) return result.failure.kind === 'private-address' ? 'private-address' : 'failed';
  if (detectHeaderChallenge(result.status, result.headers)) return 'failed';
  return result.body.length >= HTML_MAX_BYTES ? 'limit' : classifyStatus(result.status);
}

/** Returns true if the browser withholds `response` from the page. Its CORS headers may allow only the production origin. */
function failsCorsCheck({ url, headers = {} }: ResourceRequest, response: HttpResponse): boolean {
  const { origin } = headers;
  return origin !== undefined && origin !== getOrigin(url) && !allowsOrigin(response.headers, origin);
}

/**
 * Adds CORS headers to `response` if `request` names the production origin and `sentUrl` is on the page's staging
 * origin. In production the request is same-origin, so the server sends none.
 */
function allowMappedOrigin(request: ResourceRequest, sentUrl: string, response: HttpResponse): HttpResponse {
  const origin = getOrigin(sentUrl);
  if (request.headers?.origin !== origin || getOrigin(request.url) === origin) return response;
  const headers = response.headers.filter(([name]) => !name.startsWith('access-control-allow-'));
  headers.push(['access-control-allow-origin', origin], ['access-control-allow-credentials', 'true']);
  return { ...response, headers };
}

export interface ResourceLoaderOptions {
  pageUrl: string;
  view: SiteView;
  /** Sends requests through the resource transport. */
  fetcher: Fetcher;
  cache: ResourceCache;
}

/** Decides, sends and records the requests of one render. */
export class ResourceLoader {
  readonly #options: ResourceLoaderOptions;
  readonly #recordsByKey = new Map<string, ResourceRecord>();
  #dataRequestCount = 0;
  #isClosed = false;

  constructor(options: ResourceLoaderOptions) {
    this.#options = options;
  }

  async loadResource(request: ResourceRequest): Promise<HttpResponse | null> {
    const record = await this.#authorizeRequest(request, true);
    if (!record) return null;
    const result = await this.#sendRequest(record.url, request).catch(() => null);
    if (!result) return null;
    record.outcome = classifyResult(result);
    if ('failure' in result || record.outcome === 'limit') return null;
    const response = allowMappedOrigin(request, record.url, result);
    if (record.outcome !== 'loaded') record.status = response.status;
    else if (failsCorsCheck(request, response)) record.outcome = 'failed';
    return response;
  }

  async isRequestAllowed(request: ResourceRequest): Promise<boolean> {
    const record = await this.#authorizeRequest(request, false);
    if (record && record.status === undefined) record.outcome = 'loaded';
    return record !== null;
  }

  reportFailure(request: ResourceRequest, status: number | null): void {
    const record = this.#recordsByKey.get(`${request.method} ${normalizeUrl(request.url)}`);
    if (record?.outcome !== 'loaded') return;
    record.outcome = classifyStatus(status);
    if (status !== null) record.status = status;
  }

  /** Blocks further requests, and returns the records. A request that is still in flight counts as failed. */
  close(): ResourceRecord[] {
    this.#isClosed = true;
    return this.#recordsByKey
      .values()
      .filter(({ outcome }, index) => outcome !== 'loaded' || index < MAX_RECORDED_RESOURCES)
      .take(2 * MAX_RECORDED_RESOURCES)
      .map((record) => ({ ...record }))
      .toArray();
  }

  /** Returns the record of `request` if it may be sent. Only an intercepted request can be mapped to staging. */
  async #authorizeRequest(request: ResourceRequest, isIntercepted: boolean): Promise<ResourceRecord | null> {
    const requestedUrl = normalizeUrl(request.url);
    if (requestedUrl === null || this.#isClosed) return null;
    const url = isIntercepted ? toStagingUrl(getResolvedSettings(this.#options.view.site), requestedUrl) : requestedUrl;
    const record = this.#recordsByKey.getOrInsert(`${request.method} ${url}`, {
      url,
      type: request.type,
      outcome: 'failed',
    });
    const blockReason = await this.#findBlockReason(url, request).catch((): ResourceOutcome => 'failed');
    // A polling page has received its data before it reaches the request limit.
    if (blockReason && record.outcome !== 'loaded') record.outcome = blockReason;
    return blockReason || this.#isClosed ? null : record;
  }

  async #findBlockReason(url: string, { method, type }: ResourceRequest): Promise<ResourceOutcome | null> {
    const { pageUrl, view, fetcher } = this.#options;
    if (isTrackerUrl(url, pageUrl)) return 'tracker';
    if (method !== 'GET' && (method !== 'POST' || type !== 'fetch')) return 'method';
    // A token is no obstacle here: it is the page's own key to its data.
    if (!(method === 'GET' && STATIC_FILE_PATTERN.test(url)) && hasSideEffect(url)) return 'action-url';
    if (fetcher.isKnownPrivateUrl(url)) return 'private-address';
    if (isProductionUrl(view.site.settings, url)) return 'failed';
    if (type === 'fetch' && ++this.#dataRequestCount > MAX_DATA_REQUESTS) return 'limit';
    if (this.#recordsByKey.size > MAX_STATIC_REQUESTS) return 'limit';
    await fetcher.loadRobots(url);
    const policy = view.getRobotsPolicy(url);
    if (policy.record?.failure?.kind === 'private-address') return 'private-address';
    const { answer } = policy.checkAccess(url);
    if (answer !== 'yes') return answer === 'no' && policy.state === 'read' ? 'robots-blocked' : 'failed';
    // The user's ownership of the site does not extend to a third party's server.
    const isAllowed =
      getRegistrableDomain(url) === getRegistrableDomain(pageUrl)
        ? view.isAllowedForCrawlsight(url)
        : view.getRobotsPolicy(url, CRAWLSIGHT_PROFILE).checkAccess(url).answer !== 'no';
    return isAllowed ? null : 'crawlsight-disallowed';
  }

  #sendRequest(url: string, { method, type, headers = {}, body }: ResourceRequest): Promise<HttpResult> {
    const { fetcher, cache } = this.#options;
    const forwardedHeaders = Object.entries(headers).filter(([name]) => !DROPPED_HEADER_PATTERN.test(name));
    const fetchResource = (): Promise<HttpResult> =>
      fetcher.sendRequest(
        url,
        () => HTML_MAX_BYTES,
        false,
        { accept: '*/*', ...Object.fromEntries(forwardedHeaders) },
        method === 'POST' ? (body ?? new Uint8Array()) : undefined,
      );
    if (type === 'fetch') return fetchResource();
    // The CORS headers of a response depend on the Origin header of its request.
    const cacheKey = `${headers.origin ?? ''} ${url}`;
    return cache.getOrFetch(cacheKey, fetchResource, (result) => classifyResult(result) !== 'failed');
  }
}
