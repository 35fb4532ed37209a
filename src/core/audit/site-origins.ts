import { getSitemapNodes, type SitemapNode } from '../model/sitemap-membership.ts';
import { getOrigin } from '../url/http-url.ts';
import type { Audit } from './audit.ts';
import { getRedirectChain } from './redirect-chain.ts';

/**
 * Returns the site's origins and the origins in the redirect chain of the start URL. The origin of a canonical is not
 * included, because it may belong to a third party.
 */
export function getSiteOrigins(audit: Audit): string[] {
  const startChainOrigins = getRedirectChain(audit, audit.start).pages.map(({ url }) => getOrigin(url));
  const onSiteOrigins = audit.site.robots.keys().filter((origin) => audit.view.isOnSite(`${origin}/`));
  return [...new Set([...startChainOrigins, ...[...onSiteOrigins].sort()])];
}

/** Returns the sitemaps of all the site's origins, without duplicates. */
export function getSiteSitemaps(audit: Audit): SitemapNode[] {
  const nodes = new Map<string, SitemapNode>();
  for (const node of getSiteOrigins(audit).flatMap((origin) => getSitemapNodes(audit.site, origin))) {
    if (nodes.get(node.url)?.isGuessed !== false) nodes.set(node.url, node);
  }
  return [...nodes.values()];
}
