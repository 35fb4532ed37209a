import { SiteView } from '../../core/audit/site-view.ts';
import {
  type BotResponse,
  type ComparisonEvent,
  findResponseDifferences,
} from '../../core/compare/user-agent-comparison.ts';
import { CrawlsightError } from '../../core/model/crawlsight-error.ts';
import type { PageRecord } from '../../core/model/page-record.ts';
import { createSettings } from '../../core/model/settings.ts';
import { Site } from '../../core/model/site.ts';
import { getHost } from '../../core/url/http-url.ts';
import { CRAWLSIGHT_PROFILE } from '../../core/verdict/bots/default-profile.ts';
import { getBotUserAgent, getComparedBots } from '../../core/verdict/bots/user-agents.ts';
import { Fetcher } from '../fetch/fetcher.ts';
import type { Ports, Transport } from '../ports.ts';
import { getCrawlDelayMs, isBackoffResponse, parseRetryAfterMs } from '../throttle/polite-transport.ts';
import { RATE_LIMITS_BY_PRESET, RateLimiter, type RateLimitersByHost } from '../throttle/rate-limiter.ts';

/** The remaining bots are skipped instead of waiting for a longer Retry-After. */
const MAX_PAUSE_MS = 10_000;
const DEFAULT_BACKOFF_MS = 1000;

export interface ComparisonOptions {
  signal: AbortSignal;
  rateLimiters: RateLimitersByHost;
  /** True if a page, and not the user, supplied the URL, so that it must not be on a private address. */
  isPublicOnly: boolean;
  onEvent: (event: ComparisonEvent) => void;
}

/**
 * Requests `url` with Crawlsight's User-Agent, and then once with that of each search and AI crawler that robots.txt
 * allows. Requests are sequential and polite. No redirect is followed, no script is run, and nothing is stored.
 */
export async function compareUserAgents(
  url: string,
  { transport, clock }: Pick<Ports, 'transport' | 'clock'>,
  { signal, rateLimiters, isPublicOnly, onEvent }: ComparisonOptions,
): Promise<void> {
  const site = new Site(createSettings('check', url, { render: 'never' }));
  const getRateLimiter = (requestUrl: string): RateLimiter =>
    rateLimiters.getOrInsertComputed(getHost(requestUrl), () => new RateLimiter(clock));
  let view = new SiteView(site, CRAWLSIGHT_PROFILE);
  const politeTransport: Transport = {
    async get(request) {
      const limiter = getRateLimiter(request.url);
      const crawlDelayMs = getCrawlDelayMs(view, request.url);
      await limiter.acquirePermit({ limits: RATE_LIMITS_BY_PRESET.polite, crawlDelayMs, signal, onWait() {} });
      let responseMs: number | null = null;
      try {
        const result = await transport.get(isPublicOnly ? { ...request, allowPrivate: false } : request);
        if ('failure' in result) return result;
        responseMs = result.firstByteMs;
        if (isBackoffResponse(result))
          limiter.pauseRequestsUntil(
            clock.now() + (parseRetryAfterMs(result.headers, clock.now()) ?? DEFAULT_BACKOFF_MS),
          );
        return result;
      } finally {
        limiter.releasePermit(responseMs);
      }
    },
  };
  const fetcher = new Fetcher({
    site,
    clock,
    signal,
    isPublicOnly,
    transport: politeTransport,
    onRobots: (record) => site.robots.set(record.origin, record),
  });
  const isRateLimited = (): boolean => getRateLimiter(url).pausedUntil - clock.now() > MAX_PAUSE_MS;

  async function requestAsBot(ownRecord: PageRecord): Promise<BotResponse> {
    const botId = view.bot.id;
    const policy = view.getRobotsPolicy(url);
    const { answer } = policy.checkAccess(url);
    if (answer === 'unknown' || policy.state === 'unreachable') return { botId, skipReason: 'robots-unknown' };
    if (answer === 'no') return { botId, skipReason: 'robots-blocked' };
    if (isRateLimited()) return { botId, skipReason: 'rate-limited' };
    const { record } = await fetcher.fetchPage(url, { headers: { 'user-agent': getBotUserAgent(botId)! } });
    const botVerdict = view.evaluateRecord(record);
    const differences = findResponseDifferences(view.evaluateRecord(ownRecord), botVerdict);
    return { botId, status: record.status, isChallenged: botVerdict.evidence.challenge !== null, differences };
  }

  if (!isRateLimited()) await fetcher.loadRobots(url);
  if (isRateLimited()) throw new CrawlsightError('The server’s Retry-After asks for a pause. Try again later.');
  const { record: ownRecord } = await fetcher.fetchPage(url);
  const bots = getComparedBots();
  onEvent({ type: 'own-response', status: ownRecord.status, botCount: bots.length });
  for (const bot of bots) {
    view = new SiteView(site, bot);
    onEvent({ type: 'bot-response', response: await requestAsBot(ownRecord) });
  }
}
