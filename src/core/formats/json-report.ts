import type { Audit, AuditedPage, DiscoverySource } from '../audit/audit.ts';
import { getProbeSummaries, type ProbeSummary } from '../audit/probe-summaries.ts';
import { getExpectedStateName } from '../audit/search-console/expected-state.ts';
import { getImportedState, getPageClicks, hasImportedClicks } from '../audit/search-console/page-data.ts';
import { getSiteForms } from '../audit/site-forms.ts';
import { type ContentFingerprint, createSnapshots, type PageSnapshot } from '../compare/runs/page-snapshot.ts';
import { getClicksAtRisk } from '../findings/clicks-at-risk.ts';
import type { Finding, Severity } from '../findings/finding.ts';
import type { AppliedMute } from '../findings/mutes.ts';
import { getSiteCheckResults, type SiteCheckResult } from '../findings/site-check-results.ts';
import { getFormKey } from '../parsers/forms/form-key.ts';
import type { FormReason } from '../parsers/forms/form-record.ts';
import type { Answer } from '../verdict/bots/bot-profile.ts';
import { listCauseSources } from '../verdict/index-causes.ts';
import type { Reason } from '../verdict/verdict.ts';
import { isUsingRobotsDraft } from './exports/caveats.ts';
import { type FindingSources, getFindingSources } from './finding-sources.ts';

export const FORMAT_VERSION = 1;

export interface ReportPage {
  url: string;
  status: number | null;
  crawl: Answer;
  index: Answer;
  follow: Answer;
  reason: Reason;
  title: string | null;
  canonical: string | null;
  redirectsTo: string | null;
  inSitemap: boolean | null;
  via: DiscoverySource;
  /** True if the verdict is based on the DOM after the page's scripts have run. */
  rendered: boolean;
  depth: number | null;
  refreshesTo: string | null;
  mediaType: string | null;
  /** The fingerprint that the deploy gate compares. Null unless the page is indexable HTML or an app shell. */
  content: ContentFingerprint | null;
  /** True if the page is reachable from the start URL through links that the bot follows. */
  reachableByLinks: boolean;
  /** The tags, header lines and not-found notices that make the page non-indexable. */
  causes: string[];
  /** Search Console's name for the state that the verdict implies. Null if a crawl cannot determine one. */
  searchConsoleState: string | null;
  /** Present if an imported Performance export lists the URL. */
  clicks?: number;
  /** The state that Google reported. Present if an imported indexing export gives one. */
  googleState?: string;
}

/**
 * The output of `--json` and of the extension's JSON export. This is a public format: fields may be added, but not
 * renamed.
 */
export interface Report {
  formatVersion: number;
  start: string;
  bot: string;
  complete: boolean;
  /** Present if the verdicts are based on a draft robots.txt. */
  robotsDraft?: true;
  /** Present if the start page's noindex and nofollow were ignored. */
  ignoreNoindex?: true;
  /** Present if custom headers were sent. */
  customHeaders?: true;
  /** The id of the bot whose User-Agent was sent, if any. It may differ from `bot`. */
  userAgentBot?: string;
  /** The mutes that were applied to `findings`. Absent if there are none. */
  muted?: AppliedMute[];
  pages: ReportPage[];
  external: { url: string }[];
  /** The result of each site check. Absent if none has run. */
  siteChecks?: SiteCheckResult[];
  forms: {
    page: string;
    action: string;
    eligible: boolean;
    reason: FormReason;
    explanation: string;
    probe: ProbeSummary | null;
  }[];
  findings: ({
    id: string;
    severity: Severity;
    title: string;
    urls: string[];
    clicksAtRisk?: number;
    /** Whole robots.txt lines that were tested against the crawl. Absent if the finding suggests none. */
    robotsRules?: string[];
  } & FindingSources)[];
}

function toReportPage(audit: Audit, page: AuditedPage, snapshot: Required<PageSnapshot>): ReportPage {
  const { url, crawl, index, follow, reason, evidence, inSitemap, via, depth } = page;
  const clicks = getPageClicks(audit, page);
  const googleState = getImportedState(audit, page)?.name;
  return {
    url,
    status: snapshot.status,
    crawl,
    index,
    follow,
    reason,
    title: snapshot.title,
    canonical: evidence.canonical?.url ?? null,
    redirectsTo: snapshot.redirectsTo,
    inSitemap,
    via,
    rendered: snapshot.rendered,
    depth,
    refreshesTo: snapshot.refreshesTo,
    mediaType: snapshot.mediaType,
    content: snapshot.content,
    reachableByLinks: snapshot.reachableByLinks,
    causes: listCauseSources(page),
    searchConsoleState: getExpectedStateName(audit, page),
    ...(clicks !== null && { clicks }),
    ...(googleState && { googleState }),
  };
}

/** Converts `audit` and `findings` to a report. The output is deterministic, so that two reports can be diffed. */
export const toReport = (audit: Audit, findings: Finding[], mutes: AppliedMute[] = []): Report => ({
  formatVersion: FORMAT_VERSION,
  start: audit.start.url,
  bot: audit.bot.id,
  complete: audit.isCrawlComplete,
  ...(isUsingRobotsDraft(audit) && { robotsDraft: true }),
  ...(audit.site.settings.ignoreNoindex && { ignoreNoindex: true }),
  ...(audit.site.settings.hasCustomHeaders && { customHeaders: true }),
  ...(audit.site.settings.userAgent === 'bot' && { userAgentBot: audit.site.settings.botId }),
  ...(mutes.length > 0 && { muted: mutes }),
  pages: createSnapshots(audit).map((snapshot, index) => toReportPage(audit, audit.pages[index]!, snapshot)),
  external: audit.externalUrls.map((url) => ({ url })),
  ...(audit.site.siteChecks.length > 0 && { siteChecks: getSiteCheckResults(audit) }),
  forms: getSiteForms(audit).map(({ form, pageUrls, action, reason, explanation }) => ({
    page: pageUrls[0]!,
    action,
    eligible: reason === 'eligible',
    reason,
    explanation,
    probe: getProbeSummaries(audit).get(getFormKey(form)) ?? null,
  })),
  findings: findings.map(({ id, severity, title, instances, robotsRules = [] }) => ({
    id,
    severity,
    title,
    urls: [...new Set(instances.map(({ url }) => url))].sort(),
    ...getFindingSources(audit, { id, instances }),
    ...(robotsRules.length > 0 && { robotsRules }),
    ...(hasImportedClicks(audit) && { clicksAtRisk: getClicksAtRisk(audit, { id, instances }) }),
  })),
});
