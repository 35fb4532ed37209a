import type { Audit, AuditedPage } from '../audit/audit.ts';
import { getRedirectChain, isBrokenRedirectChain } from '../audit/redirect-chain.ts';
import { getExpectedStateName } from '../audit/search-console/expected-state.ts';
import type { Reason } from '../verdict/verdict.ts';
import * as accessMessages from './access-messages.ts';
import { type AnswerEvidence, getCrawlEvidence } from './crawl-evidence.ts';
import { getStatusLevel, isResourceFile, type StatusLevel } from './labels.ts';
import { getFollowEvidence, getIndexEvidence } from './page-evidence.ts';
import { describeNeedsRenderingVerdict } from './rendering-messages.ts';
import * as responseMessages from './response-messages.ts';
import { addSecondaryCauses } from './secondary-causes.ts';
import type { VerdictMessage } from './verdict-message.ts';
import { getVerdictNotes } from './verdict-notes.ts';

export type { AnswerEvidence, StatusLevel };

export interface Explanation extends VerdictMessage {
  statusLevel: StatusLevel;
  crawl: AnswerEvidence;
  index: AnswerEvidence;
  follow: AnswerEvidence;
  searchConsole: string | null;
  notes: string[];
}

const MESSAGE_BUILDERS: Record<Reason, (audit: Audit, page: AuditedPage) => VerdictMessage> = {
  'robots-blocked': accessMessages.describeRobotsBlocked,
  'robots-unreachable': accessMessages.describeRobotsUnreachable,
  'control-only': accessMessages.describeControlOnlyVerdict,
  'not-fetched': accessMessages.describeNotFetchedVerdict,
  'no-response': accessMessages.describeNoResponse,
  challenged: accessMessages.describeChallengedVerdict,
  redirect: responseMessages.describeRedirectVerdict,
  'server-error': responseMessages.describeErrorStatus,
  'client-error': responseMessages.describeErrorStatus,
  noindex: responseMessages.describeNoindex,
  expired: responseMessages.describeExpiredVerdict,
  canonicalised: responseMessages.describeCanonicalisedVerdict,
  'needs-rendering': describeNeedsRenderingVerdict,
  'no-content': responseMessages.describeNoContent,
  'soft-404': responseMessages.describeSoft404,
  indexable: responseMessages.describeIndexableVerdict,
};

function getVerdictStatusLevel(audit: Audit, page: AuditedPage): StatusLevel {
  if (isBrokenRedirectChain(getRedirectChain(audit, page))) return 'error';
  // A file is neutral among a site's URLs, but whether the bot indexes it is unknown.
  return isResourceFile(page) ? 'unknown' : getStatusLevel(page);
}

/** Returns the messages and evidence that explain the verdict of `page`. */
export function explainVerdict(audit: Audit, page: AuditedPage): Explanation {
  const { bot } = audit;
  return {
    statusLevel: getVerdictStatusLevel(audit, page),
    ...addSecondaryCauses(page, MESSAGE_BUILDERS[page.reason](audit, page), getIndexEvidence(bot, page)),
    crawl: getCrawlEvidence(bot, page),
    follow: getFollowEvidence(bot, page),
    searchConsole: getExpectedStateName(audit, page),
    notes: getVerdictNotes(audit, page),
  };
}
