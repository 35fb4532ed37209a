import type { Audit } from '../audit/audit.ts';
import { getExternalTargetChecks, getPendingSiteChecks } from '../audit/site-check-plan.ts';
import type { SiteCheckResult } from '../findings/site-check-results.ts';
import { isExternalTargetCheck, MAX_EXTERNAL_TARGET_COUNT, type SiteCheckKind } from '../model/site-check-record.ts';
import { formatCount } from '../text/text-format.ts';
import type { StatusLevel } from './labels.ts';

export const SITE_CHECK_LABELS: Record<SiteCheckKind, string> = {
  'missing-page': 'Missing page',
  'origin-variant': 'http or www variant',
  'slash-variant': 'Trailing-slash variant',
  'canonical-target': 'External canonical',
  'hreflang-target': 'External hreflang',
};

export const SITE_CHECK_OUTCOME_STYLES: Record<SiteCheckResult['outcome'], [label: string, statusLevel: StatusLevel]> =
  {
    passed: ['Passed', 'good'],
    failed: ['Failed', 'warning'],
    'no-response': ['No response', 'skipped'],
    unknown: ['Unknown', 'unknown'],
  };

/** Returns sentences about the site checks that have no result. Empty if the run has no site checks. */
export function describeOmittedSiteChecks(audit: Audit): string[] {
  const { settings, siteChecks } = audit.site;
  if (siteChecks.length === 0)
    return settings.siteChecks ? ['None has run. They follow a crawl that has fetched a page.'] : [];
  const pendingChecks = getPendingSiteChecks(audit);
  const plannedChecks = [...siteChecks, ...pendingChecks];
  const hasKind = (kind: SiteCheckKind): boolean => plannedChecks.some((check) => check.kind === kind);
  const omittedCount = getExternalTargetChecks(audit).length - plannedChecks.filter(isExternalTargetCheck).length;
  return [
    pendingChecks.length > 0 && `Not run yet: ${formatCount(pendingChecks.length, 'check')}.`,
    !hasKind('origin-variant') && 'No http, https or www variant applies to this host.',
    !hasKind('slash-variant') && 'No indexable page has a trailing-slash variant.',
    omittedCount > 0 &&
      `Not checked: ${formatCount(omittedCount, 'external target')} over the limit of ${MAX_EXTERNAL_TARGET_COUNT} of each kind.`,
  ].filter((message) => message !== false);
}
