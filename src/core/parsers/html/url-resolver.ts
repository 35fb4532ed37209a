import { percentEncodeLegacyQuery } from '../../text/legacy-encoders.ts';
import { normalizeUrl } from '../../url/http-url.ts';
import { HTML_LIMITS } from './html-limits.ts';

export type UrlResolver = (reference: string) => string | null;

/** Returns the output encoding for `charset` (Encoding Standard, "get an output encoding"). */
export const getOutputEncoding = (charset: string): string =>
  /^(?:utf-?(?:8|16)|replacement)/i.test(charset) ? 'UTF-8' : charset;

/** Returns the document's base URL for the `href` of its `<base>` element (HTML, "frozen base URL"). */
export function resolveBaseUrl(href: string | undefined, pageUrl: string): string {
  const url = href === undefined ? null : URL.parse(href, pageUrl);
  if (!url || url.protocol === 'data:' || url.protocol === 'javascript:') return pageUrl;
  return normalizeUrl(url.href) ?? url.href;
}

/** Percent-encodes the query of `reference` in the page's `encoding`, as a browser does. `URL` supports only UTF-8. */
function encodeQuery(reference: string, encoding: string): string {
  return reference.replace(
    /^([^?#]*\?)([^#]*)/,
    (_, prefix: string, query: string) =>
      prefix + query.replace(/[\u0080-\uffff]+/g, (text) => percentEncodeLegacyQuery(text, encoding)),
  );
}

/** Creates a function that resolves a document's references against `baseUrl` to normalized URLs. */
export function createUrlResolver(baseUrl: string, charset: string): UrlResolver {
  const encoding = getOutputEncoding(charset);
  let remainingCharacters: number = HTML_LIMITS.maxBaseUrlCharacters;
  return (reference) => {
    if ((remainingCharacters -= baseUrl.length) < 0) return null;
    return normalizeUrl(encoding === 'UTF-8' ? reference : encodeQuery(reference, encoding), baseUrl);
  };
}
