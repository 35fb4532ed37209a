import { collapseWhitespace } from './body-text-collector.ts';
import { HTML_LIMITS } from './html-limits.ts';

/** Separates the distinct anchor texts of a repeated link. An anchor text contains no whitespace other than spaces. */
const SEPARATOR = '\n';

export const splitAnchorTexts = (anchorTexts: string): string[] => (anchorTexts ? anchorTexts.split(SEPARATOR) : []);

export const joinAnchorTexts = (texts: string[]): string => (texts.length === 1 ? texts[0]! : texts.join(SEPARATOR));

export const canAddAnchorText = (texts: string[]): boolean => texts.length < HTML_LIMITS.maxAnchorTextCount;

/** Appends `text` to `texts`, unless it is empty or a duplicate, or `texts` is at its limit. */
export function addUniqueAnchorText(texts: string[], text: string): void {
  if (text && canAddAnchorText(texts) && !texts.includes(text)) texts.push(text);
}

/** Collapses the whitespace of `rawText`, and truncates it with an ellipsis if it exceeds the length limit. */
export function normalizeAnchorText(rawText: string): string {
  const text = collapseWhitespace(rawText);
  if (text.length <= HTML_LIMITS.maxLabelLength) return text;
  // Remove a high surrogate whose low surrogate was truncated.
  return `${text.slice(0, HTML_LIMITS.maxLabelLength - 1).replace(/[\ud800-\udbff]$/, '')}…`;
}
