import { isErrorStatus } from '../http/status-codes.ts';
import { getRobotsFile } from '../model/robots-record.ts';
import type { Settings } from '../model/settings.ts';
import { isExternalTargetCheck, type SiteCheckRecord } from '../model/site-check-record.ts';
import { Site } from '../model/site.ts';
import { getSitemapLines } from '../parsers/robots/parse-robots.ts';
import { getOrigin } from '../url/http-url.ts';
import { isSameUrl } from '../url/url-identity.ts';
import { getAlternates } from '../verdict/page-alternates.ts';
import type { Verdict } from '../verdict/verdict.ts';
import { hasCompleteAlternates } from './alternates.ts';
import type { Audit } from './audit.ts';
import { SiteView } from './site-view.ts';

export interface AuditedSiteCheck extends SiteCheckRecord {
  /** The verdict on `url`, followed by those on the redirect targets that were requested. */
  verdicts: [Verdict, ...Verdict[]];
}

/** Returns a site without pages that has the scope of `site`, its robots.txt files, and those of its site checks. */
export function createSiteCheckSite(site: Site, settings: Settings = site.settings): Site {
  const checkSite = new Site(settings);
  checkSite.resolvedStart = site.resolvedStart;
  for (const record of [...site.siteChecks.flatMap(({ robots }) => robots), ...site.robots.values()])
    checkSite.robots.set(record.origin, record);
  return checkSite;
}

const auditedCheckCache = new WeakMap<Audit, AuditedSiteCheck[]>();

export const getAuditedSiteChecks = (audit: Audit): AuditedSiteCheck[] =>
  auditedCheckCache.getOrInsertComputed(audit, ({ site, bot, view: crawlView }) => {
    const view = new SiteView(createSiteCheckSite(site), bot, crawlView.robotsDraft);
    return site.siteChecks.map((check) => {
      // Only the crawl's view has the start page, whose directives `settings.ignoreNoindex` sets aside.
      const recordView = getOrigin(check.url) === getOrigin(crawlView.resolvedStartUrl) ? crawlView : view;
      const [firstVerdict, ...hopVerdicts] = check.pages.map((record) => recordView.evaluateRecord(record));
      return { ...check, verdicts: [firstVerdict ?? view.getVerdict(view.site.internUrl(check.url)), ...hopVerdicts] };
    });
  });

export const isNotFound = ({ record }: Verdict): boolean => record?.status === 404 || record?.status === 410;

/** Returns false if another site's response may be specific to Crawlsight or to the time of the request. */
export const isConclusiveExternalVerdict = (verdict: Verdict): boolean =>
  verdict.index !== 'unknown' && (isNotFound(verdict) || !isErrorStatus(verdict.record?.status ?? 200));

/** Returns the verdict on a canonical or hreflang target: a crawled page, or one that a site check has requested. */
export function findReferencedPage(audit: Audit, url: string): Verdict | undefined {
  const page = audit.findPageByUrl(url);
  if (page || audit.site.siteChecks.length === 0) return page;
  const check = getAuditedSiteChecks(audit).find((item) => isExternalTargetCheck(item) && isSameUrl(item.url, url));
  return check && isConclusiveExternalVerdict(check.verdicts[0]) ? check.verdicts[0] : undefined;
}

/**
 * Returns whether `targetPage`, which is out of scope, references `sourceUrl` by hreflang. Returns null if that is
 * unknown: the sitemaps of other sites are not read, and may hold the annotations of a page that has none itself.
 */
export function hasExternalReturnLink({ site, view }: Audit, targetPage: Verdict, sourceUrl: string): boolean | null {
  if (!hasCompleteAlternates(targetPage)) return null;
  const alternates = getAlternates(site, targetPage.record!, view.evaluationBot);
  if (alternates.length > 0) return alternates.some(({ url }) => isSameUrl(url, sourceUrl));
  const robotsRecord = targetPage.policy.record;
  return robotsRecord && getSitemapLines(getRobotsFile(robotsRecord)).length > 0 ? null : false;
}
