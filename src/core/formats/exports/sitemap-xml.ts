import type { Audit, AuditedPage, IncompleteReason } from '../../audit/audit.ts';
import { findEligiblePages, getSitemapEligibility, type SitemapEligibility } from '../../audit/sitemap-eligibility.ts';
import { getSitemapNodes } from '../../model/sitemap-membership.ts';
import { isSitemapRequestBlocked } from '../../model/sitemap-record.ts';
import { getPageLabel } from '../../presentation/labels.ts';
import { getIndexOutcome } from '../../presentation/outcome-summary.ts';
import { describeIncompleteReasons } from '../../presentation/run-status.ts';
import { IGNORED_NOINDEX_NOTE } from '../../presentation/staging-notes.ts';
import { formatCount } from '../../text/text-format.ts';
import { getOrigin } from '../../url/http-url.ts';
import { markup } from './markup.ts';
import { getPlausibleLastmods } from './plausible-lastmods.ts';

/** The sitemaps.org protocol requires a `loc` to be shorter than this, and a file to list only one origin. */
const LOC_LENGTH_LIMIT = 2048;

const EXCLUSION_LABELS: Partial<Record<SitemapEligibility, string>> = {
  eligible: 'on another origin, or too long for a sitemap',
  asset: 'not a page or a document',
  trap: 'part of a crawl trap',
  auxiliary: 'pagination, archive, attachment or filter page',
  duplicate: 'same text as another page',
};

function getExportablePages(audit: Audit): AuditedPage[] {
  const origin = getOrigin(audit.view.resolvedStartUrl);
  return findEligiblePages(audit).filter(({ url }) => getOrigin(url) === origin && url.length < LOC_LENGTH_LIMIT);
}

/**
 * Returns the incomplete reasons that cause pages of the start origin to be missing. An unfinished probe or another
 * unreachable host does not.
 */
function findBlockingReasons(audit: Audit): IncompleteReason[] {
  const origin = getOrigin(audit.view.resolvedStartUrl);
  const pages = audit.pages.filter((page) => getSitemapEligibility(audit, page) !== 'form-result');
  const sameOriginPages = pages.filter(({ url }) => getOrigin(url) === origin);
  const isBlockingByReason: Partial<Record<IncompleteReason, boolean>> = {
    submissions: false,
    'form-errors': false,
    pending:
      audit.omittedUrlCount > 0 || pages.some(({ skipReason, crawl }) => skipReason === 'pending' && crawl === 'yes'),
    'too-deep':
      audit.omittedUrlCount > 0 || pages.some(({ skipReason, crawl }) => skipReason === 'too-deep' && crawl === 'yes'),
    robots: sameOriginPages.some(({ crawl, reason }) => crawl === 'unknown' || reason === 'robots-unreachable'),
    firewall: sameOriginPages.some(({ reason }) => reason === 'challenged'),
    sitemaps: getSitemapNodes(audit.site, origin).some(({ record }) => !record || isSitemapRequestBlocked(record)),
  };
  return audit.incompleteReasons.filter((incompleteReason) => isBlockingByReason[incompleteReason] ?? true);
}

export function getSitemapUnavailableReason(audit: Audit): string | null {
  if (audit.site.settings.mode !== 'crawl') return 'A sitemap needs a crawl, and this is a check of one page.';
  const blockingReasons = findBlockingReasons(audit);
  if (blockingReasons.length > 0)
    return `A sitemap needs a complete crawl, or it would miss pages. ${describeIncompleteReasons(blockingReasons)}`;
  return getExportablePages(audit).length > 0 ? null : `No page is known to be indexable for ${audit.bot.name}.`;
}

/** Returns notes on the URLs that may belong in the sitemap but were omitted. */
export function getSitemapExportNotes(audit: Audit): string[] {
  const exportedPages = new Set(getExportablePages(audit));
  const labels = audit.pages.flatMap((page) => {
    if (exportedPages.has(page)) return [];
    const eligibility = getSitemapEligibility(audit, page);
    const isUndecided =
      eligibility !== 'form-result' &&
      page.skipReason !== 'nofollow' &&
      ['unknown', 'not-crawled'].includes(getIndexOutcome(page));
    return isUndecided ? getPageLabel(page) : (EXCLUSION_LABELS[eligibility] ?? []);
  });
  const exclusionSummaries = Array.from(
    Map.groupBy(labels, String),
    ([label, { length }]) => `${formatCount(length, 'URL')} (${label})`,
  );
  return [
    ...(exclusionSummaries.length > 0
      ? [`Excluded, though they may be indexable: ${exclusionSummaries.join(', ')}.`]
      : []),
    ...(audit.isLinkGraphComplete
      ? []
      : ['Some pages’ links were not seen, so pages that only they lead to are missing.']),
    ...(audit.site.settings.ignoreNoindex ? [IGNORED_NOINDEX_NOTE] : []),
    ...(audit.isCrawlComplete ? [] : [describeIncompleteReasons(audit.incompleteReasons)]),
  ];
}

export function renderSitemapXml(audit: Audit): string {
  const pages = getExportablePages(audit).sort((a, b) => (a.url < b.url ? -1 : 1));
  const lastmods = getPlausibleLastmods(audit.site, pages);
  const entries = pages.map(({ url }) => {
    const lastmodDate = lastmods.get(url) ?? null;
    return markup`  <url><loc>${url}</loc>${lastmodDate && markup`<lastmod>${lastmodDate}</lastmod>`}</url>\n`;
  });
  const comment = audit.site.settings.ignoreNoindex ? markup`<!-- ${IGNORED_NOINDEX_NOTE} -->\n` : null;
  return markup`<?xml version="1.0" encoding="UTF-8"?>
${comment}<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">
${entries}</urlset>
`.source;
}
