import { type Audit, auditSite } from '../../../core/audit/audit.ts';
import type { SiteView } from '../../../core/audit/site-view.ts';
import { getPageCheckFindings } from '../../../core/findings/check-catalogue.ts';
import { getHeaderValues } from '../../../core/http/headers.ts';
import type { PageRecord } from '../../../core/model/page-record.ts';
import type { RobotsRecord } from '../../../core/model/robots-record.ts';
import { createSettings } from '../../../core/model/settings.ts';
import { Site, START_ID } from '../../../core/model/site.ts';
import { CLOCK_TOLERANCE_MS } from '../../../core/model/tab-arrival.ts';
import type { TabVisit } from '../../../core/model/tab-snapshot.ts';
import { explainVerdict } from '../../../core/presentation/explain-verdict.ts';
import type { StatusLevel } from '../../../core/presentation/labels.ts';
import { describeTabMismatch } from '../../../core/presentation/verdict-notes.ts';
import type { BotProfile } from '../../../core/verdict/bots/bot-profile.ts';
import { isRenderRequired } from '../../../core/verdict/render-decision.ts';
import { serializeIndexingTags } from '../../../core/verdict/tab-evidence.ts';
import type { CacheValidator } from './page-cache.ts';

export interface TabResponse {
  /**
   * Built from the status and headers only, so an HTML page is empty. `getPreviousFetchTime` is the time of the
   * response.
   */
  record: PageRecord;
  method: string;
  /** True if served from the HTTP cache, including after a 304, which need not report added or removed headers. */
  isCached: boolean;
  credentials: 'none' | 'cookies' | 'password';
}

export interface TabState {
  url: string;
  robotsRecord: RobotsRecord;
  responses: TabResponse[];
  /** Null if the tab could not be read. */
  visit: TabVisit | null;
}

export interface TabStatus {
  statusLevel: StatusLevel;
  cause: string;
  /** True if the status depends on JavaScript, so that the popup would render the page. */
  isRenderRequired?: boolean;
  /** The parameters of a request that may resolve an unknown status. */
  request?: { view: SiteView; validator: CacheValidator };
}

/**
 * Returns the response that matches the visit's URL and load time. The same URL may also have been loaded earlier or
 * later.
 */
const findVisitResponse = (
  responses: TabResponse[],
  { tabSnapshot, startedAt, parsedAt }: TabVisit,
): TabResponse | undefined =>
  responses.findLast(
    ({ record: { url, fetchedAt } }) =>
      url === tabSnapshot.url &&
      fetchedAt >= startedAt - CLOCK_TOLERANCE_MS &&
      fetchedAt <= parsedAt + CLOCK_TOLERANCE_MS,
  );

/** Returns the tab's response if it is equivalent to a crawler's, or else a clause that states why it is not. */
function getUsableResponse({ url, responses, visit }: TabState): TabResponse | string {
  if (visit?.tabSnapshot.url !== url) return 'the tab could not be read';
  if (visit.tabSnapshot.isClientNavigated) return 'a script brought the tab here without loading the page';
  if (visit.isServiceWorkerControlled) return 'the site’s service worker stood between the tab and the server';
  const response = findVisitResponse(responses, visit);
  if (!response) return 'Crawlsight did not see the tab’s response';
  if (response.method !== 'GET') return 'the tab shows the response to a form';
  if (response.isCached) return 'the tab’s copy came from the cache, and its headers may have changed';
  // Any cookie disqualifies the response, because a site need not mark a personalized response as private.
  return response.credentials === 'none' ? response : 'the tab’s copy may be personal, as when you are signed in';
}

function auditTab({ url, robotsRecord, visit }: TabState, bot: BotProfile, record?: PageRecord): Audit {
  const site = new Site(createSettings('check', url));
  site.robots.set(robotsRecord.origin, robotsRecord);
  if (record) {
    site.tabSnapshot = visit?.tabSnapshot.url === url ? visit.tabSnapshot : null;
    site.addPage(record, site.packLinks([]));
  }
  return auditSite(site, bot);
}

/**
 * Returns true if the verdict is certain without the raw HTML: an error status, a noindex header, or a noindex tag for
 * a bot that runs scripts. A DOM without script elements is no evidence, because a script can remove itself and event
 * handlers are not script elements.
 */
function isVerdictScriptIndependent({ bot, start, site }: Audit): boolean {
  const { record, reason, evidence } = start;
  if (!record?.html || reason === 'client-error' || reason === 'server-error') return true;
  const isTagCertain = bot.runsScripts === 'yes' && !site.tabSnapshot!.hasShownOtherViews;
  return reason === 'noindex' && (evidence.noindex!.origin === 'header' || isTagCertain);
}

function getVerdictStatus(audit: Audit): TabStatus {
  const { start } = audit;
  const { statusLevel, headline } = explainVerdict(audit, start);
  if (statusLevel !== 'good') return { statusLevel, cause: headline };
  const pageFinding = getPageCheckFindings(audit).find(
    ({ severity, instances }) => severity !== 'info' && instances.some(({ url }) => url === start.url),
  );
  if (pageFinding) return { statusLevel: 'warning', cause: `${headline} ${pageFinding.title}.` };
  return { statusLevel: start.follow === 'no' ? 'warning' : 'good', cause: headline };
}

function getAuditStatus(audit: Audit): TabStatus {
  const { start, site } = audit;
  const status = getVerdictStatus(audit);
  if (!site.tabSnapshot?.awaitsRender || !isRenderRequired(start, site.tabSnapshot)) return status;
  return { ...status, cause: `${status.cause} Click to render it.`, isRenderRequired: true };
}

const getUnknownStatus = (bot: BotProfile, cause: string): TabStatus => ({
  statusLevel: 'unknown',
  cause: `Whether ${bot.name} can index this page is unknown: ${cause}. Click to check it.`,
});

/** Returns the status derived from the tab's own response, or else a clause that states why none can be derived. */
function evaluateTabResponse(tab: TabState, bot: BotProfile): TabStatus | string {
  const response = getUsableResponse(tab);
  if (typeof response === 'string') return response;
  const { tabSnapshot } = tab.visit!;
  const { record: htmlRecord, links } = tabSnapshot.rawHtml ?? tabSnapshot.renderedDom;
  const record = { ...response.record, html: response.record.html && htmlRecord, linkCount: links.length };
  const audit = auditTab(tab, bot, record);
  if (audit.start.reason === 'challenged') return 'a firewall may have responded in place of the site';
  if (!tabSnapshot.rawHtml && !isVerdictScriptIndependent(audit)) {
    return 'the browser did not keep its HTML, and scripts may have changed its tags';
  }
  return getAuditStatus(audit);
}

/** Returns a clause that states why the icon must not request the tab's URL, or null if the request is allowed. */
function findRequestRestriction({ url, responses, visit }: TabState, view: SiteView): string | null {
  const restriction = view.getFetchRestriction(START_ID);
  if (restriction)
    return restriction === 'action-url'
      ? 'it looks like an action URL, so it was not requested'
      : 'it was not requested';
  if (!view.isAllowedForCrawlsight(url)) return 'robots.txt disallows Crawlsight’s own request';
  const response = responses.findLast(({ record }) => record.url === url);
  if (response && response.method !== 'GET') return 'the tab shows the response to a form';
  // The browser may have blocked the navigation, for example to an unsafe site.
  return response || visit?.tabSnapshot.url === url ? null : 'the tab could not be read';
}

const SIGNAL_HEADERS = ['x-robots-tag', 'link', 'refresh'];

export function getCacheValidator({ url, responses, visit }: TabState): CacheValidator {
  if (visit?.tabSnapshot.url !== url) return { minFetchedAt: 0, fingerprint: null };
  const minFetchedAt = visit.isReload ? visit.startedAt : 0;
  const record = findVisitResponse(responses, visit)?.record;
  if (!record) return { minFetchedAt, fingerprint: null };
  const { status, rawHtml } = visit.tabSnapshot;
  const headers = SIGNAL_HEADERS.map((name) => getHeaderValues(record.headers, name));
  return {
    minFetchedAt,
    fingerprint: JSON.stringify([status, headers, rawHtml && serializeIndexingTags(rawHtml.record)]),
  };
}

/**
 * Returns the status for the tab's own response if that is equivalent to a crawler's. Otherwise returns an unknown
 * status, with `request` set if a cookie-less request may resolve it.
 */
export function getTabStatus(tab: TabState, bot: BotProfile): TabStatus {
  const robotsOnlyAudit = auditTab(tab, bot);
  if (robotsOnlyAudit.start.reason !== 'not-fetched') return getAuditStatus(robotsOnlyAudit);
  const status = evaluateTabResponse(tab, bot);
  if (typeof status !== 'string') return status;
  const { view } = robotsOnlyAudit;
  const restrictionMessage = findRequestRestriction(tab, view);
  if (restrictionMessage) return getUnknownStatus(bot, restrictionMessage);
  return {
    ...getUnknownStatus(bot, `${status}, and the site asks crawlers to wait`),
    request: { view, validator: getCacheValidator(tab) },
  };
}

/**
 * Returns the status for `record`, the response to the icon's or the popup's request, combined with the tab snapshot as in the
 * popup.
 */
export function getFetchedStatus(tab: TabState, bot: BotProfile, record: PageRecord): TabStatus {
  const audit = auditTab(tab, bot, record);
  const { start, site } = audit;
  if (start.index === 'yes' && record.html && !site.tabSnapshot)
    return getUnknownStatus(bot, 'the tab could not be read');
  const status = getAuditStatus(audit);
  const { statusLevel, cause } = status;
  const note = describeTabMismatch(audit, start);
  // A tag served only to the user needs no warning, but a different page, such as a sign-in form, does.
  const isOtherPage = note !== null && start.evidence.tabEvidence.userOnlyTags.length === 0;
  const source =
    start.renderState === 'rendered'
      ? 'Rendered in isolation by the popup.'
      : 'Checked by a request without your cookies.';
  return {
    ...status,
    statusLevel: statusLevel === 'good' && isOtherPage ? 'warning' : statusLevel,
    cause: `${cause} ${note ?? source}`,
  };
}
