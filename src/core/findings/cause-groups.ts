import type { Audit } from '../audit/audit.ts';
import type { Reason } from '../verdict/verdict.ts';
import type { Finding } from './finding.ts';

/** A finding, and the findings that fixing it is expected to resolve or that concern the same pages. */
export interface CauseGroup {
  finding: Finding;
  relatedFindings: Finding[];
}

/** Findings that affect every page with a reason, although they list only the setting or a few of those pages. */
export const SITE_WIDE_REASONS: Record<string, Reason> = {
  'site-noindex': 'noindex',
  'robots-blocks-site': 'robots-blocked',
  'robots-unreachable': 'robots-unreachable',
};

/** Findings that report why a URL cannot be indexed. */
const ROOT_CAUSE_IDS = new Set([
  ...Object.keys(SITE_WIDE_REASONS),
  'broken-link',
  'server-error',
  'soft-404',
  'redirect-loop',
  'redirect-broken',
  'redirect-to-home',
  'canonical-content-differs',
]);

/** Findings that follow from a URL being non-indexable. */
const CONSEQUENCE_IDS = new Set([
  'sitemap-lists-non-indexable',
  'traffic-page-non-indexable',
  'hreflang-non-indexable',
  'canonical-target-non-indexable',
  'noindex-with-canonical',
  'noindex-cuts-section',
  'nofollow-cuts-section',
  'link-to-redirect',
  'crawl-waste',
]);

/** Two findings on fewer pages than this may share them by coincidence. */
const MIN_TEMPLATE_PAGE_COUNT = 3;
const MIN_TEMPLATE_OVERLAP = 0.9;

/**
 * Groups `findings`, which must be in order of priority, by their likely cause. Every finding is in exactly one group,
 * and no group's leading finding is less severe than its related findings.
 */
export function groupFindingsByCause(audit: Audit, findings: Finding[]): CauseGroup[] {
  const urlsByFinding = new Map(findings.map((finding) => [finding, new Set(finding.instances.map(({ url }) => url))]));

  function isConsequence(finding: Finding, cause: Finding): boolean {
    if (!CONSEQUENCE_IDS.has(finding.id) || !ROOT_CAUSE_IDS.has(cause.id)) return false;
    const reason = SITE_WIDE_REASONS[cause.id];
    const isAffected = (url: string): boolean =>
      urlsByFinding.get(cause)!.has(url) || (reason !== undefined && audit.findPageByUrl(url)?.reason === reason);
    return urlsByFinding.get(finding)!.values().every(isAffected);
  }

  function hasSamePages(finding: Finding, other: Finding): boolean {
    const [urls, otherUrls] = [urlsByFinding.get(finding)!, urlsByFinding.get(other)!];
    const sharedCount = urls.intersection(otherUrls).size;
    return sharedCount >= Math.max(MIN_TEMPLATE_PAGE_COUNT, MIN_TEMPLATE_OVERLAP * Math.max(urls.size, otherUrls.size));
  }

  // A consequence may rank above a cause of the same severity, so assign consequences first.
  const causeByFinding = new Map<Finding, Finding>();
  for (const [index, finding] of findings.entries()) {
    const cause = findings.find(
      (candidate, candidateIndex) =>
        (candidateIndex < index || candidate.severity === finding.severity) && isConsequence(finding, candidate),
    );
    if (cause) causeByFinding.set(finding, cause);
  }
  const groupsByFinding = new Map<Finding, CauseGroup>();
  const groups: CauseGroup[] = [];
  for (const finding of findings.filter((candidate) => !causeByFinding.has(candidate))) {
    const group = groups.find((candidate) => hasSamePages(finding, candidate.finding));
    if (group) group.relatedFindings.push(finding);
    else groups.push({ finding, relatedFindings: [] });
    groupsByFinding.set(finding, group ?? groups.at(-1)!);
  }
  for (const [finding, cause] of causeByFinding) groupsByFinding.get(cause)!.relatedFindings.push(finding);
  return groups;
}
