import { describeChallenge } from '../http/challenge.ts';
import { isSuccess, isThrottlingStatus } from '../http/status-codes.ts';
import type { PageRecord } from '../model/page-record.ts';
import { getRobotsFile } from '../model/robots-record.ts';
import type { TabSnapshot } from '../model/tab-snapshot.ts';
import { getRobotsLineText } from '../parsers/robots/parse-robots.ts';
import { isSameUrl } from '../url/url-identity.ts';
import type { BotProfile } from './bots/bot-profile.ts';
import {
  type DirectiveSignal,
  findRestrictionSignals,
  getHeaderSignals,
  getMetaTagSignals,
  selectStrongestSignals,
} from './directives.ts';
import { classifyEmptyBody, classifyRenderedBody, mayShowErrorState } from './empty-body.ts';
import { findNotFoundNotice } from './not-found-notice.ts';
import {
  type Canonical,
  findDelayedRefresh,
  findRedirect,
  findScriptRedirect,
  getCanonicals,
  isIgnoredForHost,
  resolveCanonical,
} from './redirects-and-canonicals.ts';
import type { RobotsPolicy } from './robots-policy.ts';
import { collectTabEvidence, collectUserOnlyEvidence, NO_TAB_EVIDENCE } from './tab-evidence.ts';
import type { VerdictEvidence } from './verdict.ts';

export const NO_EVIDENCE: VerdictEvidence = {
  signals: [],
  restrictionSignals: { noindex: [], nofollow: [], expired: [] },
  noindex: null,
  nofollow: null,
  expired: null,
  canonicals: [],
  canonical: null,
  redirect: null,
  delayedRefresh: null,
  challenge: null,
  emptyBody: null,
  notFoundNotice: null,
  tabEvidence: NO_TAB_EVIDENCE,
};

export const arePageAndRobotsForbidden = (record: PageRecord | null, policy: RobotsPolicy): boolean =>
  record?.status === 403 && policy.record?.status === 403;

function detectChallenge(record: PageRecord, policy: RobotsPolicy, tabSnapshot: TabSnapshot | null): string | null {
  // Check both fields: the toolbar icon combines a tab's document with headers that were captured separately.
  const recordedChallenge = record.challenge ?? record.html?.challenge;
  if (recordedChallenge) return describeChallenge(recordedChallenge);
  if (arePageAndRobotsForbidden(record, policy))
    return 'both the page and robots.txt returned 403, as a firewall would';
  const isRejected = record.status === 403 || isThrottlingStatus(record.status);
  return isRejected && tabSnapshot && isSuccess(tabSnapshot.status)
    ? `Crawlsight got ${record.status} where your tab got ${tabSnapshot.status}`
    : null;
}

/**
 * Returns the canonical from a matching Clean-param rule, unless `declaredCanonical` points to another URL. Otherwise
 * returns `declaredCanonical`.
 */
function applyCleanParam(url: string, declaredCanonical: Canonical | null, policy: RobotsPolicy): Canonical | null {
  const cleanParamResult =
    declaredCanonical && !isSameUrl(declaredCanonical.url, url) ? null : policy.applyCleanParam(url);
  return cleanParamResult
    ? { url: cleanParamResult.url, source: getRobotsLineText(getRobotsFile(policy.record!), cleanParamResult.line) }
    : declaredCanonical;
}

/** Returns the signals of the meta tags in `record`. Those that `rawRecord` lacks were added by a script. */
function getTagSignals(record: PageRecord, rawRecord: PageRecord, bot: BotProfile): DirectiveSignal[] {
  const rawSignals = getMetaTagSignals(rawRecord.html, bot);
  if (record === rawRecord) return rawSignals;
  const addedTags = record.html!.metaTags.slice(rawRecord.html!.metaTags.length);
  const addedSignals = getMetaTagSignals({ ...record.html!, metaTags: addedTags }, bot);
  return [...rawSignals, ...addedSignals.map((signal): DirectiveSignal => ({ ...signal, origin: 'script' }))];
}

/** Collects the indexing signals of `record`, which is either `rawRecord` or its rendered form. */
export function collectEvidence(
  record: PageRecord,
  rawRecord: PageRecord,
  policy: RobotsPolicy,
  bot: BotProfile,
  tabSnapshot: TabSnapshot | null,
): VerdictEvidence {
  const isRendered = record !== rawRecord;
  const challenge = detectChallenge(record, policy, tabSnapshot);
  if (challenge) return { ...NO_EVIDENCE, challenge };
  const signalRecord = isRendered && mayShowErrorState(rawRecord, record.html!) ? rawRecord : record;
  const redirect = findRedirect(signalRecord, bot) ?? (signalRecord === rawRecord ? null : findScriptRedirect(record));
  if (!isSuccess(record.status)) return { ...NO_EVIDENCE, redirect };
  const collectFromTab = isRendered ? collectUserOnlyEvidence : collectTabEvidence;
  const tabEvidence = tabSnapshot && record.html ? collectFromTab(record, tabSnapshot, bot) : NO_TAB_EVIDENCE;
  const signals = [
    ...getHeaderSignals(record, bot),
    ...getTagSignals(signalRecord, rawRecord, bot),
    ...tabEvidence.signals,
  ];
  const canonicals = [...getCanonicals(signalRecord, bot), ...tabEvidence.canonicals].filter(
    (declaredCanonical) => !isIgnoredForHost(declaredCanonical, record.url, bot),
  );
  const canonical = applyCleanParam(record.url, resolveCanonical(canonicals), policy);
  const restrictionSignals = findRestrictionSignals(signals, bot, record.fetchedAt);
  const emptyBody = isRendered ? classifyRenderedBody(rawRecord, record) : classifyEmptyBody(record, bot);
  return {
    signals,
    restrictionSignals,
    ...selectStrongestSignals(restrictionSignals),
    canonicals,
    canonical,
    redirect,
    delayedRefresh: findDelayedRefresh(record, bot),
    challenge,
    emptyBody: tabEvidence.isShellRendered ? null : emptyBody,
    notFoundNotice: findNotFoundNotice(
      record.url,
      tabEvidence.isShellRendered ? tabSnapshot!.renderedDom.record : record.html,
    ),
    tabEvidence,
  };
}
