import { getUnobservedResources, isRenderMissing } from '../verdict/render-state.ts';
import type { Audit, AuditedPage } from './audit.ts';
import { areAllReachableLinksKnown } from './unlinked-pages.ts';

/** Statuses that deny access to an existing page. */
const ACCESS_DENIED_STATUSES = new Set([401, 403, 407, 451]);

function hasUndiscoveredLinks({ bot }: Audit, { reason, record, renderState }: AuditedPage): boolean {
  if (isRenderMissing(renderState) || getUnobservedResources(record?.rendering).length > 0) return true;
  if (!record || reason === 'server-error' || reason === 'no-response') return true;
  return (
    ACCESS_DENIED_STATUSES.has(record.status!) || record.isTruncated || record.byteCount > bot.htmlByteLimitRange[1]
  );
}

/**
 * Returns the pages that the site references and that were blocked, skipped, failed, not rendered or only partially read. Any of them
 * may link to any URL.
 */
export const getPagesWithUndiscoveredLinks = (audit: Audit): AuditedPage[] =>
  audit.pages.filter(
    (page) =>
      (page === audit.start || audit.reachability.incomingEdgeBits[page.id] !== 0) && hasUndiscoveredLinks(audit, page),
  );

/**
 * Returns true if every link of the site was parsed, which is required to report an orphan page.
 * `areAllReachableLinksKnown` is the weaker condition that covers only the links that the bot can reach.
 */
export const isLinkGraphComplete = (audit: Audit): boolean =>
  areAllReachableLinksKnown(audit) && audit.omittedUrlCount === 0 && getPagesWithUndiscoveredLinks(audit).length === 0;
