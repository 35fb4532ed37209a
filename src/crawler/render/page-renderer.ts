import type { SiteView } from '../../core/audit/site-view.ts';
import type { PageRecord } from '../../core/model/page-record.ts';
import { toStagingUrl } from '../../core/model/staging.ts';
import { decodeHtmlBytes } from '../../core/parsers/html/parse-html.ts';
import type { Fetcher } from '../fetch/fetcher.ts';
import type { FetchedPage } from '../fetch/parse-page-response.ts';
import { getStagingSettingsForHop, mapDocumentToStaging } from '../fetch/staging.ts';
import type { Renderer, RenderOptions, Transport } from '../ports.ts';
import { mergeRendering, parseRenderedDom } from './merge-rendering.ts';
import { ResourceCache } from './resource-cache.ts';
import { ResourceLoader } from './resource-loader.ts';

export interface PageRendererOptions extends Pick<RenderOptions, 'signal' | 'getOriginHeaders'> {
  renderer: Renderer | undefined;
  resourceTransport: Transport;
  /** Runs `navigate`, a request that the browser sends for the page at `url`, under the rate limit. */
  runPageRequest(url: string, navigate: () => Promise<void>): Promise<void>;
}

/** Renders the pages of one run or page check. */
export class PageRenderer {
  readonly #options: PageRendererOptions;
  readonly #cache = new ResourceCache();
  /** False if there is no renderer, or if it has reported that it cannot render. */
  isAvailable: boolean;

  constructor(options: PageRendererOptions) {
    this.#options = options;
    this.isAvailable = options.renderer !== undefined;
  }

  /** Returns true if the bot of `view` would render `record`, and it has no rendering under that bot's rules. */
  canRenderPage(view: SiteView, record: PageRecord): boolean {
    if (!this.isAvailable || !record.html?.scriptCount || view.site.settings.render === 'never') return false;
    return ['not-rendered', 'other-rules'].includes(view.evaluateRecord(record).renderState);
  }

  /** Returns `page` with its rendering, or unchanged if it cannot be rendered. `pageFetcher` has fetched `page`. */
  async renderPage(view: SiteView, page: FetchedPage, pageFetcher: Fetcher): Promise<FetchedPage> {
    const { renderer, resourceTransport, signal, getOriginHeaders } = this.#options;
    const { record, response } = page;
    if (!renderer || !response || !record.html) return page;
    const fetcher = pageFetcher.withTransport(resourceTransport);
    const loader = new ResourceLoader({ pageUrl: record.url, view, fetcher, cache: this.#cache });
    const { charset } = record.html;
    // The bot renders only the part of the response that it has read.
    const html = decodeHtmlBytes(response.body.subarray(0, view.bot.htmlByteLimitRange[1]), charset);
    const result = await renderer.render(
      record.url,
      { html, charset, headers: response.headers },
      {
        signal,
        runKey: this,
        getOriginHeaders,
        loadResource: (request) => loader.loadResource(request),
        isRequestAllowed: (request) => loader.isRequestAllowed(request),
        reportFailure: (request, status) => loader.reportFailure(request, status),
        runPageRequest: (navigate) => this.#options.runPageRequest(record.url, navigate),
      },
    );
    const resources = loader.close();
    // A stop fails the page's requests, so its DOM must not be stored.
    signal.throwIfAborted();
    if ('failure' in result) {
      const { failure } = result;
      if (failure === 'unavailable') this.isAvailable = false;
      if (failure === 'unavailable') return page;
      const rendering = { html: null, failure, addedLinkCount: 0, redirectUrl: null, isIdle: false, resources };
      return { record: { ...record, rendering }, links: page.links, blocks: page.blocks };
    }
    const stagingSettings = getStagingSettingsForHop(view.site, record.url);
    const document = parseRenderedDom(page, result);
    mapDocumentToStaging(stagingSettings, document.record, document.links);
    const navigationUrl = result.navigationUrl && toStagingUrl(stagingSettings, result.navigationUrl);
    return mergeRendering(page, { ...result, navigationUrl }, document, resources);
  }
}
