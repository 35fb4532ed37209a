import { type Audit, auditSite } from '../../../core/audit/audit.ts';
import type { RobotsRecord } from '../../../core/model/robots-record.ts';
import type { Site } from '../../../core/model/site.ts';
import type { BotProfile } from '../../../core/verdict/bots/bot-profile.ts';
import type { StoredRun } from '../../storage/runs.ts';

const auditCache = new WeakMap<Site, { batchCount: number; audit: Audit }>();

/**
 * Returns the audit of a run. It is recomputed only if the run's records, `bot` or `draft` changed since the last call.
 */
export function getCachedAudit(
  { site, batchCount }: StoredRun,
  bot: BotProfile,
  draft: RobotsRecord | null = null,
): Audit {
  const cacheEntry = auditCache.get(site);
  if (
    cacheEntry?.batchCount === batchCount &&
    cacheEntry.audit.bot === bot &&
    cacheEntry.audit.view.robotsDraft === draft
  )
    return cacheEntry.audit;
  const audit = auditSite(site, bot, draft);
  auditCache.set(site, { batchCount, audit });
  return audit;
}
