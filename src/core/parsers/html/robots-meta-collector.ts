import { HTML_LIMITS } from './html-limits.ts';
import type { MetaTag } from './html-record.ts';

export const CRAWLER_NAME_PATTERN = /bot|spider|crawler|slurp|^(?:google|yandex)$/;
/** Matches meta names whose content is free text or configuration, in which "none" or "follow" is not a directive. */
const NON_CRAWLER_NAME_PATTERN =
  /^(?:description|keywords|title|author|viewport|referrer|generator)$|^(?:og|twitter|article|dc)[:.]|^msapplication-/;
const DIRECTIVE_PATTERN =
  /(?<![^\s,;])(?:no-?(?:index|follow|archive|cache|snippet|imageindex|translate|ai|imageai)\b|(?:max-(?:snippet|\w+-preview)|unavailable_after|ai-\w+)\s*:)|(?:^|,)\s*(?:none|all|index|follow)\s*(?:,|$)/i;
const RESTRICTION_PATTERN =
  /(?<![^\s,;])(?:noindex|nofollow|none(?<!:\s*none))(?![^\s,;])|unavailable_after\s*:[^;]{1,60}/gi;

/**
 * Truncates `content` if it exceeds `HTML_LIMITS.maxTextLength`, but preserves the index and follow restrictions at any
 * position.
 */
function truncateMetaContent(content: string): string {
  if (content.length <= HTML_LIMITS.maxTextLength) return content;
  const restrictions = new Set(content.toLowerCase().match(RESTRICTION_PATTERN));
  const prefix = content.slice(0, content.lastIndexOf(',', HTML_LIMITS.maxTextLength) + 1);
  return prefix + [...restrictions].sort().slice(0, HTML_LIMITS.maxTagCount).join(', ');
}

/** Collects the meta tags that may target a crawler. */
export class RobotsMetaCollector {
  readonly tags: MetaTag[] = [];
  private readonly overLimitKeys = new Set<string>();

  addMetaTag(meta: MetaTag): void {
    if (
      !CRAWLER_NAME_PATTERN.test(meta.name) &&
      (NON_CRAWLER_NAME_PATTERN.test(meta.name) || !DIRECTIVE_PATTERN.test(meta.content))
    )
      return;
    const name = meta.name.slice(0, HTML_LIMITS.maxLabelLength);
    const content = truncateMetaContent(meta.content);
    if (this.tags.length >= HTML_LIMITS.maxTagCount) {
      const restrictions = content.toLowerCase().match(RESTRICTION_PATTERN);
      const key = `${name} ${meta.inHead} ${restrictions?.join()}`;
      if (!restrictions || this.overLimitKeys.has(key)) return;
      this.overLimitKeys.add(key);
    }
    this.tags.push({ ...meta, name, content });
  }
}
