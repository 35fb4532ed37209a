import LinkHeader, { type Reference } from 'http-link-header';
import { normalizeUrl } from '../../url/http-url.ts';
import { isSameUrl } from '../../url/url-identity.ts';
import { HTML_LIMITS } from './html-limits.ts';
import type { AlternateTag, CanonicalTag } from './html-record.ts';
import { CANONICAL_QUALIFIERS, isAbsoluteHttpUrl } from './link-relations.ts';

/** Matches one link in a `Link` header value. A comma inside `<>` or quotes is not a separator. */
const LINK_VALUE_PATTERN = /(?:[^,<"]+|<[^<>]*>?|"(?:[^"\\]|\\.)*"?)+/g;

/** Matches one link parameter. The first alternative skips the URL. */
const PARAMETER_PATTERN = /^\s*<[^<>]*>|;\s*([^\s;=]*)\s*(?:=\s*("(?:[^"\\]|\\.)*"?|[^;]*))?/g;
const USED_PARAMETER_NAMES = new Set(['rel', 'anchor', ...CANONICAL_QUALIFIERS]);

/**
 * Removes unused and valueless parameters from `linkValue`. http-link-header joins a valueless parameter to the next
 * one, and throws on a `title*` that it cannot decode.
 */
const removeUnusedParameters = (linkValue: string): string =>
  linkValue.replace(PARAMETER_PATTERN, (matchedText, name?: string, value?: string) =>
    name === undefined || (value && USED_PARAMETER_NAMES.has(name.toLowerCase())) ? matchedText : '',
  );

/** Parses `linkValue` into a map from each relation type to its reference. */
function parseReferencesByRelation(linkValue: string): Map<string | undefined, Reference> {
  if (!/canonical|alternate/i.test(linkValue)) return new Map();
  try {
    const { refs } = LinkHeader.parse(removeUnusedParameters(linkValue));
    return new Map(refs.map((reference) => [reference.rel?.trim().toLowerCase(), reference]));
  } catch {
    // http-link-header throws on a malformed link. Links are parsed separately, so the other links are unaffected.
    return new Map();
  }
}

/** Parses the canonical and hreflang links in a response's `Link` headers (RFC 8288). */
export function parseLinkHeaders(
  linkHeaderValues: string[],
  url: string,
): { canonicals: CanonicalTag[]; alternates: AlternateTag[] } {
  const canonicals: CanonicalTag[] = [];
  const alternates: AlternateTag[] = [];
  for (const linkValue of linkHeaderValues.flatMap((value) => value.match(LINK_VALUE_PATTERN) ?? [])) {
    for (const [rel, reference] of parseReferencesByRelation(linkValue)) {
      if (rel !== 'canonical' && rel !== 'alternate') continue;
      // RFC 8288, section 3.2: an `anchor` parameter makes the link apply to another resource.
      if ([reference.anchor ?? []].flat().some((anchor) => !isSameUrl(normalizeUrl(anchor, url), url))) continue;
      const tag = { offset: 0, inHead: true, url: normalizeUrl(reference.uri, url) };
      if (rel === 'canonical') {
        const source = `Link: ${linkValue.trim()}`.slice(0, HTML_LIMITS.maxSourceLength);
        canonicals.push({ ...tag, source, isQualified: CANONICAL_QUALIFIERS.some((name) => name in reference) });
        continue;
      }
      for (const hreflang of [reference.hreflang ?? []].flat()) {
        alternates.push({ ...tag, hreflang: hreflang.trim(), isAbsolute: isAbsoluteHttpUrl(reference.uri) });
      }
    }
  }
  return {
    canonicals: canonicals.slice(0, HTML_LIMITS.maxTagCount),
    alternates: alternates.slice(0, HTML_LIMITS.maxAlternateCount),
  };
}
