import { type CauseReason, listIndexCauses } from '../verdict/index-causes.ts';
import type { Verdict } from '../verdict/verdict.ts';
import { type AnswerEvidence, createEvidence } from './crawl-evidence.ts';
import type { VerdictMessage } from './verdict-message.ts';

const CAUSE_MESSAGES: Record<CauseReason, { problem: string; remedy: string }> = {
  noindex: { problem: 'has a noindex', remedy: 'remove the noindex' },
  expired: {
    problem: 'has an unavailable_after date that has passed',
    remedy: 'move or remove the unavailable_after date',
  },
  canonicalised: { problem: 'names another URL as canonical', remedy: 'make the page its own canonical' },
  'no-content': { problem: 'has an empty body', remedy: 'restore the content' },
  'soft-404': { problem: 'says that it was not found', remedy: 'restore the content' },
};

export const joinClauses = (clauses: string[]): string => new Intl.ListFormat('en-GB').format(clauses);

/**
 * Appends the causes after the deciding one to the fix and the index evidence, so that the user can fix all of them at
 * once.
 */
export function addSecondaryCauses(
  verdict: Verdict,
  message: VerdictMessage,
  indexEvidence: AnswerEvidence,
): VerdictMessage & { index: AnswerEvidence } {
  const causes = listIndexCauses(verdict).slice(1);
  if (causes.length === 0) return { ...message, index: indexEvidence };
  const messages = causes.map(({ reason }) => CAUSE_MESSAGES[reason]);
  const remedies = joinClauses(messages.map(({ remedy }) => remedy));
  return {
    headline: message.headline,
    fix: `${message.fix} For it to be indexed, also ${remedies}.`,
    index: createEvidence(
      `${indexEvidence.text} The page also ${joinClauses(messages.map(({ problem }) => problem))}.`,
      ...indexEvidence.quotes,
      ...causes.flatMap(({ sources }) => sources),
    ),
  };
}
