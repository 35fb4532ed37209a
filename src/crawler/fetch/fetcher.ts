import { URL_MAX_LENGTH } from '../../core/audit/site-view.ts';
import { getMediaType } from '../../core/http/content-type.ts';
import { getContentType } from '../../core/http/headers.ts';
import { isSuccess, isUnavailableStatus } from '../../core/http/status-codes.ts';
import { createDraftRobotsRecord, type RobotsRecord } from '../../core/model/robots-record.ts';
import { canOverrideRobots } from '../../core/model/settings.ts';
import type { Site } from '../../core/model/site.ts';
import { toStagingUrl } from '../../core/model/staging.ts';
import { toByteString } from '../../core/parsers/robots/byte-string.ts';
import { ROBOTS_READ_BYTES } from '../../core/parsers/robots/parse-robots.ts';
import { getHostname, getOrigin } from '../../core/url/http-url.ts';
import { isPrivateHost } from '../../core/url/private-address.ts';
import { isSameUrl } from '../../core/url/url-identity.ts';
import { ROBOTS_MAX_REDIRECTS } from '../../core/verdict/bots/bot-profile.ts';
import { getUserAgentHeaders } from '../../core/verdict/bots/user-agents.ts';
import type { Clock, HttpRequest, HttpResult, Transport } from '../ports.ts';
import { findFileChallenge } from './file-challenge.ts';
import { followRedirects } from './follow-redirects.ts';
import {
  type FetchedPage,
  getHttpRedirectTarget,
  getPageBodyLimit,
  type PageParser,
  parsePageResponse,
} from './parse-page-response.ts';
import { getStagingSettingsForHop, mapPageToStaging } from './staging.ts';
import { type ComparedRequest, UserAgentBlockDetector } from './user-agent-block.ts';

const ROBOTS_MAX_AGE_MS = 24 * 60 * 60 * 1000;

const URL_TOO_LONG_RESULT: HttpResult = {
  failure: { kind: 'limit', detail: '', code: 'url-limit', limit: URL_MAX_LENGTH },
};

export interface FetcherOptions {
  site: Site;
  transport: Transport;
  clock: Clock;
  pageParser?: PageParser;
  signal: AbortSignal;
  /** Must add `record` to the site. */
  onRobots(record: RobotsRecord): void;
  /**
   * The user-supplied URL that determines whether the site is local. Defaults to the start URL; list mode passes a
   * row's URL.
   */
  seedUrl?: string;
  /** True if `transport` rejects every private address. */
  isPublicOnly?: boolean;
  /** In-flight robots.txt requests by origin, shared by the fetchers of one site. */
  robotsRequests?: Map<string, Promise<void>>;
}

type PageRequestOptions = Partial<Pick<HttpRequest, 'headers' | 'getMaxBodyBytes'>>;

const toReusableResult = (result: HttpResult): HttpResult | null =>
  'failure' in result || getPageBodyLimit(result.status, result.headers) > 0
    ? null
    : { ...result, body: new Uint8Array() };

/** Sends the requests of one page check or crawl. The caller must check whether a URL may be requested. */
export class Fetcher {
  readonly #options: FetcherOptions;
  readonly #origin: string;
  readonly #robotsRequests: Map<string, Promise<void>>;
  /**
   * robots.txt and sitemap responses by URL, without bodies. A result is null if a page record cannot be built from it.
   */
  readonly #reusableResults = new Map<string, Promise<HttpResult | null>>();
  /** The hostname of `seedUrl`, or undefined if it is known to be private without DNS resolution. */
  readonly #hostnameToResolve: string | undefined;
  readonly #blockDetector: UserAgentBlockDetector | null;
  #isLocal: boolean;

  constructor(options: FetcherOptions) {
    const { site, seedUrl = site.settings.startUrl, robotsRequests = new Map() } = options;
    this.#options = options;
    this.#origin = getOrigin(seedUrl);
    this.#robotsRequests = robotsRequests;
    this.#blockDetector = site.settings.userAgent === 'bot' ? new UserAgentBlockDetector(site.settings.botId) : null;
    this.#isLocal = isPrivateHost(getHostname(seedUrl));
    this.#hostnameToResolve = this.#isLocal ? undefined : getHostname(seedUrl);
  }

  /** Returns a fetcher for the same site and seed URL that sends its requests through `transport`. */
  withTransport(transport: Transport): Fetcher {
    return new Fetcher({ ...this.#options, transport, robotsRequests: this.#robotsRequests });
  }

  /** Returns true if `url` is known to be on a private address, and the seed URL is not. */
  isKnownPrivateUrl(url: string): boolean {
    const { site, isPublicOnly } = this.#options;
    if (!isPublicOnly && this.#isSeedLocal()) return false;
    return isPrivateHost(getHostname(url)) || site.robots.get(getOrigin(url))?.isLocal === true;
  }

  #isSeedLocal(): boolean {
    return this.#isLocal || this.#options.site.robots.get(this.#origin)?.isLocal === true;
  }

  /** Sends one request. If `isUserSupplied` is true, `url` may resolve to a private address even for a public site. */
  sendRequest(
    url: string,
    getMaxBodyBytes: HttpRequest['getMaxBodyBytes'],
    isUserSupplied = false,
    extraHeaders?: Record<string, string>,
    postBody?: HttpRequest['postBody'],
  ): Promise<HttpResult> {
    if (url.length > URL_MAX_LENGTH) return Promise.resolve(URL_TOO_LONG_RESULT);
    const { site, transport, signal } = this.#options;
    const { contactEmail } = site.settings;
    const headers = {
      ...getUserAgentHeaders(site.settings),
      ...extraHeaders,
      ...(contactEmail && { from: contactEmail }),
    };
    const allowPrivate = isUserSupplied || this.#isSeedLocal();
    const localHostname = isUserSupplied ? undefined : this.#hostnameToResolve;
    return transport.get({ url, postBody, headers, getMaxBodyBytes, allowPrivate, localHostname, signal });
  }

  /** Sends `request`, and if it carries a bot's User-Agent and is refused, tests whether that is the cause. */
  #sendComparedRequest(request: ComparedRequest): Promise<HttpResult> {
    return this.#blockDetector?.sendRequest(request) ?? request.send({});
  }

  /** Fetches a robots.txt or sitemap, and caches the response for reuse if a link to `url` is crawled later. */
  fetchFile(url: string, getMaxBodyBytes: HttpRequest['getMaxBodyBytes'], isUserSupplied = false): Promise<HttpResult> {
    const result = this.#sendComparedRequest({
      url,
      kind: 'file',
      send: (headers) => this.sendRequest(url, getMaxBodyBytes, isUserSupplied, headers),
    });
    this.#reusableResults.set(
      url,
      result.then(toReusableResult, () => null),
    );
    return result;
  }

  async fetchPage(
    url: string,
    { headers, getMaxBodyBytes = getPageBodyLimit }: PageRequestOptions = {},
  ): Promise<FetchedPage> {
    const { site, clock, pageParser = parsePageResponse } = this.#options;
    const reusableResult = this.#reusableResults.has(url) ? await this.#reusableResults.get(url) : null;
    const isStart = url === site.settings.startUrl;
    const requestUrl = (urlVariant: string): Promise<HttpResult> =>
      this.#sendComparedRequest({
        url: urlVariant,
        kind: isStart ? 'start' : 'page',
        send: (comparisonHeaders) =>
          this.sendRequest(urlVariant, getMaxBodyBytes, isStart, { ...headers, ...comparisonHeaders }),
      });
    let result = reusableResult ?? (await requestUrl(url));
    // Follow a redirect that only changes percent-encoding as the same page. Recorded as a hop, it would be a redirect
    // loop.
    const targetUrl = 'failure' in result ? null : getHttpRedirectTarget(result, url);
    if (targetUrl && targetUrl !== url && isSameUrl(targetUrl, url)) result = await requestUrl(targetUrl);
    // Copy the body, because the parser may transfer it to another thread.
    const response =
      'failure' in result || site.settings.render === 'never'
        ? null
        : { headers: result.headers, body: result.body.slice() };
    const page = mapPageToStaging(getStagingSettingsForHop(site, url), await pageParser(url, result, clock.now()));
    if (result.userAgentChallenge) page.record.challenge = result.userAgentChallenge;
    return response && page.record.html?.scriptCount ? { ...page, response } : page;
  }

  /** Resolves when the site contains a robots.txt record for the origin of `url`. Each origin is requested once a day. */
  async loadRobots(url: string): Promise<void> {
    const { site, clock } = this.#options;
    const origin = getOrigin(url);
    const storedRecord = site.robots.get(origin);
    const ageInDays = storedRecord ? Math.floor((clock.now() - storedRecord.fetchedAt) / ROBOTS_MAX_AGE_MS) : 0;
    // A draft stands in for the file for the whole run.
    if (storedRecord && (ageInDays < 1 || storedRecord.isDraft)) return;
    const requestKey = storedRecord ? `${origin} ${storedRecord.fetchedAt} ${ageInDays}` : origin;
    await this.#robotsRequests.getOrInsertComputed(requestKey, async () => {
      const record = this.#applyRobotsDraft(await this.#fetchRobotsRecord(origin));
      // RFC 9309, section 2.4: the cached rules stay in force while the file is unreachable.
      const isUnreachable = record.status === null || record.challenge !== null || isUnavailableStatus(record.status);
      if (!storedRecord || !isUnreachable) this.#options.onRobots(record);
    });
  }

  /**
   * Replaces `liveRecord` with the robots.txt draft where it applies. The live file is still requested, to determine
   * whether the server is reachable and local.
   */
  #applyRobotsDraft(liveRecord: RobotsRecord): RobotsRecord {
    const { settings } = this.#options.site;
    const { robotsDraft, startUrl } = settings;
    if (robotsDraft === null || !canOverrideRobots(settings) || liveRecord.origin !== getOrigin(startUrl))
      return liveRecord;
    if (liveRecord.failure && liveRecord.redirects.length === 0) return liveRecord;
    return {
      ...createDraftRobotsRecord(liveRecord.origin, robotsDraft),
      isLocal: liveRecord.isLocal,
      fetchedAt: liveRecord.fetchedAt,
    };
  }

  async #fetchRobotsRecord(origin: string): Promise<RobotsRecord> {
    const { site, clock } = this.#options;
    const record: RobotsRecord = {
      origin,
      redirects: [],
      status: null,
      failure: null,
      challenge: null,
      mediaType: null,
      body: '',
      isLocal: false,
      fetchedAt: clock.now(),
    };
    const fetchHop = async (url: string, hopIndex: number): Promise<string | null> => {
      if (hopIndex > 0) record.redirects.push(url);
      const isUserSupplied = hopIndex === 0 && origin === this.#origin;
      const result = await this.fetchFile(url, (status) => (isSuccess(status) ? ROBOTS_READ_BYTES : 0), isUserSupplied);
      if ('failure' in result) {
        Object.assign(record, { status: null, mediaType: null, failure: result.failure });
        record.challenge = result.userAgentChallenge ?? null;
        return null;
      }
      if (isUserSupplied && result.isPrivateAddress) this.#isLocal = record.isLocal = true;
      record.status = result.status;
      record.challenge = findFileChallenge(url, result);
      record.mediaType = getMediaType(getContentType(result.headers));
      if (record.challenge) return null;
      record.body = toByteString(result.body);
      const targetUrl = getHttpRedirectTarget(result, url);
      return targetUrl && toStagingUrl(getStagingSettingsForHop(site, url), targetUrl);
    };
    await followRedirects(`${origin}/robots.txt`, fetchHop, ROBOTS_MAX_REDIRECTS);
    return record;
  }
}
