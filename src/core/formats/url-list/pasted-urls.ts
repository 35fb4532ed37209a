import { getOrigin, normalizeUrl, parseTypedUrl } from '../../url/http-url.ts';
import { UrlSet } from '../../url/url-identity.ts';
import { parseListEntries } from './list-entries.ts';

export interface RejectedPastedLine {
  /** The 1-based line number. */
  line: number;
  text: string;
  cause: 'not-a-url' | 'other-origin' | 'too-many-cells';
}

export interface PastedUrls {
  urls: string[];
  rejectedLines: RejectedPastedLine[];
}

function parsePastedUrl(text: string, origin: string): string | null {
  // Concatenate instead of resolving, so that a path that starts with two slashes is not parsed as a host.
  if (text.startsWith('/')) return normalizeUrl(origin + text);
  if (/^https?:\/\//i.test(text)) return normalizeUrl(text);
  // Without a scheme, "page.html" and "example.com" are indistinguishable, so only the host of `origin` is accepted as
  // a bare host.
  const schemePrefixedUrl = normalizeUrl(`${origin.split('//')[0]}//${text}`);
  if (schemePrefixedUrl && getOrigin(schemePrefixedUrl) === origin) return schemePrefixedUrl;
  return text.includes('/') ? parseTypedUrl(text) : null;
}

/**
 * Parses `pastedText` as one URL or path per line, or as a table. The targets of a redirect map are included if they
 * are on `origin`.
 */
export function parsePastedUrls(pastedText: string, origin: string): PastedUrls {
  const urls = new UrlSet();
  const rejectedLines: RejectedPastedLine[] = [];
  const { entries } = parseListEntries(pastedText, (cell) => parsePastedUrl(cell, origin) !== null);
  for (const { number, urlText, targetText, hasExtraCells } of entries) {
    const rejectLine = (cause: RejectedPastedLine['cause']): void =>
      void rejectedLines.push({ line: number, text: urlText, cause });
    const url = parsePastedUrl(urlText, origin);
    if (!url) rejectLine('not-a-url');
    else if (hasExtraCells) rejectLine('too-many-cells');
    else if (getOrigin(url) !== origin) rejectLine('other-origin');
    else urls.add(url);
    const targetUrl = targetText && parsePastedUrl(targetText, origin);
    if (targetUrl && getOrigin(targetUrl) === origin) urls.add(targetUrl);
  }
  return { urls: [...urls], rejectedLines };
}
