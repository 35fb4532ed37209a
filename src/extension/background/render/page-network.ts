import type { RenderOptions, ResourceRequest } from '../../../crawler/ports.ts';
import {
  getRequestKey,
  type PageRequest,
  type PageResponse,
  type StaticResource,
} from '../../messages/render-protocol.ts';
import type { AllowedResource, HostFrame } from './host-frame.ts';
import { fetchForPage } from './page-fetch.ts';

/** The longest wait for an earlier render to put a shared resource in the memory cache. */
const FIRST_RENDER_TIMEOUT_MS = 5000;

let renderCount = 0;

const toResourceRequest = ({ url, type }: StaticResource): ResourceRequest => ({
  url: url.split('#', 1)[0]!,
  method: 'GET',
  type,
});

/** The policy decisions and responses of one render, which its attempts share. */
export class PageNetwork {
  readonly syncResponses: Record<string, PageResponse | null> = {};
  /** The URLs that the policy has approved and the rules allow. */
  readonly allowedUrls = new Set<string>();
  /** True if the rules allow a resource of this page that its policy denies, because another policy approved it. */
  hasRuleConflict = false;
  readonly #host: HostFrame;
  readonly #pageOrigin: string;
  readonly #options: RenderOptions;
  readonly #end = Promise.withResolvers<void>();
  readonly #render: AllowedResource['firstRender'] = { index: renderCount++, ended: this.#end.promise };
  readonly #approvalsByUrl = new Map<string, Promise<boolean>>();
  readonly #responsesByKey = new Map<string, Promise<PageResponse | null>>();

  constructor(host: HostFrame, pageUrl: string, options: RenderOptions) {
    this.#host = host;
    this.#pageOrigin = new URL(pageUrl).origin;
    this.#options = options;
  }

  /** Consults the policy once per URL. Resolves to true when the browser may request `resource`. */
  approveResource(resource: StaticResource): Promise<boolean> {
    return this.#approvalsByUrl.getOrInsertComputed(resource.url, async (url) => {
      if (!(await this.#options.isRequestAllowed(toResourceRequest(resource)))) {
        this.hasRuleConflict ||= this.#host.allowedResources.has(url);
        return false;
      }
      const isRuleAdded = await this.#host.allowResource(resource, this.#options, this.#render).isRuleAdded;
      if (isRuleAdded) this.allowedUrls.add(url);
      else this.reportFailure(resource, null);
      return isRuleAdded;
    });
  }

  /** Waits until earlier renders have loaded the resources of this one, because frames do not share a pending request. */
  async waitForSharedResources(): Promise<void> {
    const earlierRenders = [...this.allowedUrls]
      .map((url) => this.#host.allowedResources.get(url)!.firstRender)
      .filter(({ index }) => index < this.#render.index);
    const timeout = Promise.withResolvers<void>();
    const timer = setTimeout(timeout.resolve, FIRST_RENDER_TIMEOUT_MS);
    await Promise.race([Promise.all(earlierRenders.map(({ ended }) => ended)), timeout.promise]);
    clearTimeout(timer);
  }

  reportFailure(resource: StaticResource, status: number | null): void {
    this.#options.reportFailure(toResourceRequest(resource), status);
  }

  /**
   * Returns the response to `request`. `requestCounts` belongs to the calling attempt: its nth identical request gets the
   * response of an earlier attempt's nth, so that a POST is not repeated.
   */
  fetchResponse(request: PageRequest, requestCounts: Map<string, number>): Promise<PageResponse | null> {
    const key = getRequestKey(request);
    const index = requestCounts.get(key) ?? 0;
    requestCounts.set(key, index + 1);
    return this.#responsesByKey.getOrInsertComputed(`${index} ${key}`, () =>
      // It rejects if the page has forged a malformed request.
      fetchForPage(request, this.#pageOrigin, this.#options).catch(() => null),
    );
  }

  close(): void {
    this.#end.resolve();
  }
}
