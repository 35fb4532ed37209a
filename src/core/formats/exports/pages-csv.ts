import { message as STATUS_PHRASES } from 'statuses';
import type { Audit, AuditedPage } from '../../audit/audit.ts';
import { getLinkGraph } from '../../audit/link-graph.ts';
import { getLinkValueLookup } from '../../audit/link-value.ts';
import { getExpectedStateName } from '../../audit/search-console/expected-state.ts';
import {
  getImportedState,
  getPageClicks,
  hasImportedClicks,
  hasImportedStates,
} from '../../audit/search-console/page-data.ts';
import { getHeaderValue } from '../../http/headers.ts';
import type { RequestFailureKind } from '../../http/request-failure.ts';
import { isRedirect } from '../../http/status-codes.ts';
import { getListingSitemapUrls } from '../../model/sitemap-membership.ts';
import { getPageLabel } from '../../presentation/labels.ts';
import { isSameUrl } from '../../url/url-identity.ts';
import { getIgnoredSources } from '../../verdict/directives.ts';
import { listCauseSources } from '../../verdict/index-causes.ts';
import type { RenderState } from '../../verdict/render-state.ts';
import type { Reason } from '../../verdict/verdict.ts';
import { type CsvCell, formatCsv } from './csv.ts';

const INDEXABILITY_LABELS = { yes: 'Indexable', no: 'Non-Indexable', unknown: null };

const INDEXABILITY_STATUSES: Partial<Record<Reason, string>> = {
  'robots-blocked': 'Blocked by robots.txt',
  redirect: 'Redirected',
  'server-error': 'Server Error',
  'client-error': 'Client Error',
  noindex: 'noindex',
  canonicalised: 'Canonicalised',
};

const FAILURE_LABELS: Partial<Record<RequestFailureKind, string>> = {
  timeout: 'Connection Timeout',
  dns: 'DNS Lookup Failed',
  refused: 'Connection Refused',
};

const RENDER_STATE_LABELS: Record<RenderState, CsvCell> = {
  rendered: 'yes',
  'not-rendered': 'no',
  'other-rules': 'no',
  failed: 'failed',
  'not-applicable': null,
};

/** Returns the status code. As in Screaming Frog, it is 0 for a URL that is blocked or has no response. */
export const getStatusCode = ({ record, reason }: AuditedPage): CsvCell =>
  reason === 'robots-blocked' ? 0 : record && (record.status ?? 0);

export function getStatusText({ record, reason }: AuditedPage): CsvCell {
  if (reason === 'robots-blocked') return INDEXABILITY_STATUSES[reason];
  if (record?.failure) return FAILURE_LABELS[record.failure.kind] ?? 'Connection Error';
  return record?.status ? STATUS_PHRASES[record.status] : null;
}

function getIndexabilityStatus(page: AuditedPage): CsvCell {
  if (page.index === 'no') return INDEXABILITY_STATUSES[page.reason] ?? getPageLabel(page);
  return page.reason === 'no-response' ? 'No Response' : null;
}

function formatMetaRefresh({ record }: AuditedPage): CsvCell {
  const refresh = record?.html?.refreshes[0];
  return (
    refresh &&
    `${refresh.delaySeconds}${refresh.url && !isSameUrl(refresh.url, record.url) ? `;url=${refresh.url}` : ''}`
  );
}

function getRedirectType({ record, renderState, evidence: { redirect } }: AuditedPage): CsvCell {
  if (!redirect) return null;
  if (renderState === 'rendered' && redirect.targetUrl === record!.rendering!.redirectUrl) return 'JavaScript Redirect';
  return isRedirect(record!.status) || record!.headerRefresh ? 'HTTP Redirect' : 'MetaRefresh Redirect';
}

/** Counts internal links by page id, including duplicates and excluding self-links. */
function countLinks({ site, pages, view }: Audit): { inlinkCounts: Uint32Array; outlinkCounts: Uint32Array } {
  const isOnSiteById = site.urls.map((url) => view.isOnSite(url));
  const inlinkCounts = new Uint32Array(isOnSiteById.length);
  const outlinkCounts = new Uint32Array(isOnSiteById.length);
  for (const page of pages) {
    const { id } = page;
    view.forEachLink(id, page, (target, _flags, count) => {
      if (target === id || !isOnSiteById[target]) return;
      inlinkCounts[target]! += count;
      outlinkCounts[id]! += count;
    });
  }
  return { inlinkCounts, outlinkCounts };
}

/**
 * Returns the columns of Screaming Frog, under the names that importers expect, followed by Crawlsight's own columns.
 */
function createPageColumns(audit: Audit): Record<string, (page: AuditedPage) => CsvCell> {
  const { inlinkCounts, outlinkCounts } = countLinks(audit);
  const graph = getLinkGraph(audit);
  const getLinkValue = getLinkValueLookup(audit);
  return {
    Address: ({ url }) => url,
    'Content Type': ({ record }) => record && getHeaderValue(record.headers, 'content-type'),
    'Status Code': getStatusCode,
    Status: getStatusText,
    Indexability: ({ index }) => INDEXABILITY_LABELS[index],
    'Indexability Status': getIndexabilityStatus,
    'Title 1': ({ record }) => record?.html?.title,
    'Meta Description 1': ({ record }) => record?.html?.description,
    'H1-1': ({ record }) => record?.html?.h1,
    'Meta Robots 1': ({ record }) => record?.html?.metaTags.find(({ name }) => name === 'robots')?.content,
    'X-Robots-Tag 1': ({ record }) => record && getHeaderValue(record.headers, 'x-robots-tag'),
    'Meta Refresh 1': formatMetaRefresh,
    'Canonical Link Element 1': ({ record }) => record?.html?.canonicals[0]?.url,
    'Crawl Depth': ({ depth }) => depth,
    Inlinks: ({ id }) => inlinkCounts[id],
    'Unique Inlinks': ({ id }) => graph.countInlinks(id),
    Outlinks: ({ id, record }) => record && outlinkCounts[id],
    'Response Time': ({ record }) => (record?.status ? (record.lastByteMs / 1000).toFixed(3) : null),
    'Redirect URL': ({ evidence }) => evidence.redirect?.targetUrl,
    'Redirect Type': getRedirectType,
    'Crawl Timestamp': ({ record }) =>
      record && new Date(record.fetchedAt).toISOString().slice(0, 19).replace('T', ' '),
    Bot: () => audit.bot.id,
    Crawl: ({ crawl }) => crawl,
    Index: ({ index }) => index,
    Follow: ({ follow }) => follow,
    Outcome: getPageLabel,
    'In Sitemap': ({ inSitemap }) => (inSitemap === null ? null : inSitemap ? 'yes' : 'no'),
    'Link Value': ({ id }) => getLinkValue(id),
    Causes: (page) => listCauseSources(page).join(' | '),
    Rendered: ({ renderState }) => RENDER_STATE_LABELS[renderState],
    ...(audit.site.settings.ignoreNoindex && {
      'Ignored Directives': ({ evidence }: AuditedPage) => getIgnoredSources(evidence.signals).join(' | '),
    }),
    ...(audit.site.settings.userAgent === 'bot' && { 'User Agent Bot': () => audit.site.settings.botId }),
    'Search Console State': (page) => getExpectedStateName(audit, page),
    ...(hasImportedClicks(audit) && { Clicks: (page) => getPageClicks(audit, page) }),
    ...(hasImportedStates(audit) && { 'Google State': (page) => getImportedState(audit, page)?.name }),
    Sitemap: ({ url }) => getListingSitemapUrls(audit.site, url).join(' | '),
  };
}

/** Returns CSV with one row for each URL in `audit`. */
export const formatPagesCsv = (audit: Audit): string => formatCsv(createPageColumns(audit), audit.pages);
