import type { Verdict } from '../verdict/verdict.ts';
import { findPageDifferences, type PageDifference } from './runs/differences.ts';

/** A response has much less text if it has under this share of the other's, and lacks `MIN_LOST_TEXT_LENGTH`. */
const LESS_TEXT_RATIO = 0.5;
const MIN_LOST_TEXT_LENGTH = 100;

/** How the response to a bot's User-Agent differs from that to Crawlsight's. `before` is Crawlsight's value. */
export interface ResponseDifference extends Omit<PageDifference, 'aspect'> {
  aspect: 'status' | 'redirect' | 'challenge' | 'directives' | 'canonical' | 'title' | 'text-length';
}

/** The result of requesting a page with the User-Agent of one bot. */
export type BotResponse = { botId: string } & (
  | { skipReason: 'robots-blocked' | 'robots-unknown' | 'rate-limited' }
  | { status: number | null; isChallenged: boolean; differences: ResponseDifference[] }
);

/** The progress of a comparison: Crawlsight's own response, and then one response for each of `botCount` bots. */
export type ComparisonEvent =
  | { type: 'own-response'; status: number | null; botCount: number }
  | { type: 'bot-response'; response: BotResponse };

/** Compares the verdicts of one bot on the response to Crawlsight's User-Agent, and on the response to its own. */
export function findResponseDifferences(ownVerdict: Verdict, botVerdict: Verdict): ResponseDifference[] {
  const differences = findPageDifferences([ownVerdict, String], [botVerdict, String]).flatMap(
    ({ aspect, before, after }): ResponseDifference[] =>
      aspect === 'text' || aspect === 'description' ? [] : [{ aspect, before, after }],
  );
  const [ownChallenge, botChallenge] = [ownVerdict.evidence.challenge, botVerdict.evidence.challenge];
  if (ownChallenge !== botChallenge)
    return [...differences, { aspect: 'challenge', before: ownChallenge, after: botChallenge }];
  const ownLength = ownVerdict.record?.html?.textLength ?? 0;
  const botLength = botVerdict.record?.html?.textLength ?? 0;
  const hasMuchLessText =
    ownVerdict.record?.status === botVerdict.record?.status &&
    botLength < ownLength * LESS_TEXT_RATIO &&
    ownLength - botLength >= MIN_LOST_TEXT_LENGTH;
  return hasMuchLessText
    ? [...differences, { aspect: 'text-length', before: String(ownLength), after: String(botLength) }]
    : differences;
}
