import type { Answer } from '../../verdict/bots/bot-profile.ts';
import { ANSWER_VALUES } from './effective-rules.ts';

/** A group of URLs whose answer changes in the same way for the same bots. */
export interface VerdictChangeGroup {
  from: Answer;
  to: Answer;
  bots: string[];
  /** Indexes into the URL list, in ascending order. */
  urls: Uint32Array;
}

/** Bots that have equivalent rules in both files, with their answer for each URL under each file. */
export interface BotAnswerGroup {
  bots: string[];
  before: Uint8Array;
  after: Uint8Array;
}

/** A node in a trie of bot sets, which finds the set for a URL without building a key. */
interface BotSetNode {
  botIds: string[];
  urlIndexes: number[];
  /** The nodes that extend this set with the bots of one more answer group, by group index. */
  children: (BotSetNode | undefined)[];
}

const createBotSetNode = (botIds: string[]): BotSetNode => ({ botIds, urlIndexes: [], children: [] });

function findVerdictChanges(
  from: number,
  to: number,
  answerGroups: BotAnswerGroup[],
  urlCount: number,
): VerdictChangeGroup[] {
  const root = createBotSetNode([]);
  const nonEmptyNodes: BotSetNode[] = [];
  for (let urlIndex = 0; urlIndex < urlCount; urlIndex++) {
    let node = root;
    for (let index = 0; index < answerGroups.length; index++) {
      const { bots: botIds, before, after } = answerGroups[index]!;
      if (before[urlIndex] === from && after[urlIndex] === to)
        node = node.children[index] ??= createBotSetNode([...node.botIds, ...botIds]);
    }
    if (node !== root && node.urlIndexes.push(urlIndex) === 1) nonEmptyNodes.push(node);
  }
  return nonEmptyNodes
    .sort((a, b) => b.urlIndexes.length - a.urlIndexes.length)
    .map(({ botIds, urlIndexes }) => ({
      from: ANSWER_VALUES[from]!,
      to: ANSWER_VALUES[to]!,
      bots: botIds,
      urls: Uint32Array.from(urlIndexes),
    }));
}

/**
 * Groups the changed URLs by transition and bot set. Newly blocked URLs are first, and larger groups precede smaller
 * ones.
 */
export const groupVerdictChanges = (answerGroups: BotAnswerGroup[], urlCount: number): VerdictChangeGroup[] =>
  ANSWER_VALUES.flatMap((_, from) => {
    const candidateGroups = answerGroups.filter(({ before }) => before.includes(from));
    return ANSWER_VALUES.flatMap((_, to) =>
      from === to ? [] : findVerdictChanges(from, to, candidateGroups, urlCount),
    );
  });
