import { isErrorStatus, isUnavailableStatus } from '../http/status-codes.ts';
import type { PageRecord } from '../model/page-record.ts';
import { getRenderedRecord } from '../model/rendered-page.ts';
import type { TabSnapshot } from '../model/tab-snapshot.ts';
import { getOrigin } from '../url/http-url.ts';
import { isSameUrl } from '../url/url-identity.ts';
import { isAppShell } from './app-shell.ts';
import { type Answer, type BotProfile, HTML_MAX_BYTES } from './bots/bot-profile.ts';
import { arePageAndRobotsForbidden, collectEvidence, NO_EVIDENCE } from './collect-evidence.ts';
import type { DirectiveSignal } from './directives.ts';
import { hasHeadingAndProse, hasLittleContent } from './empty-body.ts';
import { isUnconfirmedIndexable } from './render-decision.ts';
import {
  getRenderState,
  getUnobservedResources,
  type RenderState,
  type ResourceAccessChecker,
} from './render-state.ts';
import type { RobotsAccess, RobotsPolicy } from './robots-policy.ts';
import type { Reason, Verdict, VerdictEvidence } from './verdict.ts';

type VerdictTuple = [reason: Reason, crawl: Answer, index: Answer, follow: Answer];

const toPermissionValue = (restriction: DirectiveSignal | null): Answer =>
  !restriction ? 'yes' : restriction.uncertainty ? 'unknown' : 'no';

/** Returns true if the body was truncated at a size that `bot` may read beyond, so a directive may have been missed. */
export const isTruncatedForBot = (record: PageRecord | null, bot: BotProfile): boolean =>
  record?.isTruncated === true && bot.htmlByteLimitRange[1] >= HTML_MAX_BYTES;

/** Returns whether `byteCount` is within the bot's `maxDocumentBytes`: `unknown` if it is between the two bounds. */
export function evaluateDocumentSize({ byteCount }: PageRecord, { maxDocumentBytes }: BotProfile): Answer {
  if (!maxDocumentBytes || byteCount <= maxDocumentBytes[0]) return 'yes';
  return byteCount > maxDocumentBytes[1] ? 'no' : 'unknown';
}

const NEEDS_RENDERING: VerdictTuple = ['needs-rendering', 'yes', 'unknown', 'unknown'];

/** One reading of a page, with the evidence in it. `record` differs from `rawRecord` if it is the rendered one. */
interface PageReading {
  record: PageRecord;
  rawRecord: PageRecord;
  evidence: VerdictEvidence;
}

/** Returns true if the content of the page depends on JavaScript or data that Crawlsight did not observe. */
function isContentUnobserved({ record, rawRecord, evidence }: PageReading, bot: BotProfile): boolean {
  if (record !== rawRecord)
    return getUnobservedResources(record.rendering).length > 0 && hasLittleContent(rawRecord, record.html!);
  const { emptyBody, tabEvidence } = evidence;
  const hasShellHtml = emptyBody === 'app-shell' || isAppShell(record.html, record.linkCount);
  const isUnrenderedShell = bot.runsScripts !== 'no' && hasShellHtml && !tabEvidence.isShellRendered;
  return isUnrenderedShell || tabEvidence.uncertainTags.length > 0;
}

function evaluateContent(reading: PageReading, bot: BotProfile): VerdictTuple {
  const { record, evidence } = reading;
  const { noindex, nofollow, expired, canonical, emptyBody } = evidence;
  const isPartial = isTruncatedForBot(record, bot);
  const follow = isPartial && !nofollow ? 'unknown' : toPermissionValue(nofollow);
  const causes: [Reason, Answer][] = [
    ['noindex', toPermissionValue(noindex)],
    ['expired', toPermissionValue(expired)],
    ['canonicalised', canonical && !isSameUrl(canonical.url, record.url) ? 'no' : 'yes'],
  ];
  // A cause that certainly prevents indexing takes precedence over an uncertain cause.
  const cause = causes.find(([, index]) => index === 'no') ?? causes.find(([, index]) => index === 'unknown');
  if (cause) return [cause[0], 'yes', cause[1], follow];
  const sizeAnswer = evaluateDocumentSize(record, bot);
  if (sizeAnswer !== 'yes') return ['no-content', 'yes', sizeAnswer, 'unknown'];
  if (isPartial) return ['no-response', 'yes', 'unknown', 'unknown'];
  if (isContentUnobserved(reading, bot)) return NEEDS_RENDERING;
  const isIndexableType =
    record.html !== null || bot.indexedMediaTypes.some((type) => record.mediaType?.startsWith(type));
  if (record.status === 204 || (!isIndexableType && !emptyBody)) return ['no-content', 'yes', 'unknown', 'no'];
  const mayHaveContent =
    emptyBody === 'media-unrecorded' || emptyBody === 'rendered-sparse' || hasHeadingAndProse(record.html);
  if (emptyBody && !(record !== reading.rawRecord && evidence.notFoundNotice))
    return ['no-content', 'yes', mayHaveContent ? 'unknown' : 'no', follow];
  if (evidence.notFoundNotice) return ['soft-404', 'yes', 'unknown', follow];
  return ['indexable', 'yes', 'yes', follow];
}

function determineVerdict(
  reading: PageReading | null,
  policy: RobotsPolicy,
  access: RobotsAccess,
  bot: BotProfile,
): VerdictTuple {
  const crawl = access.answer;
  const createUnknownVerdict = (reason: Reason, answer: Answer = crawl): VerdictTuple => [
    reason,
    answer,
    'unknown',
    'unknown',
  ];
  if (policy.state === 'unreachable') return createUnknownVerdict('robots-unreachable');
  if (crawl === 'no')
    return bot.purpose === 'control' ? createUnknownVerdict('robots-blocked') : ['robots-blocked', 'no', 'no', 'no'];
  if (policy.state === 'no-response') return createUnknownVerdict('no-response');
  if (policy.state === 'challenged') return createUnknownVerdict('challenged');
  if (bot.purpose === 'control') return createUnknownVerdict('control-only');
  if (!reading) return createUnknownVerdict('not-fetched');
  const { record, evidence } = reading;
  if (record.status === null) return createUnknownVerdict('no-response');
  if (evidence.challenge)
    return createUnknownVerdict('challenged', arePageAndRobotsForbidden(record, policy) ? 'unknown' : crawl);
  if (crawl === 'unknown') return createUnknownVerdict('no-response');
  if (evidence.redirect) return ['redirect', 'yes', 'no', 'yes'];
  if (isUnavailableStatus(record.status)) return ['server-error', 'yes', 'no', 'no'];
  if (isErrorStatus(record.status)) return ['client-error', 'yes', 'no', 'no'];
  return evaluateContent(reading, bot);
}

/** The verdicts on raw HTML that rendering can change. A noindex or a redirect in it makes a bot skip rendering. */
const RENDERABLE_REASONS: ReadonlySet<Reason> = new Set([
  'canonicalised',
  'needs-rendering',
  'no-content',
  'soft-404',
  'indexable',
]);

/**
 * Returns the crawl, index and follow verdict of `bot` for `url`. `rawRecord` is null if the page was not fetched. By
 * default `checkResourceAccess` knows only the robots.txt of `policy`.
 */
export function evaluatePage(
  url: string,
  rawRecord: PageRecord | null,
  policy: RobotsPolicy,
  bot: BotProfile,
  tabSnapshot: TabSnapshot | null = null,
  checkResourceAccess: ResourceAccessChecker = (resourceUrl) =>
    getOrigin(resourceUrl) === getOrigin(url) ? policy.checkAccess(resourceUrl).answer : 'unknown',
): Verdict {
  const access = policy.checkAccess(url);
  const evaluateRecord = (record: PageRecord | null, tab: TabSnapshot | null, renderState: RenderState): Verdict => {
    const reading = record && {
      record,
      rawRecord: rawRecord!,
      evidence: collectEvidence(record, rawRecord!, policy, bot, tab),
    };
    const evidence = reading?.evidence ?? NO_EVIDENCE;
    const [reason, crawl, index, follow] = determineVerdict(reading, policy, access, bot);
    const followsLinks =
      crawl === 'yes' && Boolean(record?.html) && !evidence.challenge && !evidence.redirect && !evidence.nofollow;
    return {
      url,
      reason,
      crawl,
      index,
      follow,
      policy,
      access,
      record,
      rawRecord,
      renderState,
      evidence,
      followsLinks,
    };
  };

  const rawVerdict = evaluateRecord(rawRecord, null, 'not-applicable');
  const isRenderable = bot.runsScripts !== 'no' && RENDERABLE_REASONS.has(rawVerdict.reason);
  const renderState = isRenderable ? getRenderState(rawRecord!, bot, checkResourceAccess) : 'not-applicable';
  if (renderState === 'rendered') return evaluateRecord(getRenderedRecord(rawRecord!), tabSnapshot, renderState);
  const verdict = tabSnapshot
    ? evaluateRecord(rawRecord, tabSnapshot, renderState)
    : Object.assign(rawVerdict, { renderState });
  const [reason, , index, follow] = NEEDS_RENDERING;
  if (tabSnapshot && isUnconfirmedIndexable(verdict, tabSnapshot, checkResourceAccess))
    return { ...verdict, reason, index, follow };
  if (!isRenderable || !rawRecord!.rendering || verdict.reason === 'canonicalised') return verdict;
  // The stored rendering does not apply to this bot, but it shows whether the verdict depends on JavaScript.
  const dependsOnScripts =
    !rawRecord!.rendering.html ||
    evaluateRecord(getRenderedRecord(rawRecord!), null, renderState).reason !== rawVerdict.reason;
  return dependsOnScripts ? { ...verdict, reason, index, follow } : verdict;
}
