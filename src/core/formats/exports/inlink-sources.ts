import type { Audit } from '../../audit/audit.ts';
import { listLinkingPages } from '../../findings/linking-pages.ts';

/** Returns the few pages nearest the start URL that link to `url`, and the number of linking pages omitted. */
export function getInlinkSources(audit: Audit, url: string): { urls: string[]; omittedCount: number } {
  const { pages, omittedCount } = listLinkingPages(audit, [url], 0).get(url)!;
  return { urls: pages.map((page) => page.url), omittedCount };
}
