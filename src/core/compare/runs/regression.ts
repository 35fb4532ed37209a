import type { Audit } from '../../audit/audit.ts';
import { isPermanentRedirect, isRedirect } from '../../http/status-codes.ts';
import { traceRedirects } from '../../http/trace-redirects.ts';
import { isSameUrl, UrlMap } from '../../url/url-identity.ts';
import { classifyPlaceholder } from '../../verdict/placeholder-page.ts';
import type { Reason, Verdict } from '../../verdict/verdict.ts';
import { type ContentLoss, ContentLossDetector } from './content-loss.ts';
import { getLinkReachability } from './link-reachability.ts';
import { isContentPage, type PageSnapshot } from './page-snapshot.ts';

export type RedirectLoss = 'redirect-removed' | 'redirect-retargeted' | 'redirect-temporary' | 'redirect-broken';

export interface Regression {
  /** `unknown` means that the current run is inconclusive. */
  result: 'lost' | 'unknown';
  /** `verdict` means that the current verdict already describes the regression. */
  cause: 'verdict' | 'nofollow' | 'refresh-added' | 'not-rendered' | 'orphaned' | ContentLoss | RedirectLoss;
}

/** Provides access to the current run, which is the later side of a comparison. */
export interface CurrentRunLookup {
  audit: Audit;
  /** Returns the URL in the current run that corresponds to `url` in the previous run. */
  mapUrl: (url: string) => string;
  findPage: (url: string) => Verdict | undefined;
}

/** The minimum number of orphaned pages that counts as a regression, regardless of the site's size. */
const MIN_ORPHAN_COUNT = 3;

/** Reasons that give no information about the response that the bot would receive. */
const UNOBSERVED_REASONS: ReadonlySet<Reason> = new Set([
  'not-fetched',
  'no-response',
  'challenged',
  'robots-unreachable',
]);

export const isPageUnobserved = ({ reason }: { reason: Reason }): boolean => UNOBSERVED_REASONS.has(reason);

const isError = (page: { reason: Reason } | undefined): boolean =>
  page?.reason === 'client-error' || page?.reason === 'server-error';

const isNonIndexable = ({ index, reason, status }: Pick<PageSnapshot, 'index' | 'reason' | 'status'>): boolean =>
  index === 'no' || reason === 'soft-404' || status === 204;

/** Returns the result for a page that should have content and does not. */
const getFailureResult = (page: Verdict): Regression['result'] =>
  isNonIndexable({ ...page, status: page.record?.status ?? null }) ? 'lost' : 'unknown';

/** Returns true if the redirect was permanent. An instant refresh, whose status is 2xx, counts as permanent. */
const isPermanentInSnapshot = ({ status }: PageSnapshot): boolean => !isRedirect(status) || isPermanentRedirect(status);

/** Detects regressions for the deploy gate, the Changes view and the popup, so that all three use one definition. */
export class RegressionDetector {
  readonly #snapshots: UrlMap<PageSnapshot>;
  readonly #currentRun: CurrentRunLookup;
  readonly #contentLossDetector: ContentLossDetector;
  readonly #orphanResults: Map<PageSnapshot, Regression['result']>;
  /** False if the current run rendered nothing, as opposed to a sample of its pages. */
  readonly #hasRenderedPages: boolean;

  constructor(snapshots: PageSnapshot[], currentRun: CurrentRunLookup) {
    this.#snapshots = new UrlMap(snapshots.map((snapshot) => [snapshot.url, snapshot]));
    this.#currentRun = currentRun;
    this.#hasRenderedPages = currentRun.audit.pages.some(({ renderState }) => renderState === 'rendered');
    this.#contentLossDetector = new ContentLossDetector(
      snapshots.filter(isContentPage).flatMap((before) => {
        const after = currentRun.findPage(currentRun.mapUrl(before.url));
        return after && isContentPage(after) ? [{ before, after }] : [];
      }),
    );
    this.#orphanResults = this.#findOrphans(snapshots);
  }

  /** Returns true if `before` had content, or a redirect that was not already broken. */
  canRegress(before: PageSnapshot): boolean {
    if (before.reason !== 'redirect') return isContentPage(before);
    if (!before.redirectsTo) return false;
    const finalPage = this.#snapshots.get(this.#tracePreviousRedirects(before.url).at(-1)!);
    // A server error at the target may have been transient, so the redirect itself is still compared.
    if (isPermanentInSnapshot(before)) return finalPage?.reason !== 'redirect' && finalPage?.reason !== 'client-error';
    // A temporary redirect to a page without content is treated as access control or tracking.
    return finalPage !== undefined && isContentPage(finalPage) && !finalPage.content?.placeholder;
  }

  findRegression(before: PageSnapshot): Regression | null {
    if (!this.canRegress(before)) return null;
    const after = this.#currentRun.findPage(this.#currentRun.mapUrl(before.url));
    if (!after || isPageUnobserved(after)) return { result: 'unknown', cause: 'verdict' };
    if (before.reason !== 'redirect') {
      const orphanResult = this.#orphanResults.get(before);
      return this.#comparePage(before, after) ?? (orphanResult ? { result: orphanResult, cause: 'orphaned' } : null);
    }
    // A previous hop between two origins that now map to one origin has no counterpart. Its target is compared
    // separately.
    if (isSameUrl(this.#currentRun.mapUrl(before.redirectsTo!), after.url)) return null;
    return after.reason === 'redirect' ? this.#compareRedirect(before, after) : this.#compareReplacement(before, after);
  }

  /**
   * Returns the pages that are no longer reachable by links, if they are more than half of the previously reachable
   * pages. Otherwise returns an empty map.
   */
  #findOrphans(snapshots: PageSnapshot[]): Map<PageSnapshot, Regression['result']> {
    const { audit, mapUrl, findPage } = this.#currentRun;
    const results = new Map<PageSnapshot, Regression['result']>();
    const linkedPages = snapshots.filter((page) => page.reachableByLinks && isContentPage(page));
    // If the home page regressed, report only that page and not every page that it linked to.
    const homePage = findPage(audit.view.resolvedStartUrl);
    const previousHomePage = linkedPages.find(({ url }) => isSameUrl(mapUrl(url), audit.view.resolvedStartUrl));
    if (!homePage || (previousHomePage && this.#comparePage(previousHomePage, homePage))) return results;
    for (const before of linkedPages) {
      const url = mapUrl(before.url);
      const after = findPage(url);
      if (!after || !isContentPage(after)) continue;
      const reachability = getLinkReachability(audit, url);
      if (reachability === 'no') results.set(before, 'lost');
      else if (reachability === 'unknown') results.set(before, 'unknown');
    }
    return results.size >= MIN_ORPHAN_COUNT && results.size > linkedPages.length / 2 ? results : new Map();
  }

  #tracePreviousRedirects(url: string): string[] {
    return traceRedirects(url, (hop) => this.#snapshots.get(hop)?.redirectsTo);
  }

  #getPreviousTarget({ url }: PageSnapshot): string {
    return this.#currentRun.mapUrl(this.#tracePreviousRedirects(url).at(-1)!);
  }

  #comparePage(before: PageSnapshot, after: Verdict): Regression | null {
    const isNewlyRendered = !before.rendered && after.renderState === 'rendered';
    if (!isContentPage(after)) {
      // The scripts of a shell that the previous run did not render may always have had this result.
      const wasUnobserved = isNewlyRendered && before.reason === 'needs-rendering';
      return { result: wasUnobserved ? 'unknown' : getFailureResult(after), cause: 'verdict' };
    }
    if (before.rendered && after.renderState === 'not-rendered' && !this.#hasRenderedPages)
      return { result: 'unknown', cause: 'not-rendered' };
    if (before.rendered && after.reason === 'needs-rendering') return { result: 'unknown', cause: 'verdict' };
    // A snapshot of raw HTML shows a loss only if neither reading still has its content.
    const isRawIntact =
      isNewlyRendered &&
      !this.#contentLossDetector.detectLoss({ before, after: { ...after, record: after.rawRecord } });
    const cause = isRawIntact ? null : this.#contentLossDetector.detectLoss({ before, after });
    if (cause) return { result: cause === 'content-replaced' ? 'unknown' : 'lost', cause };
    if (before.follow === 'yes' && after.follow === 'no') return { result: 'lost', cause: 'nofollow' };
    if (before.refreshesTo === null && after.evidence.delayedRefresh) return { result: 'lost', cause: 'refresh-added' };
    return before.index === 'yes' && after.index !== 'yes' ? { result: 'unknown', cause: 'verdict' } : null;
  }

  /**
   * Evaluates a redirect that became a page. A restored page is an edit, whereas a catch-all response is a regression.
   */
  #compareReplacement(before: PageSnapshot, after: Verdict): Regression | null {
    const cause = 'redirect-removed';
    const canonicalUrl = after.reason === 'canonicalised' ? after.evidence.canonical!.url : null;
    if (canonicalUrl && isSameUrl(this.#currentRun.mapUrl(canonicalUrl), this.#getPreviousTarget(before))) return null;
    if (after.index !== 'yes') {
      // An application may replace a temporary server redirect with client-side routing.
      return isContentPage(after) && !isPermanentInSnapshot(before) ? null : { result: getFailureResult(after), cause };
    }
    const html = after.record?.html;
    const placeholder = html && classifyPlaceholder(html);
    if (placeholder) return { result: 'lost', cause: placeholder };
    return html && isPermanentInSnapshot(before) && this.#contentLossDetector.hasText(html)
      ? { result: 'lost', cause }
      : null;
  }

  #compareRedirect(before: PageSnapshot, after: Verdict): Regression | null {
    const { mapUrl, findPage } = this.#currentRun;
    const getTarget = (url: string): string | null => {
      const page = findPage(url);
      const target = page?.reason === 'redirect' ? page.evidence.redirect!.targetUrl : null;
      return target && mapUrl(target);
    };
    const hops = traceRedirects(after.url, getTarget);
    const finalPage = findPage(hops.at(-1)!);
    if (finalPage?.reason === 'redirect') return { result: 'lost', cause: 'redirect-broken' };
    const previousHops = this.#tracePreviousRedirects(before.url).slice(1).map(mapUrl);
    // `joinIndex` is the first hop that is also in the previous chain. The snapshots of the hops from that index on are
    // compared separately.
    const joinIndex = hops.findIndex((hop) => previousHops.some((url) => isSameUrl(url, hop)));
    if (joinIndex > 0) {
      const previousFinalPage = this.#snapshots.get(this.#tracePreviousRedirects(before.url).at(-1)!);
      const isFinalPageUnchecked = previousFinalPage && !this.canRegress(previousFinalPage);
      const isNewError = isError(finalPage) && finalPage?.reason !== previousFinalPage?.reason;
      if (isFinalPageUnchecked && isNewError) return { result: 'lost', cause: 'redirect-broken' };
      const isPermanent = hops.slice(0, joinIndex).every((hop) => findPage(hop)!.evidence.redirect!.isPermanent);
      return isPermanentInSnapshot(before) && !isPermanent ? { result: 'lost', cause: 'redirect-temporary' } : null;
    }
    const cause = 'redirect-retargeted';
    if (isPermanentInSnapshot(before)) return { result: 'lost', cause };
    if (!finalPage) return { result: 'unknown', cause };
    if (!isContentPage(finalPage)) return { result: getFailureResult(finalPage), cause };
    const placeholder = finalPage.record?.html && classifyPlaceholder(finalPage.record.html);
    return placeholder ? { result: 'lost', cause } : null;
  }
}
