import { MAX_REDIRECTS } from '../http/status-codes.ts';
import { traceRedirects } from '../http/trace-redirects.ts';
import { getProbeIncompleteReasons, type ProbeIncompleteReason } from '../model/probe-steps.ts';
import type { RobotsRecord } from '../model/robots-record.ts';
import { getSearchConsoleEntries } from '../model/search-console.ts';
import { getUnfetchedRowLimit } from '../model/settings.ts';
import { type Site, START_ID } from '../model/site.ts';
import { createSitemapMembershipLookup, getSitemapNodes, getSitemapUrls } from '../model/sitemap-membership.ts';
import { hasSitemapTimedOut, isSitemapRequestBlocked } from '../model/sitemap-record.ts';
import { getOrigin } from '../url/http-url.ts';
import type { BotProfile } from '../verdict/bots/bot-profile.ts';
import type { Reason, Verdict } from '../verdict/verdict.ts';
import { computeReachability, EDGE_KIND_BITS, NO_VALUE, type Reachability } from './reachability.ts';
import { type FetchRestriction, SiteView } from './site-view.ts';

/** Why a URL that the bot may crawl was not requested. A `pending` URL is queued. */
export type SkipReason = FetchRestriction | 'nofollow' | 'too-deep' | 'too-many-redirects' | 'pending';

export type DiscoverySource = 'start' | 'link' | 'redirect' | 'canonical' | 'hreflang' | 'form' | 'sitemap' | 'list';

/** Why a report is incomplete. */
export type IncompleteReason =
  | 'start'
  | 'robots'
  | 'firewall'
  | 'pending'
  | 'too-deep'
  | 'sitemaps'
  | 'overflow'
  | ProbeIncompleteReason;

export interface AuditedPage extends Verdict {
  id: number;
  /** Set if the page was not fetched although robots.txt does not block it for the bot. */
  skipReason: SkipReason | null;
  inSitemap: boolean | null;
  via: DiscoverySource;
  depth: number | null;
}

/** The records of a site, evaluated for one bot. All views and exports are derived from an audit. */
export interface Audit {
  site: Site;
  bot: BotProfile;
  view: SiteView;
  reachability: Reachability;
  /** The in-scope pages: the start page first, and then sorted by depth and URL. */
  pages: AuditedPage[];
  start: AuditedPage;
  findPageByUrl(url: string): AuditedPage | undefined;
  findPageById(id: number): AuditedPage | undefined;
  /** The sorted out-of-scope URLs that fetched pages reference. */
  externalUrls: string[];
  /** The number of discovered in-scope URLs that are omitted from `pages`. */
  omittedUrlCount: number;
  /** True if no budget, stop or firewall ended the crawl early. */
  isCrawlComplete: boolean;
  /** Empty if `isCrawlComplete` is true. */
  incompleteReasons: IncompleteReason[];
  /**
   * True if no failure, limit or exclusion left links undiscovered. To report an orphan page, use the function
   * `isLinkGraphComplete`.
   */
  isLinkGraphComplete: boolean;
}

/** The reasons for which a page's links are unknown to Crawlsight, although the bot may be able to read them. */
const UNKNOWN_LINKS_REASONS: Reason[] = [
  'no-response',
  'challenged',
  'server-error',
  'needs-rendering',
  'robots-unreachable',
];

function getDiscoverySource(
  id: number,
  { incomingEdgeBits }: Reachability,
  { formResultIds }: Site,
  isInSitemap: boolean,
): DiscoverySource {
  if (id === START_ID) return 'start';
  const kind = (['link', 'redirect', 'refresh', 'canonical', 'hreflang'] as const).find(
    (candidate) => incomingEdgeBits[id]! & EDGE_KIND_BITS[candidate],
  );
  // Search engines treat a delayed refresh as a temporary redirect.
  if (kind) return kind === 'refresh' ? 'redirect' : kind;
  return formResultIds.has(id) ? 'form' : isInSitemap ? 'sitemap' : 'list';
}

/** Returns the ids of the URLs that are reachable only through more than `MAX_REDIRECTS` redirects. */
function findIdsPastRedirectLimit(
  site: Site,
  verdicts: ReadonlyMap<number, Verdict>,
  reachability: Reachability,
): Set<number> {
  const idsPastLimit = new Set<number>();
  const getTarget = (url: string): string | null | undefined =>
    verdicts.get(site.getUrlId(url) ?? NO_VALUE)?.evidence.redirect?.targetUrl;
  for (const [firstId, { url, evidence }] of verdicts) {
    if (!evidence.redirect) continue;
    if (firstId !== START_ID && reachability.incomingEdgeBits[firstId] === EDGE_KIND_BITS.redirect) continue;
    const urlPastLimit = traceRedirects(url, getTarget, MAX_REDIRECTS + 1)[MAX_REDIRECTS + 1];
    const id = urlPastLimit === undefined ? undefined : site.getUrlId(urlPastLimit);
    if (id !== undefined && reachability.incomingEdgeBits[id] === EDGE_KIND_BITS.redirect) idsPastLimit.add(id);
  }
  return idsPastLimit;
}

const compareByDepthAndUrl = (a: AuditedPage, b: AuditedPage): number =>
  Number(b.id === START_ID) - Number(a.id === START_ID) ||
  (a.depth ?? Number.MAX_SAFE_INTEGER) - (b.depth ?? Number.MAX_SAFE_INTEGER) ||
  (a.url < b.url ? -1 : 1);

/** The results of the first pass over a site, which the later steps of an audit read. */
interface AuditContext {
  site: Site;
  view: SiteView;
  /** The verdicts of the fetched pages, by URL id. */
  verdicts: ReadonlyMap<number, Verdict>;
  sitemapUrls: ReturnType<typeof getSitemapUrls>;
  reachability: Reachability;
  idsPastRedirectLimit: ReadonlySet<number>;
  /** The ids of the in-scope URLs of the Search Console imports. */
  importedIds: ReadonlySet<number>;
}

/** Records the parts of a site that an audit did not observe. */
interface Coverage {
  incompleteReasons: Set<IncompleteReason>;
  omittedUrlCount: number;
  hasUnknownLinks: boolean;
}

function createAuditContext(view: SiteView): AuditContext {
  const { site } = view;
  const verdicts = new Map(site.pages.keys().map((id) => [id, view.getVerdict(id)]));
  const sitemapUrls = getSitemapUrls(site);
  const importedIds = new Set(
    getSearchConsoleEntries(site)
      .keys()
      .flatMap((url) => (view.isInScope(url) ? [site.getUrlId(url) ?? NO_VALUE] : [])),
  );
  const rootIds = site.urls
    .keys()
    .filter(
      (id) =>
        sitemapUrls.has(site.urls[id]!) || site.formResultIds.has(id) || site.seedIds.has(id) || importedIds.has(id),
    );
  const reachability = computeReachability(view, verdicts, rootIds);
  const idsPastRedirectLimit = findIdsPastRedirectLimit(site, verdicts, reachability);
  return { site, view, verdicts, sitemapUrls, reachability, idsPastRedirectLimit, importedIds };
}

/** Returns how the URL `id` is reported. A `required` URL always gets a row, and an `optional` one within the row limit. */
function classifyUrl(context: AuditContext, id: number): 'required' | 'optional' | 'external' | 'ignored' {
  const { site, view, verdicts, sitemapUrls, reachability } = context;
  const { mode } = site.settings;
  const url = site.urls[id]!;
  const edgeBits = reachability.incomingEdgeBits[id]!;
  if (site.seedIds.has(id) || context.importedIds.has(id)) return 'required';
  if (mode === 'list') return edgeBits & EDGE_KIND_BITS.redirect ? 'required' : 'ignored';
  if (verdicts.has(id)) return 'required';
  // A page check follows redirects and canonicals to any origin.
  if (mode === 'check' && edgeBits & (EDGE_KIND_BITS.redirect | EDGE_KIND_BITS.canonical)) return 'required';
  if (id === START_ID) return 'optional';
  if (!edgeBits && !sitemapUrls.has(url)) return 'ignored';
  return view.isInScope(url) ? 'optional' : edgeBits ? 'external' : 'ignored';
}

function getSkipReason({ site, view, reachability, idsPastRedirectLimit }: AuditContext, id: number): SkipReason {
  const restriction = view.getFetchRestriction(id);
  if (restriction) return restriction;
  if (!reachability.isDiscovered[id]) return 'nofollow';
  if (idsPastRedirectLimit.has(id)) return 'too-many-redirects';
  const { maxDepth } = site.settings;
  const isTooDeep = maxDepth !== null && (!reachability.isFollowed[id] || reachability.depths[id]! > maxDepth);
  return isTooDeep ? 'too-deep' : 'pending';
}

/**
 * Returns true if only a Search Console import lists the unfetched URL `id`, and the page budget is not the reason that
 * it is unfetched. An import into a finished crawl must not make that crawl incomplete.
 */
function isOutsideCrawl({ site, importedIds, reachability, sitemapUrls }: AuditContext, id: number): boolean {
  if (!importedIds.has(id) || id === START_ID || site.pages.has(id) || site.seedIds.has(id)) return false;
  const isReferenced = reachability.incomingEdgeBits[id] !== 0 || sitemapUrls.has(site.urls[id]!);
  return !isReferenced && site.pageRequestCount < site.settings.maxPages;
}

function addPageCoverage(coverage: Coverage, site: Site, verdict: Verdict, skipReason: SkipReason | null): void {
  const { reason, policy } = verdict;
  if (reason === 'challenged') coverage.incompleteReasons.add('firewall');
  if (reason === 'robots-unreachable') coverage.incompleteReasons.add('robots');
  if (site.settings.mode !== 'check' && (skipReason === 'pending' || skipReason === 'too-deep')) {
    // A URL whose robots.txt could not be read was never queued, so report `robots` instead of the skip reason.
    const isRobotsUnknown = policy.state === 'no-response' || policy.state === 'challenged';
    coverage.incompleteReasons.add(isRobotsUnknown ? 'robots' : skipReason);
  }
  coverage.hasUnknownLinks ||=
    UNKNOWN_LINKS_REASONS.includes(reason) || skipReason === 'excluded' || skipReason === 'crawlsight-disallowed';
}

/** Evaluates the site's URL table, and adds what it leaves unobserved to `coverage`. */
function auditUrls(
  context: AuditContext,
  coverage: Coverage,
): { pagesById: Map<number, AuditedPage>; externalUrls: string[] } {
  const { site, view, verdicts, sitemapUrls, reachability } = context;
  const getSitemapMembership = createSitemapMembershipLookup(site);
  const pagesById = new Map<number, AuditedPage>();
  const externalUrls: string[] = [];
  let remainingRowCount = getUnfetchedRowLimit(site.settings);
  site.urls.forEach((url, id) => {
    const urlClass = classifyUrl(context, id);
    if (urlClass === 'external') externalUrls.push(url);
    if (urlClass === 'external' || urlClass === 'ignored') return;
    const hasRow = urlClass === 'required' || remainingRowCount-- > 0;
    if (!hasRow) coverage.omittedUrlCount++;
    if (!hasRow && coverage.incompleteReasons.size > 0) return;

    const verdict = verdicts.get(id) ?? view.getVerdict(id);
    const skipReason = !verdicts.has(id) && verdict.crawl !== 'no' ? getSkipReason(context, id) : null;
    if (!isOutsideCrawl(context, id)) addPageCoverage(coverage, site, verdict, skipReason);
    if (!hasRow) return;
    const inSitemap = getSitemapMembership(url);
    const via = getDiscoverySource(id, reachability, site, sitemapUrls.has(url));
    const depth = reachability.depths[id] === NO_VALUE ? null : reachability.depths[id]!;
    pagesById.set(id, Object.assign(verdict, { id, skipReason, inSitemap, via, depth }));
  });
  return { pagesById, externalUrls: externalUrls.sort() };
}

/** Adds the sitemap entries that are not in the URL table, an unresolved start, and unread sitemaps to `coverage`. */
function addCrawlCoverage(coverage: Coverage, { site, view, sitemapUrls }: AuditContext): void {
  const { incompleteReasons } = coverage;
  for (const url of sitemapUrls.keys()) {
    if (site.getUrlId(url) !== undefined || !view.isInScope(url)) continue;
    coverage.omittedUrlCount++;
    if (!incompleteReasons.has('pending') && view.getRobotsPolicy(url).checkAccess(url).answer !== 'no') {
      incompleteReasons.add('pending');
    }
  }
  if (site.resolvedStart === null) return void incompleteReasons.add('start');
  const hasUnreadSitemap = getSitemapNodes(site, getOrigin(site.resolvedStart.url)).some(
    ({ record }) => !record || isSitemapRequestBlocked(record) || hasSitemapTimedOut(record),
  );
  if (hasUnreadSitemap) incompleteReasons.add('sitemaps');
}

export function auditSite(site: Site, bot: BotProfile, robotsDraft: RobotsRecord | null = null): Audit {
  const context = createAuditContext(new SiteView(site, bot, robotsDraft));
  const isCrawl = site.settings.mode === 'crawl';
  const incompleteReasons = new Set<IncompleteReason>(site.droppedLinkCount > 0 ? ['overflow'] : []);
  const coverage: Coverage = {
    incompleteReasons,
    omittedUrlCount: 0,
    hasUnknownLinks: site.settings.scope === 'folder',
  };
  const { pagesById, externalUrls } = auditUrls(context, coverage);
  if (isCrawl) addCrawlCoverage(coverage, context);
  // Computed before the probe reasons are added: unsubmitted form queries do not affect the site's link graph.
  const isLinkGraphComplete = isCrawl && incompleteReasons.size === 0 && !coverage.hasUnknownLinks;
  for (const incompleteReason of getProbeIncompleteReasons(site.probeSteps)) incompleteReasons.add(incompleteReason);
  return {
    site,
    bot,
    view: context.view,
    reachability: context.reachability,
    pages: [...pagesById.values()].sort(compareByDepthAndUrl),
    start: pagesById.get(START_ID)!,
    findPageByUrl: (url) => pagesById.get(site.getUrlId(url) ?? NO_VALUE),
    findPageById: (id) => pagesById.get(id),
    externalUrls,
    omittedUrlCount: coverage.omittedUrlCount,
    isCrawlComplete: incompleteReasons.size === 0,
    incompleteReasons: [...incompleteReasons],
    isLinkGraphComplete,
  };
}
