import type { Audit } from '../../audit/audit.ts';
import type { Answer } from '../../verdict/bots/bot-profile.ts';

/**
 * Returns whether `url` is reachable from the start URL through links that the bot follows. The result is `unknown` if
 * the link graph is incomplete, and null if the run is not a crawl.
 */
export function getLinkReachability({ site, reachability, isLinkGraphComplete }: Audit, url: string): Answer | null {
  if (site.settings.mode !== 'crawl') return null;
  const id = site.getUrlId(url);
  if (id !== undefined && reachability.isFollowed[id]) return 'yes';
  return isLinkGraphComplete ? 'no' : 'unknown';
}
