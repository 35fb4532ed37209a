/** A rule's path pattern, split at its wildcards. */
export interface PathPattern {
  /** The literal text that the path must start with. */
  prefix: string;
  /** The literal parts that must follow `prefix` in order, each after any number of characters. */
  parts: string[];
  /** True if the pattern must match up to the end of the path. */
  isAnchored: boolean;
}

export function compilePattern(pattern: string): PathPattern {
  const isAnchored = pattern.endsWith('$') && !pattern.endsWith('*$');
  const [prefix = '', ...parts] = pattern.replace(/\$$/, '').split('*');
  return { prefix, parts: parts.filter(Boolean), isAnchored };
}

/**
 * Returns true if `path`, which must start with `prefix`, matches the rest of the pattern. Each part matches at its
 * first occurrence, so there is no backtracking.
 */
export function matchesAfterPrefix({ prefix, parts, isAnchored }: PathPattern, path: string): boolean {
  let offset = prefix.length;
  const unanchoredPartCount = isAnchored ? parts.length - 1 : parts.length;
  for (let partIndex = 0; partIndex < unanchoredPartCount; partIndex++) {
    const part = parts[partIndex]!;
    const matchIndex = path.indexOf(part, offset);
    if (matchIndex < 0) return false;
    offset = matchIndex + part.length;
  }
  if (!isAnchored) return true;
  const lastPart = parts.at(-1);
  return lastPart === undefined
    ? path.length === offset
    : path.length - lastPart.length >= offset && path.endsWith(lastPart);
}

export const matchesPattern = (pattern: PathPattern, path: string): boolean =>
  path.startsWith(pattern.prefix) && matchesAfterPrefix(pattern, path);
