import { isRedirect, isServerError, isSuccess } from '../http/status-codes.ts';
import { getRobotsFile, type RobotsRecord } from '../model/robots-record.ts';
import { type CleanParamResult, createCleanParamFilter } from '../parsers/robots/clean-param.ts';
import { DIALECTS } from '../parsers/robots/dialects.ts';
import { evaluatePageUrl, getRuleSet, type RuleSet } from '../parsers/robots/rule-set.ts';
import type { Answer, BotProfile } from './bots/bot-profile.ts';

/** The outcome of a robots.txt request, as one bot interprets it. */
export type RobotsState =
  | 'read'
  /** The response status means that no rules apply. */
  | 'absent'
  /** The response status makes the bot stop crawling. */
  | 'unreachable'
  | 'challenged'
  | 'no-response'
  /** The file has not been requested. */
  | 'unread';

export interface RobotsAccess {
  answer: Answer;
  /** The number of the matching rule's line, or 0 if no rule matches. */
  line: number;
  /** Set if `answer` is `unknown` because the group of the bot's `observedToken` gives the opposite result. */
  isDisputed?: true;
}

/** One origin's robots.txt as interpreted by one bot. */
export interface RobotsPolicy {
  record: RobotsRecord | null;
  state: RobotsState;
  /** Null unless `state` is `read`. */
  rules: RuleSet | null;
  /** The rules for the bot's `observedToken`, if the file names it. */
  observedRules: RuleSet | null;
  checkAccess(url: string): RobotsAccess;
  /** Returns the URL that results from applying Clean-param to `url`, or null if it is unchanged. */
  applyCleanParam(url: string): CleanParamResult | null;
}

/** Version 1 records truncate a redirect chain at this length. */
const VERSION_1_MAX_REDIRECTS = 5;

function findObservedRules(record: RobotsRecord, { observedToken, dialect }: BotProfile): RuleSet | null {
  const rules = observedToken ? getRuleSet(getRobotsFile(record), { tokens: [observedToken], dialect }) : null;
  return rules?.token ? rules : null;
}

function getRobotsState(record: RobotsRecord | null, { robotsFailure, maxRobotsRedirects }: BotProfile): RobotsState {
  if (!record) return 'unread';
  const { status, redirects } = record;
  if (redirects.length > maxRobotsRedirects) return 'absent';
  const isChainTruncated = isRedirect(status) && redirects.length === VERSION_1_MAX_REDIRECTS;
  if (isChainTruncated && maxRobotsRedirects > VERSION_1_MAX_REDIRECTS) return 'unread';
  if (status === null) return 'no-response';
  if (record.challenge) return 'challenged';
  if (isSuccess(status)) return robotsFailure.requiresStatus200 && status !== 200 ? 'absent' : 'read';
  const failureAction = status === 429 ? robotsFailure.on429 : isServerError(status) ? robotsFailure.on5xx : 'allow';
  return failureAction === 'disallow' ? 'unreachable' : 'absent';
}

export function createRobotsPolicy(record: RobotsRecord | null, bot: BotProfile): RobotsPolicy {
  const state = getRobotsState(record, bot);
  if (!record || state !== 'read') {
    const access: RobotsAccess = {
      answer: state === 'absent' ? 'yes' : state === 'unreachable' ? 'no' : 'unknown',
      line: 0,
    };
    return { record, state, rules: null, observedRules: null, checkAccess: () => access, applyCleanParam: () => null };
  }
  const rules = getRuleSet(getRobotsFile(record), bot);
  const observedRules = findObservedRules(record, bot);
  const appliesCleanParam = bot.dialect !== 'library' && DIALECTS[bot.dialect].readsCleanParam && !rules.isOversized;
  return {
    record,
    state,
    rules,
    observedRules,
    checkAccess(url) {
      const { isAllowed, line } = evaluatePageUrl(rules, url);
      if (observedRules && evaluatePageUrl(observedRules, url).isAllowed !== isAllowed)
        return { answer: 'unknown', line: 0, isDisputed: true };
      return { answer: isAllowed === null ? 'unknown' : isAllowed ? 'yes' : 'no', line };
    },
    applyCleanParam: appliesCleanParam ? createCleanParamFilter(getRobotsFile(record)) : () => null,
  };
}
