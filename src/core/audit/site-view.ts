import { getAlternates } from '../verdict/page-alternates.ts';
import type { PageRecord } from '../model/page-record.ts';
import type { RobotsRecord } from '../model/robots-record.ts';
import { canOverrideRobots, isBotUserAgentSent } from '../model/settings.ts';
import type { LinkVisitor, Site } from '../model/site.ts';
import { compilePattern, matchesPattern, type PathPattern } from '../parsers/robots/path-pattern.ts';
import { getHost, getHostname, getOrigin, getPathAndQuery, removeQuery } from '../url/http-url.ts';
import { isSameUrl, normalizeUrlEscapes } from '../url/url-identity.ts';
import type { BotProfile } from '../verdict/bots/bot-profile.ts';
import { CRAWLSIGHT_PROFILE } from '../verdict/bots/default-profile.ts';
import { evaluatePage } from '../verdict/evaluate-page.ts';
import type { ResourceAccessChecker } from '../verdict/render-state.ts';
import { createRobotsPolicy, type RobotsPolicy } from '../verdict/robots-policy.ts';
import type { Verdict } from '../verdict/verdict.ts';
import { isSkippedAction } from './action-policy.ts';
import { StagingDirectives } from './staging-directives.ts';

/** Why Crawlsight does not request a URL that the bot may crawl. */
export type FetchRestriction = 'action-url' | 'crawlsight-disallowed' | 'excluded' | 'trap' | 'too-long';

/** `refresh` is a delayed refresh. A 0-second refresh is a `redirect`. */
export type EdgeKind = 'link' | 'redirect' | 'refresh' | 'canonical' | 'hreflang';

/**
 * Returns true for a canonical or hreflang edge, which bots use for discovery but which does not give a click depth.
 */
export const isAnnotationEdge = (kind: EdgeKind): boolean => kind === 'canonical' || kind === 'hreflang';

/** The maximum length of a requested URL. Servers typically reject request lines well below this length. */
export const URL_MAX_LENGTH = 8192;

/**
 * Percent-encodes the non-ASCII, space and control characters in `rule`, because paths are compared in encoded form.
 */
const percentEncodeRule = (rule: string): string =>
  rule.toWellFormed().replace(/[^!-~]+/g, (characters) => encodeURI(characters));

const getDirectoryPath = (url: string): string => getPathAndQuery(removeQuery(url)).replace(/[^/]*$/, '');

/** Evaluates a site for one bot. The crawler and the report both use this class, so their decisions are consistent. */
export class SiteView {
  readonly site: Site;
  readonly bot: BotProfile;
  /** `bot` without the assumptions about responses to its User-Agent, if the run has sent that User-Agent. */
  readonly evaluationBot: BotProfile;
  readonly robotsDraft: RobotsRecord | null;
  readonly #stagingDirectives: StagingDirectives | null;
  readonly #excludePatterns: PathPattern[];
  readonly #policyCache = new Map<BotProfile, Map<string, RobotsPolicy>>();

  /** `robotsDraft`, if given, replaces the robots.txt of its origin. */
  constructor(site: Site, bot: BotProfile, robotsDraft: RobotsRecord | null = null) {
    this.site = site;
    this.bot = bot;
    this.evaluationBot = isBotUserAgentSent(site.settings, bot.id)
      ? { ...bot, receivesBlockingMetadata: undefined }
      : bot;
    this.#stagingDirectives = site.settings.ignoreNoindex ? new StagingDirectives(site, this.evaluationBot) : null;
    this.robotsDraft = robotsDraft;
    this.#excludePatterns = site.settings.excludePatterns.map((rule) =>
      compilePattern(normalizeUrlEscapes(percentEncodeRule(rule))),
    );
  }

  get resolvedStartUrl(): string {
    return this.site.resolvedStart?.url ?? this.site.settings.startUrl;
  }

  getRobotsPolicy(url: string, bot: BotProfile = this.bot): RobotsPolicy {
    const origin = getOrigin(url);
    const record = (this.robotsDraft?.origin === origin ? this.robotsDraft : this.site.robots.get(origin)) ?? null;
    const policies = this.#policyCache.getOrInsertComputed(bot, () => new Map());
    let policy = policies.get(origin);
    if (policy?.record !== record) policies.set(origin, (policy = createRobotsPolicy(record, bot)));
    return policy;
  }

  getVerdict(id: number): Verdict {
    return this.#evaluateUrl(this.site.urls[id]!, this.site.pages.get(id) ?? null);
  }

  /** Returns the verdict on `record`, which does not need to be stored in the site. */
  evaluateRecord(record: PageRecord): Verdict {
    return this.#evaluateUrl(record.url, record);
  }

  #evaluateUrl(url: string, record: PageRecord | null): Verdict {
    const tabSnapshot = this.site.tabSnapshot?.url === url ? this.site.tabSnapshot : null;
    const bot = (record && this.#stagingDirectives?.getBotForRecord(record, this.isOnSite(url))) ?? this.evaluationBot;
    return evaluatePage(url, record, this.getRobotsPolicy(url), bot, tabSnapshot, this.#checkResourceAccess);
  }

  readonly #checkResourceAccess: ResourceAccessChecker = (url) => this.getRobotsPolicy(url).checkAccess(url).answer;

  /** Calls `visit` for each link that the bot reads on the page `id`, whose verdict is `verdict`. */
  forEachLink(id: number, { renderState }: Verdict, visit: LinkVisitor): void {
    this.site.forEachLink(id, this.bot.htmlByteLimitRange[1], visit, renderState === 'rendered');
  }

  /** Returns true if `url` is on the crawl's host, or in its registrable domain if the scope is `domain`. */
  isOnSite(url: string): boolean {
    const { resolvedStart, settings } = this.site;
    if (getHost(url) === getHost(this.resolvedStartUrl)) return true;
    return (
      settings.scope === 'domain' &&
      resolvedStart !== null &&
      `.${getHostname(url)}`.endsWith(`.${resolvedStart.domain}`)
    );
  }

  isInScope(url: string): boolean {
    return (
      this.isOnSite(url) &&
      (this.site.settings.scope !== 'folder' ||
        normalizeUrlEscapes(getPathAndQuery(url)).startsWith(
          getDirectoryPath(normalizeUrlEscapes(this.resolvedStartUrl)),
        ))
    );
  }

  /** Returns true unless robots.txt disallows `url` for Crawlsight's own token. Always true for the server's owner. */
  isAllowedForCrawlsight(url: string): boolean {
    return (
      canOverrideRobots(this.site.settings) ||
      this.getRobotsPolicy(url, CRAWLSIGHT_PROFILE).checkAccess(url).answer !== 'no'
    );
  }

  /** Returns the pattern of the trap that contains the URL `id`, or null. */
  getTrapPattern(id: number): string | null {
    return this.site.trapPatterns.get(id) ?? findRepeatingPathPattern(this.site.urls[id]!);
  }

  getFetchRestriction(id: number): FetchRestriction | null {
    return (
      this.getUrlFetchRestriction(this.site.urls[id]!) ??
      (this.site.trapPatterns.has(id) && !this.site.seedIds.has(id) ? 'trap' : null)
    );
  }

  /**
   * Returns the fetch restriction that applies to `url`, or null. `url` does not need to be in the site's URL table.
   */
  getUrlFetchRestriction(url: string): FetchRestriction | null {
    const { settings } = this.site;
    const isStart = isSameUrl(url, settings.startUrl);
    if (url.length > URL_MAX_LENGTH) return 'too-long';
    if (isSkippedAction(this.site, url)) return 'action-url';
    if (!(isStart && settings.mode === 'check') && !this.isAllowedForCrawlsight(url)) return 'crawlsight-disallowed';
    if (isStart || settings.mode === 'list' || this.site.seedIds.has(this.site.getUrlId(url) ?? -1)) return null;
    if (this.#excludePatterns.some((pattern) => matchesPattern(pattern, normalizeUrlEscapes(getPathAndQuery(url)))))
      return 'excluded';
    return findRepeatingPathPattern(url) ? 'trap' : null;
  }

  /** Returns true if robots.txt is known to allow `url` for the bot, and no fetch restriction applies to it. */
  canFetch(url: string): boolean {
    if (this.getRobotsPolicy(url).checkAccess(url).answer !== 'yes') return false;
    const id = this.site.getUrlId(url);
    return (id === undefined ? this.getUrlFetchRestriction(url) : this.getFetchRestriction(id)) === null;
  }

  /** Returns the target of the redirect that the bot follows from the URL `id`, or null. */
  getRedirectTarget(id: number): string | null {
    const { crawl, evidence } = this.getVerdict(id);
    return crawl === 'yes' ? (evidence.redirect?.targetUrl ?? null) : null;
  }

  /** Returns the in-scope URLs of a fetched page's hreflang set. */
  getHreflangTargets({ record }: Verdict): string[] {
    if (!record || record.challenge) return [];
    return getAlternates(this.site, record, this.evaluationBot).flatMap(({ url }) =>
      url && this.isInScope(url) ? url : [],
    );
  }

  /**
   * Calls `visit` for each outgoing edge of the fetched page `id`. `isFollowed` is true if the bot follows that edge.
   */
  forEachEdge(
    id: number,
    verdict: Verdict,
    visit: (targetId: number, kind: EdgeKind, isFollowed: boolean) => void,
  ): void {
    const { redirect, canonical, delayedRefresh } = verdict.evidence;
    const isCrawlable = verdict.crawl === 'yes';
    const visitUrl = (url: string | null | undefined, kind: EdgeKind): void => {
      const targetId = url ? this.site.getUrlId(url) : undefined;
      if (targetId !== undefined && targetId !== id) visit(targetId, kind, isCrawlable);
    };
    visitUrl(redirect ? redirect.targetUrl : canonical?.url, redirect ? 'redirect' : 'canonical');
    visitUrl(delayedRefresh?.url, 'refresh');
    for (const url of this.getHreflangTargets(verdict)) visitUrl(url, 'hreflang');
    this.forEachLink(id, verdict, (targetId, flags) => {
      if (targetId !== id) visit(targetId, 'link', verdict.followsLinks && flags === 0);
    });
  }
}

/**
 * Returns the repeat limit for `segment`. Numbers and initials repeat in valid paths (/2011/11/11, /a/a/aaron), so
 * their limit is higher.
 */
const getMaxSegmentRepeats = (segment: string): number => (/^(?:\d+|..?)$/.test(segment) ? 5 : 2);

/**
 * Returns the trap pattern if the path of `url` repeats a segment too often, or null. Such paths grow without bound
 * when a page with a relative link is served at any depth.
 */
function findRepeatingPathPattern(url: string): string | null {
  const segments = getPathAndQuery(removeQuery(url)).split('/').filter(Boolean);
  if (segments.length < 4) return null;
  const segmentCounts = new Map<string, number>();
  for (const segment of segments) {
    const repeatCount = segmentCounts.get(segment) ?? 0;
    if (repeatCount > getMaxSegmentRepeats(segment)) return `${getOrigin(url)}/*${segment}/*${segment}`;
    segmentCounts.set(segment, repeatCount + 1);
  }
  return null;
}
