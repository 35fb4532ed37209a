import type { Audit } from '../../audit/audit.ts';
import { isContentPage, type PageSnapshot } from '../../compare/runs/page-snapshot.ts';
import { isPageUnobserved, type Regression, RegressionDetector } from '../../compare/runs/regression.ts';
import type { Site } from '../../model/site.ts';
import { explainVerdict } from '../../presentation/explain-verdict.ts';
import { describeRegression } from '../../presentation/regression-messages.ts';
import { getHostWithoutWww, getOrigin, getPathAndQuery } from '../../url/http-url.ts';
import { UrlSet } from '../../url/url-identity.ts';
import type { Reason } from '../../verdict/verdict.ts';
import type { Baseline } from './baseline.ts';

export interface GatedPage {
  /** The URL in the current crawl that corresponds to `baselineUrl`. */
  url: string;
  baselineUrl: string;
  reason: Reason;
  cause: Regression['cause'];
  explanation: string;
}

/** Counts of the URLs for which the gate cannot detect a regression. */
export interface UnguardedCounts {
  /** The number of baseline URLs without a verdict: not fetched, no response, challenged, or a server error. */
  noVerdict: number;
  /** The number of baseline redirects on an origin that has no counterpart in the current crawl. */
  otherOrigin: number;
  /** The number of URLs in the current crawl that are not in the baseline. */
  notInBaseline: number;
}

export interface BaselineComparison {
  /** The number of baseline pages and redirects that were compared. */
  checked: number;
  lost: GatedPage[];
  unknown: GatedPage[];
  unguarded: UnguardedCounts;
  /** The number of checked URLs that are app shells, whose rendered content was not compared. */
  appShells: number;
  /** True if the crawl that produced the baseline was incomplete. */
  partial: boolean;
}

interface UrlMapping {
  /** Maps a baseline URL to the corresponding URL on the crawled site. Returns `url` unchanged if there is none. */
  mapUrl: (url: string) => string;
  hasCounterpart: (snapshot: PageSnapshot) => boolean;
}

function createUrlMapping({ startRedirectChain }: Baseline, { settings, resolvedStart }: Site): UrlMapping {
  const { startUrl } = settings;
  // Ignore a start URL's redirect to another host: that host may be production, which would then be compared with
  // itself.
  const currentOrigin = getOrigin(
    resolvedStart && getHostWithoutWww(resolvedStart.url) === getHostWithoutWww(startUrl)
      ? resolvedStart.url
      : startUrl,
  );
  const baselineStartUrl = startRedirectChain.at(-1)!;
  const isSameSite =
    startRedirectChain.some((url) => getOrigin(url) === getOrigin(startUrl)) ||
    getOrigin(baselineStartUrl) === currentOrigin;
  if (isSameSite) return { mapUrl: (url) => url, hasCounterpart: () => true };
  const isOnBaselineHost = (url: string): boolean => getHostWithoutWww(url) === getHostWithoutWww(baselineStartUrl);
  return {
    mapUrl: (url) => (isOnBaselineHost(url) ? currentOrigin + getPathAndQuery(url) : url),
    // A single origin cannot reproduce redirects from http to https, or between the www and non-www hosts.
    hasCounterpart: ({ url, reason }) =>
      reason === 'redirect' ? getOrigin(url) === getOrigin(baselineStartUrl) : isOnBaselineHost(url),
  };
}

/**
 * Returns the counterpart of every URL that the baseline crawl requested, except those that returned an error status.
 */
export function getBaselineUrlsToFetch(baseline: Baseline, site: Site): string[] {
  const { mapUrl, hasCounterpart } = createUrlMapping(baseline, site);
  const skippedReasons: Reason[] = ['not-fetched', 'robots-blocked', 'client-error', 'server-error'];
  const pages = baseline.pages.filter((page) => hasCounterpart(page) && !skippedReasons.includes(page.reason));
  return [...new UrlSet(pages.map(({ url }) => mapUrl(url)))];
}

const OTHER_HOST_EXPLANATION =
  'Nothing on this origin stands for its host. Make one baseline, and one gate, for each host.';

export function compareWithBaseline(baseline: Baseline, audit: Audit): BaselineComparison {
  const { mapUrl, hasCounterpart } = createUrlMapping(baseline, audit.site);
  const detector = new RegressionDetector(baseline.pages, {
    audit,
    mapUrl,
    findPage: (url) => audit.findPageByUrl(url),
  });
  const knownUrls = new UrlSet(baseline.pages.map(({ url }) => mapUrl(url)));
  const comparison: BaselineComparison = {
    checked: 0,
    lost: [],
    unknown: [],
    unguarded: {
      noVerdict: baseline.pages.filter((page) => isPageUnobserved(page) || page.reason === 'server-error').length,
      otherOrigin: 0,
      notInBaseline: audit.pages.filter(({ url }) => !knownUrls.has(url)).length + audit.omittedUrlCount,
    },
    appShells: 0,
    partial: !baseline.isCrawlComplete,
  };
  for (const baselinePage of baseline.pages.filter((page) => detector.canRegress(page))) {
    const baselineUrl = baselinePage.url;
    if (!hasCounterpart(baselinePage) && !isContentPage(baselinePage)) {
      comparison.unguarded.otherOrigin++;
      continue;
    }
    comparison.checked++;
    const url = mapUrl(baselineUrl);
    if (!hasCounterpart(baselinePage)) {
      comparison.unknown.push({
        url,
        baselineUrl,
        reason: 'not-fetched',
        cause: 'verdict',
        explanation: OTHER_HOST_EXPLANATION,
      });
      continue;
    }
    const currentPage = audit.findPageByUrl(url);
    if (currentPage && currentPage.reason === baseline.revisedReasons.get(baselineUrl)) continue;
    const regression = detector.findRegression(baselinePage);
    if (!regression) {
      if (currentPage?.reason === 'needs-rendering') comparison.appShells++;
      continue;
    }
    const explanation = currentPage
      ? (describeRegression(regression, baselinePage.redirectsTo, currentPage) ??
        explainVerdict(audit, currentPage).headline)
      : 'The crawl ended before it.';
    const reason = currentPage?.reason ?? 'not-fetched';
    comparison[regression.result].push({ url, baselineUrl, reason, cause: regression.cause, explanation });
  }
  return comparison;
}
