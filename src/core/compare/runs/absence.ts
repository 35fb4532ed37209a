import type { Audit, AuditedPage } from '../../audit/audit.ts';
import { NO_VALUE } from '../../audit/reachability.ts';

const hasUnreadLinks = ({ follow, reason, skipReason }: AuditedPage): boolean =>
  reason === 'server-error' || (follow === 'unknown' && skipReason !== 'nofollow');

/**
 * Returns a predicate for the pages of `sourceAudit` that are absent from `otherAudit`. The predicate is true if
 * `otherAudit` would have discovered the page, had the site still linked to it. `mapUrl` returns the corresponding URL
 * in `otherAudit`.
 */
export function createAbsencePredicate(
  sourceAudit: Audit,
  otherAudit: Audit,
  mapUrl: (url: string) => string,
): (page: AuditedPage) => boolean {
  const { settings, sitemaps } = otherAudit.site;
  if (settings.mode !== 'crawl' || !(otherAudit.isCrawlComplete || otherAudit.isLinkGraphComplete)) return () => false;
  const hasSitemapOutage = sitemaps.values().some(({ status, error }) => error !== null && (status ?? 500) >= 500);
  const isProbeComplete = settings.probe !== null && otherAudit.isCrawlComplete;
  const isBehindUnreadById = new Map<number, boolean>();

  /**
   * Finds the nearest page on the click path to `id` that `otherAudit` contains, and returns true if its links were not
   * read.
   */
  function isLinkedOnlyFromUnreadPages(id: number): boolean {
    const pathIds: number[] = [];
    let isBehindUnread: boolean | undefined;
    for (let currentId = id; isBehindUnread === undefined; currentId = sourceAudit.reachability.parentIds[currentId]!) {
      if (currentId === NO_VALUE) {
        isBehindUnread = false;
        break;
      }
      const url = mapUrl(sourceAudit.site.urls[currentId]!);
      const page = otherAudit.findPageByUrl(url);
      isBehindUnread =
        isBehindUnreadById.get(currentId) ??
        (page ? hasUnreadLinks(page) : otherAudit.view.isInScope(url) ? undefined : true);
      pathIds.push(currentId);
    }
    for (const currentId of pathIds) isBehindUnreadById.set(currentId, isBehindUnread);
    return isBehindUnread;
  }

  return (page) => {
    const url = mapUrl(page.url);
    if (page.via === 'start' || page.via === 'list' || (page.via === 'form' && !isProbeComplete)) return false;
    if (hasSitemapOutage && page.inSitemap) return false;
    if (otherAudit.omittedUrlCount > 0 && otherAudit.site.getUrlId(url) !== undefined) return false;
    return !isLinkedOnlyFromUnreadPages(page.id);
  };
}
