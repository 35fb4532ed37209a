import type { RobotsRecord } from '../../model/robots-record.ts';
import type { BotProfile } from '../../verdict/bots/bot-profile.ts';
import { ANSWER_VALUES, type EffectiveRobotsRules, getEffectiveRules } from './effective-rules.ts';
import { groupVerdictChanges, type VerdictChangeGroup } from './verdict-changes.ts';

/** The results of the draft for the selected bot. */
export interface DraftDecisions {
  /** For each URL, an index into `ANSWER_VALUES`. */
  answers: Uint8Array;
  /** For each URL, the line number of the deciding rule, or 0 if no rule matches. */
  lines: Uint32Array;
  /** The number of URLs that each of the bot's rules decides, keyed by line number. */
  urlCountByLine: Map<number, number>;
}

export interface DraftComparison {
  verdictChanges: VerdictChangeGroup[];
  /** The number of URLs whose verdict changes for at least one bot. */
  changedUrlCount: number;
  /** Null while the selected bot is in `pending`. */
  selectedBotDecisions: DraftDecisions | null;
  /** The ids of the bots that have not been evaluated yet. */
  pending: string[];
}

/** The answers of one rule set for the first `evaluatedCount` URLs. */
interface CachedAnswers {
  evaluatedCount: number;
  answers: Uint8Array;
  /** For each URL, the 1-based index of the deciding rule in the rule set, or 0 if no rule matches. */
  ruleIndexes: Uint32Array;
}

interface BotRulePair {
  bot: BotProfile;
  before: EffectiveRobotsRules;
  after: EffectiveRobotsRules;
}

const URL_BATCH_SIZE = 2000;

/** Returns true if the bot uses robots-parser, which is about 50 times slower than the built-in matcher. */
const usesLibraryMatcher = ({ dialect }: BotProfile): boolean => dialect === 'library';

/**
 * Compares a draft with the live robots.txt over a list of URLs. Cached answers are reused unless an edit invalidates
 * them.
 */
export class DraftComparer {
  #urls: readonly string[] = [];
  readonly #answerCache = new Map<string, CachedAnswers>();

  /**
   * Replaces the URL list. Cached answers are retained for the prefix that `urls` shares with the previous list, as
   * when a crawl appends URLs.
   */
  setUrls(urls: readonly string[]): void {
    let commonPrefixLength = 0;
    while (commonPrefixLength < urls.length && urls[commonPrefixLength] === this.#urls[commonPrefixLength])
      commonPrefixLength++;
    this.#urls = urls;
    for (const [key, previousAnswers] of this.#answerCache) {
      const retainedAnswers = {
        ...this.#createEmptyAccessResults(),
        evaluatedCount: Math.min(previousAnswers.evaluatedCount, commonPrefixLength),
      };
      retainedAnswers.answers.set(previousAnswers.answers.subarray(0, retainedAnswers.evaluatedCount));
      retainedAnswers.ruleIndexes.set(previousAnswers.ruleIndexes.subarray(0, retainedAnswers.evaluatedCount));
      this.#answerCache.set(key, retainedAnswers);
    }
  }

  /**
   * Yields a comparison without the slow bots, then a complete one. Yields null between batches, so that the caller can
   * pause or cancel. Answers computed before a cancellation stay cached.
   */
  *compareDraft(
    liveRecord: RobotsRecord,
    draftRecord: RobotsRecord,
    bots: readonly BotProfile[],
    selectedBot: BotProfile,
  ): Generator<DraftComparison | null> {
    const rulePairs: BotRulePair[] = [];
    for (const bot of [selectedBot, ...bots.filter(({ id }) => id !== selectedBot.id)]) {
      rulePairs.push({ bot, before: getEffectiveRules(liveRecord, bot), after: getEffectiveRules(draftRecord, bot) });
      yield null;
    }
    const activeKeys = new Set(rulePairs.flatMap(({ before, after }) => [before.key, after.key]));
    for (const key of this.#answerCache.keys()) if (!activeKeys.has(key)) this.#answerCache.delete(key);

    const requiredPairs = rulePairs.filter(({ bot, before, after }) => bot === selectedBot || before.key !== after.key);
    const slowPairs = requiredPairs.filter(({ bot }) => usesLibraryMatcher(bot));
    const fastPairs = requiredPairs.filter(({ bot }) => !usesLibraryMatcher(bot));
    for (const { before, after } of fastPairs)
      for (const botRules of [before, after]) yield* this.#evaluateUrls(botRules, URL_BATCH_SIZE);
    yield { ...this.#summarizeChanges(fastPairs, selectedBot), pending: slowPairs.map(({ bot }) => bot.id) };
    if (slowPairs.length === 0) return;
    for (const { before, after } of slowPairs)
      for (const botRules of [before, after]) yield* this.#evaluateUrls(botRules, 1);
    yield { ...this.#summarizeChanges(requiredPairs, selectedBot), pending: [] };
  }

  #createEmptyAccessResults(): CachedAnswers {
    return {
      evaluatedCount: 0,
      answers: new Uint8Array(this.#urls.length),
      ruleIndexes: new Uint32Array(this.#urls.length),
    };
  }

  *#evaluateUrls({ key, lines, getAccess }: EffectiveRobotsRules, batchSize: number): Generator<null> {
    const urls = this.#urls;
    const cachedAnswers = this.#answerCache.getOrInsertComputed(key, () => this.#createEmptyAccessResults());
    const ruleIndexByLine = new Map(lines.map((line, index) => [line, index + 1]));
    while (cachedAnswers.evaluatedCount < urls.length) {
      for (
        const end = Math.min(cachedAnswers.evaluatedCount + batchSize, urls.length);
        cachedAnswers.evaluatedCount < end;
        cachedAnswers.evaluatedCount++
      ) {
        const { answer, line } = getAccess(urls[cachedAnswers.evaluatedCount]!);
        cachedAnswers.answers[cachedAnswers.evaluatedCount] = ANSWER_VALUES.indexOf(answer);
        cachedAnswers.ruleIndexes[cachedAnswers.evaluatedCount] = ruleIndexByLine.get(line) ?? 0;
      }
      yield null;
    }
  }

  #summarizeChanges(rulePairs: BotRulePair[], selectedBot: BotProfile): Omit<DraftComparison, 'pending'> {
    const pairsByKey = Map.groupBy(rulePairs, ({ before, after }) => JSON.stringify([before.key, after.key]));
    const answerGroups = [...pairsByKey.values()].map((group) => ({
      bots: group.map(({ bot }) => bot.id),
      before: this.#answerCache.get(group[0]!.before.key)!.answers,
      after: this.#answerCache.get(group[0]!.after.key)!.answers,
    }));
    const verdictChanges = groupVerdictChanges(answerGroups, this.#urls.length);
    const changedFlags = new Uint8Array(this.#urls.length);
    for (const { urls } of verdictChanges) for (const urlIndex of urls) changedFlags[urlIndex] = 1;
    const selectedPair = rulePairs.find(({ bot }) => bot === selectedBot);
    return {
      verdictChanges,
      changedUrlCount: changedFlags.reduce((sum, flag) => sum + flag, 0),
      selectedBotDecisions: selectedPair ? this.#getDecisions(selectedPair.after) : null,
    };
  }

  #getDecisions({ key, lines }: EffectiveRobotsRules): DraftDecisions {
    const { answers, ruleIndexes } = this.#answerCache.get(key)!;
    const urlCountByRule = new Uint32Array(lines.length + 1);
    for (const ruleIndex of ruleIndexes) urlCountByRule[ruleIndex]!++;
    return {
      answers,
      lines: ruleIndexes.map((ruleIndex) => (ruleIndex === 0 ? 0 : lines[ruleIndex - 1]!)),
      urlCountByLine: new Map(lines.map((line, index) => [line, urlCountByRule[index + 1]!])),
    };
  }
}
