import type { RobotsRule } from './compile-rules.ts';
import { matchesAfterPrefix } from './path-pattern.ts';

/**
 * A node of a radix tree over the rules' literal prefixes. A path is matched only against rules whose prefix it starts
 * with.
 */
interface RadixNode {
  label: string;
  children: Map<number, RadixNode> | null;
  /** The rules whose prefix ends at this node, in descending precedence. */
  rules: RobotsRule[];
  /**
   * An index used when many rules share a prefix, such as `/*foo`. Each rule is keyed by a trigram that a matching path
   * must contain.
   */
  rulesByTrigram: Map<number, RobotsRule[]> | null;
}

const TRIGRAM_INDEX_THRESHOLD = 12;

const createRadixNode = (label: string): RadixNode => ({ label, children: null, rules: [], rulesByTrigram: null });

const getTrigram = (text: string, offset: number): number =>
  (text.charCodeAt(offset) << 16) | (text.charCodeAt(offset + 1) << 8) | text.charCodeAt(offset + 2);

function getOrInsertNode(root: RadixNode, prefix: string): RadixNode {
  let node = root;
  for (let offset = 0; offset < prefix.length; offset += node.label.length) {
    const children = (node.children ??= new Map<number, RadixNode>());
    const firstCharCode = prefix.charCodeAt(offset);
    const child = children.get(firstCharCode) ?? createRadixNode(prefix.slice(offset));
    let commonPrefixLength = 1;
    while (
      commonPrefixLength < child.label.length &&
      child.label[commonPrefixLength] === prefix[offset + commonPrefixLength]
    )
      commonPrefixLength++;
    node = child;
    if (commonPrefixLength < child.label.length) {
      node = createRadixNode(child.label.slice(0, commonPrefixLength));
      child.label = child.label.slice(commonPrefixLength);
      node.children = new Map([[child.label.charCodeAt(0), child]]);
    }
    children.set(firstCharCode, node);
  }
  return node;
}

/** Adds `rule` to `trigramIndex` under its least frequent trigram. Returns false if `rule` has no trigram. */
function indexRuleByTrigram(trigramIndex: Map<number, RobotsRule[]>, rule: RobotsRule): boolean {
  let rarestTrigram = -1;
  let minRuleCount = Infinity;
  for (const part of rule.parts) {
    for (let offset = part.length - 3; offset >= 0 && minRuleCount > 0; offset--) {
      const trigram = getTrigram(part, offset);
      const ruleCount = trigramIndex.get(trigram)?.length ?? 0;
      if (ruleCount < minRuleCount) [rarestTrigram, minRuleCount] = [trigram, ruleCount];
    }
  }
  if (rarestTrigram < 0) return false;
  if (minRuleCount === 0) trigramIndex.set(rarestTrigram, [rule]);
  else trigramIndex.get(rarestTrigram)!.push(rule);
  return true;
}

const hasHigherPrecedence = (rule: RobotsRule, bestRule: RobotsRule | null): boolean =>
  bestRule === null || rule.rank > bestRule.rank || (rule.rank === bestRule.rank && rule.line < bestRule.line);

function findBestRule(rules: RobotsRule[], path: string, bestRule: RobotsRule | null): RobotsRule | null {
  for (const rule of rules) {
    if (!hasHigherPrecedence(rule, bestRule)) break;
    if (matchesAfterPrefix(rule, path)) return rule;
  }
  return bestRule;
}

function findBestRuleByTrigram(
  trigramIndex: Map<number, RobotsRule[]>,
  path: string,
  startOffset: number,
  bestRule: RobotsRule | null,
): RobotsRule | null {
  let checkedBuckets: Set<RobotsRule[]> | undefined;
  for (let offset = startOffset; offset + 3 <= path.length; offset++) {
    const rules = trigramIndex.get(getTrigram(path, offset));
    if (!rules || checkedBuckets?.has(rules)) continue;
    (checkedBuckets ??= new Set()).add(rules);
    bestRule = findBestRule(rules, path, bestRule);
  }
  return bestRule;
}

/** Creates a function that returns the highest-precedence rule that matches a path, or null if none matches. */
export function createRuleMatcher(rules: RobotsRule[]): (path: string) => RobotsRule | null {
  const root = createRadixNode('');
  for (const rule of rules.toSorted((a, b) => b.rank - a.rank || a.line - b.line)) {
    const node = getOrInsertNode(root, rule.prefix);
    const isIndexed =
      node.rules.length >= TRIGRAM_INDEX_THRESHOLD && indexRuleByTrigram((node.rulesByTrigram ??= new Map()), rule);
    if (!isIndexed) node.rules.push(rule);
  }
  return (path) => {
    let bestRule: RobotsRule | null = null;
    let offset = 0;
    let node: RadixNode | undefined = root;
    while (node && path.startsWith(node.label, offset)) {
      offset += node.label.length;
      bestRule = findBestRule(node.rules, path, bestRule);
      if (node.rulesByTrigram) bestRule = findBestRuleByTrigram(node.rulesByTrigram, path, offset, bestRule);
      node = offset < path.length ? node.children?.get(path.charCodeAt(offset)) : undefined;
    }
    return bestRule;
  };
}
