import { getRegistrableDomain } from '../url/domain.ts';
import { getHostname } from '../url/http-url.ts';
import type { Audit } from './audit.ts';

/**
 * Parses a list such as "br", ".com.br", "*.ru", "рф" into normalized hostname suffixes. Returns null if any item is
 * invalid.
 */
export function parseHostSuffixes(input: string): string[] | null {
  const suffixes: string[] = [];
  for (const token of input.split(/[\s,]+/)) {
    const trimmedToken = token.replace(/^\*?\.|\.$/g, '');
    if (trimmedToken === '') continue;
    const hostname = /[/\\:@?#*]/.test(trimmedToken) ? undefined : URL.parse(`http://x.${trimmedToken}`)?.hostname;
    if (hostname === undefined) return null;
    suffixes.push(hostname.slice(1));
  }
  return suffixes;
}

/**
 * Groups the out-of-scope URLs by registrable domain, largest group first. Includes only hosts that end in one of the
 * suffixes in `suffixFilter`: all hosts if it is blank, and none if `parseHostSuffixes` rejects it.
 */
export function groupExternalUrlsByDomain(audit: Audit, suffixFilter: string): { domain: string; urls: string[] }[] {
  const suffixes = parseHostSuffixes(suffixFilter);
  if (suffixes === null) return [];
  const urlsByDomain = new Map<string, string[]>();
  for (const [rawHostname, urls] of Map.groupBy(audit.externalUrls, getHostname)) {
    const hostname = rawHostname.replace(/\.$/, '');
    if (suffixes.length > 0 && !suffixes.some((hostSuffix) => `.${hostname}`.endsWith(hostSuffix))) continue;
    const domainUrls = urlsByDomain.getOrInsert(getRegistrableDomain(urls[0]!), []);
    for (const url of urls) domainUrls.push(url);
  }
  return Array.from(urlsByDomain, ([domain, urls]) => ({ domain, urls })).sort(
    (a, b) => b.urls.length - a.urls.length || (a.domain < b.domain ? -1 : 1),
  );
}
