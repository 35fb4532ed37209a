import type { Audit } from '../audit/audit.ts';
import { isGoogleSearchAudit } from '../audit/search-console/expected-state.ts';
import { getPageClicks, hasImportedClicks } from '../audit/search-console/page-data.ts';
import { formatCount } from '../text/text-format.ts';
import { UrlSet } from '../url/url-identity.ts';
import { SITE_WIDE_REASONS } from './cause-groups.ts';
import type { Finding } from './finding.ts';

const hasApplicableClicks = (audit: Audit): boolean => hasImportedClicks(audit) && isGoogleSearchAudit(audit);

/**
 * Returns the sum of the Search Console clicks of the distinct URLs that `findings` affect. Returns 0 if no clicks are
 * imported, or if the audit's bot is not one of Google Search.
 */
export function getClicksAtRisk(audit: Audit, ...findings: Pick<Finding, 'id' | 'instances'>[]): number {
  if (!hasApplicableClicks(audit)) return 0;
  const affectedItems = findings.flatMap(({ id, instances }) => {
    const siteWideReason = SITE_WIDE_REASONS[id];
    return [...instances, ...(siteWideReason ? audit.pages.filter(({ reason }) => reason === siteWideReason) : [])];
  });
  let clickCount = 0;
  for (const url of new UrlSet(affectedItems.map((item) => item.url))) clickCount += getPageClicks(audit, { url }) ?? 0;
  return clickCount;
}

/** Returns a label such as "42 clicks at risk" for `findings`, or null if no clicks are at risk. */
export function formatClicksAtRisk(audit: Audit, ...findings: Pick<Finding, 'id' | 'instances'>[]): string | null {
  const clickCount = getClicksAtRisk(audit, ...findings);
  return clickCount > 0 ? `${formatCount(clickCount, 'click')} at risk` : null;
}

/** Returns `findings` and the instances of each in descending order of clicks at risk. The sort is stable. */
export function sortByClicksAtRisk(audit: Audit, findings: Finding[]): Finding[] {
  if (!hasApplicableClicks(audit)) return findings;
  const getClicks = (instance: { url: string }): number => getPageClicks(audit, instance) ?? 0;
  return findings
    .map((finding) => ({
      finding: { ...finding, instances: finding.instances.toSorted((a, b) => getClicks(b) - getClicks(a)) },
      clickCount: getClicksAtRisk(audit, finding),
    }))
    .sort((a, b) => b.clickCount - a.clickCount)
    .map(({ finding }) => finding);
}
