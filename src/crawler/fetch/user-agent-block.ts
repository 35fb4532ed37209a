import type { UserAgentChallenge } from '../../core/http/challenge.ts';
import { getHeaderValue, REQUEST_HEADERS } from '../../core/http/headers.ts';
import { isErrorStatus, isUnavailableStatus } from '../../core/http/status-codes.ts';
import { getOrigin, getPathAndQuery } from '../../core/url/http-url.ts';
import type { HttpResult } from '../ports.ts';
import { findFileChallenge } from './file-challenge.ts';

/** The statuses with which servers and firewalls refuse a client. */
const REFUSAL_STATUSES = new Set([400, 401, 402, 403, 405, 406, 412, 418, 429, 444, 451, 503]);
const NOT_FOUND_STATUSES = new Set([404, 410]);
/** The limits on comparison requests for one status of one origin: in each top-level directory, and in all. */
const MAX_DIRECTORY_COMPARISONS = 3;
const MAX_ORIGIN_COMPARISONS = 10;

export interface ComparedRequest {
  url: string;
  /** Any error of a `start` page may be a refusal. A missing `file`, such as robots.txt, counts as served. */
  kind: 'start' | 'page' | 'file';
  /** Sends the request with `headers` in addition to those of the run. */
  send(headers: Record<string, string>): Promise<HttpResult>;
}

interface Comparison {
  directory: string;
  /** Resolves to the status for Crawlsight's own User-Agent, or to null unless only the bot's was refused. */
  ownStatus: Promise<number | null>;
}

function isRefusal({ url, kind }: ComparedRequest, result: HttpResult): boolean {
  if ('failure' in result) return result.failure.kind === 'broken';
  const { status, headers } = result;
  // Retry-After applies to every request, including a comparison.
  if (getHeaderValue(headers, 'retry-after') !== null) return false;
  if (REFUSAL_STATUSES.has(status) || (kind === 'start' && isErrorStatus(status))) return true;
  return findFileChallenge(url, result) !== null;
}

async function fetchOwnStatus(request: ComparedRequest, botStatus: number | null): Promise<number | null> {
  const ownResult = await request.send({ 'user-agent': REQUEST_HEADERS['user-agent'] });
  if ('failure' in ownResult || findFileChallenge(request.url, ownResult)) return null;
  const { status } = ownResult;
  if (isErrorStatus(status) && !(request.kind === 'file' && NOT_FOUND_STATUSES.has(status))) return null;
  const mayBeTransient = botStatus === null || isUnavailableStatus(botStatus);
  return mayBeTransient && !isRefusal(request, await request.send({})) ? null : status;
}

/** Finds the URLs at which a server refuses the User-Agent of `botId` and serves Crawlsight's own. */
export class UserAgentBlockDetector {
  readonly #botId: string;
  readonly #comparisonsByOriginAndStatus = new Map<string, Comparison[]>();

  constructor(botId: string) {
    this.#botId = botId;
  }

  /** Sends `request` with the bot's User-Agent. The result has a `userAgentChallenge` if only that one is refused. */
  async sendRequest(request: ComparedRequest): Promise<HttpResult> {
    const result = await request.send({});
    if (!isRefusal(request, result)) return result;
    const userAgentChallenge = await this.#findChallenge(request, 'failure' in result ? null : result.status);
    return userAgentChallenge ? { ...result, userAgentChallenge } : result;
  }

  async #findChallenge(request: ComparedRequest, status: number | null): Promise<UserAgentChallenge | null> {
    const comparisons = this.#comparisonsByOriginAndStatus.getOrInsert(`${getOrigin(request.url)} ${status}`, []);
    const directory = /^\/[^/?]*\//.exec(getPathAndQuery(request.url))?.[0] ?? '/';
    const directoryComparisons = comparisons.filter((comparison) => comparison.directory === directory);
    const challenge = { code: 'user-agent', botId: this.#botId, status } as const;
    if (directoryComparisons.length < MAX_DIRECTORY_COMPARISONS && comparisons.length < MAX_ORIGIN_COMPARISONS) {
      const comparison = { directory, ownStatus: fetchOwnStatus(request, status) };
      comparisons.push(comparison);
      const ownStatus = await comparison.ownStatus;
      return ownStatus === null ? null : { ...challenge, ownStatus };
    }
    const similarComparisons = directoryComparisons.length > 0 ? directoryComparisons : comparisons;
    const ownStatuses = await Promise.all(similarComparisons.map(({ ownStatus }) => ownStatus));
    return ownStatuses.some((ownStatus) => ownStatus !== null) ? { ...challenge, ownStatus: null } : null;
  }
}
