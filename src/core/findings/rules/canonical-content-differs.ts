import type { Audit } from '../../audit/audit.ts';
import { estimateProseOverlap } from '../../audit/prose-overlap.ts';
import { hasComparableProse } from '../../audit/similar-pages.ts';
import { findReferencedPage } from '../../audit/site-check-verdicts.ts';
import type { HtmlRecord } from '../../parsers/html/html-record.ts';
import { getQueryParameters } from '../../url/http-url.ts';
import { classifyPaginationParameter, hasHomePath, parsePagination } from '../../url/page-variants.ts';
import { createTermSet } from '../../url/term-matching.ts';
import { isAppShell } from '../../verdict/app-shell.ts';
import { isRenderMissing } from '../../verdict/render-state.ts';
import type { Verdict } from '../../verdict/verdict.ts';
import { DOCUMENTATION_URLS } from '../documentation-urls.ts';
import type { FindingRule } from '../finding.ts';
import { hasUrlTerm, isHomePage } from '../redirect-purpose.ts';
import { collectPageInstances } from '../rule-helpers.ts';

/** Parameters that select a document. Any other parameter is assumed to select a view of it. */
const IDENTITY_PARAMETER_PATTERN =
  /^(?:(?:page|post|product|article|item|news)?_?id|p|page|title|slug|product|article)$/i;
const VARIANT_TERMS = createTermSet(`print printable amp embed mobile sort sort-by order-by filter filters rev revision
  revisions history diff permalink permanent-link preview`);
const VERSION_SEGMENT_PATTERN = /\/(?:v\d[\w.]*|\d+\.[\dx.]+)\//i;

/** Below these shares of prose in common, a page differs from the next page of its series, or from any other page. */
const MAX_SERIES_OVERLAP = 0.85;
const MAX_HOME_OVERLAP = 0.5;
const MAX_OVERLAP = 0.25;
/** Applies if the title differs too. A template's text, such as a comment form, is a third of a short post. */
const MAX_OWN_TITLE_OVERLAP = 0.5;

/** Returns true if `url` is a sorted, filtered, printable or earlier version of `targetUrl`. */
function isVariantUrl(url: string, targetUrl: string): boolean {
  const targetNames = new Set(getQueryParameters(targetUrl).map(([name]) => name));
  const hasViewParameter = getQueryParameters(url).some(
    (parameter) =>
      !targetNames.has(parameter[0]) &&
      !IDENTITY_PARAMETER_PATTERN.test(parameter[0]) &&
      !classifyPaginationParameter(parameter),
  );
  return (
    hasViewParameter ||
    (hasUrlTerm(url, VARIANT_TERMS) && !hasUrlTerm(targetUrl, VARIANT_TERMS)) ||
    (VERSION_SEGMENT_PATTERN.test(url) && !hasHomePath(targetUrl))
  );
}

/** Returns the HTML of both pages in the same reading, or null if either has no content in it. */
function getComparableHtml(...pages: [Verdict, Verdict]): [HtmlRecord, HtmlRecord] | null {
  const usesRawHtml = pages.some(({ renderState }) => isRenderMissing(renderState));
  const [html, targetHtml] = pages.map((page) => {
    const record = usesRawHtml ? page.rawRecord : page.record;
    return record && !isAppShell(record.html, record.linkCount) ? record.html : null;
  });
  return html && targetHtml ? [html, targetHtml] : null;
}

/** Returns the number of pages outside its own series that `page` links to and `targetPage` does not. */
function countExclusiveLinks({ site }: Audit, page: Verdict, targetPage: Verdict): number {
  const getSeriesKeys = ({ url }: Verdict): Set<string> =>
    new Set([url, ...site.getLinks(site.getUrlId(url) ?? -1).map((link) => link.url)].map(getPathKey));
  return site.isFetched(targetPage.url) ? getSeriesKeys(page).difference(getSeriesKeys(targetPage)).size : 0;
}

/** Ignores view parameters, because sort and sign-in links repeat the URL of the page that they are on. */
const getPathKey = (url: string): string =>
  parsePagination(url).seriesKey.replace(/(?<=[?&])([^=&]*)=[^&]*&?/g, (parameter, name: string) =>
    IDENTITY_PARAMETER_PATTERN.test(name) ? parameter : '',
  );

function describeDifference(audit: Audit, page: Verdict, targetPage: Verdict): string | false {
  const htmlPair = getComparableHtml(page, targetPage);
  if (!htmlPair || isVariantUrl(page.url, targetPage.url)) return false;
  const [html, targetHtml] = htmlPair;
  if (html.textHash === targetHtml.textHash) return false;
  const overlap = estimateProseOverlap(html, targetHtml) ?? 1;
  const [pagination, targetPagination] = [parsePagination(page.url), parsePagination(targetPage.url)];
  if (pagination.seriesKey === targetPagination.seriesKey) {
    const hasOwnItems = overlap < MAX_SERIES_OVERLAP || countExclusiveLinks(audit, page, targetPage) > 0;
    return (
      pagination.isLaterPage &&
      hasOwnItems &&
      `It is a later page of a series, with its own content, but its canonical is ${targetPage.url}`
    );
  }
  const hasOwnTitle = html.title !== targetHtml.title;
  if (isHomePage(targetPage) && !hasHomePath(page.url)) {
    const hasOwnHeading = hasOwnTitle && html.h1 !== targetHtml.h1;
    return (hasOwnHeading || overlap < MAX_HOME_OVERLAP) && `Its canonical is the home page, ${targetPage.url}`;
  }
  return (
    !pagination.isLaterPage &&
    overlap < (hasOwnTitle ? MAX_OWN_TITLE_OVERLAP : MAX_OVERLAP) &&
    hasComparableProse(html) &&
    `Its canonical, ${targetPage.url}, has about ${Math.round(overlap * 20) * 5}% of its text.`
  );
}

export const canonicalContentDiffersRule: FindingRule = {
  id: 'canonical-content-differs',
  severity: 'warning',
  title: 'Canonical points to a page with different content',
  why: 'A canonical is for duplicates. Engines either ignore it, or leave this page’s content out of the index.',
  fix: 'Give the page a self-referencing canonical. That includes each page of a paginated series.',
  source: DOCUMENTATION_URLS.canonicals,
  likely: true,
  findInstances: (audit) =>
    collectPageInstances(audit, (page) => {
      if (page.reason !== 'canonicalised' || page.evidence.notFoundNotice) return null;
      const targetPage = findReferencedPage(audit, page.evidence.canonical!.url);
      return targetPage?.reason === 'indexable' && describeDifference(audit, page, targetPage);
    }),
};
