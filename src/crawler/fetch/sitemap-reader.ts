import type { SiteView } from '../../core/audit/site-view.ts';
import { isClientSideFailure } from '../../core/http/request-failure.ts';
import { isSuccess } from '../../core/http/status-codes.ts';
import { getSitemapLimitReason, getSitemapNodes } from '../../core/model/sitemap-membership.ts';
import type { SitemapError, SitemapRecord } from '../../core/model/sitemap-record.ts';
import { getResolvedSettings, toStagingUrl } from '../../core/model/staging.ts';
import { parseSitemap } from '../../core/parsers/sitemap/parse-sitemap.ts';
import { SITEMAP_LIMITS } from '../../core/parsers/sitemap/sitemap-limits.ts';
import { findActionUrlCause } from '../../core/url/action-url.ts';
import type { Fetcher } from './fetcher.ts';
import { findFileChallenge } from './file-challenge.ts';
import { followRedirects } from './follow-redirects.ts';
import { getHttpRedirectTarget } from './parse-page-response.ts';
import { mapSitemapToStaging } from './staging.ts';

export interface SitemapFetchContext {
  view: SiteView;
  fetcher: Fetcher;
  /** Yields to the event loop during a long parse, and rejects if the operation was aborted. */
  yieldToEventLoop: () => Promise<void>;
  /** Must add `record` to the site. */
  onSitemap(record: SitemapRecord): void | Promise<void>;
}

type AttributedError = [error: SitemapError, isSiteError: boolean];

function getFetchRestrictionError(view: SiteView, url: string): AttributedError | null {
  const policy = view.getRobotsPolicy(url);
  const { answer, line } = policy.checkAccess(url);
  if (answer === 'no' && line > 0) return [{ code: 'disallowed', lineNumber: line, botName: view.bot.name }, true];
  if (answer !== 'yes') return [{ code: 'robots-unread' }, false];
  if (!view.isAllowedForCrawlsight(url)) return [{ code: 'disallowed-for-crawlsight' }, false];
  return findActionUrlCause(url) ? [{ code: 'action-url', url }, false] : null;
}

const createErrorRecord = (
  url: string,
  status: number | null,
  [error, isSiteError]: AttributedError,
): SitemapRecord => ({
  url,
  status,
  error,
  isSiteError,
  contents: null,
  urlCount: 0,
});

/** Requests `url` once. For a redirect, `record` is the result that applies if `targetUrl` is not followed. */
async function fetchSitemapHop(
  { view, fetcher, yieldToEventLoop }: SitemapFetchContext,
  url: string,
): Promise<{ record: SitemapRecord; targetUrl?: string }> {
  const existingRecord = view.site.sitemaps.values().find((record) => record.finalUrl === url);
  if (existingRecord) return { record: existingRecord };
  await fetcher.loadRobots(url);
  const restrictionError = getFetchRestrictionError(view, url);
  if (restrictionError) return { record: createErrorRecord(url, null, restrictionError) };
  const result = await fetcher.fetchFile(url, (status) => (isSuccess(status) ? SITEMAP_LIMITS.maxBytes : 0));
  if ('failure' in result) {
    const { failure } = result;
    // A timeout is not a site error, because a valid 50 MB file can exceed it on a slow connection.
    const isSiteError = !isClientSideFailure(failure) && failure.kind !== 'timeout';
    return { record: { ...createErrorRecord(url, null, [{ code: 'request-failed' }, isSiteError]), failure } };
  }
  const { status, body, isTruncated } = result;
  const challenge = findFileChallenge(url, result);
  if (challenge) return { record: createErrorRecord(url, status, [{ code: 'challenge', challenge }, false]) };
  if (isSuccess(status)) {
    const contents = await parseSitemap(body, { isTruncated, yieldToEventLoop });
    const urlCount = contents.urls.length;
    return { record: { url, finalUrl: url, status, error: null, isSiteError: false, contents, urlCount } };
  }
  const targetUrl = getHttpRedirectTarget(result, url);
  if (targetUrl === null) return { record: createErrorRecord(url, status, [{ code: 'error-status' }, status !== 429]) };
  return {
    record: createErrorRecord(url, status, [{ code: 'too-many-redirects' }, true]),
    targetUrl: toStagingUrl(getResolvedSettings(view.site), targetUrl),
  };
}

async function fetchSitemap(context: SitemapFetchContext, sitemapUrl: string): Promise<SitemapRecord> {
  let finalRecord: SitemapRecord | undefined;
  await followRedirects(sitemapUrl, async (url) => {
    const { record, targetUrl } = await fetchSitemapHop(context, url);
    finalRecord = record;
    return targetUrl;
  });
  return { ...finalRecord!, url: sitemapUrl };
}

/** Fetches the sitemaps of `origin` sequentially, until the site contains `maxFiles` sitemaps. */
export async function fetchSitemaps(context: SitemapFetchContext, origin: string, maxFiles: number): Promise<void> {
  const { site } = context.view;
  for (;;) {
    const pendingSitemaps = getSitemapNodes(site, origin).filter(({ record }) => !record);
    if (pendingSitemaps.length === 0) return;
    for (const { url } of pendingSitemaps) {
      if (getSitemapLimitReason(site, maxFiles)) return;
      await context.onSitemap(mapSitemapToStaging(getResolvedSettings(site), await fetchSitemap(context, url)));
    }
  }
}
