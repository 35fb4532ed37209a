import { isSkippedAction } from '../../audit/action-policy.ts';
import type { Audit } from '../../audit/audit.ts';
import { getOrigin, getPathAndQuery, normalizeUrl } from '../../url/http-url.ts';
import { TOKEN_MASK } from '../../url/url-secrets.ts';
import { replaceTokens } from '../../url/url-tokens.ts';

/** Matches an absolute URL or a path in text. A match ends at a JSON, CSV, HTML or Markdown delimiter. */
const URL_IN_TEXT = /(?:https?:)?\/[[!-~]--["<>`\\]]*/gv;
const SENTENCE_PUNCTUATION = '.,;:)';

function trimPunctuation(text: string): string {
  let end = text.length;
  while (SENTENCE_PUNCTUATION.includes(text[end - 1]!)) end--;
  return text.slice(0, end);
}

/**
 * Returns a function that masks the token of every skipped URL in an export of `audit`. It works on finished text,
 * because URLs also occur in messages and quoted headers. Masks are numbered across calls, so that distinct URLs
 * stay distinct.
 */
export function createTokenMasker(audit: Audit): (text: string) => string {
  const masks = new Map<string, string>();
  const getTokenMask = (token: string): string =>
    masks.getOrInsert(token, masks.size === 0 ? TOKEN_MASK : `${TOKEN_MASK}-${masks.size + 1}`);

  function maskReference(match: string): string {
    const reference = trimPunctuation(match);
    const url = normalizeUrl(reference.replaceAll('&amp;', '&'), audit.view.resolvedStartUrl);
    // An indexable URL that the user requested explicitly is public. It stays unmasked so that a baseline check can
    // request it.
    if (url === null || !isSkippedAction(audit.site, url) || audit.findPageByUrl(url)?.index === 'yes') return match;
    const maskedUrl = replaceTokens(url, getTokenMask);
    if (maskedUrl === url) return match;
    const maskedReference = reference.includes(getOrigin(url)) ? maskedUrl : getPathAndQuery(maskedUrl);
    return (
      (reference.includes('&amp;') ? maskedReference.replaceAll('&', '&amp;') : maskedReference) +
      match.slice(reference.length)
    );
  }

  const replacements = new Map<string, string>();
  return (text) => text.replace(URL_IN_TEXT, (match) => replacements.getOrInsertComputed(match, maskReference));
}

export const maskTokens = (audit: Audit, text: string): string => createTokenMasker(audit)(text);

/** Applies `maskTokens` to a `value` that is printed as JSON. */
export const maskTokensInJson = <Value extends object>(audit: Audit, value: Value): Value =>
  JSON.parse(maskTokens(audit, JSON.stringify(value))) as Value;
