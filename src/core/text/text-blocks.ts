import { collapseToSingleLine } from './text-format.ts';

/**
 * Returns the first `maxCount` of `lines`, followed by the number omitted. Returns all lines if at most one would be
 * omitted.
 */
export const truncateLines = (lines: string[], maxCount: number): string[] =>
  lines.length > maxCount + 1 ? [...lines.slice(0, maxCount), `and ${lines.length - maxCount} more`] : lines;

export const indentLines = (lines: string[], indentWidth = 2): string[] =>
  lines.map((line) => ' '.repeat(indentWidth) + collapseToSingleLine(line));

/** Returns an empty line, `title` and `lines`, or an empty array if `lines` is empty. */
export const formatSection = (title: string, lines: string[]): string[] =>
  lines.length > 0 ? ['', title, ...lines] : [];
