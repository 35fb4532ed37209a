import { isSameUrl, UrlMap } from '../url/url-identity.ts';
import type { Audit, AuditedPage } from './audit.ts';
import { getLinkGraph } from './link-graph.ts';
import type { EdgeKind } from './site-view.ts';

export interface UrlReferrer {
  sourcePage: AuditedPage;
  kind: Exclude<EdgeKind, 'hreflang'>;
  isFollowed: boolean;
}

const referrerCache = new WeakMap<Audit, Map<string, UrlReferrer[]>>();

function indexNonLinkReferrers({ pages }: Audit): Map<string, UrlReferrer[]> {
  const referrersByTarget = new UrlMap<UrlReferrer[]>();
  for (const sourcePage of pages) {
    const refresh = sourcePage.evidence.delayedRefresh;
    if (refresh)
      referrersByTarget
        .getOrInsert(refresh.url, [])
        .push({ sourcePage, kind: 'refresh', isFollowed: sourcePage.crawl === 'yes' });
    const { redirect, canonical } = sourcePage.evidence;
    const target = redirect ? redirect.targetUrl : canonical?.url;
    if (!target || isSameUrl(target, sourcePage.url)) continue;
    referrersByTarget
      .getOrInsert(target, [])
      .push({ sourcePage, kind: redirect ? 'redirect' : 'canonical', isFollowed: sourcePage.crawl === 'yes' });
  }
  return referrersByTarget;
}

/** Returns the pages that redirect or refresh to `url`, declare it as their canonical, or link to it. */
export const getUrlReferrers = (audit: Audit, url: string): UrlReferrer[] => [
  ...(referrerCache.getOrInsertComputed(audit, indexNonLinkReferrers).get(url) ?? []),
  ...getLinkGraph(audit)
    .getInlinks(audit.site.getUrlId(url)!)
    .map((inlink): UrlReferrer => ({ ...inlink, kind: 'link' })),
];

/**
 * Returns whether the bot would queue the out-of-scope `url`. `unreached` means that the bot reaches no page that
 * references it.
 */
export function getQueueStatus(audit: Audit, url: string): 'queued' | 'nofollow' | 'unreached' {
  if (audit.reachability.isDiscovered[audit.site.getUrlId(url)!]) return 'queued';
  const isNofollow = ({ sourcePage, isFollowed }: UrlReferrer): boolean =>
    !isFollowed && sourcePage.crawl === 'yes' && sourcePage.reason !== 'redirect';
  return getUrlReferrers(audit, url).every(isNofollow) ? 'nofollow' : 'unreached';
}
